//! The nodes of lists and trees, and their links.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use indexmap::IndexMap;

use super::kinds::{Firsts, ever_held, keyed_cells, linked_containers, linked_types};
use crate::recording::data::{Data, DataAtEvent, Datum, Object, ObjectId};
use crate::recording::model::Recording;

const NULLS: [&str; 4] = ["None", "null", "NULL", "nullptr"];

#[derive(Default)]
pub(crate) struct Nodes {
    ids: BTreeSet<ObjectId>,
    /// In C, nodes may be the items of an array. A pointer into that array is then one to a node.
    pools: HashMap<ObjectId, Vec<ObjectId>>,
    /// For each type with fields, those that hold its links, in order.
    link_fields: HashMap<Rc<str>, Vec<LinkField>>,
}

pub(crate) struct LinkField {
    pub(crate) name: Rc<str>,
    /// As a link to a parent or to the previous node does.
    pub(crate) goes_back: bool,
    pub(crate) holds_many: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct NodeLink {
    pub(crate) to: ObjectId,
    /// The index of its field among those that go forward. `None` for one that goes back.
    pub(crate) slot: Option<usize>,
    pub(crate) field: Option<Rc<str>>,
    /// Its key, if a map holds it.
    pub(crate) key: Option<Datum>,
}

impl Nodes {
    pub(crate) fn of(recording: &Recording) -> Self {
        let data = &recording.data;
        let firsts: Firsts =
            data.object_ids().filter_map(|id| Some((id, data.versions(id).next()?.1))).collect();
        if firsts.is_empty() {
            return Self::default();
        }
        let types = linked_types(recording, &firsts);
        let with_fields = firsts.iter().filter(|(_, it)| types.contains(&it.type_name));
        let mut ids: BTreeSet<ObjectId> = with_fields.map(|(&id, _)| id).collect();
        ids.extend(linked_containers(recording, &firsts));
        let pools = pools(&ids, &firsts, data);
        let mut nodes = Self { ids, pools, link_fields: HashMap::new() };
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

    pub(crate) fn held_by(&self, datum: &Datum) -> Option<ObjectId> {
        let &Datum::Reference { object, offset } = datum else { return None };
        match self.pools.get(&object) {
            Some(items) => items.get(offset as usize).copied(),
            None => self.has(object).then_some(object),
        }
    }

    /// The same value, but a pointer to a node refers to the node itself.
    pub(crate) fn direct(&self, datum: &Datum) -> Datum {
        self.held_by(datum)
            .map_or_else(|| datum.clone(), |object| Datum::Reference { object, offset: 0 })
    }

    pub(crate) fn link_fields(&self, node: &Object) -> &[LinkField] {
        self.link_fields.get(&node.type_name).map_or(&[], Vec::as_slice)
    }

    /// How many fields it has for a link each, which then have a side. `None` if it has any number of links.
    pub(crate) fn sides(&self, node: &Object) -> Option<usize> {
        let forward = self.link_fields(node).iter().filter(|field| !field.goes_back);
        (!node.is_container() && forward.clone().all(|field| !field.holds_many))
            .then(|| forward.count())
    }

    pub(crate) fn links(&self, moment: DataAtEvent, node: &Object) -> Vec<NodeLink> {
        let mut links = Vec::new();
        let mut add = |key: Option<&Datum>, datum: &Datum, slot, field: Option<&Rc<str>>| {
            let reached = self.reached_through(moment, datum).into_iter();
            links.extend(reached.map(|(inner_key, to)| NodeLink {
                to,
                slot,
                field: field.cloned(),
                key: inner_key.or(key.filter(|_| datum.object() == Some(to))).cloned(),
            }));
        };
        keyed_cells(node).for_each(|(key, datum)| add(key, datum, Some(0), None));
        let mut slots = 0..;
        for LinkField { name, goes_back, .. } in self.link_fields(node) {
            let slot = if *goes_back { None } else { slots.next() };
            node.field(name).into_iter().for_each(|datum| add(None, datum, slot, Some(name)));
        }
        links
    }

    /// The node that a cell holds, or those in the container that it holds, each with its key there.
    pub(crate) fn reached_through<'a>(
        &self,
        moment: DataAtEvent<'a>,
        datum: &Datum,
    ) -> Vec<(Option<&'a Datum>, ObjectId)> {
        if let Some(node) = self.held_by(datum) {
            return vec![(None, node)];
        }
        let cells = moment.target(datum).into_iter().flat_map(keyed_cells);
        cells.filter_map(|(key, cell)| Some((key, self.held_by(cell)?))).collect()
    }

    /// A field that is null in every node is a link too, such as `left` in a tree that only grows to the right.
    fn find_link_fields(&self, type_name: &str, data: &Data) -> Vec<LinkField> {
        #[derive(Default)]
        struct SeenLinks {
            links: usize,
            mutual_links: usize,
            links_back: usize,
            holds_many: bool,
            holds_a_value: bool,
        }
        let mut fields: IndexMap<&Rc<str>, SeenLinks> = IndexMap::new();
        let versions =
            self.ids().flat_map(|id| data.versions(id).map(move |version| (id, version)));
        for (id, (moment, node)) in versions.filter(|(_, (_, node))| *node.type_name == *type_name)
        {
            for (name, datum) in node.fields() {
                let seen = fields.entry(name).or_default();
                seen.holds_a_value |= !datum.text().is_some_and(is_null);
                if let Some(other) = self.held_by(datum) {
                    let links_here = |(field, it): (&Rc<str>, &Datum)| {
                        field != name
                            && self.reached_through(moment, it).iter().any(|&(_, to)| to == id)
                    };
                    let is_mutual =
                        moment.object(other).is_some_and(|it| it.fields().any(links_here));
                    seen.links += 1;
                    seen.mutual_links += usize::from(is_mutual);
                    seen.links_back += usize::from(other < id);
                } else if ever_held(data, datum).any(|it| self.has(it)) {
                    (seen.links, seen.holds_many) = (seen.links + 1, true);
                }
            }
        }
        fields.retain(|_, seen| seen.links > 0 || !seen.holds_a_value);
        // Of the fields that answer each other, it is the one that most often leads to a node seen earlier.
        let mutual = fields.iter().filter(|(_, seen)| seen.mutual_links > 0);
        let back = mutual
            .max_by_key(|(_, seen)| 100 * seen.links_back / seen.links)
            .map(|(name, _)| *name);
        let field = |(&name, seen): (&&Rc<str>, &SeenLinks)| LinkField {
            name: Rc::clone(name),
            goes_back: back == Some(name),
            holds_many: seen.holds_many,
        };
        fields.iter().map(field).collect()
    }
}

/// Each array into the middle of which a node points, with its items.
fn pools(
    nodes: &BTreeSet<ObjectId>,
    firsts: &Firsts,
    data: &Data,
) -> HashMap<ObjectId, Vec<ObjectId>> {
    let cells = nodes.iter().flat_map(|&id| data.versions(id)).flat_map(|(_, node)| &node.cells);
    let arrays = cells
        .filter(|cell| matches!(cell, Datum::Reference { offset: 1.., .. }))
        .filter_map(Datum::object);
    let items = |array: ObjectId| {
        let items = firsts
            .get(&array)?
            .cells
            .iter()
            .map(|item| item.object().filter(|it| nodes.contains(it)));
        Some((array, items.collect::<Option<_>>()?))
    };
    arrays.collect::<BTreeSet<_>>().into_iter().filter_map(items).collect()
}

/// A field with no value yet counts as null.
pub(crate) fn is_null(text: &str) -> bool {
    text.is_empty() || NULLS.contains(&text)
}
