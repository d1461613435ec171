//! What a recording tells of each call, in a form that can be set beside another program's.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::rc::Rc;

use indexmap::IndexSet;

use super::answer::Answer;
use super::literals;
use super::scalars::Scalar;
use super::values::{AnswerCell, AnswerObject, AnswerShape, AnswerValues};
use crate::program::Language;
use crate::recording::data::{self, DataAtEvent, Datum, FREED, ObjectId, RESULT, named};
use crate::recording::model::{End, RecordedCall, RecordedEvent, Recording};
use crate::source::Function;

/// Java and C++ have several functions of one name.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct FunctionKey {
    pub(super) name: String,
    /// The object of a method is not counted.
    pub(super) arguments: usize,
}

pub(super) struct Observer<'a> {
    recording: &'a Recording,
    language: Language,
    /// From this event on, a result may depend on more than the call's arguments.
    first_shared_change: usize,
    /// A call of a generator ends at each yield, so its last part is no answer to its arguments.
    generators: HashSet<&'a str>,
}

impl<'a> Observer<'a> {
    pub(super) fn new(recording: &'a Recording, language: Language) -> Self {
        let yielding = recording.calls.iter().filter(|call| call.end() == Some(End::Yielded));
        Self {
            recording,
            language,
            first_shared_change: first_shared_change(recording),
            generators: yielding.map(|call| &*call.start.function).collect(),
        }
    }

    pub(super) fn function_of(&self, call: &RecordedCall) -> FunctionKey {
        FunctionKey {
            name: call.start.function.to_string(),
            arguments: self.parameters(call).len(),
        }
    }

    /// Their names, without the object of a method.
    pub(super) fn parameters(&self, call: &RecordedCall) -> Vec<String> {
        let names = call.start.arguments.iter().map(|(name, _)| name.to_string());
        names.filter(|name| !is_receiver(name)).collect()
    }

    /// Whether this call's function recurses in this run, or has a call of itself in its source.
    pub(super) fn is_recursive(&self, call: &RecordedCall) -> bool {
        let calls_itself =
            |function: Function| function.node().calls().any(|it| it.name == &*call.start.function);
        self.recording.is_recursive()
            || self.recording.function_of(call.index).is_some_and(calls_itself)
    }

    /// Two calls have the same identity only if they start one function from equal data.
    /// It is `None` unless all its arguments are recorded whole, and it depends on nothing else.
    pub(super) fn identity(&self, call: &RecordedCall) -> Option<String> {
        let moment = self.recording.data.at(call.life.start).filter(|_| self.stands_alone(call))?;
        let arguments = self.arguments(call, moment);
        let objects = moment.reached_from(arguments.iter().copied());
        let mut identity = call.start.function.to_string();
        let add = |identity: &mut String, datum: &Datum| match datum {
            Datum::Text(text) => is_whole(text).then(|| write!(identity, "\t{text}"))?.ok(),
            Datum::Reference { object, offset } => {
                write!(identity, "\t@{}+{offset}", objects.get_index_of(object)?).ok()
            }
        };
        arguments.iter().try_for_each(|datum| add(&mut identity, datum))?;
        for &id in &objects {
            identity.push('\n');
            moment
                .object(id)
                .filter(|it| !it.is_cut())?
                .cells
                .iter()
                .try_for_each(|datum| add(&mut identity, datum))?;
        }
        Some(identity)
    }

    fn stands_alone(&self, call: &RecordedCall) -> bool {
        call.life.end <= self.first_shared_change
            && !self.generators.contains(&*call.start.function)
    }

    /// Code that makes the same call, where there is any.
    pub(super) fn expression(&self, call: &RecordedCall) -> Option<String> {
        let moment = self.recording.data.at(call.life.start)?;
        let arguments = self.arguments(call, moment);
        let is_a_method = self
            .recording
            .parameters(call.index)
            .first()
            .is_some_and(|(name, _)| **name == *"self");
        (!has_aliases(moment, &arguments)).then_some(())?;
        literals::call(
            self.language,
            &call.start.function,
            &self.values(moment, &arguments),
            is_a_method,
        )
    }

    /// `None` unless it returns, is recorded whole, and depends on nothing but its arguments.
    pub(super) fn outcome(&self, call: &RecordedCall) -> Option<Answer> {
        (call.end() == Some(End::Returned) && self.stands_alone(call)).then_some(())?;
        let [start, end] = self.recording.data_around(call.index);
        let (start, end) = (start?, end?);
        let arguments = self.arguments(call, start);
        let result = match named(end.variables(call.index), RESULT) {
            Some(object) => vec![object.clone()],
            None if self.language == Language::Python => {
                vec![Datum::Text(call.value().unwrap_or("None").into())]
            }
            None => call.value().map(|text| Datum::Text(text.into())).into_iter().collect(),
        };
        Some(Answer {
            has_returned: true,
            result: Some(self.values(end, &result.iter().collect::<Vec<_>>())),
            has_receiver: self
                .arguments_by_name(call, start)
                .next()
                .is_some_and(|(name, _)| is_receiver(name)),
            arguments_before: self.values(start, &arguments),
            arguments_after: self.values(end, &arguments),
            printed: self.printed_by(call),
        })
    }

    fn arguments(&self, call: &RecordedCall, moment: DataAtEvent<'a>) -> Vec<&'a Datum> {
        self.arguments_by_name(call, moment).map(|(_, datum)| datum).collect()
    }

    fn arguments_by_name(
        &self,
        call: &RecordedCall,
        moment: DataAtEvent<'a>,
    ) -> impl Iterator<Item = &'a (Rc<str>, Datum)> {
        // An instance method of a class without fields might as well be static.
        let is_idle = move |name: &str, datum: &Datum| {
            name == "this" && moment.target(datum).is_some_and(|it| it.length == 0)
        };
        moment.variables(call.index).iter().filter(move |(name, datum)| !is_idle(name, datum))
    }

    fn printed_by(&self, call: &RecordedCall) -> String {
        let events = self.recording.events[call.life.clone()].iter();
        events
            .filter_map(|event| {
                if let RecordedEvent::Print { text, .. } = event {
                    Some(&self.recording.output[text.clone()])
                } else {
                    None
                }
            })
            .collect()
    }

    fn values(&self, moment: DataAtEvent, roots: &[&Datum]) -> AnswerValues {
        let mut places: IndexSet<(ObjectId, u32)> = IndexSet::new();
        let cell = |datum: &Datum, places: &mut IndexSet<_>| match *datum {
            Datum::Text(ref text) if text.is_empty() || text.ends_with(FREED) => AnswerCell::Unset,
            Datum::Text(ref text) if is_whole(text) => match literals::is_a_plain_literal(text) {
                true => AnswerCell::Scalar(Scalar::of_literal(text.to_string())),
                false => AnswerCell::Described(text.to_string()),
            },
            Datum::Reference { object, offset }
                if moment.object(object).is_some_and(|it| !it.is_cut()) =>
            {
                AnswerCell::Object(places.insert_full((object, offset)).0)
            }
            _ => AnswerCell::Unknown(String::new()),
        };
        let mut values = AnswerValues {
            roots: roots.iter().map(|it| cell(it, &mut places)).collect(),
            objects: Vec::new(),
        };
        while let Some((id, object, offset)) = places
            .get_index(values.objects.len())
            .and_then(|&(id, offset)| Some((id, moment.object(id)?, offset)))
        {
            let (shape, names) = match &object.shape {
                data::ObjectShape::Fields(names) => {
                    (AnswerShape::Fields, names.iter().map(|it| it.to_string()).collect())
                }
                data::ObjectShape::Entries => (AnswerShape::Entries, Vec::new()),
                _ if object.is_set() => (AnswerShape::Set, Vec::new()),
                _ if object.is_tuple() => (AnswerShape::Tuple, Vec::new()),
                _ if self.language != Language::Java && object.type_name.ends_with("[]") => {
                    (AnswerShape::Block, Vec::new())
                }
                _ => (AnswerShape::Items, Vec::new()),
            };
            let cells =
                object.cells.iter().skip(offset as usize).map(|it| cell(it, &mut places)).collect();
            let identity = u64::from(id) << 32 | u64::from(offset);
            values.objects.push(AnswerObject {
                names,
                cells,
                ..AnswerObject::new(shape, identity, &object.type_name)
            });
        }
        values
    }
}

fn is_receiver(parameter: &str) -> bool {
    ["self", "this"].contains(&parameter)
}

/// A text may be cut, or may only name an object. A set in a text may have its items in any order.
fn is_whole(text: &str) -> bool {
    !text.contains('…') && (text.starts_with(['"', '\'']) || !text.contains(['#', '<', '{']))
}

/// Literals would make two objects of one.
fn has_aliases(moment: DataAtEvent, arguments: &[&Datum]) -> bool {
    let objects = moment.reached_from(arguments.iter().copied());
    let cells = objects.iter().filter_map(|&id| moment.object(id)).flat_map(|it| &it.cells);
    arguments.iter().copied().chain(cells).filter(|it| it.object().is_some()).count()
        > objects.len()
}

/// The first event at which a shared variable, or an object that it reaches, is no longer as it began.
fn first_shared_change(recording: &Recording) -> usize {
    let (data, mut first_values, mut first) = (&recording.data, HashMap::new(), usize::MAX);
    for (event, moment) in data.events().iter().filter_map(|&event| Some((event, data.at(event)?)))
    {
        for (name, datum) in moment.shared() {
            match first_values.insert(name, datum) {
                Some(earlier) if earlier != datum => return first.min(event),
                Some(_) => {}
                None => {
                    first = moment
                        .reached_from([datum])
                        .into_iter()
                        .filter_map(|id| data.first_change(id, moment))
                        .fold(first, usize::min)
                }
            }
        }
    }
    first
}
