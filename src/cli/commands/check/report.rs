//! The report on a class.

use crate::cli::Status;
use crate::marking::submissions::{Ignored, IgnoredBecause};
use crate::view::{Format, Printout};

pub(super) struct ClassReport {
    pub(super) printout: Printout,
    /// The lines that sum up the class.
    pub(super) tally: String,
    pub(super) status: Status,
}

/// What is said of the files that are nobody's work.
pub(super) struct Unmarked {
    /// Those that the report lists.
    pub(super) ignored: Vec<Ignored>,
    /// The same, for a report in text.
    pub(super) lines: String,
    /// Those that go to standard error.
    pub(super) hints: Vec<String>,
}

impl Unmarked {
    /// A table has only rows for students. And a report that listed its own earlier copies would
    /// differ each time, and so leave one more copy.
    pub(super) fn new(all: Vec<Ignored>, format: Format) -> Self {
        let (ignored, others): (Vec<Ignored>, Vec<Ignored>) = all
            .into_iter()
            .partition(|it| format != Format::Csv && it.because != IgnoredBecause::Report);
        let lines = ignored.iter().map(Ignored::one_line).collect();
        Self { ignored, lines, hints: others.iter().map(Ignored::one_line).collect() }
    }
}
