//! What can be shown of a student's fault in one task. It is too large to keep for a whole class.

use std::sync::Arc;

use crate::recording::model::Recording;
use crate::source::SourceFile;

#[derive(Default)]
pub(super) struct Exhibit {
    pub(super) faulty_line: Option<(Arc<SourceFile>, u32)>,
    pub(super) lines_against_rules: Vec<(Arc<SourceFile>, u32)>,
    pub(super) run: Option<FaultyRun>,
}

pub(super) struct FaultyRun {
    /// Its index among the task's tests.
    pub(super) test: usize,
    pub(super) recording: Recording,
    /// The index of the call to look at first.
    pub(super) call: usize,
}
