//! From a class's download to what each student's program did. `docs/checking.md` has the rules.

mod archive;
mod attempt;
mod class;
mod handed_in;
mod learning_systems;
mod neighbours;
mod outline;
mod private_copy;
mod programs;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use attempt::{Attempt, Failure, Runner};
pub(crate) use class::students_in;
use handed_in::File;
use neighbours::Neighbours;

/// What gets one row of the report.
pub(crate) struct Submission {
    pub(crate) student: String,
    /// The path that the marker knows, which may lead into an archive.
    pub(crate) shown: String,
    pub(crate) work: Work,
}

pub(crate) enum Work {
    Program(Runnable),
    /// A file that is named on the command line, and is no program.
    Other(PathBuf),
    /// With the reason.
    Unreadable(String),
}

/// A program, with all the files that it may see.
pub(crate) struct Runnable {
    files: Arc<[File]>,
    /// The index of the one to start.
    main: usize,
    company: Company,
}

#[derive(Clone)]
enum Company {
    /// Its files are one student's.
    Own,
    /// It is alone, and these others may or may not be the same student's.
    Apart(Arc<Neighbours>),
    /// It was the only file to be named, and its files are those beside it that it mentions.
    Beside,
}
