//! A run's variables and the objects that they reach, as they are at each event.

mod builder;
mod history;
mod moment;
mod shared;

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashSet;

pub(crate) use builder::DataBuilder;
use history::History;
pub(crate) use moment::DataAtEvent;

use crate::value::{Object, ObjectId, Value, ValueText, Variables};

/// As a call returns an object, its frame holds that under this name, which no variable can have.
pub(crate) const RESULT: &str = "return";

/// Calls and events are referred to by their index.
#[derive(Clone, Default)]
pub(crate) struct Data {
    /// The events at which it is known, in order.
    events: Vec<usize>,
    frames: BTreeMap<usize, History<Variables>>,
    shared: History<Variables>,
    objects: Vec<History<Rc<Object>>>,
}

/// What is different at one event.
#[derive(Default)]
pub(crate) struct Changes {
    /// The variables of each frame that has changed, with the index of its call.
    pub(crate) frames: Vec<(usize, Variables)>,
    pub(crate) shared: Option<Variables>,
    pub(crate) objects: Vec<(ObjectId, Rc<Object>)>,
}

impl Data {
    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Returns the changes at each event at which the data is known.
    pub(crate) fn changes(&self) -> BTreeMap<usize, Changes> {
        let mut changes: BTreeMap<usize, Changes> =
            self.events.iter().map(|&event| (event, Changes::default())).collect();
        for (&call, history) in &self.frames {
            for (event, variables) in history.versions() {
                changes.entry(event).or_default().frames.push((call, variables.clone()));
            }
        }
        for (event, variables) in self.shared.versions() {
            changes.entry(event).or_default().shared = Some(variables.clone());
        }
        for (id, history) in (1..).zip(&self.objects) {
            for (event, object) in history.versions() {
                changes.entry(event).or_default().objects.push((id, object.clone()));
            }
        }
        changes
    }

    pub(crate) fn events(&self) -> &[usize] {
        &self.events
    }

    pub(crate) fn object_ids(&self) -> std::ops::RangeInclusive<ObjectId> {
        1..=self.objects.len() as ObjectId
    }

    /// Returns every value that is no reference, with repeats.
    pub(crate) fn value_texts(&self) -> impl Iterator<Item = &ValueText> {
        let histories = self.frames.values().chain([&self.shared]);
        let variables =
            histories.flat_map(History::versions).flat_map(|(_, all)| all.iter().map(|(_, it)| it));
        let cells =
            self.objects.iter().flat_map(History::versions).flat_map(|(_, object)| &object.cells);
        variables.chain(cells).filter_map(Value::as_text)
    }

    /// Returns the names of all local and shared variables, with repeats.
    pub(crate) fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.frames
            .values()
            .flat_map(names_in)
            .filter(|&name| name != RESULT)
            .chain(self.shared_names())
    }

    pub(crate) fn shared_names(&self) -> impl Iterator<Item = &str> {
        names_in(&self.shared)
    }

    /// Returns a name such as `Node.left` for each field that some object has.
    pub(crate) fn field_names(&self) -> HashSet<String> {
        let objects = self.objects.iter().flat_map(|it| it.versions());
        let mut fields = HashSet::default();
        for (_, object) in objects {
            fields.extend(object.field_names.iter().map(|name| (&object.type_name, name)));
        }
        fields.into_iter().map(|(class, name)| format!("{class}.{name}")).collect()
    }

    /// Drops the other variables, and the objects that only they reach.
    pub(crate) fn keeping(
        &self,
        keeps_local: impl Fn(&str) -> bool,
        keeps_shared: impl Fn(&str) -> bool,
    ) -> Self {
        let kept = |variables: &Variables, keeps: &dyn Fn(&str) -> bool| -> Variables {
            variables.iter().filter(|(name, _)| keeps(name)).cloned().collect()
        };
        let mut builder = DataBuilder::default();
        for (event, mut changes) in self.changes() {
            changes.frames.iter_mut().for_each(|(_, locals)| *locals = kept(locals, &keeps_local));
            changes.shared = changes.shared.map(|shared| kept(&shared, &keeps_shared));
            builder.apply(changes);
            builder.commit(event, |_| true);
        }
        builder.finish()
    }
}

fn names_in(history: &History<Variables>) -> impl Iterator<Item = &str> {
    history.versions().flat_map(|(_, variables)| variables.iter().map(|(name, _)| &**name))
}
