//! A run's variables and the objects that they reach, as they are at each event.

mod builder;
mod history;
mod moment;
mod shared;

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

pub(crate) use builder::DataBuilder;
use history::History;
pub(crate) use moment::DataAtEvent;

/// A value as text. Most are short, and these then need no allocation.
pub(crate) type Value = compact_str::CompactString;

/// As a call returns an object, its frame holds that under this name, which no variable can have.
pub(crate) const RESULT: &str = "return";

/// How a recorder ends the text of a pointer into freed memory.
pub(crate) const FREED: &str = "(freed)";

/// Objects are numbered from 1, in the order in which they first appear.
pub(crate) type ObjectId = u32;

/// What a variable, an item or a field holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Datum {
    /// As the language writes it. It is empty for a cell that has been given no value.
    Text(Value),
    /// A pointer into the middle of an array has an offset.
    Reference { object: ObjectId, offset: u32 },
}

/// Each one's name and value.
pub(crate) type Variables = Rc<[(Rc<str>, Datum)]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Object {
    pub(crate) type_name: Rc<str>,
    pub(crate) shape: ObjectShape,
    /// How many items, entries or fields it has, with those that are not recorded.
    pub(crate) length: usize,
    pub(crate) cells: Vec<Datum>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ObjectShape {
    Items,
    /// The cells are keys and values by turns.
    Entries,
    /// With the name of each cell.
    Fields(Vec<Rc<str>>),
    /// It lies too far from the running call to be recorded.
    Unknown,
}

/// Calls and events are referred to by their index.
#[derive(Default)]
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
    /// By their calls.
    pub(crate) frames: Vec<(usize, Variables)>,
    pub(crate) shared: Option<Variables>,
    pub(crate) objects: Vec<(ObjectId, Rc<Object>)>,
}

impl Datum {
    pub(crate) fn text(&self) -> Option<&str> {
        if let Datum::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn object(&self) -> Option<ObjectId> {
        match *self {
            Datum::Text(_) => None,
            Datum::Reference { object, .. } => Some(object),
        }
    }
}

pub(crate) fn named<'a>(variables: &'a [(Rc<str>, Datum)], name: &str) -> Option<&'a Datum> {
    variables.iter().find(|(known, _)| **known == *name).map(|(_, datum)| datum)
}

impl Object {
    pub(crate) fn unknown(type_name: Rc<str>) -> Self {
        Self { type_name, shape: ObjectShape::Unknown, length: 0, cells: Vec::new() }
    }

    /// How many of its items, entries or fields are recorded.
    pub(crate) fn recorded(&self) -> usize {
        self.cells.len() / if self.shape == ObjectShape::Entries { 2 } else { 1 }
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.shape == ObjectShape::Unknown || self.recorded() < self.length
    }

    /// Recording more or less of an object is no change to it.
    fn differs_from(&self, other: &Self) -> bool {
        let are_known = self.shape != ObjectShape::Unknown && other.shape != ObjectShape::Unknown;
        are_known
            && (self.length != other.length
                || self.cells.iter().zip(&other.cells).any(|(a, b)| a != b))
    }

    pub(crate) fn is_container(&self) -> bool {
        matches!(self.shape, ObjectShape::Items | ObjectShape::Entries)
    }

    /// Its items have no indices.
    pub(crate) fn is_set(&self) -> bool {
        let name = self.type_name.split('<').next().unwrap_or_default();
        name.ends_with("set") || name.ends_with("Set")
    }

    /// Such as a pair of coordinates, which reads best as one value.
    pub(crate) fn is_small_tuple(&self) -> bool {
        self.is_tuple() && self.length <= 3
    }

    /// In C, what a pointer such as `Node **link` points to.
    pub(crate) fn as_pointer(&self) -> Option<&Datum> {
        self.cells.first().filter(|_| self.length == 1 && self.type_name.ends_with('*'))
    }

    pub(crate) fn is_tuple(&self) -> bool {
        ["tuple", "pair"].contains(&&*self.type_name)
    }

    /// Each name and value, if it has fields.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&Rc<str>, &Datum)> {
        let names = if let ObjectShape::Fields(names) = &self.shape { &names[..] } else { &[] };
        names.iter().zip(&self.cells)
    }

    /// Each key and value, if it is a map.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Datum, &Datum)> {
        let cells = if self.shape == ObjectShape::Entries { &self.cells[..] } else { &[] };
        cells.chunks_exact(2).map(|entry| (&entry[0], &entry[1]))
    }

    pub(crate) fn field(&self, name: &str) -> Option<&Datum> {
        let ObjectShape::Fields(names) = &self.shape else { return None };
        self.cells.get(names.iter().position(|known| **known == *name)?)
    }
}

impl Data {
    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// For each event at which the data is known.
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

    /// Every plain value, with repeats.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let histories = self.frames.values().chain([&self.shared]);
        let variables =
            histories.flat_map(History::versions).flat_map(|(_, all)| all.iter().map(|(_, it)| it));
        let cells =
            self.objects.iter().flat_map(History::versions).flat_map(|(_, object)| &object.cells);
        variables.chain(cells).filter_map(Datum::text)
    }

    /// Those of the frames and the shared ones, with repeats.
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

    /// `Node.left`, for each field that some object has.
    pub(crate) fn field_names(&self) -> HashSet<String> {
        let objects = self.objects.iter().flat_map(|it| it.versions());
        let mut fields = HashSet::new();
        for (_, object) in objects {
            if let ObjectShape::Fields(names) = &object.shape {
                fields.extend(names.iter().map(|name| (&object.type_name, name)));
            }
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
