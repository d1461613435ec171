//! Names the places of changes, as a call knows them when it starts.

use std::cmp::Reverse;

use super::path::{Path, PathStep};
use super::{Names, ObjectName};
use crate::analysis::changes::{Change, Place};
use crate::recording::data::{Data, DataAtEvent};
use crate::value::{Kind, Value};

pub(crate) struct NamedChange<'a> {
    /// The object that changes. For a shared variable, the path has no steps.
    pub(crate) owner: Path,
    pub(crate) action: Action,
    /// The value that is stored, added, removed or freed.
    pub(crate) value: Value,
    /// A moment at which that value exists.
    pub(crate) moment: DataAtEvent<'a>,
}

pub(crate) enum Action {
    Set(PathStep),
    Add,
    Remove,
    Free,
}

/// Leaves out the changes to data for which the call has no name. They are put in an order in which no
/// change alters what the name in a later one stands for.
pub(crate) fn name_changes<'a>(
    data: &'a Data,
    at_start: Names,
    call: usize,
    changes: &[&Change],
) -> Vec<NamedChange<'a>> {
    let objects = at_start.of_objects(call);
    let is_a_pointer = |id| at_start.moment.object(id).is_some_and(|it| it.as_pointer().is_some());
    // A store through `Node **link` is seen twice: there, and in the field to which the link points.
    let is_seen_twice = |change: &Change| {
        let is_the_field = |it: &&Change| {
            matches!(it.place, Place::Field(..))
                && (it.event, &it.value) == (change.event, &change.value)
        };
        change.place.object().is_some_and(is_a_pointer) && changes.iter().any(is_the_field)
    };
    let named = |change: &Change| {
        let ObjectName { path: owner, offset } = match change.place.object() {
            None => ObjectName::default(),
            Some(id) => objects.get(&id).cloned().or_else(|| {
                let path = Path::default().then(PathStep::Node(id));
                at_start.nodes.has(id).then_some(ObjectName { path, offset: 0 })
            })?,
        };
        let moment = data.at(change.event)?;
        let set = |step| Some((Action::Set(step), change.value.as_ref()?));
        let (action, value) = match (&change.place, &change.value) {
            (Place::Member(_, member), Some(_)) => (Action::Add, member),
            (Place::Member(_, it) | Place::Entry(_, it), None) => (Action::Remove, it),
            (place, Some(value)) if value.is(Kind::Freed) => {
                let moment = data.before(change.event)?;
                let value = place.contents(moment).pop()?;
                return Some(NamedChange { owner, action: Action::Free, value, moment });
            }
            (&Place::Item(id, _), _) if is_a_pointer(id) => set(PathStep::Dereference)?,
            (&Place::Item(_, index), _) => set(PathStep::Index(index as isize - offset as isize))?,
            (Place::Entry(_, key), _) => set(PathStep::Key(key.clone()))?,
            (Place::Field(_, name), _) => set(PathStep::Field(name.clone()))?,
            (Place::Shared(name), _) => set(PathStep::Variable(name.clone()))?,
        };
        Some(NamedChange { owner, action, value: value.clone(), moment })
    };
    let changes = changes.iter().copied().filter(|change| !is_seen_twice(change));
    let mut all: Vec<NamedChange> = changes.filter_map(named).collect();
    all.sort_by_key(|change| Reverse(change.owner.fields()));
    all
}
