//! A program and all that it starts.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

/// Every process of the family inherits this variable, so none can hide by leaving its group.
const MARK: &str = "HANOI_TRACE_RUN";

/// All of them are stopped when it is dropped.
pub(super) struct Family {
    pub(super) parent: Child,
    mark: PathBuf,
}

impl Family {
    /// `mark` is a path that no other run has. Only our own process group may read the terminal.
    pub(super) fn start(
        command: &mut Command,
        mark: &Path,
        reads_terminal: bool,
    ) -> io::Result<Self> {
        if !reads_terminal {
            give_own_group(command);
        }
        Ok(Self { parent: command.env(MARK, mark).spawn()?, mark: mark.into() })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        stop_descendants(&self.parent, &self.mark);
        // It may have ended already.
        let _ = self.parent.kill().and_then(|()| self.parent.wait());
    }
}

#[cfg(unix)]
fn give_own_group(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

#[cfg(unix)]
fn stop_descendants(parent: &Child, mark: &Path) {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    use std::os::unix::ffi::OsStrExt;

    let _ = kill_process_group(Pid::from_child(parent), Signal::KILL);
    let entry = [MARK.as_bytes(), b"=", mark.as_os_str().as_bytes()].concat();
    let marked = |folder: std::fs::DirEntry| {
        let pid = Pid::from_raw(folder.file_name().to_str()?.parse().ok()?)?;
        let environment = std::fs::read(folder.path().join("environ")).ok()?;
        environment.split(|&byte| byte == 0).any(|found| found == entry).then_some(pid)
    };
    // One may start another while the list is read. Systems without /proc have only the group.
    const MOST_ROUNDS: usize = 100;
    for _ in 0..MOST_ROUNDS {
        let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let killed =
            processes.filter_map(marked).filter_map(|pid| kill_process(pid, Signal::KILL).ok());
        if killed.count() == 0 {
            break;
        }
    }
}

#[cfg(not(unix))]
fn give_own_group(_: &mut Command) {}

#[cfg(not(unix))]
fn stop_descendants(parent: &Child, _: &Path) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &parent.id().to_string()]).output();
}
