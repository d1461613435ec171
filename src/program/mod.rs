//! Building and running a user's program under a recorder. `docs/programs.md` says what a user may
//! expect, and `docs/recorders.md` what a recorder must do.

mod c;
mod cache;
mod compile_error;
mod file;
mod java;
mod process;
mod python;
mod session;
mod toolchain;
mod tools;
mod workshop;

pub(crate) use compile_error::CompileError;
pub(crate) use file::{Program, WorkingDirectory};
pub(crate) use process::guardian::serve_if_asked as serve_as_helper;
pub(crate) use session::{Hinted, Input, Session, Settings};
pub(crate) use workshop::Workshop;
