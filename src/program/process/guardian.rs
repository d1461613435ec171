//! A second process of ours, which cleans up if the first is killed outright.
//!
//! It waits for the end of a pipe that only the first holds open. Windows needs none, since a job
//! ends with its owner, and macOS has no way to find the programs.

use std::ffi::OsString;
use std::path::Path;
use std::process::Child;

/// A guardian removes no folder whose name starts otherwise.
pub(in crate::program) const SCRATCH_PREFIX: &str = "hanoi-trace-run-";
const ARGUMENT: &str = "--internal-guardian";

pub(in crate::program) struct Guardian(Option<Child>);

impl Guardian {
    /// Programs can still be traced if it does not start.
    #[cfg(target_os = "linux")]
    pub(in crate::program) fn over(scratch: &Path) -> Self {
        use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};

        let mut command = Command::new("/proc/self/exe");
        command.arg(ARGUMENT).arg(scratch).process_group(0);
        Self(command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok())
    }

    #[cfg(not(target_os = "linux"))]
    pub(in crate::program) fn over(_: &Path) -> Self {
        Self(None)
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        if let Some(guardian) = &mut self.0 {
            let _ = guardian.kill().and_then(|()| guardian.wait());
        }
    }
}

/// Does a guardian's work if the arguments ask for it, and says whether they do.
pub(in crate::program) fn serve_if_asked(arguments: &[OsString]) -> bool {
    let [first, scratch] = arguments else { return false };
    let name = Path::new(scratch).file_name().unwrap_or_default().to_string_lossy();
    if first != ARGUMENT || !name.starts_with(SCRATCH_PREFIX) {
        return false;
    }
    let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
    #[cfg(target_os = "linux")]
    super::children::kill_marked(scratch.as_ref());
    let _ = std::fs::remove_dir_all(scratch);
    true
}
