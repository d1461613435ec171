//! Finds the state that sets calls apart where their arguments do not.
//!
//! All the calls of a parser's `expression()` look alike, but each finds another `self.pos`. The state is
//! those fields of the receiver, and those shared variables, that differ within one recursion.
//!
//! Known problem: a counter that the function only adds to is listed too.

use foldhash::{HashMap, HashSet};

use super::changes::{Change, Place};
use super::effects::Effects;
use crate::recording::model::{CallStart, RecordedCall, Recording};
use crate::source::Language;
use crate::value::{Kind, Value};

/// Each call's state as it starts, by the index of the call.
pub(crate) struct FoundState(HashMap<usize, Vec<Change>>);

impl FoundState {
    pub(crate) fn of(recording: &Recording, effects: &Effects) -> Self {
        let with_data =
            || recording.calls.iter().filter(|call| recording.data.at(call.life.start).is_some());
        // In backtracking, the choices set the calls apart already.
        let alike: HashSet<&str> = with_data()
            .filter(|call| looks_like_another(recording, call))
            .map(|call| &*call.start.function)
            .filter(|function| !effects.backtracks(function))
            .collect();
        let recursions = if alike.is_empty() { Vec::new() } else { recording.recursions() };
        let wanted = recursions
            .into_iter()
            .filter(|calls| alike.contains(&*recording.calls[calls[0]].start.function));
        Self(wanted.flat_map(|calls| varying_states(recording, &calls)).collect())
    }

    pub(crate) fn of_call(&self, call: usize) -> &[Change] {
        self.0.get(&call).map_or(&[], Vec::as_slice)
    }
}

fn varying_states(recording: &Recording, calls: &[usize]) -> Vec<(usize, Vec<Change>)> {
    let mut states =
        Vec::from_iter(calls.iter().map(|&it| (it, state_of(recording, &recording.calls[it]))));
    let (mut known, mut varying) = (HashMap::default(), HashSet::default());
    for Change { place, value, .. } in states.iter().flat_map(|(_, state)| state) {
        if *known.entry(place).or_insert(value) != value {
            varying.insert(place.clone());
        }
    }
    states.iter_mut().for_each(|(_, state)| state.retain(|it| varying.contains(&it.place)));
    states
}

/// Whether the call has no arguments, or just those of its caller or of a call beside it. Two empty
/// subtrees need nothing to set them apart.
fn looks_like_another(recording: &Recording, call: &RecordedCall) -> bool {
    let start = &call.start;
    let identities = |it: &CallStart| Vec::from_iter(it.partial.iter().map(|(_, it)| it.identity));
    let is_alike = |it: &RecordedCall| {
        it.index != call.index
            && (&it.start.function, &it.start.arguments) == (&start.function, &start.arguments)
            && identities(&it.start) == identities(start)
    };
    let is_null = start.arguments.iter().any(|(_, it)| it.kind == Kind::Null);
    start.arguments.is_empty()
        || call.parent.is_some() && !is_null && recording.neighbours(call).any(is_alike)
}

fn state_of(recording: &Recording, call: &RecordedCall) -> Vec<Change> {
    let Some(moment) = recording.data.at(call.life.start) else { return Vec::new() };
    let mut state = Vec::new();
    for (name, value) in moment.variables(call.index) {
        let is_implied =
            Language::is_receiver(name) && call.start.arguments.iter().all(|(it, _)| it != name);
        if let Some((id, object)) = value.object().zip(moment.target(value)).filter(|_| is_implied)
        {
            state.extend(object.fields().map(|(name, it)| (Place::Field(id, name.clone()), it)));
        }
    }
    state.extend(moment.shared().iter().map(|(name, it)| (Place::Shared(name.clone()), it)));
    let change = |(place, it): (Place, &Value)| Change {
        place,
        value: Some(it.clone()),
        event: moment.event(),
    };
    state.into_iter().map(change).collect()
}
