//! Finding out what the model makes of a call that a student's function has made.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::answer::Answer;
use super::observed::Observer;
use crate::marking::submissions::{Runnable, Runner, TestRuns};
use crate::program::Settings;

/// A whole class shares it, since most students make the same calls.
pub(super) struct ModelAnswers<'a> {
    runner: &'a Runner<'a>,
    model: &'a Runnable,
    runs: TestRuns<'a>,
    /// By the test, and the functions that are looked at.
    own_calls: HashMap<(usize, Vec<String>), Arc<OwnCalls>>,
    /// By the expression. It has none where the model fails.
    answers: HashMap<String, Option<Answer>>,
}

/// The calls that the model makes in one test.
#[derive(Default)]
pub(super) struct OwnCalls {
    /// The identity of each function's first call.
    pub(super) firsts: HashMap<String, Option<String>>,
    /// By their identities.
    pub(super) outcomes: HashMap<String, Answer>,
    /// The identities of those that are no base case.
    pub(super) recursing: HashSet<String>,
}

impl<'a> ModelAnswers<'a> {
    pub(super) fn new(runner: &'a Runner<'a>, model: &'a Runnable, runs: TestRuns<'a>) -> Self {
        Self { runner, model, runs, own_calls: HashMap::new(), answers: HashMap::new() }
    }

    pub(super) fn own_calls(&mut self, test: usize, functions: Vec<String>) -> Arc<OwnCalls> {
        let found = self.own_calls.entry((test, functions)).or_insert_with_key(|(_, functions)| {
            let mut own = OwnCalls::default();
            if let Some((recording, language)) =
                self.runs.record(test, functions).zip(self.model.language())
            {
                let observer = Observer::new(&recording, language);
                for call in &recording.calls {
                    own.firsts
                        .entry(call.start.function.to_string())
                        .or_insert_with(|| observer.identity(call));
                    let Some(observed) = observer.observe(call) else { continue };
                    if recording.callees(call.index).next().is_some() {
                        own.recursing.insert(observed.identity.clone());
                    }
                    own.outcomes.insert(observed.identity, observed.outcome);
                }
            }
            Arc::new(own)
        });
        Arc::clone(found)
    }

    pub(super) fn known_answer(&self, expression: &str) -> Option<Option<Answer>> {
        self.answers.get(expression).cloned()
    }

    /// Builds the model once for all these calls, each with its function. It then makes them one by one,
    /// each in a fresh process, for as long as the answers are as expected.
    pub(super) fn ask(
        &mut self,
        calls: &[(&str, &str)],
        is_as_expected: impl Fn(usize, &Answer) -> bool,
    ) {
        let expressions = calls.iter().map(|(_, expression)| expression.to_string()).collect();
        let settings = Settings { expressions, tested: Vec::new(), ..self.runner.settings.clone() };
        let runner = Runner {
            settings,
            tested_functions: Vec::new(),
            input: self.runner.input.clone(),
            ..*self.runner
        };
        let mut runs = TestRuns::new(&runner, self.model);
        for (index, &(function, expression)) in calls.iter().enumerate() {
            let answer = self.answers.entry(expression.into()).or_insert_with(|| {
                let recording = runs.record(index, &[function.into()])?;
                Some(
                    Observer::new(&recording, self.model.language()?)
                        .observe(recording.calls.first()?)?
                        .outcome,
                )
            });
            if !answer.as_ref().is_some_and(|it| is_as_expected(index, it)) {
                return;
            }
        }
    }
}
