//! What the source says of the way in which a function's parameters index a row.

use foldhash::HashMap;

use crate::analysis::names::look_up;
use crate::recording::model::{RangeEnds, Recording};
use crate::source::{Index, IndexedRow, indexed_rows};
use crate::value::Value;

/// Reads the source of each function once.
pub(super) struct SourceEvidence<'a> {
    pub(super) recording: &'a Recording,
    /// Overloads share a name, so a function is known by its line too.
    rows: HashMap<(&'a str, Option<u32>), Vec<IndexedRow>>,
}

impl<'a> SourceEvidence<'a> {
    pub(super) fn of(recording: &'a Recording) -> Self {
        Self { recording, rows: HashMap::default() }
    }

    /// Whether a parameter of the call flows into an index of the row, or limits one.
    pub(super) fn bounds(&mut self, call: usize, parameter: &str, row: &Value) -> bool {
        self.uses_of(call, row).any(|it| it.is_bounded_by(parameter))
    }

    /// Whether every index into the row comes from an end, and none lies just beyond one.
    pub(super) fn stays_within(&mut self, call: usize, ends: &RangeEnds, row: &Value) -> bool {
        !self.looks_beyond(call, ends, row)
            && (self.uses_of(call, row).flat_map(|it| &it.accesses))
                .all(|it| it.contains(&ends.from) || it.contains(&ends.to))
    }

    pub(super) fn compares(&mut self, call: usize, ends: &RangeEnds, row: &Value) -> bool {
        let mut comparisons = self.uses_of(call, row).flat_map(|it| &it.comparisons);
        comparisons.any(|it| it.contains(&ends.from) && it.contains(&ends.to))
    }

    /// Whether the function has an index such as `lo - 1`, or `n` where that is a length. A second
    /// index counts too, since the rows of a grid are not the part that a call works on.
    pub(super) fn looks_beyond(&self, call: usize, ends: &RangeEnds, row: &Value) -> bool {
        let is_beyond = |Index { variable, offset }: &Index| {
            *variable == ends.from && *offset < 0
                || *variable == ends.to && *offset >= i32::from(ends.inclusive)
        };
        let function = self.recording.function_of(call);
        let lookups = function.iter().flat_map(|it| &it.indexing().lookups);
        let mut of_row = lookups
            .filter(|it| !it.is_an_address && is_path_to(self.recording, call, &it.original, row));
        of_row.any(|it| {
            it.indices[0].as_ref().is_some_and(is_beyond)
                || it.indices[1..].iter().any(Option::is_some)
        })
    }

    fn uses_of(&mut self, call: usize, row: &Value) -> impl Iterator<Item = &IndexedRow> {
        let (recording, start) = (self.recording, &self.recording.calls[call].start);
        let read = || Some(indexed_rows(recording.function_of(call)?, &recording.header.sources));
        let rows = self
            .rows
            .entry((&start.function, start.line))
            .or_insert_with(|| read().unwrap_or_default());
        rows.iter().filter(move |it| is_path_to(recording, call, &it.row, row))
    }
}

fn is_path_to(recording: &Recording, call: usize, path: &[String], row: &Value) -> bool {
    recording.data_around(call)[0].and_then(|moment| look_up(moment, call, path)) == Some(row)
}
