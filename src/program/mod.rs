//! Building and running a user's program under a recorder. `docs/programs.md` says what a user may
//! expect, and `docs/recorders.md` what a recorder must do.

mod c;
mod cache;
mod case;
mod compile_error;
mod counted_lines;
mod file;
mod isolation;
mod java;
mod process;
mod python;
mod reply;
mod run;
mod sandbox;
mod session;
mod settings;
mod toolchain;
mod tools;
mod workshop;

use std::ffi::OsString;

pub(crate) use crate::source::Language;
pub(crate) use case::Case;
pub(crate) use compile_error::CompileError;
pub(crate) use counted_lines::{WorkLine, work_in_a_cell};
pub(crate) use file::{Program, WorkingDirectory, decoded_source, read_source, source_text};
pub(crate) use process::{USUAL_MEMORY, memory_for_programs};
pub(crate) use reply::{CalledFunction, Reply};
pub(crate) use run::USUAL_TIMEOUT;
pub(crate) use sandbox::{Secret, Secrets};
pub(crate) use session::{Input, Observed, Session, Tested, Unfinished, Untraced, WithHints};
pub(crate) use settings::{Settings, Start, limits_for_recorder};
pub(crate) use workshop::Workshop;

/// We start ourselves as a guardian, a launcher and a probe. Says whether this process was one.
pub(crate) fn serve_as_helper(arguments: &[OsString]) -> bool {
    process::guardian::serve_if_asked(arguments) || sandbox::serve_if_asked(arguments)
}
