//! Starting a process, watching it, and making sure that it ends.

mod children;
pub(super) mod guardian;
mod input_probe;
mod memory_limit;
mod meter;
mod output;
mod usage;
mod watch;

pub(super) use children::ChildProcesses;
pub(super) use input_probe::InputProbe;
pub(crate) use memory_limit::memory_for_programs;
#[cfg(unix)]
pub(super) use meter::MOST_WRITTEN;
pub(crate) use meter::USUAL_MEMORY;
pub(super) use meter::{Meter, Quota};
pub(super) use output::Output;
pub(super) use watch::{Exit, Watch};
