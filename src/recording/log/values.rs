//! Turns the values in a log into those of a recording: labels, variables and objects.

use std::rc::Rc;

use indexmap::IndexSet;

use super::fields::Fields;
use super::heap::{Heap, Sink};
use super::objects::ObjectRecord;
use super::texts::{self, TextReader};
use crate::recording::data::DataBuilder;
use crate::recording::model::Partial;
use crate::value::{Kind, ValueText, Variables};

#[derive(Default)]
pub(super) struct LoggedValues<'a> {
    texts: TextReader<'a>,
    heap: Heap<'a>,
    /// These hold addresses, which differ from run to run. Their places here do not.
    logged_arguments: IndexSet<&'a str>,
    digests: IndexSet<u64>,
}

/// A call's arguments as texts, and more on those whose text does not tell all.
pub(super) type Arguments = (Vec<(Rc<str>, ValueText)>, Box<[(Rc<str>, Partial)]>);

impl<'a> LoggedValues<'a> {
    pub(super) fn new(texts: TextReader<'a>) -> Self {
        Self { texts, ..Self::default() }
    }

    pub(super) fn into_texts(self) -> TextReader<'a> {
        self.texts
    }

    pub(super) fn text(&mut self, value: &'a str) -> ValueText {
        self.texts.value(value)
    }

    pub(super) fn exception(&mut self, text: &'a str) -> ValueText {
        self.texts.exception(text)
    }

    pub(super) fn variables(&mut self, fields: Fields<'a>, data: &mut DataBuilder) -> Variables {
        self.heap.variables(fields, &mut Sink { data, texts: &mut self.texts })
    }

    pub(super) fn set_object(&mut self, record: ObjectRecord<'a>, data: &mut DataBuilder) {
        self.heap.set(record, &mut Sink { data, texts: &mut self.texts });
    }

    pub(super) fn keep_only(&mut self, identities: Fields<'a>, data: &mut DataBuilder) {
        self.heap.keep_only(identities, data);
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
            let text = self.text(value);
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
            variable.and_then(|variable| self.heap.digest(variable, texts::has_identity(value)))
        };
        Partial {
            identity: self.logged_arguments.insert_full(value).0 as u32 + 1,
            contents: digest.map(|digest| self.digests.insert_full(digest).0 as u32 + 1),
        }
    }
}
