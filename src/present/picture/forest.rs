//! The nodes of one list or tree at one moment, and places for them.

use std::collections::{BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};

use crate::analysis::shape::nodes::Nodes;
use crate::model::picture::NodePlace;
use crate::recording::data::DataAtEvent;
use crate::value::ObjectId;

pub(super) type Places = HashMap<ObjectId, NodePlace>;

#[derive(PartialEq)]
pub(super) struct Forest {
    pub(super) nodes: BTreeSet<ObjectId>,
    /// A branch is a link that goes forward.
    pub(super) branches: Vec<Branch>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Branch {
    pub(super) from: ObjectId,
    pub(super) to: ObjectId,
    /// Only a node with two fields for links has sides.
    side: Option<Side>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

impl Forest {
    pub(super) fn at(moment: DataAtEvent, ids: BTreeSet<ObjectId>, nodes: &Nodes) -> Self {
        let mut branches = Vec::new();
        for (from, node) in ids.iter().filter_map(|&id| Some((id, moment.object(id)?))) {
            for link in nodes.links(moment, node).into_iter().filter(|it| ids.contains(&it.to)) {
                let side = |slot| {
                    (nodes.sides(node) == Some(2)).then_some(if slot == 0 {
                        Side::Left
                    } else {
                        Side::Right
                    })
                };
                branches.extend(link.slot.map(|slot| Branch {
                    from,
                    to: link.to,
                    side: side(slot),
                }));
            }
        }
        Self { nodes: ids, branches }
    }

    /// Returns the roots, and the branches by which each other node is first reached.
    pub(super) fn spanning(&self) -> (Vec<ObjectId>, Vec<Branch>) {
        let has_parent =
            |node: &&ObjectId| self.branches.iter().any(|it| it.to == **node && it.from != it.to);
        let (mut roots, mut branches, mut reached) = (Vec::new(), Vec::new(), HashSet::default());
        // A ring has no node without a parent.
        for &root in self.nodes.iter().filter(|it| !has_parent(it)).chain(&self.nodes) {
            if !reached.insert(root) {
                continue;
            }
            roots.push(root);
            let mut pending = VecDeque::from([root]);
            while let Some(node) = pending.pop_front() {
                for &branch in
                    self.branches.iter().filter(|it| it.from == node && reached.insert(it.to))
                {
                    branches.push(branch);
                    pending.push_back(branch.to);
                }
            }
        }
        (roots, branches)
    }

    pub(super) fn tree_places(&self) -> Places {
        let (roots, branches) = self.spanning();
        let (mut places, mut next) = (Places::default(), 0.0);
        for root in roots {
            let tree = subtree(root, &branches);
            let shift = next - tree.values().map(|place| place.across).fold(0.0, f64::min);
            for (node, NodePlace { across, level }) in tree {
                places.insert(node, NodePlace { across: across + shift, level });
                next = f64::max(next, across + shift + 1.0);
            }
        }
        places
    }

    /// Whether every node has a place, below its parent's and on the right side of it.
    pub(super) fn fits(&self, places: &Places) -> bool {
        let suits = |branch: &Branch| {
            let (parent, child) = (places[&branch.from], places[&branch.to]);
            let is_on_its_side = match branch.side {
                Some(Side::Left) => child.across < parent.across,
                Some(Side::Right) => child.across > parent.across,
                None => true,
            };
            child.level > parent.level && is_on_its_side
        };
        self.nodes.iter().all(|node| places.contains_key(node))
            && self.spanning().1.iter().all(suits)
    }
}

/// Places a subtree, measured from its root. Subtrees stand as close as their outlines allow.
fn subtree(root: ObjectId, branches: &[Branch]) -> Places {
    let children: Vec<&Branch> = branches.iter().filter(|branch| branch.from == root).collect();
    let (mut places, mut last_shift) = (Places::default(), 0.0);
    for child in &children {
        let tree = subtree(child.to, branches);
        let needed = |new: &NodePlace| {
            let on_its_level = places.values().filter(|placed| placed.level == new.level + 1);
            on_its_level.map(|placed| placed.across + 1.0 - new.across).fold(0.0, f64::max)
        };
        last_shift = tree.values().map(needed).fold(0.0, f64::max);
        let moved = |(node, it): (ObjectId, NodePlace)| {
            (node, NodePlace { across: it.across + last_shift, level: it.level + 1 })
        };
        places.extend(tree.into_iter().map(moved));
    }
    let middle = match children[..] {
        [Branch { side: Some(Side::Left), .. }] => 0.5,
        [Branch { side: Some(Side::Right), .. }] => -0.5,
        _ => last_shift / 2.0,
    };
    places.values_mut().for_each(|place| place.across -= middle);
    places.insert(root, NodePlace { across: 0.0, level: 0 });
    places
}

/// A node stands beside the one that it is first linked with, and stays there whatever its links do later.
pub(super) fn list_places<'a>(history: impl Iterator<Item = &'a Forest> + Clone) -> Places {
    let mut rows: Vec<Vec<ObjectId>> = Vec::new();
    let find = |rows: &[Vec<ObjectId>], node: ObjectId| {
        rows.iter()
            .enumerate()
            .find_map(|(row, nodes)| Some((row, nodes.iter().position(|&it| it == node)?)))
    };
    for forest in history.clone() {
        let mut waiting = forest.spanning().1;
        while !waiting.is_empty() {
            let touches_a_row = |it: &Branch| find(&rows, it.from).or(find(&rows, it.to)).is_some();
            let Branch { from, to, .. } =
                waiting.remove(waiting.iter().position(touches_a_row).unwrap_or(0));
            match (find(&rows, from), find(&rows, to)) {
                (None, None) => rows.push(vec![from, to]),
                (Some((row, column)), None) => rows[row].insert(column + 1, to),
                (None, Some((row, column))) => rows[row].insert(column, from),
                (Some(_), Some(_)) => {}
            }
        }
    }
    for &node in history.flat_map(|forest| &forest.nodes) {
        rows.extend(find(&rows, node).is_none().then(|| vec![node]));
    }
    let in_row = |(level, nodes): (usize, Vec<ObjectId>)| {
        nodes
            .into_iter()
            .enumerate()
            .map(move |(column, node)| (node, NodePlace { across: column as f64, level }))
    };
    rows.into_iter().enumerate().flat_map(in_row).collect()
}
