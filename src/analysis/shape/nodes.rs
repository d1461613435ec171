//! Finds the nodes of lists and trees, and the fields that link them.
//!
//! In a search tree, `left` and `right` are links that go forward, and `parent` is one that goes back.
//!
//! Known problem: a field that is null in every node is taken for a link.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::node_types::{FirstStates, ever_held, keyed_cells, linked_containers, linked_types};
use crate::recording::data::{Data, DataAtEvent};
use crate::recording::model::Recording;
use crate::value::{Kind, Object, ObjectId, Value};

#[derive(Default)]
pub(crate) struct Nodes {
    /// They are in order.
    ids: IndexSet<ObjectId, RandomState>,
    /// In C, nodes may be the items of an array. A pointer into that array is then one to a node.
    pools: HashMap<ObjectId, Vec<ObjectId>>,
    /// For each type of record, the fields that hold its links, in order.
    link_fields: HashMap<Rc<str>, Vec<LinkField>>,
}

pub(crate) struct LinkField {
    pub(crate) name: Rc<str>,
    /// A link to a parent or to the previous node goes back.
    pub(crate) goes_back: bool,
    pub(crate) holds_many: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct NodeLink {
    pub(crate) to: ObjectId,
    /// The index of its field among those that go forward. `None` for one that goes back.
    pub(crate) slot: Option<usize>,
    pub(crate) field: Option<Rc<str>>,
    /// The link's key, if a map holds it.
    pub(crate) key: Option<Value>,
}

impl Nodes {
    pub(crate) fn of(recording: &Recording) -> Self {
        let data = &recording.data;
        let first_states: FirstStates =
            data.object_ids().filter_map(|id| Some((id, data.versions(id).next()?.1))).collect();
        if first_states.is_empty() {
            return Self::default();
        }
        let types = linked_types(recording, &first_states);
        let with_fields = first_states.iter().filter(|(_, it)| types.contains(&it.type_name));
        let mut ids: BTreeSet<ObjectId> = with_fields.map(|(&id, _)| id).collect();
        ids.extend(linked_containers(recording, &first_states));
        let pools = pools(&ids, &first_states, data);
        let mut nodes =
            Self { ids: ids.into_iter().collect(), pools, link_fields: HashMap::default() };
        nodes.link_fields =
            types.into_iter().map(|it| (it.clone(), nodes.find_link_fields(&it, data))).collect();
        nodes
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = ObjectId> {
        self.ids.iter().copied()
    }

    pub(crate) fn has(&self, id: ObjectId) -> bool {
        self.ids.contains(&id)
    }

    pub(crate) fn held_by(&self, value: &Value) -> Option<ObjectId> {
        let &Value::Reference { object, offset } = value else { return None };
        match self.pools.get(&object) {
            Some(items) => items.get(offset as usize).copied(),
            None => self.has(object).then_some(object),
        }
    }

    /// Turns a pointer into a pool into a reference to the node there. Any other value stays as it is.
    pub(crate) fn direct(&self, value: &Value) -> Value {
        self.held_by(value)
            .map_or_else(|| value.clone(), |object| Value::Reference { object, offset: 0 })
    }

    pub(crate) fn link_fields(&self, node: &Object) -> &[LinkField] {
        self.link_fields.get(&node.type_name).map_or(&[], Vec::as_slice)
    }

    /// Counts the fields that hold one forward link each. Returns `None` if the node holds any number of links.
    pub(crate) fn sides(&self, node: &Object) -> Option<usize> {
        let forward = self.link_fields(node).iter().filter(|field| !field.goes_back);
        (!node.is_container() && forward.clone().all(|field| !field.holds_many))
            .then(|| forward.count())
    }

    pub(crate) fn links(&self, moment: DataAtEvent, node: &Object) -> Vec<NodeLink> {
        let mut links = Vec::new();
        let mut add = |key: Option<&Value>, value: &Value, slot, field: Option<&Rc<str>>| {
            let reached = self.reached_through(moment, value).into_iter();
            links.extend(reached.map(|(inner_key, to)| NodeLink {
                to,
                slot,
                field: field.cloned(),
                key: inner_key.or(key.filter(|_| value.object() == Some(to))).cloned(),
            }));
        };
        keyed_cells(node).for_each(|(key, value)| add(key, value, Some(0), None));
        let mut slots = 0..;
        for LinkField { name, goes_back, .. } in self.link_fields(node) {
            let slot = if *goes_back { None } else { slots.next() };
            node.field(name).into_iter().for_each(|value| add(None, value, slot, Some(name)));
        }
        links
    }

    /// Returns the node that a cell holds, or those in the container that it holds, each with its key there.
    pub(crate) fn reached_through<'a>(
        &self,
        moment: DataAtEvent<'a>,
        value: &Value,
    ) -> Vec<(Option<&'a Value>, ObjectId)> {
        if let Some(node) = self.held_by(value) {
            return vec![(None, node)];
        }
        let cells = moment.target(value).into_iter().flat_map(keyed_cells);
        cells.filter_map(|(key, cell)| Some((key, self.held_by(cell)?))).collect()
    }

    /// A field that is null in every node is a link too, such as `left` in a tree that only grows to the right.
    fn find_link_fields(&self, type_name: &str, data: &Data) -> Vec<LinkField> {
        #[derive(Default)]
        struct SeenLinks<'a> {
            links: usize,
            /// The other fields that have led back along one of its links.
            answered_by: HashSet<&'a Rc<str>>,
            links_back: usize,
            holds_many: bool,
            holds_a_value: bool,
        }
        let mut fields: IndexMap<&Rc<str>, SeenLinks> = IndexMap::new();
        let mut containers = HashMap::default();
        let mut holds_nodes = |value: &Value| {
            let find = || ever_held(data, value).any(|it| self.has(it));
            *containers.entry(value.object()).or_insert_with(find)
        };
        let versions =
            self.ids().flat_map(|id| data.versions(id).map(move |version| (id, version)));
        for (id, (moment, node)) in versions.filter(|(_, (_, node))| *node.type_name == *type_name)
        {
            for (name, value) in node.fields() {
                let seen = fields.entry(name).or_default();
                seen.holds_a_value |= !is_empty_link(value);
                if let Some(other) = self.held_by(value) {
                    let links_here = |&(field, it): &(&Rc<str>, &Value)| {
                        field != name
                            && self.reached_through(moment, it).iter().any(|&(_, to)| to == id)
                    };
                    let of_other = moment.object(other).into_iter().flat_map(Object::fields);
                    seen.answered_by.extend(of_other.filter(links_here).map(|(field, _)| field));
                    seen.links += 1;
                    seen.links_back += usize::from(other < id);
                } else if holds_nodes(value) {
                    (seen.links, seen.holds_many) = (seen.links + 1, true);
                }
            }
        }
        fields.retain(|_, seen| seen.links > 0 || !seen.holds_a_value);
        // `parent` is answered by both `left` and `right`. In a doubly linked list, the field that goes
        // back is the one that most often leads to a node seen earlier.
        let mutual = fields.iter().filter(|(_, seen)| !seen.answered_by.is_empty());
        let back = mutual
            .max_by_key(|(_, seen)| (seen.answered_by.len(), 100 * seen.links_back / seen.links))
            .map(|(name, _)| *name);
        let field = |(&name, seen): (&&Rc<str>, &SeenLinks)| LinkField {
            name: Rc::clone(name),
            goes_back: back == Some(name),
            holds_many: seen.holds_many,
        };
        with_left_before_right(fields.iter().map(field).collect())
    }
}

/// A class may set `right` before `left`, and its tree must not be drawn as a mirror image.
fn with_left_before_right(mut fields: Vec<LinkField>) -> Vec<LinkField> {
    let starts_with =
        |field: &LinkField, letters| field.name.trim_start_matches('_').starts_with(letters);
    let forward = fields.iter().positions(|it| !it.goes_back).collect_tuple();
    if let Some((first, second)) = forward
        && starts_with(&fields[first], ['r', 'R'])
        && starts_with(&fields[second], ['l', 'L'])
    {
        fields.swap(first, second);
    }
    fields
}

/// Finds each array into the middle of which a node points, with its items.
fn pools(
    nodes: &BTreeSet<ObjectId>,
    first_states: &FirstStates,
    data: &Data,
) -> HashMap<ObjectId, Vec<ObjectId>> {
    let cells = nodes.iter().flat_map(|&id| data.versions(id)).flat_map(|(_, node)| &node.cells);
    let arrays = cells
        .filter(|cell| matches!(cell, Value::Reference { offset: 1.., .. }))
        .filter_map(Value::object);
    let items = |array: ObjectId| {
        let items = first_states
            .get(&array)?
            .cells
            .iter()
            .map(|item| item.object().filter(|it| nodes.contains(it)));
        Some((array, items.collect::<Option<_>>()?))
    };
    arrays.collect::<BTreeSet<_>>().into_iter().filter_map(items).collect()
}

/// A field with no value yet counts as null.
pub(crate) fn is_empty_link(value: &Value) -> bool {
    value.is(Kind::Null) || value.is(Kind::Unset)
}
