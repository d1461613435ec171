//! What a recording tells of each call, in a form that can be set beside another program's.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::rc::Rc;

use indexmap::IndexSet;

use super::answer::Answer;
use super::call_as_code;
use crate::program::Language;
use crate::recording::data::{DataAtEvent, RESULT};
use crate::recording::model::{End, RecordedCall, RecordedEvent, Recording};
use crate::source::Function;
use crate::value::{
    Certainty, Kind, Object, ObjectId, ObjectKind, TestCell, TestObject, TestValues, Value,
    ValueText, named,
};

/// Java and C++ have several functions of one name.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FunctionKey {
    pub(super) name: String,
    /// The object of a method is not counted.
    pub(super) arguments: usize,
}

pub(super) struct CallObserver<'a> {
    recording: &'a Recording,
    language: Language,
    /// From this event on, a result may depend on more than the call's arguments.
    first_shared_change: usize,
    /// A call of a generator ends at each yield, so its last part is no answer to its arguments.
    generators: HashSet<&'a str>,
}

impl<'a> CallObserver<'a> {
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
        names.filter(|name| !Language::is_receiver(name)).collect()
    }

    /// Whether this call's function recurses in this run, or has a call of itself in its source.
    pub(super) fn is_recursive(&self, call: &RecordedCall) -> bool {
        // Only a method calls itself on an object. In a function `count`, `text.count(c)` is another.
        let is_a_method = call.start.arguments.iter().any(|(name, _)| Language::is_receiver(name));
        let calls_itself = |function: Function| {
            let mut calls = function.node().calls();
            calls.any(|it| {
                it.name == &*call.start.function && (is_a_method || it.receiver.is_none())
            })
        };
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
        let add = |identity: &mut String, value: &Value| match value {
            Value::Text(text) => is_comparable(text).then(|| write!(identity, "\t{text}"))?.ok(),
            Value::Reference { object, offset } => {
                write!(identity, "\t@{}+{offset}", objects.get_index_of(object)?).ok()
            }
        };
        arguments.iter().try_for_each(|value| add(&mut identity, value))?;
        for &id in &objects {
            let object = moment.object(id).filter(|it| !it.is_cut())?;
            identity.push('\n');
            if object.kind == ObjectKind::Record {
                identity += &object.type_name;
            }
            object.cells.iter().try_for_each(|value| add(&mut identity, value))?;
        }
        Some(identity)
    }

    fn stands_alone(&self, call: &RecordedCall) -> bool {
        call.life.end <= self.first_shared_change
            && !self.generators.contains(&*call.start.function)
    }

    /// Code that makes the same call, where there is any. The parameters that take `integers` get
    /// 2 in place of 2.0, on which the model might give the student's own wrong answer.
    pub(super) fn expression(&self, call: &RecordedCall, integers: &[String]) -> Option<String> {
        let moment = self.recording.data.at(call.life.start)?;
        let as_meant = |(name, value): &(Rc<str>, Value)| match value.as_number() {
            Some(number) if value.is(Kind::Float) && integers.iter().any(|it| **it == **name) => {
                Value::new(Kind::Integer, &format!("{number:.0}"))
            }
            _ => value.clone(),
        };
        let arguments: Vec<Value> = self.arguments_by_name(call, moment).map(as_meant).collect();
        let arguments: Vec<&Value> = arguments.iter().collect();
        let is_a_method = self
            .recording
            .parameters(call.index)
            .first()
            .is_some_and(|(name, _)| **name == *"self");
        (!has_aliases(moment, &arguments)).then_some(())?;
        call_as_code::call(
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
            None if self.language == Language::Python && call.result().is_none() => {
                vec![Value::new(Kind::Null, "None")]
            }
            None => call.result().cloned().map(Value::Text).into_iter().collect(),
        };
        Some(Answer {
            has_returned: true,
            null_is_nothing: self.language == Language::Python,
            result: Some(self.values(end, &result.iter().collect::<Vec<_>>())),
            has_receiver: self
                .arguments_by_name(call, start)
                .next()
                .is_some_and(|(name, _)| Language::is_receiver(name)),
            arguments_before: self.values(start, &arguments),
            arguments_after: self.values(end, &arguments),
            printed: self.printed_by(call),
        })
    }

    fn arguments(&self, call: &RecordedCall, moment: DataAtEvent<'a>) -> Vec<&'a Value> {
        self.arguments_by_name(call, moment).map(|(_, value)| value).collect()
    }

    fn arguments_by_name(
        &self,
        call: &RecordedCall,
        moment: DataAtEvent<'a>,
    ) -> impl Iterator<Item = &'a (Rc<str>, Value)> {
        // An instance method of a class without fields might as well be static.
        let is_idle = move |name: &str, value: &Value| {
            name == "this" && moment.target(value).is_some_and(|it| it.length == 0)
        };
        moment.variables(call.index).iter().filter(move |(name, value)| !is_idle(name, value))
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

    /// A pointer into an array stands for the items from there on.
    fn values(&self, moment: DataAtEvent, roots: &[&Value]) -> TestValues {
        let mut places = IndexSet::new();
        let roots = roots.iter().map(|it| test_cell(it, moment, &mut places)).collect();
        let mut objects = Vec::new();
        while let Some((id, object, offset)) = places
            .get_index(objects.len())
            .and_then(|&(id, offset)| Some((id, moment.object(id)?, offset)))
        {
            let is_block = object.kind == ObjectKind::Array && self.language != Language::Java;
            let kind = if is_block { ObjectKind::Block } else { object.kind };
            let cells = object.cells.iter().skip(offset as usize);
            let cells = cells.map(|it| test_cell(it, moment, &mut places)).collect();
            let names = object.field_names.iter().map(ToString::to_string).collect();
            objects.push(TestObject {
                object: Object::new(kind, object.type_name.to_string(), names, cells),
                identity: format!("{id}+{offset}").into(),
                class_defaults: 0,
            });
        }
        TestValues { roots, objects }
    }
}

/// `places` collects each object and offset that is referred to.
fn test_cell(
    value: &Value,
    moment: DataAtEvent,
    places: &mut IndexSet<(ObjectId, u32)>,
) -> TestCell {
    match *value {
        Value::Text(ref text) if text.kind == Kind::Other && is_comparable(text) => {
            TestCell::new(value.clone(), Certainty::TextOnly)
        }
        Value::Text(ref text) if is_comparable(text) || value.is(Kind::Freed) => {
            TestCell::new(value.clone(), Certainty::Exact)
        }
        Value::Reference { object, offset }
            if moment.object(object).is_some_and(|it| !it.is_cut()) =>
        {
            let object = places.insert_full((object, offset)).0 as ObjectId + 1;
            TestCell::new(Value::Reference { object, offset: 0 }, Certainty::Exact)
        }
        _ => {
            let mut unknown = ValueText::new(Kind::Other, "");
            unknown.is_whole = false;
            TestCell::new(Value::Text(unknown), Certainty::Exact)
        }
    }
}

/// Two programs number their objects differently.
fn is_comparable(text: &ValueText) -> bool {
    text.is_whole && !text.has_object_number || text.kind == Kind::Unset
}

/// Literals would make two objects of one.
fn has_aliases(moment: DataAtEvent, arguments: &[&Value]) -> bool {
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
        for (name, value) in moment.shared() {
            match first_values.insert(name, value) {
                Some(earlier) if earlier != value => return first.min(event),
                Some(_) => {}
                None => {
                    first = moment
                        .reached_from([value])
                        .into_iter()
                        .filter_map(|id| data.first_change(id, moment))
                        .fold(first, usize::min)
                }
            }
        }
    }
    first
}
