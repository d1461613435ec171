//! Starting a process, watching it, and making sure that it ends.

mod children;
pub(super) mod guardian;
mod output;
mod watch;

pub(super) use children::ChildProcesses;
pub(super) use output::Output;
pub(super) use watch::{Exit, Watch};
