//! Starting a process, watching it, and making sure that it ends.

mod children;
mod container;
pub(super) mod guardian;
mod input_probe;
mod meter;
mod output;
mod usage;
mod watch;

pub(super) use children::ChildProcesses;
pub(crate) use container::memory_for_programs;
pub(super) use input_probe::InputProbe;
#[cfg(unix)]
pub(super) use meter::MOST_WRITTEN;
pub(crate) use meter::USUAL_MEMORY;
pub(super) use meter::{Meter, Quota};
pub(super) use output::Output;
pub(super) use watch::{Exit, Watch};
