//! Finds the objects that link to others of their kind.
//!
//! Objects are of one kind if they have the same type, or if one parameter takes them all, as with the
//! classes of an expression tree. A list or a dict is a node if the recursion goes down into it.
//!
//! Known problem: a dict that holds another with the same string keys is a node, whatever it stands for.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;

use crate::recording::data::Data;
use crate::recording::model::Recording;
use crate::value::{Kind, Object, ObjectId, Value, named};

type NodeTypes<'a> = HashSet<&'a Rc<str>>;

/// Each object's first recorded state.
pub(super) type FirstStates<'a> = HashMap<ObjectId, &'a Object>;

pub(super) fn linked_types(recording: &Recording, first_states: &FirstStates) -> HashSet<Rc<str>> {
    let data = &recording.data;
    let type_of = |id: ObjectId| {
        first_states.get(&id).filter(|it| !it.is_container()).map(|it| &it.type_name)
    };
    let mut in_field: HashMap<(&Rc<str>, &Rc<str>), NodeTypes> = HashMap::default();
    let versions = first_states.keys().flat_map(|&id| data.versions(id));
    let fields = versions.flat_map(|(_, object)| {
        object.fields().map(|(name, value)| ((&object.type_name, name), value))
    });
    // An object may have very many versions, which all hold the same container.
    for (field, value) in fields.unique_by(|(field, value)| (*field, value.object())) {
        let held = value.object().into_iter().chain(ever_held(data, value));
        in_field.entry(field).or_default().extend(held.filter_map(type_of));
    }
    let mut in_parameter: HashMap<(&str, &str), HashSet<&Rc<str>>> = HashMap::default();
    for (index, call) in recording.calls.iter().enumerate() {
        for (name, value) in recording.parameters(index) {
            let types = in_parameter.entry((&call.start.function, name)).or_default();
            types.extend(value.object().and_then(type_of));
        }
    }
    let mut linked: HashSet<&Rc<str>> = HashSet::default();
    for (&(owner, _), held) in &in_field {
        let kinds =
            in_parameter.values().filter(|kind| kind.contains(owner) && !kind.is_disjoint(held));
        let kind: Vec<&Rc<str>> =
            kinds.flatten().copied().chain(held.get(owner).copied()).collect();
        if !kind.is_empty() {
            linked.extend(kind.into_iter().chain(held.iter().copied()));
        }
    }
    linked.into_iter().cloned().collect()
}

pub(super) fn linked_containers(
    recording: &Recording,
    first_states: &FirstStates,
) -> IndexSet<ObjectId> {
    let data = &recording.data;
    // A child has its parent's type, and is held directly or in a container of another type.
    let children = |id: ObjectId| -> Vec<ObjectId> {
        let is_alike = |other: &ObjectId| {
            first_states.get(other).is_some_and(|it| it.type_name == first_states[&id].type_name)
        };
        let held = data
            .versions(id)
            .flat_map(|(_, object)| keyed_cells(object))
            .filter_map(|(_, cell)| Some((cell.object()?, cell)));
        let through = |(held, cell): (ObjectId, &Value)| {
            if is_alike(&held) {
                vec![held]
            } else {
                ever_held(data, cell).filter(is_alike).collect()
            }
        };
        held.unique_by(|(held, _)| *held).flat_map(through).collect()
    };
    let is_container = |id: &ObjectId| first_states.get(id).is_some_and(|it| it.is_container());
    let mut passed_down: HashMap<ObjectId, HashSet<ObjectId>> = HashMap::default();
    for (index, call) in recording.calls.iter().enumerate() {
        let Some(caller) =
            call.parent.filter(|&it| recording.calls[it].start.function == call.start.function)
        else {
            continue;
        };
        for (name, value) in recording.parameters(index) {
            let outer = named(recording.parameters(caller), name).and_then(Value::object);
            if let Some((outer, inner)) =
                outer.filter(is_container).zip(value.object()).filter(|(a, b)| a != b)
            {
                passed_down.entry(outer).or_default().insert(inner);
            }
        }
    }
    let keys = |id: ObjectId| first_states[&id].entries().map(|(key, _)| key);
    let is_node = |&id: &ObjectId| {
        let is_record = keys(id).count() > 1
            && keys(id).all(|key| matches!(key.kind(), Some(Kind::String | Kind::Character)));
        let is_link = |&child: &ObjectId| {
            passed_down.get(&id).is_some_and(|inner| inner.contains(&child))
                || is_record && keys(id).eq(keys(child))
        };
        (is_record || passed_down.contains_key(&id)) && children(id).iter().any(is_link)
    };
    let mut nodes: IndexSet<ObjectId> =
        data.object_ids().filter(is_container).filter(is_node).collect();
    let mut next = 0;
    while let Some(&id) = nodes.get_index(next) {
        nodes.extend(children(id));
        next += 1;
    }
    nodes
}

/// Returns a container's items, or its values with their keys.
pub(crate) fn keyed_cells(container: &Object) -> impl Iterator<Item = (Option<&Value>, &Value)> {
    let items = if container.has_items() { &container.cells[..] } else { &[] };
    items
        .iter()
        .map(|item| (None, item))
        .chain(container.entries().map(|(key, value)| (Some(key), value)))
}

/// Returns every object that a container holds at any time.
pub(crate) fn ever_held<'a>(
    data: &'a Data,
    value: &Value,
) -> impl Iterator<Item = ObjectId> + use<'a> {
    let versions = value.object().into_iter().flat_map(|id| data.versions(id));
    versions.flat_map(|(_, object)| keyed_cells(object)).filter_map(|(_, cell)| cell.object())
}
