//! What a printed sheet gives the student, apart from its tree or its stack.

use super::CodeLine;
use super::picture::DataPane;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Paper {
    A4,
    Letter,
}

/// What a sheet shows. A stack has only one root call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Tree,
    Stack,
}

#[derive(Default)]
pub(crate) struct Assignment {
    pub(crate) code: Vec<CodeLine>,
    /// The root calls, and all the data that they start with. Nothing in it is shortened.
    pub(crate) input: Vec<String>,
    /// The lists and trees among that data.
    pub(crate) data: DataPane,
}

impl Paper {
    /// Upright, in pixels of a 96th of an inch.
    pub(crate) fn size(self) -> (f64, f64) {
        match self {
            Paper::A4 => (793.7, 1122.5),
            Paper::Letter => (816.0, 1056.0),
        }
    }
}
