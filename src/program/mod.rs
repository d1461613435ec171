//! Running a user's program under a recorder. `docs/programs.md` says what a user may expect, and
//! `docs/recorders.md` what a recorder must do.

mod c;
mod family;
mod java;
mod language;
mod process;
mod python;
mod session;
mod tools;

pub(crate) use language::{Program, Whereabouts};
pub(crate) use session::{Input, Session, Settings};
pub(crate) use tools::DoesNotCompile;

/// Each is a folder with its recorder.
const LANGUAGES: &[language::Language] = &[python::PYTHON, java::JAVA, c::C, c::CPP];
