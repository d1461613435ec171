//! The variables and objects in a log. `docs/recorders.md` describes their records.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexSet;

use super::marks::{self, Texts};
use super::records::{Fields, ObjectRecord};
use crate::recording::data::{
    DataBuilder, Datum, Object, ObjectId, ObjectShape, RESULT, Variables,
};

/// It comes before each of a reference's type, identity and offset.
const REFERENCE: char = '\u{5}';

#[derive(Default)]
pub(super) struct Heap<'a> {
    /// Each identity's place here is the number under which its object is reported.
    identities: IndexSet<&'a str>,
    /// The last record of each object, while that is known to hold.
    records: HashMap<&'a str, ObjectRecord<'a>>,
    names: HashMap<&'a str, Rc<str>>,
}

/// Where what is read goes.
pub(super) struct Sink<'a, 'b> {
    pub(super) data: &'b mut DataBuilder,
    pub(super) texts: &'b mut Texts<'a>,
}

struct Reference<'a> {
    type_name: &'a str,
    identity: &'a str,
    offset: u32,
}

impl<'a> Reference<'a> {
    fn parse(cell: &'a str) -> Option<Self> {
        let mut parts = cell.strip_prefix(REFERENCE)?.split(REFERENCE);
        let (type_name, identity) = (parts.next()?, parts.next()?);
        Some(Self { type_name, identity, offset: parts.next().map_or(Ok(0), str::parse).ok()? })
    }
}

impl<'a> Heap<'a> {
    /// One that has no value yet is left out, and so is a result that is no object.
    pub(super) fn variables(&mut self, fields: Fields<'a>, sink: &mut Sink<'a, '_>) -> Variables {
        let is_given = |&(name, value): &(&str, &str)| {
            if name == RESULT { value.starts_with(REFERENCE) } else { !value.is_empty() }
        };
        let given = fields.pairs().filter(is_given);
        given.map(|(name, value)| (self.name(name), self.datum(value, sink))).collect()
    }

    pub(super) fn set(&mut self, record: ObjectRecord<'a>, sink: &mut Sink<'a, '_>) {
        let cells = record.cells.clone();
        let (shape, cells) = match record.shape {
            "items" => (ObjectShape::Items, cells.map(|cell| self.datum(cell, sink)).collect()),
            "entries" => {
                let whole_pairs = cells.pairs().flat_map(|(key, value)| [key, value]);
                (ObjectShape::Entries, whole_pairs.map(|cell| self.datum(cell, sink)).collect())
            }
            _ => {
                let field = |(name, value)| (self.name(name), self.datum(value, sink));
                let (names, cells) = cells.pairs().map(field).unzip();
                (ObjectShape::Fields(names), cells)
            }
        };
        let mut object = Object { type_name: self.name(record.type_name), shape, length: 0, cells };
        object.length = record.length.max(object.recorded());
        let number = self.identities.insert_full(record.identity).0;
        sink.data.set_object(number as ObjectId, object.into());
        self.records.insert(record.identity, record);
    }

    /// The recorder has had no room for the others, so they may have changed.
    pub(super) fn keep_only(&mut self, identities: Fields<'a>, data: &mut DataBuilder) {
        let kept: HashSet<&str> = identities.collect();
        for (identity, record) in self.records.extract_if(|identity, _| !kept.contains(identity)) {
            let number = self.identities.insert_full(identity).0;
            data.set_object(number as ObjectId, Object::unknown(record.type_name.into()).into());
        }
    }

    /// A digest of a value and of all that it reaches, if that is recorded in full. Containers and
    /// records count by their contents, unless something that counts `by_identity` holds them.
    pub(super) fn digest(&self, value: &'a str, by_identity: bool) -> Option<u64> {
        let (mut hasher, mut pending) =
            (DefaultHasher::new(), vec![Visit::Cell(value, by_identity)]);
        // Two rows of a grid may be one object or two equal ones, so each is read every time.
        let (mut enclosing, mut seen) = (IndexSet::new(), HashSet::new());
        let mut room = MOST_DIGESTED_CELLS;
        while let Some(visit) = pending.pop() {
            let Visit::Cell(cell, by_identity) = visit else {
                enclosing.pop();
                continue;
            };
            room = room.checked_sub(1)?;
            let Some(Reference { identity, offset, .. }) = Reference::parse(cell) else {
                marks::tells_all(cell).then(|| cell.hash(&mut hasher))?;
                continue;
            };
            let record = self.records.get(identity).filter(|record| record.is_whole())?;
            let by_identity = by_identity || record.shape == "fields";
            let ring = enclosing.get_index_of(identity);
            (record.type_name, record.length, offset, by_identity.then_some(identity), ring)
                .hash(&mut hasher);
            if ring.is_none() && (!by_identity || seen.insert(identity)) {
                enclosing.insert(identity);
                pending.push(Visit::EndOfObject);
                pending.extend(record.cells.clone().map(|cell| Visit::Cell(cell, by_identity)));
            }
        }
        Some(hasher.finish())
    }

    fn datum(&mut self, cell: &'a str, sink: &mut Sink<'a, '_>) -> Datum {
        let Some(Reference { type_name, identity, offset }) = Reference::parse(cell) else {
            return Datum::Text(sink.texts.shown(cell));
        };
        let (number, is_new) = self.identities.insert_full(identity);
        if is_new {
            sink.data.set_object(number as ObjectId, Object::unknown(self.name(type_name)).into());
        }
        Datum::Reference { object: number as ObjectId, offset }
    }

    fn name(&mut self, name: &'a str) -> Rc<str> {
        Rc::clone(self.names.entry(name).or_insert_with(|| name.into()))
    }
}

/// Lists that hold each other many times over are given up.
const MOST_DIGESTED_CELLS: usize = 50_000;

enum Visit<'a> {
    /// With whether it counts by its identity.
    Cell(&'a str, bool),
    EndOfObject,
}
