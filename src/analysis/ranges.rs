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

use std::ops::Range;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::changes::new_positions;
use super::names::{NamedData, Names, look_up};
use super::shape::nodes::Nodes;
use crate::recording::data::DataAtEvent;
use crate::recording::model::{End, RangeEnds, RecordedCall, Recording};
use crate::source::{Index, IndexedRow, indexed_rows};
use crate::value::{Kind, Value, named};

/// A call's part of a row.
pub(crate) struct CallRange {
    pub(crate) ends: Rc<RangeEnds>,
    pub(crate) row: Value,
    pub(crate) cells: Range<usize>,
}

impl CallRange {
    /// Returns its cells without their quotes, if the row is a string or holds characters.
    pub(crate) fn characters<'a>(&'a self, moment: DataAtEvent<'a>) -> Option<Vec<&'a str>> {
        let Some(row) = moment.target(&self.row) else {
            return Some(self.row.characters()?.get(self.cells.clone())?.to_vec());
        };
        row.cells.first().filter(|it| it.is(Kind::Character))?;
        let character = |it: &'a Value| it.unquoted().filter(|_| it.is(Kind::Character));
        row.cells.get(self.cells.clone())?.iter().map(character).collect()
    }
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
        let mut source = SourceEvidence { recording, rows: HashMap::default() };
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

/// Reads the source of each function once.
struct SourceEvidence<'a> {
    recording: &'a Recording,
    /// Overloads share a name, so a function is known by its line too.
    rows: HashMap<(&'a str, Option<u32>), Vec<IndexedRow>>,
}

impl SourceEvidence<'_> {
    /// Whether a parameter of the call flows into an index of the row, or limits one.
    fn bounds(&mut self, call: usize, parameter: &str, row: &Value) -> bool {
        self.uses_of(call, row).any(|it| it.is_bounded_by(parameter))
    }

    /// Whether every index into the row comes from an end, and none lies just beyond one.
    fn stays_within(&mut self, call: usize, ends: &RangeEnds, row: &Value) -> bool {
        !self.looks_beyond(call, ends, row)
            && (self.uses_of(call, row).flat_map(|it| &it.accesses))
                .all(|it| it.contains(&ends.from) || it.contains(&ends.to))
    }

    fn compares(&mut self, call: usize, ends: &RangeEnds, row: &Value) -> bool {
        let mut comparisons = self.uses_of(call, row).flat_map(|it| &it.comparisons);
        comparisons.any(|it| it.contains(&ends.from) && it.contains(&ends.to))
    }

    /// Whether the function has an index such as `lo - 1`, or `n` where that is a length. A second
    /// index counts too, since the rows of a grid are not the part that a call works on.
    fn looks_beyond(&self, call: usize, ends: &RangeEnds, row: &Value) -> bool {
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

/// A default of `None` stands for the value that the call has put in its place by its next step.
fn integer_argument(recording: &Recording, call: &RecordedCall, parameter: &str) -> Option<i64> {
    let (_, value) = call.start.arguments.iter().find(|(name, _)| **name == *parameter)?;
    let number = if value.kind == Kind::Null {
        named(recording.data.at(call.life.start + 1)?.variables(call.index), parameter)?
            .as_integer()
    } else {
        value.as_integer()
    };
    i32::try_from(number?).ok().map(i64::from)
}

fn parameters_equal_to<'a>(
    recording: &'a Recording,
    call: &'a RecordedCall,
    number: i64,
) -> impl Iterator<Item = &'a str> {
    let names = call.start.arguments.iter().map(|(name, _)| &**name);
    names.filter(move |name| integer_argument(recording, call, name) == Some(number))
}

/// A row of C's characters has a second length, which is that of the string in it.
fn lengths_of(moment: DataAtEvent, row: &Value) -> Vec<usize> {
    match row {
        Value::Text(text) => {
            Vec::from_iter(text.characters().filter(|_| text.is_ascii()).map(|it| it.len()))
        }
        Value::Reference { offset: 1.., .. } => Vec::new(),
        _ => {
            let row = moment.target(row).filter(|it| it.has_items() && !it.is_set());
            let string = row.and_then(|it| Some(it.string_at(0)?.len()));
            row.map(|it| it.length).into_iter().chain(string).collect()
        }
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
    fn ranges(&self, source: &mut SourceEvidence) -> Option<Vec<CallRange>> {
        let (ends, parts) = self.best_pair(source).or_else(|| self.pointer_and_length(source))?;
        let ends = Rc::new(ends);
        let range =
            |cells| CallRange { ends: Rc::clone(&ends), row: self.row.value.clone(), cells };
        Some(parts.into_iter().map(range).collect())
    }

    /// The source shows a length if that bounds the pointer's indices, or shrinks as the pointer advances.
    fn pointer_and_length(
        &self,
        source: &mut SourceEvidence,
    ) -> Option<(RangeEnds, Vec<Range<usize>>)> {
        let (recording, pointer) = (self.recording, self.row.path.as_variable()?);
        let root = &recording.calls[self.calls[0]];
        let has_advanced = |&call: &usize| self.offset(call, pointer).is_some_and(|it| it > 0);
        self.calls.iter().any(has_advanced).then_some(())?;
        let calls_in_source = &recording.function_of(root.index)?.indexing().calls;
        let shrinks = |length: &str| {
            calls_in_source.iter().any(|(_, arguments)| {
                let step = |name| arguments.iter().flatten().find(|it| it.variable == name);
                let steps = step(pointer).zip(step(length));
                steps.is_some_and(|(ahead, back)| ahead.offset > 0 && back.offset <= -ahead.offset)
            })
        };
        // An array often has room to spare, but then only a bound shows that a number is its length.
        root.start.arguments.iter().find_map(|(length, _)| {
            let fills_the_row = integer_argument(recording, root, length)? == self.length as i64;
            let ends = self.ends(pointer, length, false);
            let has_evidence = (fills_the_row && shrinks(length)
                || source.bounds(root.index, length, self.row.value) && self.moves(length))
                && !source.looks_beyond(root.index, &ends, self.row.value);
            self.parts(has_evidence.then_some(&ends)?).map(|parts| (ends, parts))
        })
    }

    /// Each call's range is the whole of its own row.
    fn copies(&self) -> Option<Vec<CallRange>> {
        let (recording, name) = (self.recording, self.row.path.as_variable()?);
        let ends = Rc::new(self.ends(name, name, false));
        let (mut ranges, mut rows, mut changes) = (Vec::new(), HashSet::default(), false);
        for &call in self.calls {
            let row = named(recording.parameters(call), name)?;
            let [before, after] = recording.data_around(call).map(|it| it?.target(row));
            let before = before.filter(|it| it.has_items() && !it.is_set() && !it.is_cut())?;
            let is_a_copy = rows.insert(row.object())
                && (ranges.is_empty() || before.length < self.length)
                && after.is_none_or(|it| it.length == before.length);
            is_a_copy.then_some(())?;
            changes |= after.is_some_and(|it| it.differs_from(before));
            ranges.push(CallRange {
                ends: Rc::clone(&ends),
                row: row.clone(),
                cells: 0..before.length,
            });
        }
        (changes && ranges.len() > 1).then_some(ranges)
    }

    fn ends(&self, from: &str, to: &str, inclusive: bool) -> RangeEnds {
        RangeEnds { of: self.row.path.dotted(), from: from.into(), to: to.into(), inclusive }
    }

    /// Returns how far into the row a call's parameter points.
    fn offset(&self, call: usize, pointer: &str) -> Option<i64> {
        match *named(self.recording.parameters(call), pointer)? {
            Value::Reference { object, offset } if self.row.value.object() == Some(object) => {
                Some(offset.into())
            }
            _ => None,
        }
    }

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
        let row = self.row.value;
        let is_constant = row.object().is_none_or(|id| !self.recording.data.ever_changes(id));
        let has_evidence = |ends: &RangeEnds| {
            self.moves(&ends.from)
                && (is_constant || self.moves(&ends.to))
                && source.bounds(root.index, &ends.from, row)
                && source.bounds(root.index, &ends.to, row)
                && source.stays_within(root.index, ends, row)
        };
        let position = |name: &str| root.start.arguments.iter().position(|(it, _)| **it == *name);
        let pairs = Vec::from_iter(self.covering_pairs().into_iter().filter(has_evidence));
        let found = pairs.into_iter().filter_map(|ends| self.parts(&ends).map(|it| (ends, it)));
        let found = found.filter(|(ends, parts)| {
            self.explains_empty_parts(source.compares(root.index, ends, row), parts)
        });
        found.min_by_key(|(ends, parts)| {
            let are_neighbours = position(&ends.from).map(|it| it + 1) == position(&ends.to);
            let cells: usize = parts.iter().map(Range::len).sum();
            (!self.moves(&ends.to), !are_neighbours, cells)
        })
    }

    /// A start and a size can pass for two ends with nothing between them. But real ends are compared
    /// with each other, and a call whose range is empty does not recurse and then return.
    fn explains_empty_parts(&self, ends_are_compared: bool, parts: &[Range<usize>]) -> bool {
        let goes_on = |call: usize| {
            self.recording.calls[call].end() == Some(End::Returned)
                && self.recording.callees(call).any(|it| self.calls.binary_search(&it).is_ok())
        };
        let mut empty = self.calls.iter().zip(parts).filter(|(_, cells)| cells.is_empty());
        empty.all(|(&call, _)| ends_are_compared && !goes_on(call))
    }

    /// Returns the pairs of parameters that cover the whole row in the root call.
    fn covering_pairs(&self) -> Vec<RangeEnds> {
        let (root, mut pairs) = (&self.recording.calls[self.calls[0]], Vec::new());
        // One call alone shows nothing of how its parameters are used.
        let recurses = self.calls.len() > 1 || root.start.fold.is_some();
        for from in parameters_equal_to(self.recording, root, 0).filter(|_| recurses) {
            for (inclusive, end) in [(true, self.length - 1), (false, self.length)] {
                let ends = parameters_equal_to(self.recording, root, end as i64);
                pairs.extend(ends.map(|to| self.ends(from, to, inclusive)));
            }
        }
        pairs
    }

    /// Whether a parameter moves in this run, or some recursive call in the source does not pass it on.
    fn moves(&self, parameter: &str) -> bool {
        let value =
            |call: usize| integer_argument(self.recording, &self.recording.calls[call], parameter);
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
            let end = integer_argument(recording, call, &ends.to)? + i64::from(ends.inclusive);
            let (start, end) = if ends.starts_at_its_row() {
                self.offset(call.index, &ends.from).map(|start| (start, start + end))?
            } else {
                (integer_argument(recording, call, &ends.from)?, end)
            };
            let cells = if start < end { usize::try_from(start).ok()?..end as usize } else { 0..0 };
            while callers.pop_if(|(life_end, _)| *life_end <= call.life.start).is_some() {}
            let outer = callers.last().map_or(0..self.length, |(_, cells)| cells.clone());
            let is_within =
                cells.is_empty() || outer.start <= cells.start && cells.end <= outer.end;
            let is_same_row = ends.starts_at_its_row()
                || named(recording.parameters(call.index), &ends.of).is_none_or(|it| it == row);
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
