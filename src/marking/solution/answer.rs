//! What a call comes to: its result, what it leaves in its arguments, and what it prints.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::compare::{Comparison, Equality};
use super::fields::RenamedFields;
use super::tolerance::Tolerance;
use crate::program::Reply;
use crate::value::{Certainty, Kind, ObjectKind, TestValue, TestValues};

const NOTHING: &str = "nothing";

#[derive(Clone, Default)]
pub(super) struct Answer {
    /// It is true even if the result cannot be read.
    pub(super) has_returned: bool,
    /// It has one root, or none if the call returns nothing. It is missing if it is not known.
    pub(super) result: Option<TestValues>,
    /// In Python, a function that returns nothing returns `None`.
    pub(super) null_is_nothing: bool,
    /// Whether the first of the arguments is the object of a method.
    pub(super) has_receiver: bool,
    pub(super) arguments_before: TestValues,
    pub(super) arguments_after: TestValues,
    pub(super) printed: String,
}

/// A method may be static in one program and not in the other, so the receiver is not counted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Argument {
    Receiver,
    At(usize),
}

impl Answer {
    pub(super) fn of(reply: Reply) -> Self {
        let sections = reply.sections;
        Self {
            has_returned: sections.has_returned,
            null_is_nothing: reply.null_is_nothing,
            result: sections.result,
            has_receiver: sections.has_receiver,
            arguments_before: sections.arguments_before.unwrap_or_default(),
            arguments_after: sections.arguments_after.unwrap_or_default(),
            printed: reply.output,
        }
    }

    pub(super) fn drop_fields(&mut self, names: &HashSet<String>) {
        let all =
            self.result.iter_mut().chain([&mut self.arguments_before, &mut self.arguments_after]);
        all.flat_map(|values| &mut values.objects).for_each(|object| object.drop_fields(names));
    }

    /// How a student's values are set beside those of this answer, which is the model's.
    pub(super) fn equality_for(&self, student: &Self) -> Equality {
        let computed = self.result.as_ref().map(TestValues::float_sizes).unwrap_or_default();
        let given =
            |argument| self.argument_before(argument).zip(student.argument_before(argument));
        Equality {
            tolerance: Tolerance::among(&self.arguments_before.float_sizes(), &computed),
            renamed_fields: RenamedFields::among(self.arguments().filter_map(given).collect()),
            ..Equality::default()
        }
    }

    pub(super) fn arguments(&self) -> impl Iterator<Item = Argument> + use<> {
        let receiver = self.has_receiver.then_some(Argument::Receiver);
        receiver.into_iter().chain((0..self.argument_count()).map(Argument::At))
    }

    pub(super) fn changed_arguments(&self) -> impl Iterator<Item = Argument> {
        self.arguments().filter(|&argument| {
            let states = self.argument_after(argument).zip(self.argument_before(argument));
            states.is_some_and(|(after, before)| {
                matches!(
                    Equality::default().compare(after, before, false),
                    Comparison::Different(_)
                )
            })
        })
    }

    /// Whether the result is this very argument, or holds it.
    pub(super) fn hands_back(&self, argument: Argument) -> bool {
        let Some((result, given)) = self.result().zip(self.argument_after(argument)) else {
            return false;
        };
        match given.object() {
            Some(object) => result.objects.iter().any(|it| it.identity == object.identity),
            // A string that can be changed, such as an array of char, is logged without an identity.
            None => given.cell.text().is_some_and(|text| result.cell.text() == Some(text)),
        }
    }

    /// Whether changing the result could change an argument.
    pub(super) fn result_shares_with_arguments(&self) -> bool {
        let given: HashSet<&str> =
            self.arguments_after.objects.iter().map(|it| &*it.identity).collect();
        let mut objects = self.result.iter().flat_map(|result| &result.objects);
        objects.any(|it| {
            it.kind != ObjectKind::Tuple && !it.cells.is_empty() && given.contains(&*it.identity)
        })
    }

    /// The receiver is not counted.
    pub(super) fn argument_count(&self) -> usize {
        self.arguments_after.roots.len().saturating_sub(self.has_receiver.into())
    }

    pub(super) fn argument_before(&self, argument: Argument) -> Option<TestValue<'_>> {
        self.arguments_before.get(self.place_of(argument)?)
    }

    pub(super) fn argument_after(&self, argument: Argument) -> Option<TestValue<'_>> {
        self.arguments_after.get(self.place_of(argument)?)
    }

    pub(super) fn takes_a_copy_of(&self, argument: Argument) -> bool {
        self.argument_after(argument).is_some_and(|it| it.cell.certainty == Certainty::Copied)
    }

    /// Its index among the recorded values, where a receiver comes first.
    fn place_of(&self, argument: Argument) -> Option<usize> {
        match argument {
            Argument::Receiver => self.has_receiver.then_some(0),
            Argument::At(place) => Some(place + usize::from(self.has_receiver)),
        }
    }

    pub(super) fn result(&self) -> Option<TestValue<'_>> {
        self.result.as_ref()?.get(0)
    }

    pub(super) fn has_a_result(&self) -> bool {
        self.result().is_some_and(|it| !(self.null_is_nothing && it.cell.value.is(Kind::Null)))
    }

    /// Whether the result is a generator or another iterator, which is known by the items that it yields.
    pub(super) fn yields(&self) -> bool {
        self.result().and_then(TestValue::object).is_some_and(|it| it.kind == ObjectKind::Iterator)
    }

    pub(super) fn written_result(&self, room: usize) -> String {
        self.result().map_or(NOTHING.into(), |it| it.written(room))
    }

    /// Without the spaces at their ends, and without blank lines at the very end.
    pub(super) fn lines(&self) -> Vec<&str> {
        self.printed.trim_end().lines().map(str::trim_end).collect()
    }
}
