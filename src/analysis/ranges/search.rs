//! Finds the range that the calls of one recursion have of one row.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashSet;

use super::call_range::CallRange;
use super::run_evidence::{changes_outside, integer_argument, parameters_equal_to};
use super::source_evidence::SourceEvidence;
use crate::analysis::names::NamedData;
use crate::recording::model::{End, RangeEnds, Recording};
use crate::source::Index;
use crate::value::{Value, named};

pub(super) struct RangeSearch<'a> {
    pub(super) recording: &'a Recording,
    /// The root call comes first.
    pub(super) calls: &'a [usize],
    pub(super) row: &'a NamedData<'a>,
    pub(super) length: usize,
}

impl RangeSearch<'_> {
    pub(super) fn ranges(&self, source: &mut SourceEvidence) -> Option<Vec<CallRange>> {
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
    pub(super) fn copies(&self) -> Option<Vec<CallRange>> {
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
            // `total(a, 0, 4)` on five items may just as well leave the last one out.
            let may_stop_short = ends.inclusive
                && !self.moves(&ends.to)
                && !parts.iter().any(Range::is_empty)
                && !source.looks_beyond(root.index, &self.ends(&ends.from, &ends.to, false), row);
            !may_stop_short
                && self.explains_empty_parts(source.compares(root.index, ends, row), parts)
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
