//! Finds the pairs of parameters that are a range of a row, as `lo` and `hi` are in a binary search.
//!
//! The source must show that both ends flow into the row's indices or limit them, that every index comes
//! from one of them, and that the recursion can move each of them. The run must show that the root call's
//! pair covers the row exactly, that each callee's pair lies within its caller's or is empty, and that no
//! call changes a cell outside its own.
//!
//! So `i` and `target` are no range in a subset sum, even if `target` happens to equal the row's length.
//!
//! Where the last end never moves, the first is a cursor. It gives the cells that are still ahead only in
//! a row that never changes, as in `total(a, i, n)`. In N queens, it gives none.
//!
//! A pointer that moves and a length are a range too, by the same rules. So is a row of which each call
//! gets a shorter copy, if the calls change their copies.
//!
//! Known problems: reads are not recorded, so an index that is computed from an end, such as `2 * lo`,
//! may still lie outside the range. No range is found without the source.

mod call_range;
mod run_evidence;
mod search;
mod source_evidence;

use std::rc::Rc;

use foldhash::HashMap;

use super::names::Names;
use super::shape::nodes::Nodes;
use crate::recording::model::{RangeEnds, RecordedCall, Recording};
pub(crate) use call_range::CallRange;
use run_evidence::{changes_outside, integer_argument, lengths_of, parameters_equal_to};
use search::RangeSearch;
use source_evidence::SourceEvidence;

/// The ranges, by the index of their call.
#[derive(Default)]
pub(crate) struct Ranges(HashMap<usize, Vec<CallRange>>);

impl Ranges {
    pub(crate) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        let mut ranges = Self::default();
        if recording.data.is_empty() {
            return ranges;
        }
        let mut source = SourceEvidence::of(recording);
        for calls in recording.recursions() {
            let Some(moment) = recording.data_around(calls[0])[0] else { continue };
            for row in (Names { moment, nodes }).visible_to(calls[0]) {
                let mut lengths = lengths_of(moment, row.value).into_iter().filter(|&it| it > 1);
                let found = lengths.find_map(|length| {
                    let search = RangeSearch { recording, calls: &calls, row: &row, length };
                    search.ranges(&mut source).or_else(|| search.copies())
                });
                for (&call, range) in calls.iter().zip(found.into_iter().flatten()) {
                    ranges.0.entry(call).or_default().push(range);
                }
            }
        }
        ranges.extend_to_helpers(&mut source);
        ranges
    }

    /// A helper such as `partition` has a range if each of its calls is handed its caller's.
    fn extend_to_helpers(&mut self, source: &mut SourceEvidence) {
        let mut by_function: HashMap<&str, Vec<&RecordedCall>> = HashMap::default();
        for call in source.recording.calls.iter().filter(|_| !self.0.is_empty()) {
            by_function.entry(&call.start.function).or_default().push(call);
        }
        let mut handed = |call: &&RecordedCall| {
            let of_caller = self
                .of_call(call.parent?)
                .first()
                .filter(|_| self.of_call(call.index).is_empty())?;
            Some((call.index, vec![handed_to(source, call, of_caller)?]))
        };
        let helpers = by_function
            .values()
            .filter_map(|calls| calls.iter().map(&mut handed).collect::<Option<Vec<_>>>());
        let found: Vec<_> = helpers.flatten().collect();
        self.0.extend(found);
    }

    /// The range in the call's first parameter comes first.
    pub(crate) fn of_call(&self, call: usize) -> &[CallRange] {
        self.0.get(&call).map_or(&[], Vec::as_slice)
    }
}

/// Returns the ends of one call's ranges, for a part of the run that starts with that call.
pub(crate) fn ends_in(recording: &Recording, call: usize) -> Vec<RangeEnds> {
    let ranges = Ranges::of(recording, &Nodes::of(recording));
    ranges.of_call(call).iter().map(|range| (*range.ends).clone()).collect()
}

/// Returns the caller's range, if the call gets its row and both its ends, and changes nothing outside it.
fn handed_to(
    source: &mut SourceEvidence,
    call: &RecordedCall,
    range: &CallRange,
) -> Option<CallRange> {
    let (recording, CallRange { ends, row, cells }) = (source.recording, range);
    let caller = &recording.calls[call.parent?];
    let (of, _) = recording.parameters(call.index).iter().find(|(_, it)| it == row)?;
    let mut receivers = |end: &str| {
        let names = parameters_equal_to(recording, call, integer_argument(recording, caller, end)?);
        Some(Vec::from_iter(names.filter(|name| source.bounds(call.index, name, row))))
    };
    let (from, to) = (*receivers(&ends.from)?.first()?, *receivers(&ends.to)?.last()?);
    let ends = RangeEnds {
        of: of.to_string(),
        from: from.into(),
        to: to.into(),
        inclusive: ends.inclusive,
    };
    let keeps_the_rules = from != to
        && source.stays_within(call.index, &ends, row)
        && !changes_outside(recording, call.index, row, cells);
    keeps_the_rules.then(|| CallRange {
        ends: Rc::new(ends),
        row: row.clone(),
        cells: cells.clone(),
    })
}
