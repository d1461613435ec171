//! Finding the call at which a student should look.
//!
//! The search goes down from the test's own call, always into the first callee that is wrong too. So a
//! call is blamed only if all its callers are spoilt. A base case that differs from the model's, but
//! that its callers make good use of, is never reached.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::aspects::Aspects;
use super::call_observer::CallObserver;
use super::case_id::CaseId;
use super::counterpart::{Counterpart, Counterparts, SharedFunction};
use super::mistake::Mistake;
use super::model::Model;
use super::model_calls::ModelCall;
use crate::recording::model::{End, Outcome, RecordedCall, RecordedEvent, Recording, Stage};
use crate::value::Kind;

pub(super) struct FirstWrong {
    /// Its index in the recording.
    pub(super) index: usize,
    pub(super) call: String,
    pub(super) expected: String,
    pub(super) got: String,
    pub(super) mistake: Mistake,
    pub(super) file: Option<String>,
    pub(super) line: Option<u32>,
    /// The calls that wait for it, outermost first.
    pub(super) callers: Vec<String>,
    pub(super) clue: Option<Clue>,
}

impl FirstWrong {
    /// Its callers, and then the call itself.
    pub(super) fn stack(&self) -> Vec<String> {
        self.callers.iter().chain([&self.call]).cloned().collect()
    }
}

/// What is known of a wrong call, beyond its answer.
pub(super) enum Clue {
    CalleesAreRight,
    /// It makes a call on this line, and drops the result.
    DropsAResult(u32),
    /// It makes this call, which has a fraction where the model always passes an integer.
    PassesAFraction(String),
    IsABaseCase,
    /// It makes no calls, where the model has more than one level to go.
    StopsEarly,
    /// The model has a base case here. This is the call that it makes instead, if it gets that far.
    MissesABaseCase(Option<String>),
}

/// A call that differs from the model's.
struct Suspect<'a> {
    call: &'a RecordedCall,
    model: Arc<ModelCall>,
    got: String,
    mistake: Mistake,
}

struct Search<'a> {
    recording: &'a Recording,
    observer: &'a CallObserver<'a>,
    counterparts: &'a Counterparts,
    ask: &'a mut dyn FnMut(usize) -> Option<Arc<ModelCall>>,
    right_calls: HashSet<usize>,
}

/// For a test whose answer is wrong. It is `None` where no call can be blamed.
pub(super) fn in_wrong_answer(
    model: &Model,
    case: CaseId,
    recording: &Recording,
) -> Option<FirstWrong> {
    searching(model, case, recording, 0, |search| {
        let suspect = search.innermost_wrong(0..recording.events.len())?;
        search.describe(suspect)
    })
}

/// For a test that fails in this call. A callee's wrong result, such as a forgotten one, is often the cause.
pub(super) fn in_crash(
    model: &Model,
    case: CaseId,
    recording: &Recording,
    crashed: &RecordedCall,
) -> Option<FirstWrong> {
    searching(model, case, recording, crashed.index, |search| {
        let suspect =
            search.innermost_wrong(crashed.life.start + 1..crashed.life.end).or_else(|| {
                let model = search.model_call(crashed, true)?;
                let mistake = Mistake::crash(&model.answer, search.aspects(crashed)?);
                Some(Suspect { call: crashed, model, got: mistake.did.clone(), mistake })
            })?;
        search.describe(suspect)
    })
}

/// The innermost call that was running when the run failed.
pub(super) fn crashed_call(recording: &Recording) -> Option<&RecordedCall> {
    (recording.outcome() == Outcome::Failed).then_some(())?;
    let last_event = recording.events.iter().rev().find_map(|event| match event {
        RecordedEvent::Exception(exception) => Some(exception),
        _ => None,
    });
    let raiser = last_event.filter(|it| it.stage == Stage::Raised).and_then(|it| it.call);
    let is_ended_by_it = |call: &usize| {
        recording
            .stack(Some(*call))
            .iter()
            .all(|&it| recording.calls[it].end() != Some(End::Returned))
    };
    let call = raiser.filter(is_ended_by_it).or(recording.running_after(recording.events.len()))?;
    Some(&recording.calls[call])
}

/// A call and those that wait for it, outermost first.
pub(super) fn stack_of(recording: &Recording, call: Option<usize>) -> Vec<String> {
    recording.stack(call).into_iter().map(|it| label(&recording.calls[it])).collect()
}

fn searching(
    model: &Model,
    case: CaseId,
    recording: &Recording,
    first_call: usize,
    search: impl FnOnce(&mut Search) -> Option<FirstWrong>,
) -> Option<FirstWrong> {
    let observer = &CallObserver::new(recording, model.language);
    let counterparts = &Counterparts::find(model, case, recording, observer, first_call)?;
    model.answers.with_questions(&counterparts.questions, |ask| {
        search(&mut Search { recording, observer, counterparts, ask, right_calls: HashSet::new() })
    })
}

impl<'a> Search<'a> {
    /// Looks at the calls that start during these events.
    fn innermost_wrong(&mut self, mut events: Range<usize>) -> Option<Suspect<'a>> {
        let mut suspect: Option<Suspect> = None;
        for call in &self.recording.calls {
            if !events.contains(&call.life.start) {
                continue;
            }
            let Some(outcome) = self.observer.outcome(call) else { continue };
            // Below the model's base case, the student's own base case may follow another convention.
            let may_ask = !suspect.as_ref().is_some_and(|it| self.is_base_case_of_model(it));
            let Some(model) = self.model_call(call, may_ask) else {
                // The model may fail here, and would then fail on every call below.
                if self.counterparts.calls[call.index].is_some() {
                    events.start = call.life.end;
                }
                continue;
            };
            let aspects = self.aspects(call)?;
            match outcome.mistake(&model.answer, aspects) {
                Ok(None) => {
                    self.right_calls.insert(call.index);
                    events.start = call.life.end;
                }
                Ok(Some(mistake)) => {
                    suspect =
                        Some(Suspect { call, model, got: aspects.summary(&outcome), mistake });
                    events.end = call.life.end;
                }
                Err(_) => {}
            }
        }
        suspect
    }

    fn model_call(&mut self, call: &RecordedCall, may_ask: bool) -> Option<Arc<ModelCall>> {
        match self.counterparts.calls[call.index].as_ref()? {
            Counterpart::Made(made) => Some(Arc::clone(made)),
            Counterpart::Question(index) => may_ask.then(|| (self.ask)(*index))?,
        }
    }

    fn function(&self, call: &RecordedCall) -> Option<&'a SharedFunction> {
        self.counterparts.functions.get(&self.observer.function_of(call))?.as_ref()
    }

    fn aspects(&self, call: &RecordedCall) -> Option<&'a Aspects> {
        Some(&self.function(call)?.aspects)
    }

    fn is_base_case_of_model(&self, Suspect { call, model, .. }: &Suspect) -> bool {
        model.levels_below == 0 && self.function(call).is_some_and(|it| it.model_is_recursive)
    }

    fn describe(&self, suspect: Suspect) -> Option<FirstWrong> {
        let (clue, Suspect { call, model, got, mistake }) = (self.clue(&suspect), suspect);
        let ending = call.finish.as_ref().and_then(|it| it.line);
        Some(FirstWrong {
            index: call.index,
            call: label(call),
            expected: self.aspects(call)?.summary(&model.answer),
            got,
            mistake,
            // The line of a crash may be that of a helper in another file.
            file: ending.and(call.start.file.as_deref()).map(Into::into),
            line: ending.or(self.recording.ending.line),
            callers: stack_of(self.recording, call.parent),
            clue,
        })
    }

    fn clue(&self, suspect: &Suspect) -> Option<Clue> {
        let Suspect { call, model, mistake, .. } = suspect;
        let (recording, is_recursive) = (self.recording, self.observer.is_recursive(call));
        let callees = recording.callees(call.index).map(|it| &recording.calls[it]);
        let callees: Vec<&RecordedCall> = callees.filter(|_| recording.is_recursive()).collect();
        if let Some(line) = self.line_of_dropped_result(call).filter(|_| mistake.is_in_result()) {
            return Some(Clue::DropsAResult(line));
        }
        let has_returned = call.end() == Some(End::Returned);
        match callees[..] {
            _ if !is_recursive => None,
            [] if has_returned && model.levels_below > 1 => Some(Clue::StopsEarly),
            [] if has_returned => Some(Clue::IsABaseCase),
            _ if self.is_base_case_of_model(suspect) => {
                let with_result = |callee: &&RecordedCall| match callee.value() {
                    Some(value) if model.answer.has_a_result() => {
                        format!("`{}`, which returned {value}", label(callee))
                    }
                    _ => format!("`{}`", label(callee)),
                };
                Some(Clue::MissesABaseCase(callees.first().map(with_result)))
            }
            [] => None,
            _ => {
                let are_right = callees.iter().all(|it| self.right_calls.contains(&it.index));
                let with_a_fraction = callees.iter().find(|callee| {
                    self.function(callee).is_some_and(|it| it.gets_a_fraction(callee))
                });
                match with_a_fraction {
                    Some(callee) => Some(Clue::PassesAFraction(label(callee))),
                    None => are_right.then_some(Clue::CalleesAreRight),
                }
            }
        }
    }

    /// A call that has an effect may well be made only for that.
    fn line_of_dropped_result(&self, call: &RecordedCall) -> Option<u32> {
        let recording = self.recording;
        let has_an_effect = |callee: &RecordedCall| {
            let outcome = self.observer.outcome(callee);
            outcome
                .is_some_and(|it| !it.printed.is_empty() || it.changed_arguments().next().is_some())
        };
        let callees = recording.callees(call.index).map(|it| &recording.calls[it]);
        let with_results = callees.filter(|it| {
            it.result().is_some_and(|value| value.kind != Kind::Null || !recording.is_python())
        });
        let mut lines = HashSet::new();
        let one_for_each_line = with_results.filter(|it| lines.insert(it.start.from_line));
        let only_for_results = one_for_each_line.filter(|it| !has_an_effect(it));
        let lone_call = recording.first_lone_call(only_for_results.map(|it| it.index))?;
        recording.calls[lone_call].start.from_line
    }
}

fn label(call: &RecordedCall) -> String {
    let arguments: Vec<&str> =
        call.start.arguments.iter().map(|(_, value)| value.as_str()).collect();
    format!("{}({})", call.start.function, arguments.join(", "))
}
