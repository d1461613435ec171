//! Makes [`Data`] from changes, in order.
//!
//! Changes wait for the next event that is shown, so none is lost when an event is left out. Whoever
//! reports them may number objects in any way: an object gets its own number once a variable reaches it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use foldhash::HashMap;

use super::{Changes, Data};
use crate::value::{Object, ObjectId, Value, Variables};

#[derive(Default)]
pub(crate) struct DataBuilder {
    data: Data,
    /// Each object as it is now, and each one's own number, by the number under which it is reported.
    latest: HashMap<ObjectId, Rc<Object>>,
    numbers: HashMap<ObjectId, ObjectId>,
    /// What has changed since the last commit. An object is there by both its numbers.
    frames: BTreeMap<usize, Variables>,
    shared: Option<Variables>,
    objects: BTreeSet<(ObjectId, ObjectId)>,
}

impl DataBuilder {
    pub(crate) fn set_variables(&mut self, call: usize, variables: Variables) {
        self.frames.insert(call, variables);
    }

    pub(crate) fn set_shared(&mut self, variables: Variables) {
        self.shared = Some(variables);
    }

    pub(crate) fn set_object(&mut self, reported: ObjectId, object: Rc<Object>) {
        self.latest.insert(reported, object);
        self.objects.extend(self.numbers.get(&reported).map(|&own| (own, reported)));
    }

    pub(crate) fn object(&self, reported: ObjectId) -> Option<&Object> {
        self.latest.get(&reported).map(Rc::as_ref)
    }

    pub(crate) fn apply(&mut self, changes: Changes) {
        self.frames.extend(changes.frames);
        self.shared = changes.shared.or(self.shared.take());
        changes.objects.into_iter().for_each(|(id, object)| self.set_object(id, object));
    }

    /// Stores the changes so far as the data at this event.
    pub(crate) fn commit(&mut self, event: usize, is_on_stack: impl Fn(usize) -> bool) {
        let mut pending: VecDeque<_> = std::mem::take(&mut self.objects).into_iter().collect();
        for (call, variables) in std::mem::take(&mut self.frames) {
            if is_on_stack(call) {
                let variables = self.renumbered_all(&variables, &mut pending);
                self.data.frames.entry(call).or_default().set(event, variables);
            }
        }
        if let Some(variables) = self.shared.take() {
            let variables = self.renumbered_all(&variables, &mut pending);
            if !variables.is_empty() || self.data.shared.at(event).is_some() {
                self.data.shared.set(event, variables);
            }
        }
        while let Some((own, reported)) = pending.pop_front() {
            let mut object = Rc::clone(&self.latest[&reported]);
            if object.cells.iter().any(|cell| cell.object().is_some()) {
                let cells = object.cells.iter().map(|cell| self.renumbered(cell, &mut pending));
                let cells: Vec<Value> = cells.collect();
                if cells != object.cells {
                    object = Rc::new(Object { cells, ..(*object).clone() });
                }
            }
            self.data.objects[own as usize - 1].set(event, object);
        }
        if self.data.events.last() != Some(&event) {
            self.data.events.push(event);
        }
    }

    pub(crate) fn finish(self) -> Data {
        self.data
    }

    fn renumbered_all(&mut self, variables: &Variables, pending: &mut PendingData) -> Variables {
        let renumbered =
            |(name, value): &(Rc<str>, Value)| (Rc::clone(name), self.renumbered(value, pending));
        variables.iter().map(renumbered).collect()
    }

    fn renumbered(&mut self, value: &Value, pending: &mut PendingData) -> Value {
        let &Value::Reference { object: reported, offset } = value else { return value.clone() };
        let object = *self.numbers.entry(reported).or_insert_with(|| {
            self.data.objects.push(Default::default());
            let own = self.data.objects.len() as ObjectId;
            pending.push_back((own, reported));
            own
        });
        Value::Reference { object, offset }
    }
}

/// The objects whose new versions are still to be stored, by their own and their reported number.
type PendingData = VecDeque<(ObjectId, ObjectId)>;
