//! The process that confines itself, and then becomes a compiler or a student's program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

const ARGUMENT: &str = "--internal-launcher";
/// The file in which it says why it failed.
pub(super) const FAULT: &str = "fault";

/// It still needs the tool and its arguments.
pub(super) fn command(launcher_folder: &Path) -> io::Result<Command> {
    let mut command = Command::new(own_program()?);
    command.arg(ARGUMENT).arg(launcher_folder);
    Ok(command)
}

/// On Linux this name stays right if the file is replaced meanwhile.
pub(super) fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

pub(super) fn serve_if_asked(arguments: &[OsString]) -> bool {
    let [first, launcher_folder, tool, arguments @ ..] = arguments else { return false };
    if first != ARGUMENT {
        return false;
    }
    if let Ok(mut fault) = File::create(Path::new(launcher_folder).join(FAULT)) {
        let mut command = Command::new(tool);
        command.args(arguments);
        let Err(error) = become_confined(command, launcher_folder.as_ref());
        let _ = write!(fault, "{error:#}");
    }
    std::process::exit(1)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn become_confined(
    command: Command,
    launcher_folder: &Path,
) -> anyhow::Result<std::convert::Infallible> {
    use std::os::unix::process::CommandExt;

    use anyhow::Context;
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    use super::policy::Policy;
    use crate::program::process::MOST_WRITTEN;

    // The marker's shell may have left files open.
    close_fds::set_fds_cloexec(3, &[]);
    // A file may pass the limit a little, so that the meter sees that it has.
    for (resource, most) in [(Resource::Core, 0), (Resource::Fsize, MOST_WRITTEN + (1 << 20))] {
        let most = Some(getrlimit(resource).maximum.map_or(most, |allowed| allowed.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    let policy = Policy::read(launcher_folder)?;
    #[cfg(target_os = "linux")]
    let mut command = super::linux::confined(command, &policy, launcher_folder)?;
    #[cfg(target_os = "macos")]
    let mut command = super::macos::confined(command, &policy)?;
    Err(command.exec()).with_context(|| format!("cannot run {}", command.get_program().display()))
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn become_confined(_: Command, _: &Path) -> anyhow::Result<std::convert::Infallible> {
    anyhow::bail!("this system has no sandbox; on Windows, run hanoi-trace in WSL")
}
