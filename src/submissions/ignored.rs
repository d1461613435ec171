//! The files of a download that are nobody's work.

use super::handed_in::HandedInFile;
use crate::text::printable;

pub(crate) struct Ignored {
    /// The path that the marker knows. A folder stands for all that it holds.
    pub(crate) file: String,
    pub(crate) because: IgnoredBecause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IgnoredBecause {
    Clutter,
    Model,
    Report,
    Stray,
}

impl Ignored {
    pub(super) fn new(file: &HandedInFile, because: IgnoredBecause) -> Self {
        Self { file: file.shown.to_string_lossy().into(), because }
    }

    pub(crate) fn reason(&self) -> &'static str {
        match self.because {
            IgnoredBecause::Clutter => "it is hidden, or a tool made it",
            IgnoredBecause::Model => "it is the model",
            IgnoredBecause::Report => "it is this report, or an earlier copy of it",
            IgnoredBecause::Stray => "it is no program, and the download gives it to no student",
        }
    }

    pub(crate) fn one_line(&self) -> String {
        format!("{}: ignored: {}\n", printable(&self.file), self.reason())
    }
}
