//! What a call comes to: its result, what it leaves in its arguments, and what it prints.

use std::collections::BTreeSet;

use super::compare::{Comparison, compare};
use super::values::{AnswerCell, AnswerValue, AnswerValues, has_section, sections, with_both_ends};
use crate::program::Reply;

/// The most characters of a value in a cell of the report.
const IN_A_REPORT: usize = 2_000;
const NOTHING: &str = "nothing";

#[derive(Clone, Default)]
pub(super) struct Answer {
    /// It is true even if the result cannot be read.
    pub(super) has_returned: bool,
    /// It has one root, or none if the call returns nothing. It is missing if it is not known.
    pub(super) result: Option<AnswerValues>,
    /// Whether the first of the arguments is the object of a method.
    pub(super) has_receiver: bool,
    pub(super) arguments_before: AnswerValues,
    pub(super) arguments_after: AnswerValues,
    pub(super) printed: String,
}

/// What is compared.
#[derive(Clone, Default)]
pub(super) struct Aspects {
    pub(super) result: bool,
    /// Those that the model changes.
    pub(super) arguments: BTreeSet<Argument>,
    /// The type of the nodes that the model relinks and then returns, as `remove(list, 7)` does.
    pub(super) relinked_type: Option<String>,
    pub(super) printed: bool,
    pub(super) leniency: Leniency,
}

/// What the lecturer's exercise leaves open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leniency {
    pub(crate) in_any_order: bool,
    pub(crate) ignores_arguments: bool,
}

impl Leniency {
    /// The arguments that are compared because the model changes them in this answer.
    pub(super) fn arguments_to_compare(self, model: &Answer) -> Vec<Argument> {
        if self.ignores_arguments { Vec::new() } else { model.changed_arguments().collect() }
    }
}

/// A method may be static in one program and not in the other, so the receiver is not counted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Argument {
    Receiver,
    At(usize),
}

impl Answer {
    pub(super) fn of(reply: Reply) -> Self {
        let has_returned = has_section(&reply.fields, "result");
        let mut sections = sections(reply.fields);
        let [before, after, result] =
            ["before", "after", "result"].map(|name| sections.remove(name));
        Self {
            has_returned,
            result,
            has_receiver: sections.contains_key("method"),
            arguments_before: before.unwrap_or_default(),
            arguments_after: after.unwrap_or_default(),
            printed: reply.output,
        }
    }

    pub(super) fn changed_arguments(&self) -> impl Iterator<Item = Argument> {
        let receiver = self.has_receiver.then_some(Argument::Receiver);
        let arguments = receiver.into_iter().chain((0..).map(Argument::At));
        (0..self.arguments_after.roots.len()).zip(arguments).filter_map(|(place, argument)| {
            let (after, before) =
                self.arguments_after.get(place).zip(self.arguments_before.get(place))?;
            matches!(compare(after, before, false), Comparison::Different(_)).then_some(argument)
        })
    }

    /// The type of a node that the call was given, has changed, and returns.
    pub(super) fn relinked_type(&self) -> Option<&str> {
        let mut returned = self.changed_arguments().filter(|&argument| self.returns(argument));
        returned.find_map(|argument| self.node_type(argument))
    }

    pub(super) fn returns(&self, argument: Argument) -> bool {
        let result = self.result.as_ref().and_then(|it| it.get(0));
        let pair = result.zip(self.argument_after(argument));
        pair.is_some_and(|(result, after)| {
            matches!(compare(result, after, false), Comparison::Same)
        })
    }

    pub(super) fn node_type(&self, argument: Argument) -> Option<&str> {
        let place = self.place_of(argument).filter(|_| argument != Argument::Receiver)?;
        self.arguments_before.get(place)?.node_type()
    }

    /// The receiver is not counted.
    pub(super) fn argument_count(&self) -> usize {
        self.arguments_after.roots.len().saturating_sub(self.has_receiver.into())
    }

    pub(super) fn argument_after(&self, argument: Argument) -> Option<AnswerValue<'_>> {
        self.arguments_after.get(self.place_of(argument)?)
    }

    /// Its index among the recorded values, where a receiver comes first.
    fn place_of(&self, argument: Argument) -> Option<usize> {
        match argument {
            Argument::Receiver => self.has_receiver.then_some(0),
            Argument::At(place) => Some(place + usize::from(self.has_receiver)),
        }
    }

    pub(super) fn has_a_result(&self) -> bool {
        let root = self.result.as_ref().and_then(|it| it.roots.first());
        root.is_some_and(|it| !matches!(it, AnswerCell::Text(text) if text == "None"))
    }

    /// All that is compared of it, for the report.
    pub(super) fn summary(&self, aspects: &Aspects) -> String {
        let is_all = aspects.arguments.is_empty() && !aspects.printed;
        let result = (aspects.result && (is_all || self.has_a_result()))
            .then(|| self.written_result(IN_A_REPORT));
        let arguments = aspects
            .arguments
            .iter()
            .filter(|&&argument| !self.returns(argument))
            .filter_map(|&argument| Some(self.argument_after(argument)?.written(IN_A_REPORT)));
        let printed =
            aspects.printed.then(|| with_both_ends(&self.lines().join("\n"), IN_A_REPORT));
        result.into_iter().chain(arguments).chain(printed).collect::<Vec<_>>().join("; ")
    }

    pub(super) fn written_result(&self, room: usize) -> String {
        self.result.as_ref().and_then(|it| it.get(0)).map_or(NOTHING.into(), |it| it.written(room))
    }

    /// Without the spaces at their ends, and without blank lines at the very end.
    pub(super) fn lines(&self) -> Vec<&str> {
        self.printed.trim_end().lines().map(str::trim_end).collect()
    }
}
