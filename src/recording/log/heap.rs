//! The variables and objects in a log. `docs/recorders.md` describes their records.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::IndexSet;

use super::marks::Texts;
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
    pub(super) records: HashMap<&'a str, ObjectRecord<'a>>,
    names: HashMap<&'a str, Rc<str>>,
}

/// Where what is read goes.
pub(super) struct Sink<'a, 'b> {
    pub(super) data: &'b mut DataBuilder,
    pub(super) texts: &'b mut Texts<'a>,
}

pub(super) struct Reference<'a> {
    type_name: &'a str,
    pub(super) identity: &'a str,
    pub(super) offset: u32,
}

impl<'a> Reference<'a> {
    pub(super) fn parse(cell: &'a str) -> Option<Self> {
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
        let (kind, names) = match shape {
            ObjectShape::Items => (
                crate::recording::jsonl::guess::Guesser::default()
                    .object_kind(record.type_name, record.length),
                Vec::new(),
            ),
            ObjectShape::Fields(names) => (crate::value::ObjectKind::Record, names),
            _ => (crate::value::ObjectKind::Map, Vec::new()),
        };
        let mut object = Object::new(kind, self.name(record.type_name), names, cells);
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
