//! A program and all that it starts.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

/// All of them are stopped when it is dropped.
pub(in crate::program) struct ChildProcesses {
    pub(super) parent: Child,
    descendants: system::Descendants,
}

impl ChildProcesses {
    /// `mark` is a folder in the workshop that nothing else which is running has.
    pub(in crate::program) fn start(
        command: &mut Command,
        mark: &Path,
        reads_terminal: bool,
    ) -> io::Result<Self> {
        let (parent, descendants) = system::start(command, mark, reads_terminal)?;
        Ok(Self { parent, descendants })
    }
}

impl Drop for ChildProcesses {
    fn drop(&mut self) {
        self.descendants.stop();
        // It may have ended already.
        let _ = self.parent.kill().and_then(|()| self.parent.wait());
    }
}

#[cfg(target_os = "linux")]
pub(super) use system::kill_marked;

#[cfg(unix)]
mod system {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::process::CommandExt;
    use std::path::PathBuf;
    use std::thread;

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
    };

    use super::*;

    /// Every descendant inherits this variable, so none can hide by leaving its group.
    const MARK: &str = "HANOI_TRACE_RUN";
    /// One process may start another while the list of them is read.
    const MOST_ROUNDS: usize = 100;

    pub(super) struct Descendants {
        group: Pid,
        mark: PathBuf,
    }

    pub(super) fn start(
        command: &mut Command,
        mark: &Path,
        reads_terminal: bool,
    ) -> io::Result<(Child, Descendants)> {
        // Only our own process group may read the terminal.
        if !reads_terminal {
            command.process_group(0);
        }
        let parent = command.env(MARK, mark).spawn()?;
        let group = Pid::from_child(&parent);
        unpark_at_end_of(group);
        Ok((parent, Descendants { group, mark: mark.into() }))
    }

    /// If any of this fails, the end is only noticed a little later.
    fn unpark_at_end_of(process: Pid) {
        let watcher = thread::current();
        let _ = thread::Builder::new().spawn(move || {
            let _ = waitid(WaitId::Pid(process), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
            watcher.unpark();
        });
    }

    impl Descendants {
        pub(super) fn stop(&mut self) {
            let _ = kill_process_group(self.group, Signal::KILL);
            kill_marked(&self.mark);
        }
    }

    /// Kills the processes whose mark is this folder or one inside it. It needs /proc.
    pub(in crate::program::process) fn kill_marked(folder: &Path) {
        let is_mark = |variable: &[u8]| {
            let value = variable.strip_prefix(MARK.as_bytes()).and_then(|it| it.strip_prefix(b"="));
            value.is_some_and(|value| Path::new(OsStr::from_bytes(value)).starts_with(folder))
        };
        let marked = |process: PathBuf| {
            let pid = Pid::from_raw(process.file_name()?.to_str()?.parse().ok()?)?;
            let environment = std::fs::read(process.join("environ")).ok()?;
            environment.split(|&byte| byte == 0).any(is_mark).then_some(pid)
        };
        for _ in 0..MOST_ROUNDS {
            let processes = crate::program::tools::entries(Path::new("/proc"));
            let killed =
                processes.filter_map(marked).filter(|&pid| kill_process(pid, Signal::KILL).is_ok());
            if killed.count() == 0 {
                break;
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;

    use win32job::{ExtendedLimitInfo, Job};

    use super::*;

    /// A job takes in all that its processes start, and ends them when it is closed.
    pub(super) struct Descendants(Option<Job>);

    pub(super) fn start(
        command: &mut Command,
        _: &Path,
        _: bool,
    ) -> io::Result<(Child, Descendants)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let parent = command.spawn()?;
        // This fails only if the program has ended already.
        let _ = job.assign_process(parent.as_raw_handle() as isize);
        Ok((parent, Descendants(Some(job))))
    }

    impl Descendants {
        pub(super) fn stop(&mut self) {
            self.0 = None;
        }
    }
}
