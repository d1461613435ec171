//! Finding the pairs of parameters that are a range of a row, as `lo` and `hi` are in a binary search.
//!
//! The root call's pair must cover the row exactly, each callee's must lie within its caller's or be
//! empty, and no call may change a cell outside its own.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use crate::analysis::names::{NamedData, Names};
use crate::analysis::shape::nodes::Nodes;
use crate::recording::data::DataAtEvent;
use crate::recording::model::{RangeEnds, RecordedCall, Recording};
use crate::value::{Value, named};

/// A call's part of a row.
pub(crate) struct CallRange {
    pub(crate) ends: Rc<RangeEnds>,
    pub(crate) row: Value,
    pub(crate) cells: Range<usize>,
}

/// By their calls.
#[derive(Default)]
pub(crate) struct Ranges(HashMap<usize, Vec<CallRange>>);

impl Ranges {
    pub(crate) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        let mut ranges = Self::default();
        let recursions =
            if recording.data.is_empty() { Vec::new() } else { recording.recursions() };
        for calls in recursions {
            let Some(moment) = recording.data.at(recording.calls[calls[0]].life.start) else {
                continue;
            };
            let recursion = RangeSearch { recording, calls: &calls };
            for row in (Names { moment, nodes }).visible_to(calls[0]) {
                let Some(length) = length_of(moment, row.value).filter(|&it| it > 1) else {
                    continue;
                };
                let Some((ends, parts)) = recursion.best_pair(&row, length) else { continue };
                let ends = Rc::new(ends);
                for (&call, cells) in calls.iter().zip(parts) {
                    let range = CallRange { ends: Rc::clone(&ends), row: row.value.clone(), cells };
                    ranges.0.entry(call).or_default().push(range);
                }
            }
        }
        ranges.extend_to_helpers(recording);
        ranges
    }

    /// A helper such as `partition` has a range if each of its calls is handed its caller's.
    fn extend_to_helpers(&mut self, recording: &Recording) {
        let mut by_function: HashMap<&str, Vec<&RecordedCall>> = HashMap::new();
        for call in recording.calls.iter().filter(|_| !self.0.is_empty()) {
            by_function.entry(&call.start.function).or_default().push(call);
        }
        for calls in by_function.into_values() {
            let handed = |call: &&RecordedCall| {
                let of_caller = self.of_call(call.parent?).first()?;
                let range = handed_to(recording, call, of_caller)?;
                self.of_call(call.index).is_empty().then(|| (call.index, vec![range]))
            };
            let all: Option<Vec<_>> = calls.iter().map(handed).collect();
            self.0.extend(all.into_iter().flatten());
        }
    }

    /// The one of its first parameter comes first.
    pub(crate) fn of_call(&self, call: usize) -> &[CallRange] {
        self.0.get(&call).map_or(&[], Vec::as_slice)
    }
}

/// The caller's range, if the call gets its row and both its ends, and changes nothing outside it.
fn handed_to(recording: &Recording, call: &RecordedCall, range: &CallRange) -> Option<CallRange> {
    let (own, of_caller) = (&call.start.arguments, &recording.calls[call.parent?].start.arguments);
    let with_the_value_of = |end: &str| {
        let value = of_caller.iter().find(|(name, _)| **name == *end).map(|(_, value)| value);
        own.iter().filter(move |(_, it)| Some(it) == value).map(|(name, _)| name.to_string())
    };
    let (from, to) = (
        with_the_value_of(&range.ends.from).next()?,
        with_the_value_of(&range.ends.to).next_back()?,
    );
    let (of, _) = recording.parameters(call.index).iter().find(|(_, it)| *it == range.row)?;
    (from != to && !changes_outside(recording, call.index, &range.row, &range.cells)).then(|| {
        CallRange {
            ends: Rc::new(RangeEnds {
                of: of.to_string(),
                from,
                to,
                inclusive: range.ends.inclusive,
            }),
            row: range.row.clone(),
            cells: range.cells.clone(),
        }
    })
}

/// The ranges of one call, for a part of the run that starts with it.
pub(crate) fn ends_in(recording: &Recording, call: usize) -> Vec<RangeEnds> {
    let ranges = Ranges::of(recording, &Nodes::of(recording));
    ranges.of_call(call).iter().map(|range| (*range.ends).clone()).collect()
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
}

impl RangeSearch<'_> {
    /// A key or a counter may happen to start at an end of the row, and so keep the rules too. The real
    /// ends are most often neighbours among the parameters, and they narrow the row most.
    fn best_pair(&self, row: &NamedData, length: usize) -> Option<(RangeEnds, Vec<Range<usize>>)> {
        let root = &self.recording.calls[self.calls[0]].start;
        let place = |name: &str| root.arguments.iter().position(|(it, _)| **it == *name);
        let pairs = self.candidates(row, length).into_iter();
        let valid = pairs.filter_map(|ends| Some((self.parts(&ends, row.value, length)?, ends)));
        let (parts, ends) = valid.min_by_key(|(parts, ends)| {
            let is_stated = self.recording.header.ranges.contains(ends);
            let are_neighbours = place(&ends.from).map(|it| it + 1) == place(&ends.to);
            (!is_stated, !are_neighbours, parts.iter().map(Range::len).sum::<usize>())
        })?;
        Some((ends, parts))
    }

    fn candidates(&self, row: &NamedData, length: usize) -> Vec<RangeEnds> {
        let stated = self
            .recording
            .header
            .ranges
            .iter()
            .filter(|it| self.calls[0] == 0 && it.of == row.path.dotted());
        let mut pairs: Vec<RangeEnds> = stated.cloned().collect();
        let root = &self.recording.calls[self.calls[0]].start;
        let with_value =
            |value: usize| root.arguments.iter().filter(move |(_, it)| it.parse() == Ok(value));
        // One call alone shows nothing of how its parameters are used.
        for (from, _) in with_value(0).filter(|_| self.calls.len() > 1 || root.fold.is_some()) {
            for (inclusive, end) in [(true, length - 1), (false, length)] {
                let pair = |(to, _): &(Rc<str>, _)| RangeEnds {
                    of: row.path.dotted(),
                    from: from.to_string(),
                    to: to.to_string(),
                    inclusive,
                };
                pairs.extend(with_value(end).map(pair));
            }
        }
        pairs
    }

    /// Each call's cells, if all calls keep the rules.
    fn parts(&self, ends: &RangeEnds, row: &Value, length: usize) -> Option<Vec<Range<usize>>> {
        let (mut parts, mut callers) = (Vec::new(), Vec::<(usize, Range<usize>)>::new());
        for &index in self.calls {
            let call = &self.recording.calls[index];
            let value = |name: &str| {
                call.start.arguments.iter().find(|it| *it.0 == *name)?.1.parse::<i32>().ok()
            };
            let (start, end) = (
                i64::from(value(&ends.from)?),
                i64::from(value(&ends.to)?) + i64::from(ends.inclusive),
            );
            while callers.pop_if(|(life_end, _)| *life_end <= call.life.start).is_some() {}
            let outer = callers.last().map_or(0..length, |(_, cells)| cells.clone());
            let cells = if start < end { usize::try_from(start).ok()?..end as usize } else { 0..0 };
            let is_within =
                cells.is_empty() || outer.start <= cells.start && cells.end <= outer.end;
            let is_same_row =
                named(self.recording.parameters(index), &ends.of).is_none_or(|it| it == row);
            (is_within && is_same_row && !changes_outside(self.recording, index, row, &cells))
                .then_some(())?;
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
    let mut pairs = before.cells.iter().zip(&after.cells).enumerate();
    !std::ptr::eq(before, after)
        && (before.length != after.length
            || pairs.any(|(index, (old, new))| old != new && !cells.contains(&index)))
}
