//! Finds what has changed in the data between two moments. Effects, ranges, pictures and exercises all
//! ask here.
//!
//! From `[3, 1]` to `[3, 2]`, item 1 is set. From `[3, 1]` to `[3, 1, 2]`, the member 2 is added.
//!
//! Known problem: a change that is undone between two recorded events is never seen.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::shape::nodes::{Nodes, is_empty_link};
use crate::recording::data::DataAtEvent;
use crate::recording::model::Recording;
use crate::value::{Object, ObjectId, ObjectKind, Value, named};

/// One small change, such as `board[1][2] = true`.
#[derive(Clone)]
pub(crate) struct Change {
    pub(crate) place: Place,
    /// It is `None` where an item or an entry is removed.
    pub(crate) value: Option<Value>,
    /// The first event at which the change can be seen.
    pub(crate) event: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Item(ObjectId, usize),
    Entry(ObjectId, Value),
    Field(ObjectId, Rc<str>),
    /// An item of a set, or of a list that grows or shrinks.
    Member(ObjectId, Value),
    Shared(Rc<str>),
}

impl Place {
    pub(crate) fn object(&self) -> Option<ObjectId> {
        match *self {
            Place::Item(id, _)
            | Place::Entry(id, _)
            | Place::Field(id, _)
            | Place::Member(id, _) => Some(id),
            Place::Shared(_) => None,
        }
    }

    pub(crate) fn differs(&self, one: DataAtEvent, other: DataAtEvent) -> bool {
        self.contents(one) != self.contents(other)
    }

    /// Returns at most one value, except that a list may have a member several times.
    pub(crate) fn contents(&self, moment: DataAtEvent) -> Vec<Value> {
        let object = self.object().and_then(|id| moment.object(id)).into_iter();
        match self {
            Place::Item(_, index) => {
                object.filter_map(|it| it.cells.get(*index)).cloned().collect()
            }
            Place::Entry(_, key) => object
                .flat_map(Object::entries)
                .filter(|it| it.0 == key)
                .map(|it| it.1.clone())
                .collect(),
            Place::Field(_, name) => object.filter_map(|it| it.field(name)).cloned().collect(),
            Place::Member(_, member) => {
                object.flat_map(|it| &it.cells).filter(|it| *it == member).cloned().collect()
            }
            Place::Shared(name) => named(moment.shared(), name).into_iter().cloned().collect(),
        }
    }
}

/// Returns the changes to these objects and to the shared variables, from a moment to a later event.
pub(crate) fn between(
    before: DataAtEvent,
    now: DataAtEvent,
    objects: impl IntoIterator<Item = ObjectId>,
) -> Vec<Change> {
    let mut places = Vec::new();
    for id in objects {
        if let Some((old, new)) = before.object(id).zip(now.object(id)) {
            places.extend(in_object(id, old, new));
        }
    }
    let may_differ = !std::ptr::eq(before.shared(), now.shared());
    for (name, new) in now.shared().iter().filter(|_| may_differ) {
        if named(before.shared(), name).is_some_and(|old| old != new) {
            places.push((Place::Shared(name.clone()), Some(new.clone())));
        }
    }
    places.into_iter().map(|(place, value)| Change { place, value, event: now.event() }).collect()
}

/// Whether a node has changed in anything but its links. The other objects that it holds are part of it.
pub(crate) fn has_new_values(
    nodes: &Nodes,
    before: DataAtEvent,
    now: DataAtEvent,
    node: ObjectId,
) -> bool {
    let is_a_value = |it: &Value| nodes.held_by(it).is_none() && !is_empty_link(it);
    let (mut pending, mut seen) = (vec![node], HashSet::from_iter([node]));
    while let Some(id) = pending.pop() {
        let Some((old, new)) = before.object(id).zip(now.object(id)) else { continue };
        let has_a_value = |(place, value): &(Place, Option<Value>)| {
            place.contents(before).iter().chain(value).any(is_a_value)
        };
        let gains_fields = old.is_known() && new.field_names.len() > old.field_names.len();
        if gains_fields || in_object(id, old, new).iter().any(has_a_value) {
            return true;
        }
        let parts = new.cells.iter().filter(|it| is_a_value(it)).filter_map(Value::object);
        pending.extend(parts.filter(|&part| seen.insert(part)));
    }
    false
}

/// Returns the positions of the items, entries or fields that hold something new. Where items may only
/// have moved, as in a set or a queue, just the newcomers count.
pub(crate) fn new_positions(old: &Object, new: &Object) -> Vec<usize> {
    let positions = 0..new.recorded();
    match new.kind {
        _ if std::ptr::eq(old, new) => Vec::new(),
        ObjectKind::Map if old.is_cut() => Vec::new(),
        ObjectKind::Map => {
            let known: HashSet<_> = old.entries().collect();
            positions
                .zip(new.entries())
                .filter(|(_, it)| !known.contains(it))
                .map(|it| it.0)
                .collect()
        }
        _ => {
            // Nothing is known of the earlier state of a cell that was not recorded.
            let comparable = positions.filter(|&it| it < old.recorded() || !old.is_cut());
            if new.is_set() || new.length < old.length {
                let known: HashSet<_> = old.cells.iter().collect();
                comparable.filter(|&it| !known.contains(&new.cells[it])).collect()
            } else {
                comparable.filter(|&it| is_overwritten(&old.cells, &new.cells, it)).collect()
            }
        }
    }
}

/// Whether a row holds something else at this position than it did.
pub(crate) fn is_overwritten(old: &[Value], new: &[Value], position: usize) -> bool {
    old.get(position) != new.get(position)
}

/// Returns each changed place of an object, with its new value.
fn in_object(id: ObjectId, old: &Object, new: &Object) -> Vec<(Place, Option<Value>)> {
    let positions = || new_positions(old, new).into_iter();
    let cell = |position: usize| Some(new.cells[position].clone());
    match new.kind {
        _ if new.kind != old.kind || new.field_names != old.field_names => Vec::new(),
        ObjectKind::Unknown => Vec::new(),
        ObjectKind::Record => {
            let names = &new.field_names;
            positions().map(|it| (Place::Field(id, names[it].clone()), cell(it))).collect()
        }
        _ if new.has_items() && old.length == new.length && !new.is_set() => {
            positions().map(|it| (Place::Item(id, it), cell(it))).collect()
        }
        _ if old.is_cut() || new.is_cut() => Vec::new(),
        _ if new.has_items() => {
            let member = |item: &Value| Place::Member(id, item.clone());
            let removed = surplus(&old.cells, &new.cells).into_iter().map(|it| (member(it), None));
            let added = surplus(&new.cells, &old.cells).into_iter();
            removed.chain(added.map(|it| (member(it), Some(it.clone())))).collect()
        }
        _ => {
            let entry = |key: &Value| Place::Entry(id, key.clone());
            let keys: HashSet<&Value> = new.entries().map(|(key, _)| key).collect();
            let removed = old.entries().filter(|(key, _)| !keys.contains(key));
            let put = positions().map(|it| (entry(&new.cells[2 * it]), cell(2 * it + 1)));
            removed.map(|(key, _)| (entry(key), None)).chain(put).collect()
        }
    }
}

/// Returns the items that one list has more often than the other.
fn surplus<'a>(items: &'a [Value], others: &[Value]) -> Vec<&'a Value> {
    let mut unmatched = HashMap::<&Value, usize>::default();
    others.iter().for_each(|other| *unmatched.entry(other).or_default() += 1);
    let mut is_matched = |item: &Value| {
        unmatched.get_mut(item).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    items.iter().filter(|item| !is_matched(item)).collect()
}

/// Returns the data as the last root call before this one left it.
pub(crate) fn before_root(recording: &Recording, root: usize) -> Option<DataAtEvent<'_>> {
    recording.calls[root].parent.is_none().then_some(())?;
    let earlier = recording.calls[..root].iter().rfind(|it| it.parent.is_none())?;
    recording.data_around(earlier.index)[1]
}

/// Whether the program has made or changed anything that a value reaches, since the last root call.
pub(crate) fn is_new_at_root(recording: &Recording, root: usize, value: &Value) -> bool {
    let moments = before_root(recording, root).zip(recording.data_around(root)[0]);
    moments.is_some_and(|(before, now)| {
        now.reached_from([value]).into_iter().any(|id| match (before.object(id), now.object(id)) {
            (Some(old), Some(new)) => new.differs_from(old),
            (old, new) => old.is_none() && new.is_some(),
        })
    })
}
