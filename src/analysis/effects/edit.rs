//! One small change to data, such as `board[1][2] = true`.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;

use crate::recording::data::{DataAtEvent, Datum, Object, ObjectId, ObjectShape, named};

#[derive(Clone)]
pub(crate) struct Edit {
    pub(crate) cell: EditTarget,
    /// `None` where an item or an entry is removed.
    pub(crate) value: Option<Datum>,
    /// At which it has just been made.
    pub(crate) event: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum EditTarget {
    Item(ObjectId, usize),
    Entry(ObjectId, Datum),
    Field(ObjectId, Rc<str>),
    /// Of a set, or of a list that grows or shrinks.
    Member(ObjectId, Datum),
    Shared(Rc<str>),
}

impl EditTarget {
    pub(crate) fn object(&self) -> Option<ObjectId> {
        match *self {
            EditTarget::Item(id, _)
            | EditTarget::Entry(id, _)
            | EditTarget::Field(id, _)
            | EditTarget::Member(id, _) => Some(id),
            EditTarget::Shared(_) => None,
        }
    }

    pub(crate) fn differs(&self, one: DataAtEvent, other: DataAtEvent) -> bool {
        self.contents(one) != self.contents(other)
    }

    /// Nothing or one value, but a list may have a member several times.
    pub(crate) fn contents(&self, moment: DataAtEvent) -> Vec<Datum> {
        let object = self.object().and_then(|id| moment.object(id)).into_iter();
        match self {
            EditTarget::Item(_, index) => {
                object.filter_map(|it| it.cells.get(*index)).cloned().collect()
            }
            EditTarget::Entry(_, key) => object
                .flat_map(Object::entries)
                .filter(|it| it.0 == key)
                .map(|it| it.1.clone())
                .collect(),
            EditTarget::Field(_, name) => object.filter_map(|it| it.field(name)).cloned().collect(),
            EditTarget::Member(_, member) => {
                object.flat_map(|it| &it.cells).filter(|it| *it == member).cloned().collect()
            }
            EditTarget::Shared(name) => named(moment.shared(), name).into_iter().cloned().collect(),
        }
    }
}

/// Each changed cell of an object, with its new value.
pub(crate) fn differences(
    id: ObjectId,
    old: &Object,
    new: &Object,
) -> Vec<(EditTarget, Option<Datum>)> {
    let changed =
        || old.cells.iter().zip(&new.cells).enumerate().filter(|(_, (old, new))| old != new);
    match &new.shape {
        shape if *shape != old.shape => Vec::new(),
        ObjectShape::Unknown => Vec::new(),
        ObjectShape::Fields(names) => changed()
            .map(|(at, (_, it))| (EditTarget::Field(id, names[at].clone()), Some(it.clone())))
            .collect(),
        ObjectShape::Items if old.length == new.length && !new.is_set() => changed()
            .map(|(index, (_, it))| (EditTarget::Item(id, index), Some(it.clone())))
            .collect(),
        _ if old.is_cut() || new.is_cut() => Vec::new(),
        ObjectShape::Items => {
            let added = surplus(&new.cells, &old.cells)
                .into_iter()
                .map(|it| (EditTarget::Member(id, it.clone()), Some(it.clone())));
            let removed = surplus(&old.cells, &new.cells)
                .into_iter()
                .map(|it| (EditTarget::Member(id, it.clone()), None));
            removed.chain(added).collect()
        }
        ObjectShape::Entries => {
            let [old, new] = [old, new].map(|map| map.entries().collect::<IndexMap<_, _>>());
            let removed = old.keys().filter(|key| !new.contains_key(*key)).map(|key| (*key, None));
            let put = new
                .iter()
                .filter(|(key, value)| old.get(*key) != Some(value))
                .map(|(key, it)| (*key, Some((*it).clone())));
            removed
                .chain(put)
                .map(|(key, value)| (EditTarget::Entry(id, key.clone()), value))
                .collect()
        }
    }
}

/// The items that one list has more often than the other.
fn surplus<'a>(items: &'a [Datum], others: &[Datum]) -> Vec<&'a Datum> {
    let mut unmatched = HashMap::<&Datum, usize>::new();
    others.iter().for_each(|other| *unmatched.entry(other).or_default() += 1);
    let mut is_matched = |item: &Datum| {
        unmatched.get_mut(item).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    items.iter().filter(|item| !is_matched(item)).collect()
}
