//! Each group of linked nodes is one picture. The places of a small group are planned over the whole
//! run, so that its nodes stay where they are.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use foldhash::HashMap;

use super::forest::{Forest, Places, list_places};
use crate::analysis::shape::linked_groups::{self, NodeGroup};
use crate::analysis::shape::nodes::Nodes;
use crate::recording::model::Recording;
use crate::value::ObjectId;

const MOST_PLANNED_NODES: usize = 31;
const MOST_ACROSS_IN_A_LIST: f64 = 8.0;
const MOST_LEVELS: usize = 7;

#[derive(Default)]
pub(super) struct LinkedGroups {
    /// Each node's group goes by its first node.
    heads: HashMap<ObjectId, ObjectId>,
    groups: HashMap<ObjectId, LinkedGroup>,
}

pub(super) struct LinkedGroup {
    pub(super) shape: NodeGroup,
    /// Each plan comes with the event from which it holds. A large group has none.
    plans: Vec<(usize, Rc<Places>)>,
}

impl LinkedGroups {
    pub(super) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        let mut all = Self::default();
        for shape in linked_groups::find(&recording.data, nodes) {
            let head = shape.members[0];
            all.heads.extend(shape.members.iter().map(|&member| (member, head)));
            all.groups.insert(head, LinkedGroup { shape, plans: Vec::new() });
        }
        for (head, history) in all.histories(recording, nodes) {
            all.groups.entry(head).and_modify(|group| group.plan(&history));
        }
        all
    }

    /// Sorts the nodes among these objects by the heads of their groups.
    pub(super) fn sort(
        &self,
        objects: impl IntoIterator<Item = ObjectId>,
    ) -> BTreeMap<ObjectId, BTreeSet<ObjectId>> {
        let mut sorted: BTreeMap<ObjectId, BTreeSet<ObjectId>> = BTreeMap::new();
        for (id, &head) in objects.into_iter().filter_map(|id| Some((id, self.heads.get(&id)?))) {
            sorted.entry(head).or_default().insert(id);
        }
        sorted
    }

    pub(super) fn group(&self, head: ObjectId) -> &LinkedGroup {
        &self.groups[&head]
    }

    /// Returns what can be seen of each small group, at each event at which that changes.
    fn histories(
        &self,
        recording: &Recording,
        nodes: &Nodes,
    ) -> HashMap<ObjectId, Vec<(usize, Forest)>> {
        let mut histories: HashMap<ObjectId, Vec<(usize, Forest)>> = HashMap::default();
        let is_small = |group: &LinkedGroup| group.shape.members.len() <= MOST_PLANNED_NODES;
        let events = if self.groups.values().any(is_small) { recording.data.events() } else { &[] };
        for (event, moment) in events.iter().filter_map(|&it| Some((it, recording.data.at(it)?))) {
            let stack = recording.stack(recording.place_of(&recording.events[event]).0);
            let seen = self.sort(moment.reached_from(moment.roots(&stack)));
            for (head, members) in seen.into_iter().filter(|(head, _)| is_small(self.group(*head)))
            {
                let (forest, history) =
                    (Forest::at(moment, members, nodes), histories.entry(head).or_default());
                if history.last().is_none_or(|(_, last)| *last != forest) {
                    history.push((event, forest));
                }
            }
        }
        histories
    }
}

impl LinkedGroup {
    /// Returns `None` if the group is too large to be shown whole.
    pub(super) fn places_at(&self, event: usize) -> Option<&Places> {
        self.plans[..self.plans.partition_point(|&(since, _)| since <= event)]
            .last()
            .map(|(_, it)| &**it)
    }

    fn plan(&mut self, history: &[(usize, Forest)]) {
        let plans = match self.shape.is_list {
            true => vec![(0, list_places(history.iter().map(|(_, forest)| forest)).into())],
            false => tree_plans(history),
        };
        let places = || plans.iter().flat_map(|(_, places): &(usize, Rc<Places>)| places.values());
        if places().all(|it| {
            it.level < MOST_LEVELS && (!self.shape.is_list || it.across < MOST_ACROSS_IN_A_LIST)
        }) {
            self.plans = plans;
        }
    }
}

/// A tree that grows takes the places of its later self, and one that shrinks keeps those that it had.
fn tree_plans(history: &[(usize, Forest)]) -> Vec<(usize, Rc<Places>)> {
    let mut plans: Vec<(usize, Rc<Places>)> = Vec::new();
    for (event, forest) in history.iter().rev() {
        let later = plans.last().map(|(_, places)| Rc::clone(places)).filter(|it| forest.fits(it));
        plans.push((*event, later.unwrap_or_else(|| forest.tree_places().into())));
    }
    plans.reverse();
    for (index, (_, forest)) in history.iter().enumerate().skip(1) {
        if forest.fits(&plans[index - 1].1) {
            plans[index].1 = Rc::clone(&plans[index - 1].1);
        }
    }
    plans
}
