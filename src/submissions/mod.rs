//! From a class's download to what each student's program did. `docs/checking.md` has the rules.

mod archive;
mod attempt;
mod builds;
mod class;
mod class_folders;
mod download;
mod excuses;
mod feedback_names;
mod gradescope;
mod handed_in;
mod helpers;
mod ignored;
mod learning_systems;
mod listing;
mod neighbours;
mod outline;
mod owners;
mod private_copy;
mod programs;
pub(crate) mod report_names;
mod runnable;
mod secrets;
mod set_up;
mod student;
mod test_runs;

use std::path::{Path, PathBuf};

pub(crate) use archive::{archive_around, is_archive};
pub(crate) use attempt::{Attempt, Failure, Runner};
pub(crate) use class::Class;
pub(crate) use feedback_names::{FeedbackFile, FeedbackForm};
pub(crate) use helpers::{Helpers, StoredHelper};
pub(crate) use ignored::{Ignored, IgnoredBecause};
pub(crate) use learning_systems::System;
pub(crate) use programs::ProgramSearch;
pub(crate) use runnable::Runnable;
pub(crate) use test_runs::{SharedRun, TestEnding, TestRuns};

/// What gets one row of the report.
pub(crate) struct Submission {
    pub(crate) student: StudentIdentity,
    /// The path that the marker knows, which may lead into an archive.
    pub(crate) shown: String,
    pub(crate) work: HandedIn,
}

/// What the download says about a student.
#[derive(Clone, Default)]
pub(crate) struct StudentIdentity {
    pub(crate) name: String,
    /// What the learning system knows the student by. Two students may share a name.
    pub(crate) id: Option<String>,
    pub(crate) is_late: bool,
}

impl StudentIdentity {
    pub(crate) fn named_after(path: &Path) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
        Self { name, ..Self::default() }
    }
}

pub(crate) enum HandedIn {
    Program(Runnable),
    /// A file that is named on the command line, and is no program.
    Other(PathBuf),
    /// With the reason.
    Unreadable(String),
}
