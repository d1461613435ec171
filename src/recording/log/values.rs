//! Turns the values in a log into those of a recording: arguments, variables and objects.
//! `docs/recorders.md` describes their records.

use std::rc::Rc;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::digest::digest;
use super::fields::Fields;
use super::objects::{ObjectRecord, Reference};
use super::texts::{self, TextReader};
use crate::recording::data::{DataBuilder, RESULT};
use crate::recording::model::Partial;
use crate::value::{Kind, Object, ObjectId, Value, ValueText, Variables};

#[derive(Default)]
pub(super) struct LoggedValues<'a> {
    pub(super) texts: TextReader<'a>,
    /// Each identity's place here is the number under which its object is reported.
    identities: IndexSet<&'a str, RandomState>,
    /// The last record of each object, while that is known to hold.
    records: HashMap<&'a str, ObjectRecord<'a>>,
    names: Names<'a>,
    /// These hold addresses, which differ from run to run. Their places here do not.
    logged_arguments: IndexSet<&'a str, RandomState>,
    digests: IndexSet<u64, RandomState>,
}

/// A call's arguments as texts, and more on those whose text does not tell all.
pub(super) type Arguments = (Vec<(Rc<str>, ValueText)>, Box<[(Rc<str>, Partial)]>);

impl<'a> LoggedValues<'a> {
    pub(super) fn new(texts: TextReader<'a>) -> Self {
        Self { texts, ..Self::default() }
    }

    /// Leaves out a variable that has no value yet, and a result that is no object.
    pub(super) fn variables(&mut self, fields: Fields<'a>, data: &mut DataBuilder) -> Variables {
        let is_given = |&(name, value): &(&str, &str)| {
            if name == RESULT { Reference::parse(value).is_some() } else { !value.is_empty() }
        };
        let given = fields.pairs().filter(is_given);
        given.map(|(name, cell)| (self.names.get(name), self.cell(cell, data))).collect()
    }

    pub(super) fn set_object(&mut self, record: ObjectRecord<'a>, data: &mut DataBuilder) {
        let mut names = std::mem::take(&mut self.names);
        let object = record.read(|name| names.get(name), |cell| self.cell(cell, data));
        self.names = names;
        let number = self.identities.insert_full(record.identity).0;
        data.set_object(number as ObjectId, object.into());
        self.records.insert(record.identity, record);
    }

    /// The recorder has had no room for the other objects, so they may have changed.
    pub(super) fn keep_only(&mut self, identities: Fields<'a>, data: &mut DataBuilder) {
        let kept: HashSet<&str> = identities.collect();
        for (identity, record) in self.records.extract_if(|identity, _| !kept.contains(identity)) {
            let number = self.identities.insert_full(identity).0;
            data.set_object(number as ObjectId, Object::unknown(record.type_name.into()).into());
        }
    }

    fn cell(&mut self, cell: &'a str, data: &mut DataBuilder) -> Value {
        let Some(Reference { type_name, identity, offset }) = Reference::parse(cell) else {
            return Value::Text(self.texts.value(cell));
        };
        let (number, is_new) = self.identities.insert_full(identity);
        if is_new {
            data.set_object(number as ObjectId, Object::unknown(type_name.into()).into());
        }
        Value::Reference { object: number as ObjectId, offset }
    }

    /// `variables` are those of the new frame, if they are recorded.
    pub(super) fn arguments<'name>(
        &mut self,
        logged: impl Iterator<Item = (&'name Rc<str>, &'a str)>,
        room: usize,
        variables: Option<Fields<'a>>,
    ) -> Arguments {
        let (mut shown, mut partial) = (Vec::with_capacity(room), Vec::new());
        for (name, value) in logged {
            let text = self.texts.value(value);
            let is_plain_number = text.kind == Kind::Integer && text.is_whole;
            shown.push((Rc::clone(name), text));
            if !is_plain_number && !texts::is_shown_as_logged(value) {
                let mut variables = variables.clone().into_iter().flat_map(Fields::pairs);
                let variable = variables.find(|(known, _)| *known == &**name).map(|(_, it)| it);
                partial.push((Rc::clone(name), self.partial(value, variable)));
            }
        }
        (shown, partial.into())
    }

    fn partial(&mut self, value: &'a str, variable: Option<&'a str>) -> Partial {
        let digest = if texts::is_unambiguous(value) {
            Some(0)
        } else {
            variable
                .and_then(|variable| digest(&self.records, variable, texts::has_identity(value)))
        };
        Partial {
            identity: self.logged_arguments.insert_full(value).0 as u32 + 1,
            contents: digest.map(|digest| self.digests.insert_full(digest).0 as u32 + 1),
        }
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
