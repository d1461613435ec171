//! Finds the pairs of parameters that are a range of a row, as `lo` and `hi` are in a binary search.
//!
//! The source must show that both ends flow into the row's indices or limit them, and that the recursion
//! can move each of them. The run must show that the root call's pair covers the row exactly, that each
//! callee's pair lies within its caller's or is empty, and that no call changes a cell outside its own.
//!
//! So `i` and `target` are no range in a subset sum, even if `target` happens to equal the row's length.
//! Nor are `row` and `n` in N queens, where `n` never moves.
//!
//! Known problems: reads are not recorded, so a call may still read a cell outside its range. No range
//! is found without the source, or if the function indexes the row under another name.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::changes::new_positions;
use super::names::{NamedData, Names, look_up};
use super::shape::nodes::Nodes;
use crate::recording::data::DataAtEvent;
use crate::recording::model::{RangeEnds, RecordedCall, Recording};
use crate::source::{Index, IndexedRow, indexed_rows};
use crate::value::{Value, named};

/// A call's part of a row.
pub(crate) struct CallRange {
    pub(crate) ends: Rc<RangeEnds>,
    pub(crate) row: Value,
    pub(crate) cells: Range<usize>,
}

/// The ranges, by the index of their call.
#[derive(Default)]
pub(crate) struct Ranges(HashMap<usize, Vec<CallRange>>);

impl Ranges {
    pub(crate) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        let mut ranges = Self::default();
        if recording.data.is_empty() {
            return ranges;
        }
        let mut source = SourceEvidence { recording, rows: HashMap::new() };
        for calls in recording.recursions() {
            let Some(moment) = recording.data_around(calls[0])[0] else { continue };
            for row in (Names { moment, nodes }).visible_to(calls[0]) {
                let Some(length) = length_of(moment, row.value).filter(|&it| it > 1) else {
                    continue;
                };
                let search = RangeSearch { recording, calls: &calls, row: &row, length };
                let Some((ends, parts)) = search.best_pair(&mut source) else { continue };
                let ends = Rc::new(ends);
                for (&call, cells) in calls.iter().zip(parts) {
                    let range = CallRange { ends: Rc::clone(&ends), row: row.value.clone(), cells };
                    ranges.0.entry(call).or_default().push(range);
                }
            }
        }
        ranges.extend_to_helpers(&mut source);
        ranges
    }

    /// A helper such as `partition` has a range if each of its calls is handed its caller's.
    fn extend_to_helpers(&mut self, source: &mut SourceEvidence) {
        let mut by_function: HashMap<&str, Vec<&RecordedCall>> = HashMap::new();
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

/// Reads the source of each function once.
struct SourceEvidence<'a> {
    recording: &'a Recording,
    /// Overloads share a name, so a function is known by its line too.
    rows: HashMap<(&'a str, Option<u32>), Vec<IndexedRow>>,
}

impl SourceEvidence<'_> {
    /// Whether a parameter of the call flows into an index of the row, or limits one.
    fn bounds(&mut self, call: usize, parameter: &str, row: &Value) -> bool {
        let (recording, start) = (self.recording, &self.recording.calls[call].start);
        let read = || Some(indexed_rows(recording.function_of(call)?, &recording.header.sources));
        let rows = self
            .rows
            .entry((&start.function, start.line))
            .or_insert_with(|| read().unwrap_or_default());
        rows.iter().any(|it| {
            (it.variables.contains(parameter) || it.limits.contains(parameter))
                && is_path_to(recording, call, &it.row, row)
        })
    }
}

fn is_path_to(recording: &Recording, call: usize, path: &[String], row: &Value) -> bool {
    recording.data_around(call)[0].and_then(|moment| look_up(moment, call, path)) == Some(row)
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
        let names = parameters_equal_to(call, integer_argument(caller, end)?);
        Some(Vec::from_iter(names.filter(|name| source.bounds(call.index, name, row))))
    };
    let (from, to) = (*receivers(&ends.from)?.first()?, *receivers(&ends.to)?.last()?);
    let ends = RangeEnds {
        of: of.to_string(),
        from: from.into(),
        to: to.into(),
        inclusive: ends.inclusive,
    };
    (from != to && !changes_outside(recording, call.index, row, cells)).then(|| CallRange {
        ends: Rc::new(ends),
        row: row.clone(),
        cells: cells.clone(),
    })
}

fn integer_argument(call: &RecordedCall, parameter: &str) -> Option<i64> {
    let (_, value) = call.start.arguments.iter().find(|(name, _)| **name == *parameter)?;
    i32::try_from(value.as_integer()?).ok().map(i64::from)
}

fn parameters_equal_to(call: &RecordedCall, number: i64) -> impl Iterator<Item = &str> {
    let arguments = call.start.arguments.iter();
    arguments.filter(move |(_, it)| it.as_integer() == Some(number.into())).map(|(name, _)| &**name)
}

fn length_of(moment: DataAtEvent, row: &Value) -> Option<usize> {
    match row {
        Value::Text(text) => Some(text.characters()?.len()).filter(|_| text.is_ascii()),
        Value::Reference { offset: 1.., .. } => None,
        _ => moment.target(row).filter(|it| it.has_items() && !it.is_set()).map(|it| it.length),
    }
}

struct RangeSearch<'a> {
    recording: &'a Recording,
    /// The root call comes first.
    calls: &'a [usize],
    row: &'a NamedData<'a>,
    length: usize,
}

impl RangeSearch<'_> {
    /// A third index, such as the rank in quickselect, may start at an end of the row and keep the rules
    /// too. The real ends are most often neighbours among the parameters, and they narrow the row most.
    fn best_pair(&self, source: &mut SourceEvidence) -> Option<(RangeEnds, Vec<Range<usize>>)> {
        // A part of a run states the ranges that were found in the whole run.
        let mut stated = self
            .recording
            .header
            .ranges
            .iter()
            .filter(|it| self.calls[0] == 0 && it.of == self.row.path.dotted());
        if let Some(found) = stated.find_map(|ends| Some((ends.clone(), self.parts(ends)?))) {
            return Some(found);
        }
        let root = &self.recording.calls[self.calls[0]];
        let mut is_an_end =
            |name: &str| source.bounds(root.index, name, self.row.value) && self.moves(name);
        let position = |name: &str| root.start.arguments.iter().position(|(it, _)| **it == *name);
        let pairs =
            self.covering_pairs().into_iter().filter(|it| is_an_end(&it.from) && is_an_end(&it.to));
        pairs.filter_map(|ends| self.parts(&ends).map(|parts| (ends, parts))).min_by_key(
            |(ends, parts)| {
                let are_neighbours = position(&ends.from).map(|it| it + 1) == position(&ends.to);
                (!are_neighbours, parts.iter().map(Range::len).sum::<usize>())
            },
        )
    }

    /// Returns the pairs of parameters that cover the whole row in the root call.
    fn covering_pairs(&self) -> Vec<RangeEnds> {
        let (root, mut pairs) = (&self.recording.calls[self.calls[0]], Vec::new());
        // One call alone shows nothing of how its parameters are used.
        let recurses = self.calls.len() > 1 || root.start.fold.is_some();
        for from in parameters_equal_to(root, 0).filter(|_| recurses) {
            for (inclusive, end) in [(true, self.length - 1), (false, self.length)] {
                let pair = |to: &str| RangeEnds {
                    of: self.row.path.dotted(),
                    from: from.into(),
                    to: to.into(),
                    inclusive,
                };
                pairs.extend(parameters_equal_to(root, end as i64).map(pair));
            }
        }
        pairs
    }

    /// Whether a parameter moves in this run, or some recursive call in the source does not pass it on.
    fn moves(&self, parameter: &str) -> bool {
        let value = |call: usize| integer_argument(&self.recording.calls[call], parameter);
        let Some(function) = self.recording.function_of(self.calls[0]) else { return false };
        let unchanged = Some(Index { variable: parameter.into(), offset: 0 });
        let mut calls_in_source = function.indexing().calls.iter();
        calls_in_source.any(|(name, arguments)| {
            function.name() == Some(name) && !arguments.contains(&unchanged)
        }) || self.calls.iter().any(|&call| value(call) != value(self.calls[0]))
    }

    /// Returns each call's cells, if all the calls keep the rules.
    fn parts(&self, ends: &RangeEnds) -> Option<Vec<Range<usize>>> {
        let (recording, row) = (self.recording, self.row.value);
        let (mut parts, mut callers) = (Vec::new(), Vec::<(usize, Range<usize>)>::new());
        for call in self.calls.iter().map(|&index| &recording.calls[index]) {
            let start = integer_argument(call, &ends.from)?;
            let end = integer_argument(call, &ends.to)? + i64::from(ends.inclusive);
            let cells = if start < end { usize::try_from(start).ok()?..end as usize } else { 0..0 };
            while callers.pop_if(|(life_end, _)| *life_end <= call.life.start).is_some() {}
            let outer = callers.last().map_or(0..self.length, |(_, cells)| cells.clone());
            let is_within =
                cells.is_empty() || outer.start <= cells.start && cells.end <= outer.end;
            let is_same_row =
                named(recording.parameters(call.index), &ends.of).is_none_or(|it| it == row);
            if !is_within || !is_same_row || changes_outside(recording, call.index, row, &cells) {
                return None;
            }
            callers.push((call.life.end, cells.clone()));
            parts.push(cells);
        }
        Some(parts)
    }
}

fn changes_outside(recording: &Recording, call: usize, row: &Value, cells: &Range<usize>) -> bool {
    let [Some(before), Some(after)] = recording.data_around(call).map(|it| it?.target(row)) else {
        return false;
    };
    before.length != after.length
        || new_positions(before, after).iter().any(|it| !cells.contains(it))
}
