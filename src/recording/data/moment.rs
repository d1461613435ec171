//! The data at one event.

use std::rc::Rc;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::Data;
use crate::value::{Object, ObjectId, Value};

#[derive(Clone, Copy)]
pub(crate) struct DataAtEvent<'a> {
    data: &'a Data,
    event: usize,
}

impl Data {
    /// `None` if it is not recorded there. A call's frame is there as it starts, and as it ends.
    pub(crate) fn at(&self, event: usize) -> Option<DataAtEvent<'_>> {
        // Most events of a long run come after the last that has data, and the rest have no gaps.
        let is_recorded = event <= *self.events.last()?
            && (self.events.get(event) == Some(&event)
                || self.events.binary_search(&event).is_ok());
        is_recorded.then_some(DataAtEvent { data: self, event })
    }

    /// Returns the data at the last earlier event that has any.
    pub(crate) fn before(&self, event: usize) -> Option<DataAtEvent<'_>> {
        let earlier = &self.events[..self.events.partition_point(|&known| known < event)];
        earlier.last().map(|&event| DataAtEvent { data: self, event })
    }

    /// Each state of an object that is recorded, with the moment from which it holds.
    pub(crate) fn versions(
        &self,
        id: ObjectId,
    ) -> impl Iterator<Item = (DataAtEvent<'_>, &Object)> {
        let versions = self.objects[id as usize - 1].versions();
        let known = versions.filter(|(_, object)| object.is_known());
        known.map(|(event, object)| (DataAtEvent { data: self, event }, &**object))
    }

    pub(crate) fn ever_changes(&self, id: ObjectId) -> bool {
        self.versions(id)
            .next()
            .is_some_and(|(first, _)| self.changes_within(id, first, usize::MAX))
    }

    /// Whether some cell goes back to a value that it has had, as on a board. In a memo, none does.
    pub(crate) fn is_ever_undone(&self, id: ObjectId) -> bool {
        let mut left = HashSet::default();
        self.versions(id).zip(self.versions(id).skip(1)).any(|((_, old), (_, new))| {
            // In a set or a sorted map, a newcomer moves the others.
            if new.is_map() || new.is_set() {
                return new.length < old.length;
            }
            let places = 0..old.cells.len().max(new.cells.len());
            let cells = places.map(|place| (place, old.cells.get(place), new.cells.get(place)));
            cells.filter(|(_, old, new)| old != new).any(|(place, old, new)| {
                left.insert((place, old));
                left.contains(&(place, new))
            })
        })
    }

    /// Whether an object changes after a moment, and before an event.
    pub(crate) fn changes_within(&self, id: ObjectId, from: DataAtEvent, until: usize) -> bool {
        self.first_change(id, from).is_some_and(|event| event < until)
    }

    /// The first event after a moment at which an object is different.
    pub(crate) fn first_change(&self, id: ObjectId, from: DataAtEvent) -> Option<usize> {
        let old = from.object(id)?;
        let mut later = self.versions(id).filter(|(moment, _)| moment.event > from.event);
        later.find(|(_, new)| old.differs_from(new)).map(|(moment, _)| moment.event)
    }
}

impl<'a> DataAtEvent<'a> {
    pub(crate) fn event(self) -> usize {
        self.event
    }

    /// The call must be on the stack.
    pub(crate) fn variables(self, call: usize) -> &'a [(Rc<str>, Value)] {
        let history = self.data.frames.get(&call);
        history.and_then(|history| history.at(self.event)).map_or(&[], |variables| variables)
    }

    pub(crate) fn shared(self) -> &'a [(Rc<str>, Value)] {
        self.data.shared.at(self.event).map_or(&[], |variables| variables)
    }

    /// Returns `None` before the object first appears.
    pub(crate) fn object(self, id: ObjectId) -> Option<&'a Object> {
        self.data.objects.get(id as usize - 1)?.at(self.event).map(Rc::as_ref)
    }

    /// The object that a value refers to, if that is recorded.
    pub(crate) fn target(self, value: &Value) -> Option<&'a Object> {
        self.object(value.object()?).filter(|object| object.is_known())
    }

    /// Returns the objects that these values lead to, the nearest first.
    pub(crate) fn reached_from(
        self,
        roots: impl IntoIterator<Item = &'a Value>,
    ) -> IndexSet<ObjectId, RandomState> {
        let mut reached: IndexSet<ObjectId, _> =
            roots.into_iter().filter_map(Value::object).collect();
        let mut next = 0;
        while let Some(&id) = reached.get_index(next) {
            let cells = self.object(id).into_iter().flat_map(|object| &object.cells);
            reached.extend(cells.filter_map(Value::object));
            next += 1;
        }
        reached
    }

    /// What the variables of these calls hold, from the innermost, and then the shared ones.
    pub(crate) fn roots(self, stack: &[usize]) -> impl Iterator<Item = &'a Value> {
        let locals = stack.iter().rev().flat_map(move |&call| self.variables(call));
        locals.chain(self.shared()).map(|(_, value)| value)
    }
}
