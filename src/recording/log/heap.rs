//! The variables and objects in a log. `docs/recorders.md` describes their records.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::IndexSet;

use super::fields::Fields;
use super::objects::{ObjectRecord, Reference};
use super::texts::TextReader;
use crate::recording::data::{DataBuilder, RESULT};
use crate::value::{Object, ObjectId, Value, Variables};

#[derive(Default)]
pub(super) struct Heap<'a> {
    /// Each identity's place here is the number under which its object is reported.
    identities: IndexSet<&'a str>,
    /// The last record of each object, while that is known to hold.
    pub(super) records: HashMap<&'a str, ObjectRecord<'a>>,
    names: Names<'a>,
}

/// What it takes to read a cell, apart from the heap itself.
pub(super) struct Sink<'a, 'b> {
    pub(super) data: &'b mut DataBuilder,
    pub(super) texts: &'b mut TextReader<'a>,
}

impl<'a> Heap<'a> {
    /// Leaves out a variable that has no value yet, and a result that is no object.
    pub(super) fn variables(&mut self, fields: Fields<'a>, sink: &mut Sink<'a, '_>) -> Variables {
        let is_given = |&(name, value): &(&str, &str)| {
            if name == RESULT { Reference::parse(value).is_some() } else { !value.is_empty() }
        };
        let given = fields.pairs().filter(is_given);
        given
            .map(|(name, value)| (self.names.get(name), sink.value(value, &mut self.identities)))
            .collect()
    }

    pub(super) fn set(&mut self, record: ObjectRecord<'a>, sink: &mut Sink<'a, '_>) {
        let object =
            record.read(|name| self.names.get(name), |cell| sink.value(cell, &mut self.identities));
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
}

impl<'a> Sink<'a, '_> {
    fn value(&mut self, cell: &'a str, identities: &mut IndexSet<&'a str>) -> Value {
        let Some(Reference { type_name, identity, offset }) = Reference::parse(cell) else {
            return Value::Text(self.texts.value(cell));
        };
        let (number, is_new) = identities.insert_full(identity);
        if is_new {
            self.data.set_object(number as ObjectId, Object::unknown(type_name.into()).into());
        }
        Value::Reference { object: number as ObjectId, offset }
    }
}

/// Stores each name once.
#[derive(Default)]
struct Names<'a>(HashMap<&'a str, Rc<str>>);

impl<'a> Names<'a> {
    fn get(&mut self, name: &'a str) -> Rc<str> {
        Rc::clone(self.0.entry(name).or_insert_with(|| name.into()))
    }
}
