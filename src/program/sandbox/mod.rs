//! Confining a submission and its compiler. `docs/checking.md` says what that stops.
//!
//! We start ourselves again as a launcher, which confines itself and then becomes the tool. The
//! limits on memory and disk space are sums over processes and files, so a `Meter` watches those.

mod environment;
mod grants;
mod helpers;
#[cfg(target_os = "linux")]
mod landlock_version;
mod launcher;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, target_os = "macos"))]
mod macos;
#[cfg(target_os = "linux")]
mod own_user;
mod policy;
mod private;
mod proof;
#[cfg(target_os = "linux")]
mod system_calls;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;

pub(super) use grants::ToolchainPaths;
use policy::Policy;
pub(super) use private::ProtectedPaths;
pub(crate) use private::{Secret, Secrets};
pub(super) use proof::{prove, prove_helpers};

pub(super) const NO_SANDBOX_ADVICE: &str = "--no-sandbox runs the submissions with your own rights, so use it only where you have nothing to lose";

/// What every submission in one language may read.
pub(super) struct Sandbox {
    shared: Policy,
    /// Some of the course's helpers, with which to try whether they can be read.
    samples: Vec<PathBuf>,
    /// A helper that must be withheld, since it holds work that is private.
    secret_library: Option<PathBuf>,
}

/// What one process may use besides.
pub(super) struct Confinement<'a> {
    pub(super) readable: &'a [&'a Path],
    pub(super) writable: &'a [&'a Path],
    /// It serves as the home folder too.
    pub(super) temporary: &'a Path,
    /// A folder for the launcher's own files, in which the process cannot write.
    pub(super) launcher_folder: &'a Path,
}

impl Sandbox {
    pub(super) fn new(reach: &ToolchainPaths, private: &ProtectedPaths) -> anyhow::Result<Self> {
        let sandbox = grants::sandbox(reach, private);
        #[cfg(target_os = "linux")]
        if own_user::is_needed() {
            let mut ours =
                sandbox.shared.readable.iter().filter(|it| it.starts_with(&private.scratch));
            ours.try_for_each(|it| own_user::open_to_everyone(it))?;
        }
        Ok(sandbox)
    }

    /// The same command, confined. Its standard streams are still to be set.
    pub(super) fn around(&self, command: &Command, cell: &Confinement) -> anyhow::Result<Command> {
        let mut policy = self.shared.clone();
        policy.readable.extend(cell.readable.iter().map(PathBuf::from));
        policy.writable.extend(cell.writable.iter().map(PathBuf::from));
        policy.write(cell.launcher_folder)?;
        let mut confined = launcher::command(cell.launcher_folder)?;
        confined.arg(command.get_program()).args(command.get_args());
        confined.env_clear().envs(environment::for_toolchains());
        confined.env("HOME", cell.temporary).env("TMPDIR", cell.temporary);
        confined.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        confined.current_dir(command.get_current_dir().unwrap_or(cell.temporary));
        Ok(confined)
    }
}

/// Runs a confined command. Fails if the launcher did, so that its failure is never taken for the program's.
pub(super) fn launching<T>(
    cell: &Confinement,
    run: impl FnOnce() -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    #[cfg(target_os = "linux")]
    let _user =
        own_user::is_needed().then(|| own_user::OwnUser::for_run(cell)).transpose().map_err(
            |error| anyhow::anyhow!("the sandbox cannot give a run's files to its user: {error}"),
        )?;
    let ended = run();
    let fault = fs::read_to_string(cell.launcher_folder.join(launcher::FAULT)).unwrap_or_default();
    ensure!(fault.is_empty(), "the sandbox did not start: {fault}");
    ended
}

/// Does a launcher's or a probe's work if the arguments ask for it, and says whether they do.
pub(super) fn serve_if_asked(arguments: &[OsString]) -> bool {
    launcher::serve_if_asked(arguments) || proof::serve_if_asked(arguments)
}
