//! Finds what each call does to the data that it shares: the choice that led to it, and its own effect.
//!
//! In N queens, `board[1][2] = true` just before a call is that call's choice, because the caller takes
//! it back. A flood fill leaves such a change in place for several calls, so there it is the caller's
//! effect. Every change after the last callee, such as `memo[3] = 2`, is an effect too.
//!
//! Known problem: a choice is found only in data that the callee has a name for.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::changes::{self, Change, Place};
use super::names::Names;
use super::shape::nodes::Nodes;
use crate::recording::model::{RecordedCall, RecordedEvent, Recording};
use crate::value::ObjectId;

/// Choices and effects are found by the index of their call.
#[derive(Default)]
pub(crate) struct Effects {
    choices: HashMap<usize, Vec<Change>>,
    effects: HashMap<usize, Vec<Change>>,
    backtracking_functions: HashSet<String>,
    chosen_in: HashSet<ObjectId>,
    changed: HashSet<ObjectId>,
}

/// The changes that one call makes itself.
#[derive(Default)]
struct OwnChanges {
    /// Each callee, with the changes made since the callee before it.
    before_calls: Vec<(usize, Vec<Change>)>,
    last: Vec<Change>,
}

impl Effects {
    pub(crate) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        let own_changes = own_changes(recording);
        let (mut takes_back, mut keeps) = (HashSet::default(), HashSet::default());
        for (&call, changes) in &own_changes {
            let function = &*recording.calls[call].start.function;
            takes_back.extend(changes.takes_one_back(recording, call).then_some(function));
            let made = changes.before_calls.iter().any(|(_, changes)| !changes.is_empty());
            keeps.extend((made && changes.before_calls.len() > 1).then_some(function));
        }
        let mut all = Self::default();
        for (call, OwnChanges { before_calls, last }) in own_changes {
            let RecordedCall { start, life, .. } = &recording.calls[call];
            let backtracks = takes_back.contains(&*start.function);
            let chooses = backtracks || !keeps.contains(&*start.function);
            let mut effect = Vec::new();
            for (callee, changes) in before_calls.into_iter().filter(|(_, it)| !it.is_empty()) {
                if !chooses {
                    effect.extend(changes);
                    continue;
                }
                let (choice, own): (Vec<_>, Vec<_>) = changes
                    .into_iter()
                    .partition(may_be_a_choice(recording, nodes, [call, callee], backtracks));
                effect.extend(own);
                all.add_choice(recording, call, callee, choice);
                all.backtracking_functions.extend(backtracks.then(|| start.function.to_string()));
            }
            effect.extend(last);
            let effect = still_standing(recording, call, effect, life.end - 1);
            all.changed.extend(effect.iter().filter_map(|it| it.place.object()));
            all.effects.insert(call, effect);
        }
        all
    }

    /// The undoing of an earlier choice is left out, unless it is all that sets this callee apart.
    fn add_choice(
        &mut self,
        recording: &Recording,
        caller: usize,
        callee: usize,
        changes: Vec<Change>,
    ) {
        let standing =
            still_standing(recording, caller, changes.clone(), recording.calls[callee].life.start);
        let choice = if standing.is_empty() { latest(changes) } else { standing };
        self.chosen_in.extend(choice.iter().filter_map(|it| it.place.object()));
        self.choices.insert(callee, choice);
    }

    pub(crate) fn choice(&self, call: usize) -> &[Change] {
        self.choices.get(&call).map_or(&[], Vec::as_slice)
    }

    /// Returns the choice, starting with the changes that the fewest siblings share.
    pub(crate) fn telling_choice(&self, recording: &Recording, call: usize) -> Vec<&Change> {
        let mut changes = Vec::from_iter(self.choice(call));
        let siblings =
            || recording.calls[call].parent.into_iter().flat_map(|it| recording.callees(it));
        changes.sort_by_cached_key(|change| {
            let is_alike = |it: &&Change| (&it.place, &it.value) == (&change.place, &change.value);
            siblings().flat_map(|sibling| self.choice(sibling)).filter(is_alike).count()
        });
        changes
    }

    pub(crate) fn effect(&self, call: usize) -> &[Change] {
        self.effects.get(&call).map_or(&[], Vec::as_slice)
    }

    /// Returns the call's effect with the values at its end, since its callees may have overwritten it.
    pub(crate) fn as_left_by(&self, recording: &Recording, call: usize) -> Vec<Change> {
        let [_, end] = recording.data_around(call);
        let as_left = |change: &Change| match end.filter(|_| change.value.is_some()) {
            Some(end) => {
                let value = change.place.contents(end).pop();
                Change { place: change.place.clone(), value, event: end.event() }
            }
            None => change.clone(),
        };
        self.effect(call).iter().map(as_left).collect()
    }

    /// Returns, for each effect of a call, whether it stores the call's result, as filling in a memo does.
    pub(crate) fn stores_result(&self, call: &RecordedCall) -> impl Iterator<Item = bool> {
        let stored = self.effect(call.index).iter().map(|it| it.value.as_ref()?.as_text());
        stored.map(|value| value.is_some() && value == call.result())
    }

    /// Whether the function tries one choice after another.
    pub(crate) fn backtracks(&self, function: &str) -> bool {
        self.backtracking_functions.contains(function)
    }

    pub(crate) fn is_changed(&self, object: ObjectId) -> bool {
        self.holds_choices(object) || self.changed.contains(&object)
    }

    pub(crate) fn holds_choices(&self, object: ObjectId) -> bool {
        self.chosen_in.contains(&object)
    }
}

impl OwnChanges {
    /// Whether the call undoes a change that a callee has seen, or makes another in its place.
    fn takes_one_back(&self, recording: &Recording, call: usize) -> bool {
        let mut seen = HashSet::default();
        for (_, changes) in &self.before_calls {
            // A counter is written again and again, but is no choice.
            let places: HashSet<&Place> = changes
                .iter()
                .map(|it| &it.place)
                .filter(|it| matches!(it, Place::Item(..) | Place::Entry(..) | Place::Member(..)))
                .collect();
            if !seen.is_disjoint(&places) {
                return true;
            }
            seen.extend(places);
        }
        let [Some(start), Some(end)] = recording.data_around(call) else { return false };
        // The last step of a path may have taken the place of the one that was first added.
        let is_seen = |place: &Place| match place {
            Place::Member(id, _) => {
                seen.contains(place)
                    || seen.iter().any(|it| matches!(it, Place::Item(row, _) if row == id))
            }
            _ => seen.contains(place),
        };
        self.last.iter().any(|change| is_seen(&change.place) && !change.place.differs(start, end))
    }
}

/// A choice is told in the callee's label, by the callee's names. Outside backtracking, a change to data
/// that the two know by different names reads better as the caller's effect.
fn may_be_a_choice(
    recording: &Recording,
    nodes: &Nodes,
    calls: [usize; 2],
    backtracks: bool,
) -> impl Fn(&Change) -> bool {
    let [caller, callee] = calls.map(|call| {
        let start = recording.data_around(call)[0];
        start.map(|moment| Names { moment, nodes }.of_objects(call)).unwrap_or_default()
    });
    move |change| {
        change.place.object().is_none_or(|id| {
            callee
                .get(&id)
                .is_some_and(|name| caller.get(&id) == Some(name) || backtracks && name.offset == 0)
        })
    }
}

/// Keeps only the last change to each place.
fn latest(changes: Vec<Change>) -> Vec<Change> {
    let by_place: IndexMap<Place, Change> =
        changes.into_iter().map(|change| (change.place.clone(), change)).collect();
    by_place.into_values().collect()
}

/// Keeps the changes whose places differ, at this event, from what they were when the call started.
fn still_standing(
    recording: &Recording,
    call: usize,
    changes: Vec<Change>,
    event: usize,
) -> Vec<Change> {
    let moments = recording.data_around(call)[0].zip(recording.data.at(event));
    let stands =
        |change: &Change| moments.is_some_and(|(start, now)| change.place.differs(start, now));
    latest(changes).into_iter().filter(stands).collect()
}

/// An object that a call has made itself is not shared yet, so changes to it do not count.
fn own_changes(recording: &Recording) -> BTreeMap<usize, OwnChanges> {
    let mut all: BTreeMap<usize, OwnChanges> = BTreeMap::new();
    if recording.data.object_ids().is_empty() && recording.data.shared_names().next().is_none() {
        return all;
    }
    for (event, recorded) in recording.data.changes() {
        let Some(call) = recording.running_after(event) else { continue };
        let moments =
            [recording.calls[call].life.start, event - 1, event].map(|it| recording.data.at(it));
        let [Some(start), Some(before), Some(now)] = moments else { continue };
        let ids = recorded.objects.iter().map(|(id, _)| *id);
        let own = all.entry(call).or_default();
        own.last.extend(changes::between(
            before,
            now,
            ids.filter(|&id| start.object(id).is_some()),
        ));
        if let RecordedEvent::Enter(callee) = recording.events[event] {
            own.before_calls.push((callee, std::mem::take(&mut own.last)));
        }
    }
    all
}
