//! What each call does to the data that it shares: the choice that led to it, and its own effect.
//!
//! A change before a call is a choice, as in backtracking, unless the function leaves such changes in
//! place for several calls, as a flood fill does. Those, and all changes after the last call, are effects.

pub(crate) mod edit;
pub(crate) mod names;

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexMap;

use crate::analysis::structure::nodes::Nodes;
use crate::recording::data::{ObjectId, named};
use crate::recording::model::{RecordedEvent, Recording};
use edit::{Edit, EditTarget, differences};
use names::names_in;

/// By their calls.
#[derive(Default)]
pub(crate) struct Effects {
    choices: HashMap<usize, Vec<Edit>>,
    effects: HashMap<usize, Vec<Edit>>,
    choosing_functions: HashSet<String>,
    chosen_in: HashSet<ObjectId>,
    edited: HashSet<ObjectId>,
}

/// The edits that one call makes itself.
#[derive(Default)]
struct OwnEdits {
    /// For each of its callees, those since the one before.
    before_calls: Vec<(usize, Vec<Edit>)>,
    last: Vec<Edit>,
}

impl Effects {
    pub(crate) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        let own_edits = own_edits(recording);
        let (mut takes_back, mut keeps) = (HashSet::new(), HashSet::new());
        for (&call, edits) in &own_edits {
            let function = &*recording.calls[call].start.function;
            takes_back.extend(edits.takes_one_back(recording, call).then_some(function));
            let made = edits.before_calls.iter().any(|(_, edits)| !edits.is_empty());
            keeps.extend((made && edits.before_calls.len() > 1).then_some(function));
        }
        let mut all = Self::default();
        for (call, OwnEdits { before_calls, mut last }) in own_edits {
            let function = &*recording.calls[call].start.function;
            if takes_back.contains(function) || !keeps.contains(function) {
                let mut earlier = Vec::new();
                for (callee, edits) in before_calls.into_iter().filter(|(_, it)| !it.is_empty()) {
                    let (edits, own): (Vec<_>, Vec<_>) = edits
                        .into_iter()
                        .partition(is_known_alike(recording, nodes, [call, callee]));
                    earlier.extend(own);
                    all.choosing_functions
                        .extend(takes_back.contains(function).then(|| function.into()));
                    let standing = still_standing(
                        recording,
                        call,
                        edits.clone(),
                        recording.calls[callee].life.start,
                    );
                    all.choices
                        .insert(callee, if standing.is_empty() { latest(edits) } else { standing });
                }
                last.splice(..0, earlier);
            } else {
                last = before_calls.into_iter().flat_map(|(_, edits)| edits).chain(last).collect();
            }
            all.effects.insert(
                call,
                still_standing(recording, call, last, recording.calls[call].life.end - 1),
            );
        }
        all.chosen_in =
            all.choices.values().flatten().filter_map(|edit| edit.cell.object()).collect();
        all.edited = all.effects.values().flatten().filter_map(|edit| edit.cell.object()).collect();
        all
    }

    pub(crate) fn choice(&self, call: usize) -> &[Edit] {
        self.choices.get(&call).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn effect(&self, call: usize) -> &[Edit] {
        self.effects.get(&call).map_or(&[], Vec::as_slice)
    }

    /// Whether the function tries one choice after another.
    pub(crate) fn backtracks(&self, function: &str) -> bool {
        self.choosing_functions.contains(function)
    }

    pub(crate) fn is_edited(&self, object: ObjectId) -> bool {
        self.holds_choices(object) || self.edited.contains(&object)
    }

    pub(crate) fn holds_choices(&self, object: ObjectId) -> bool {
        self.chosen_in.contains(&object)
    }
}

impl OwnEdits {
    /// Whether it undoes an edit that a callee has seen, or makes another in its place.
    fn takes_one_back(&self, recording: &Recording, call: usize) -> bool {
        let mut seen = HashSet::new();
        for (_, edits) in &self.before_calls {
            // A counter is written again and again, but is no choice.
            let cells: HashSet<&EditTarget> = edits
                .iter()
                .map(|it| &it.cell)
                .filter(|it| {
                    matches!(
                        it,
                        EditTarget::Item(..) | EditTarget::Entry(..) | EditTarget::Member(..)
                    )
                })
                .collect();
            if !seen.is_disjoint(&cells) {
                return true;
            }
            seen.extend(cells);
        }
        let [Some(start), Some(end)] = recording.data_around(call) else { return false };
        self.last.iter().any(|edit| seen.contains(&edit.cell) && !edit.cell.differs(start, end))
    }
}

/// In a callee's label, a name of its caller's would be read as its own. So only data that both know by
/// one name holds choices.
fn is_known_alike(
    recording: &Recording,
    nodes: &Nodes,
    calls: [usize; 2],
) -> impl Fn(&Edit) -> bool {
    let [caller, callee] = calls.map(|call| {
        recording.data_around(call)[0].map(|it| names_in(it, call, nodes)).unwrap_or_default()
    });
    move |edit| {
        edit.cell
            .object()
            .is_none_or(|id| caller.get(&id).is_some_and(|name| callee.get(&id) == Some(name)))
    }
}

/// The last edit of each cell.
fn latest(edits: Vec<Edit>) -> Vec<Edit> {
    let by_cell: IndexMap<EditTarget, Edit> =
        edits.into_iter().map(|edit| (edit.cell.clone(), edit)).collect();
    by_cell.into_values().collect()
}

/// Those whose cells are not, at this event, as they were when the call started.
fn still_standing(recording: &Recording, call: usize, edits: Vec<Edit>, event: usize) -> Vec<Edit> {
    let moments = recording.data_around(call)[0].zip(recording.data.at(event));
    let stands = |edit: &Edit| moments.is_some_and(|(start, now)| edit.cell.differs(start, now));
    latest(edits).into_iter().filter(stands).collect()
}

/// An object that a call has made itself is not shared yet, so edits of that do not count.
fn own_edits(recording: &Recording) -> BTreeMap<usize, OwnEdits> {
    let mut all: BTreeMap<usize, OwnEdits> = BTreeMap::new();
    if recording.data.object_ids().is_empty() && recording.data.shared_names().next().is_none() {
        return all;
    }
    for (event, changes) in recording.data.changes() {
        let Some(call) = recording.running_after(event) else { continue };
        let moments =
            [recording.calls[call].life.start, event - 1, event].map(|it| recording.data.at(it));
        let [Some(start), Some(before), Some(now)] = moments else { continue };
        let mut cells = Vec::new();
        for (id, new) in changes.objects.iter().filter(|(id, _)| start.object(*id).is_some()) {
            cells.extend(before.object(*id).into_iter().flat_map(|old| differences(*id, old, new)));
        }
        for (name, datum) in now.shared().iter().filter(|_| changes.shared.is_some()) {
            if named(before.shared(), name).is_some_and(|old| old != datum) {
                cells.push((EditTarget::Shared(name.clone()), Some(datum.clone())));
            }
        }
        let own = all.entry(call).or_default();
        own.last.extend(cells.into_iter().map(|(cell, value)| Edit { cell, value, event }));
        if let RecordedEvent::Enter(callee) = recording.events[event] {
            own.before_calls.push((callee, std::mem::take(&mut own.last)));
        }
    }
    all
}
