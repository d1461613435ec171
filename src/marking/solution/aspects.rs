//! What is compared of a call. It follows from what the model does.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::answer::{Answer, Argument};
use super::classes::Classes;
use super::memo::replaces_only_placeholders;
use super::value_text::with_both_ends;
use crate::assignment::Leniency;
use crate::value::Precision;

/// The most characters of a value in a cell of the report.
const IN_A_REPORT: usize = 2_000;

#[derive(Clone, Default)]
pub(super) struct Aspects {
    pub(super) result: bool,
    /// Those that the model changes, apart from the next two kinds.
    pub(super) arguments: BTreeSet<Argument>,
    /// Those that the model changes and then returns, so that the result decides.
    pub(super) handed_back: BTreeSet<Argument>,
    pub(super) memos: BTreeSet<Argument>,
    pub(super) printed: bool,
    pub(super) leniency: Leniency,
    pub(super) least_precision: Precision,
    pub(super) classes: Arc<Classes>,
}

impl Aspects {
    /// Takes the model's answers to all the calls of one function. A sort leaves a sorted array as it is,
    /// and the student's must too, so what the model does in one call is compared in all of them.
    ///
    /// `used_as_memos` are the arguments that the model's source treats as a memo.
    pub(super) fn of(
        answers: &[&Answer],
        used_as_memos: &BTreeSet<Argument>,
        leniency: Leniency,
    ) -> Self {
        let printed = answers.iter().any(|it| !it.lines().is_empty());
        let mut aspects = Self { printed, leniency, ..Self::default() };
        for answer in answers {
            for argument in answer.changed_arguments() {
                let states = answer.argument_before(argument).zip(answer.argument_after(argument));
                let is_a_memo = used_as_memos.contains(&argument)
                    && states
                        .is_some_and(|(before, after)| replaces_only_placeholders(before, after));
                if answer.hands_back(argument) {
                    aspects.handed_back.insert(argument);
                } else if is_a_memo {
                    aspects.memos.insert(argument);
                } else {
                    aspects.arguments.insert(argument);
                }
            }
        }
        aspects.arguments.retain(|it| !aspects.handed_back.contains(it));
        // A function that only changes or prints something may return what it likes.
        let has_an_effect = printed || !aspects.arguments.is_empty() && !leniency.ignores_arguments;
        aspects.result = answers.iter().any(|it| it.has_a_result()) || !has_an_effect;
        if leniency.ignores_arguments {
            aspects.arguments.clear();
        }
        aspects
    }

    pub(super) fn is_changed_by_the_model(&self, argument: Argument) -> bool {
        [&self.arguments, &self.handed_back, &self.memos].iter().any(|it| it.contains(&argument))
    }

    /// All that is compared of an answer, for the report.
    pub(super) fn summary(&self, answer: &Answer) -> String {
        let is_all = self.arguments.is_empty() && !self.printed;
        let result = (self.result && (is_all || answer.has_a_result()))
            .then(|| answer.written_result(IN_A_REPORT));
        let arguments =
            self.arguments.iter().filter_map(|&argument| answer.argument_after(argument));
        let arguments = arguments.map(|it| it.written(IN_A_REPORT));
        let printed = self.printed.then(|| with_both_ends(&answer.lines().join("\n"), IN_A_REPORT));
        result.into_iter().chain(arguments).chain(printed).collect::<Vec<_>>().join("; ")
    }
}
