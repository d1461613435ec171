//! Running the model to find out what it makes of a call that a student's function has made.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::call_observer::CallObserver;
use super::model_calls::{ModelCall, ModelCalls, ModelFunction};
use crate::program::{Case, Settings};
use crate::recording::model::Recording;
use crate::submissions::{Runnable, Runner, TestEnding, TestRuns};

/// A whole class shares it, since most students make the same calls.
pub(super) struct RunningModel<'a> {
    runner: &'a Runner<'a>,
    model: &'a Runnable,
    /// These fields are left out of every answer.
    memo_names: HashSet<String>,
    own: Mutex<Recordings<'a>>,
    /// By the expression. It has none where the model fails.
    asked: Mutex<HashMap<String, Option<Arc<ModelCall>>>>,
}

struct Recordings<'a> {
    runs: TestRuns<'a>,
    /// By the case, and the functions that are looked at.
    calls: HashMap<(Case, Vec<String>), Arc<ModelCalls>>,
    /// How many calls each case makes in a fresh process.
    counts: HashMap<Case, Option<u64>>,
}

impl<'a> RunningModel<'a> {
    pub(super) fn new(
        runner: &'a Runner<'a>,
        model: &'a Runnable,
        runs: TestRuns<'a>,
        memo_names: HashSet<String>,
    ) -> Self {
        let own = Mutex::new(Recordings { runs, calls: HashMap::new(), counts: HashMap::new() });
        Self { runner, model, memo_names, own, asked: Mutex::default() }
    }

    pub(super) fn is_a_memo(&self, name: &str) -> bool {
        self.memo_names.contains(name)
    }

    pub(super) fn own_calls(&self, case: &Case, functions: Vec<String>) -> Option<Arc<ModelCalls>> {
        let Recordings { runs, calls, .. } = &mut *self.own.lock().ok()?;
        let found = calls.entry((case.clone(), functions)).or_insert_with_key(|(_, functions)| {
            let recording = runs.record(case, functions);
            Arc::new(recording.and_then(|it| self.calls_in(&it)).unwrap_or_default())
        });
        Some(Arc::clone(found))
    }

    pub(super) fn calls_when_alone(&self, case: &Case) -> Option<u64> {
        let Recordings { runs, counts, .. } = &mut *self.own.lock().ok()?;
        *counts.entry(case.clone()).or_insert_with(|| match runs.run(case, false) {
            TestEnding::Finished(reply) => reply.cost.map(|cost| cost.calls),
            _ => None,
        })
    }

    fn calls_in(&self, recording: &Recording) -> Option<ModelCalls> {
        let (observer, mut own) =
            (CallObserver::new(recording, self.model.language()?), ModelCalls::default());
        let mut levels_below = vec![0; recording.calls.len()];
        for call in recording.calls.iter().rev() {
            if let Some(caller) = call.parent {
                levels_below[caller] = u32::max(levels_below[caller], levels_below[call.index] + 1);
            }
        }
        for call in &recording.calls {
            let function =
                own.functions.entry(observer.function_of(call)).or_insert_with(|| ModelFunction {
                    first_call: observer.identity(call),
                    parameters: observer.parameters(call),
                    is_recursive: observer.is_recursive(call),
                    answers: Vec::new(),
                });
            if let Some((identity, mut answer)) =
                observer.identity(call).zip(observer.outcome(call))
            {
                answer.drop_fields(&self.memo_names);
                let known = Arc::new(ModelCall { answer, levels_below: levels_below[call.index] });
                function.answers.push(Arc::clone(&known));
                own.calls.insert(identity, known);
            }
        }
        Some(own)
    }

    /// The model is built once for all the questions, and makes each call in a fresh process.
    pub(super) fn with_questions<T>(
        &self,
        questions: &[(String, String)],
        search: impl FnOnce(&mut dyn FnMut(usize) -> Option<Arc<ModelCall>>) -> T,
    ) -> T {
        let expressions = questions.iter().map(|(_, expression)| expression.clone()).collect();
        let settings = Settings { expressions, tested: Vec::new(), ..self.runner.settings.clone() };
        let tested_functions =
            questions.iter().map(|(function, _)| Some(function.clone())).collect();
        let runner =
            Runner { settings, tested_functions, input: self.runner.input.clone(), ..*self.runner };
        let mut runs = None;
        search(&mut |index| {
            let (function, expression) = &questions[index];
            if let Some(known) = self.asked.lock().ok()?.get(expression) {
                return known.clone();
            }
            let runs = runs.get_or_insert_with(|| TestRuns::new(&runner, self.model));
            let recording = runs.record(
                &Case { expression: index, code: expression.clone(), input: None },
                std::slice::from_ref(function),
            );
            let answer = recording.and_then(|it| self.first_call_in(&it));
            self.asked.lock().ok()?.insert(expression.clone(), answer.clone());
            answer
        })
    }

    fn first_call_in(&self, recording: &Recording) -> Option<Arc<ModelCall>> {
        let observer = CallObserver::new(recording, self.model.language()?);
        let mut answer = observer.outcome(recording.calls.first()?)?;
        answer.drop_fields(&self.memo_names);
        Some(Arc::new(ModelCall { answer, levels_below: recording.max_depth() - 1 }))
    }
}
