//! Finds the nodes that are linked to each other at any time in the run.
//!
//! A list that is split in two and then joined again is one group throughout.
//!
//! Known problem: two lists are one group from the start if a node ever moves from one to the other.

use std::collections::{BTreeMap, BTreeSet};

use super::node_types::ever_held;
use super::nodes::Nodes;
use crate::recording::data::Data;
use crate::value::{Object, ObjectId};

pub(crate) struct NodeGroup {
    /// The node that appears first comes first.
    pub(crate) members: Vec<ObjectId>,
    pub(crate) is_list: bool,
    pub(crate) has_several_types: bool,
    /// Whether its nodes are dicts that all have the same keys.
    pub(crate) has_records: bool,
}

pub(crate) fn find(data: &Data, nodes: &Nodes) -> Vec<NodeGroup> {
    let group = |members: Vec<ObjectId>| {
        let objects: Vec<&Object> =
            members.iter().filter_map(|&id| Some(data.versions(id).next()?.1)).collect();
        let types: BTreeSet<_> = objects.iter().map(|node| &node.type_name).collect();
        NodeGroup {
            members,
            is_list: objects.iter().all(|node| nodes.sides(node).is_some_and(|sides| sides <= 1)),
            has_several_types: types.len() > 1,
            has_records: are_records(&objects),
        }
    };
    connected_components(data, nodes).into_iter().map(group).collect()
}

fn are_records(nodes: &[&Object]) -> bool {
    let has_the_first_key =
        |node: &&Object| node.entries().next().map(|(key, _)| key) == nodes[0].cells.first();
    nodes.len() > 1 && nodes.iter().all(|node| node.length > 1 && has_the_first_key(node))
}

fn connected_components(data: &Data, nodes: &Nodes) -> Vec<Vec<ObjectId>> {
    let mut neighbours: BTreeMap<ObjectId, Vec<ObjectId>> =
        nodes.ids().map(|id| (id, Vec::new())).collect();
    for id in nodes.ids() {
        for cell in data.versions(id).flat_map(|(_, node)| &node.cells) {
            let linked: Vec<ObjectId> = match nodes.held_by(cell) {
                Some(node) => vec![node],
                None => ever_held(data, cell).filter(|&held| nodes.has(held)).collect(),
            };
            linked.iter().for_each(|&other| neighbours.entry(other).or_default().push(id));
            neighbours.entry(id).or_default().extend(linked);
        }
    }
    let mut groups = Vec::new();
    while let Some((first, mut pending)) = neighbours.pop_first() {
        let mut members = vec![first];
        while let Some(next) = pending.pop() {
            if let Some(more) = neighbours.remove(&next) {
                members.push(next);
                pending.extend(more);
            }
        }
        groups.push(members);
    }
    groups
}
