//! Finding the first call whose result is wrong, although all the calls below it were right.

use std::collections::{BTreeSet, HashSet};

use super::answer::{Answer, Aspects};
use super::mistake::Mistake;
use super::model::{Model, Test};
use super::observed::{Observed, Observer};
use crate::recording::model::{RecordedCall, RecordedEvent, Recording};

/// The model is asked about at most so many of one student's calls that it does not make itself.
const MOST_QUESTIONS: usize = 200;

pub(super) struct FirstWrong {
    pub(super) call: String,
    pub(super) expected: String,
    pub(super) got: String,
    pub(super) mistake: Mistake,
    pub(super) file: Option<String>,
    pub(super) line: Option<u32>,
    /// The calls that wait for it, outermost first.
    pub(super) callers: Vec<String>,
    pub(super) makes_calls: bool,
    /// Whether the model is known to make calls on the same arguments.
    pub(super) model_makes_calls: bool,
    /// The line of a call that it makes, and whose result it drops.
    pub(super) unused_result: Option<u32>,
}

/// `None` where it cannot be known.
pub(super) fn find(model: &Model, index: usize, recording: &Recording) -> Option<FirstWrong> {
    let (test, observer) = (&model.tests[index], Observer::new(recording, model.language));
    let functions = functions_to_check(recording, test);
    let own = model.answers.lock().ok()?.own_calls(index, functions.iter().cloned().collect());
    // Two functions of one name are taken to mean the same only if they start from the same arguments.
    for function in &functions {
        let first = recording.calls.iter().find(|call| *call.start.function == **function)?;
        (own.firsts.get(function)?.as_ref()? == &observer.identity(first)?).then_some(())?;
    }

    let returns = recording.events.iter().filter_map(|event| {
        if let &RecordedEvent::Leave(call) = event { Some(&recording.calls[call]) } else { None }
    });
    let checked = returns.filter(|call| functions.contains(&*call.start.function));
    let calls: Vec<(&RecordedCall, Observed)> =
        checked.map_while(|call| Some((call, observer.observe(call)?))).collect();
    for (place, (call, observed)) in calls.iter().enumerate() {
        let expected = match own.outcomes.get(&observed.identity) {
            Some(known) => known.clone(),
            None => {
                let unknown = calls[place..]
                    .iter()
                    .filter(|(_, it)| !own.outcomes.contains_key(&it.identity));
                ask(model, test, unknown)?
            }
        };
        let aspects = aspects_of(call, &expected, test);
        if let Some(mistake) = observed.outcome.mistake(&expected, &aspects).ok()? {
            let callers =
                recording.stack(call.parent).into_iter().map(|it| label(&recording.calls[it]));
            return Some(FirstWrong {
                call: label(call),
                expected: expected.summary(&aspects),
                got: observed.outcome.summary(&aspects),
                mistake,
                file: call.start.file.as_deref().map(Into::into),
                line: call.finish.as_ref()?.line,
                callers: callers.collect(),
                makes_calls: recording
                    .callees(call.index)
                    .any(|it| functions.contains(&*recording.calls[it].start.function)),
                unused_result: line_of_unused_result(recording, call),
                model_makes_calls: own.recursing.contains(&observed.identity),
            });
        }
    }
    None
}

fn line_of_unused_result(recording: &Recording, call: &RecordedCall) -> Option<u32> {
    let callees = recording.callees(call.index).map(|it| &recording.calls[it]);
    let mut lines = HashSet::new();
    let with_results = callees.filter(|it| it.value().is_some_and(|value| value != "None"));
    let one_for_each_line = with_results.filter(|it| lines.insert(it.start.from_line));
    let lone_call = recording.first_lone_call(one_for_each_line.map(|it| it.index))?;
    recording.calls[lone_call].start.from_line
}

/// Those that recurse, or else the tested one. A plain helper counts as a part of its caller.
fn functions_to_check(recording: &Recording, test: &Test) -> BTreeSet<String> {
    match recording.is_recursive() {
        true => recording.calls.iter().map(|call| call.start.function.to_string()).collect(),
        false => test.function.iter().cloned().collect(),
    }
}

/// The model's answer to the first of these calls. It is asked about the others while it is built.
fn ask<'a>(
    model: &Model,
    test: &Test,
    calls: impl Iterator<Item = &'a (&'a RecordedCall, Observed)>,
) -> Option<Answer> {
    let mut seen = HashSet::new();
    let written = calls
        .map_while(|(call, observed)| Some((*call, observed, observed.expression.as_deref()?)));
    let batch: Vec<_> = written
        .filter(|(.., expression)| seen.insert(*expression))
        .take(MOST_QUESTIONS + 1)
        .collect();
    let (mut reference, &(.., first)) = (model.answers.lock().ok()?, batch.first()?);
    if reference.known_answer(first).is_none() && batch.len() <= MOST_QUESTIONS {
        let questions: Vec<_> = batch
            .iter()
            .map(|(call, _, expression)| (&*call.start.function, *expression))
            .collect();
        reference.ask(&questions, |index, answer| {
            let (call, observed, _) = batch[index];
            matches!(observed.outcome.mistake(answer, &aspects_of(call, answer, test)), Ok(None))
        });
    }
    reference.known_answer(first)?
}

/// What the test compares of its own function holds for that function's inner calls too.
fn aspects_of(call: &RecordedCall, expected: &Answer, test: &Test) -> Aspects {
    let is_tested = test.function.as_deref() == Some(&call.start.function)
        && expected.argument_count() == test.expected.argument_count();
    let mut arguments = BTreeSet::from_iter(test.aspects.leniency.arguments_to_compare(expected));
    if is_tested {
        arguments.extend(&test.aspects.arguments);
    }
    Aspects { result: true, arguments, ..test.aspects.clone() }
}

fn label(call: &RecordedCall) -> String {
    let arguments: Vec<&str> =
        call.start.arguments.iter().map(|(_, value)| value.as_str()).collect();
    format!("{}({})", call.start.function, arguments.join(", "))
}
