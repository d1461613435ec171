//! Running a user's program under a recorder. `docs/programs.md` says what a user may expect.

mod c;
mod family;
mod java;
mod language;
mod process;
mod python;
mod session;

pub(crate) use language::{DoesNotCompile, Program};
pub(crate) use session::{Input, Session, Settings};

/// Each is a folder with its recorder.
const LANGUAGES: &[language::Language] = &[python::PYTHON, java::JAVA, c::C, c::CPP];
