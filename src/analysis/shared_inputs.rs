//! Finds the arguments that all the calls of a recursion share.
//!
//! In `sort(items, lo, hi)`, every call gets the same list as `items`. A root call may get `None` where
//! the others get the data, as with a memo that it makes itself.
//!
//! Known problem: a plain value that is cut short counts only if the recorder knows its identity.

use std::rc::Rc;

use foldhash::HashMap;

use super::ranges::Ranges;
use super::shape::grid::row_in;
use super::shape::nodes::Nodes;
use crate::recording::model::{RecordedCall, Recording};
use crate::value::{Value, named};

#[derive(Default)]
pub(crate) struct SharedInputs {
    /// Only the recursions that have a shared input are listed.
    pub(crate) recursions: Vec<Recursion>,
    /// For each call, the index of its recursion.
    of_calls: Vec<Option<u32>>,
}

pub(crate) struct Recursion {
    /// The root call comes first.
    pub(crate) calls: Vec<usize>,
    pub(crate) inputs: Vec<SharedInput>,
}

#[derive(Default)]
pub(crate) struct SharedInput {
    /// The inputs are numbered from 0, in the order in which they are listed.
    pub(crate) number: usize,
    pub(crate) parameter: Rc<str>,
    /// It is `None` for a plain value, and where no data is recorded.
    pub(crate) object: Option<Value>,
    /// The first call to get it.
    pub(crate) first_call: usize,
    /// Whether anything that it reaches changes during this recursion, and at any time in the run.
    pub(crate) changes: bool,
    pub(crate) ever_changes: bool,
    pub(crate) has_range: bool,
    pub(crate) is_container: bool,
    /// Whether it is a map, or holds rows.
    pub(crate) is_table: bool,
}

impl SharedInputs {
    pub(crate) fn of(recording: &Recording, nodes: &Nodes, ranges: &Ranges) -> Self {
        let mut uses = HashMap::<_, usize>::default();
        for call in &recording.calls {
            let parameters = recording.parameters(call.index).iter();
            for (name, value) in parameters.filter(|(_, it)| it.object().is_some()) {
                *uses.entry((&call.start.function, name, value)).or_default() += 1;
            }
        }
        let mut all = Self { of_calls: vec![None; recording.calls.len()], ..Self::default() };
        let mut numbers = 0..;
        for calls in recording.recursions() {
            let search = Search { recording, nodes, ranges, calls: &calls };
            let root = &recording.calls[calls[0]].start;
            let shared = |(name, _): &(Rc<str>, _)| {
                let is_used_again = |value: &Value| uses[&(&root.function, name, value)] > 1;
                let input =
                    search.object(name, is_used_again).or_else(|| search.plain_value(name))?;
                Some(SharedInput { number: numbers.next()?, parameter: Rc::clone(name), ..input })
            };
            let inputs: Vec<SharedInput> = root.arguments.iter().filter_map(shared).collect();
            if !inputs.is_empty() {
                let index = Some(all.recursions.len() as u32);
                calls.iter().for_each(|&call| all.of_calls[call] = index);
                all.recursions.push(Recursion { calls, inputs });
            }
        }
        all
    }

    /// Returns the inputs of the recursion that a call belongs to.
    pub(crate) fn of_call(&self, call: usize) -> &[SharedInput] {
        let recursion = self.of_calls.get(call).copied().flatten();
        recursion.map_or(&[], |index| &self.recursions[index as usize].inputs)
    }

    /// Returns the input that a call gets for this parameter, if it gets one.
    pub(crate) fn argument(&self, call: &RecordedCall, parameter: &str) -> Option<&SharedInput> {
        let mut inputs = self.of_call(call.index).iter();
        inputs.find(|it| *it.parameter == *parameter && it.first_call <= call.index)
    }
}

struct Search<'a> {
    recording: &'a Recording,
    nodes: &'a Nodes,
    ranges: &'a Ranges,
    /// The root call comes first.
    calls: &'a [usize],
}

impl Search<'_> {
    fn object(&self, name: &str, is_used_again: impl Fn(&Value) -> bool) -> Option<SharedInput> {
        let Self { recording, calls, .. } = *self;
        let mut held = calls
            .iter()
            .map_while(|&call| Some((call, named(recording.parameters(call), name)?)))
            .skip_while(|&(call, value)| call == calls[0] && value.object().is_none());
        let (first_call, value) = held
            .next()
            .filter(|(_, it)| it.object().is_some() && self.nodes.held_by(it).is_none())?;
        let is_folded = recording.calls[first_call].start.fold.is_some();
        let has_range = self.ranges.of_call(first_call).iter().any(|range| range.row == *value);
        if !held.all(|(_, other)| other == value)
            || !(is_folded || has_range || is_used_again(value))
        {
            return None;
        }
        let moment = recording.data.at(recording.calls[first_call].life.start)?;
        let (object, end) = (moment.target(value)?, recording.calls[calls[0]].life.end);
        let reached = moment.reached_from([value]);
        Some(SharedInput {
            object: Some(value.clone()),
            first_call,
            changes: reached.iter().any(|&id| recording.data.changes_within(id, moment, end)),
            ever_changes: reached.iter().any(|&id| recording.data.ever_changes(id)),
            has_range,
            is_container: object.is_container(),
            is_table: object.is_map()
                || object.cells.iter().any(|cell| row_in(moment, cell).is_some()),
            ..SharedInput::default()
        })
    }

    /// Two values that are cut may look the same and be different, so their identities must agree too.
    fn plain_value(&self, name: &str) -> Option<SharedInput> {
        let argument = |call: usize| {
            let start = &self.recording.calls[call].start;
            let partial = start.partial.iter().find(|(known, _)| **known == *name);
            let value = start.arguments.iter().find(|(known, _)| **known == *name);
            (value, partial.map(|(_, it)| it.identity))
        };
        let first @ (_, identity) = argument(self.calls[0]);
        let is_shared = self.calls.len() > 1
            && identity != Some(0)
            && self.calls.iter().all(|&call| argument(call) == first);
        is_shared.then(|| SharedInput { first_call: self.calls[0], ..SharedInput::default() })
    }
}
