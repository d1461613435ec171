//! Which of a student's calls mean the same in the model.
//!
//! The exercise fixes the meaning of a function whose arguments all come from a test, so the model can
//! be asked about any of its calls. A helper or an extra parameter means what the student likes. Such a
//! call counts only if the model makes that very call too, with parameters of the same names.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;

use super::answer::Argument;
use super::aspects::Aspects;
use super::call_observer::{CallObserver, FunctionKey};
use super::case_id::CaseId;
use super::model::Model;
use super::model_calls::{ModelCall, ModelCalls};
use crate::recording::model::{RecordedCall, Recording};
use crate::value::{Kind, Precision};

/// The model is asked about at most so many of one student's calls that it does not make itself.
const MOST_QUESTIONS: usize = 200;

pub(super) enum Counterpart {
    /// The model makes the same call in this test.
    Made(Arc<ModelCall>),
    /// The index of the question that asks the model.
    Question(usize),
}

/// A function that the student and the model both have.
pub(super) struct SharedFunction {
    pub(super) aspects: Aspects,
    pub(super) model_is_recursive: bool,
    is_fixed_by_the_tests: bool,
    /// The student's names for the parameters that get an integer in all of the model's calls.
    integer_parameters: Vec<String>,
}

impl SharedFunction {
    /// A model that is written for integers may answer for 2.5, but that answer means nothing.
    pub(super) fn gets_a_fraction(&self, call: &RecordedCall) -> bool {
        call.start.arguments.iter().any(|(name, value)| {
            self.integer_parameters.iter().any(|it| **it == **name)
                && value.as_number().is_some_and(|it| it.fract() != 0.0)
        })
    }
}

pub(super) struct Counterparts {
    pub(super) functions: HashMap<FunctionKey, Option<SharedFunction>>,
    /// One for each of the student's calls.
    pub(super) calls: Vec<Option<Counterpart>>,
    /// Each has a function's name, and the code that calls it.
    pub(super) questions: Vec<(String, String)>,
}

impl Counterparts {
    /// Only the calls from `first_call` on get one.
    pub(super) fn find(
        model: &Model,
        case: CaseId,
        recording: &Recording,
        observer: &CallObserver,
        first_call: usize,
    ) -> Option<Self> {
        let test = case.test;
        let names = functions_to_check(recording, model.tests[test].function.as_ref());
        let own = model.answers.own_calls(model.case(case).0, names.iter().cloned().collect())?;
        let (mut functions, mut questions) = (HashMap::new(), IndexSet::new());
        let mut counterpart = |call: &RecordedCall| {
            let function = functions
                .entry(observer.function_of(call))
                .or_insert_with(|| shared_function(model, test, &own, observer, call));
            let function = function.as_ref().filter(|_| call.index >= first_call)?;
            if let Some(made) = own.calls.get(&observer.identity(call)?) {
                return Some(Counterpart::Made(Arc::clone(made)));
            }
            let has_a_meaning = function.is_fixed_by_the_tests && !function.gets_a_fraction(call);
            (has_a_meaning && questions.len() < MOST_QUESTIONS).then_some(())?;
            let question = (
                call.start.function.to_string(),
                observer.expression(call, &function.integer_parameters)?,
            );
            Some(Counterpart::Question(questions.insert_full(question).0))
        };
        let calls = recording.calls.iter().map(&mut counterpart).collect();
        Some(Self { functions, calls, questions: questions.into_iter().collect() })
    }
}

/// Those that recurse, or else the tested one. A plain helper counts as a part of its caller.
fn functions_to_check(recording: &Recording, tested: Option<&String>) -> BTreeSet<String> {
    match recording.is_recursive() {
        true => recording.calls.iter().map(|call| call.start.function.to_string()).collect(),
        false => tested.into_iter().cloned().collect(),
    }
}

/// Takes the student's first call of the function.
fn shared_function(
    model: &Model,
    test: usize,
    own: &ModelCalls,
    observer: &CallObserver,
    first_call: &RecordedCall,
) -> Option<SharedFunction> {
    let (key, identity) = (observer.function_of(first_call), observer.identity(first_call)?);
    let function =
        own.functions.get(&key).filter(|it| it.first_call.as_ref() == Some(&identity))?;
    let written = model.written_calls.iter().filter(|it| it.function == key.name);
    let passed = written.map(|it| it.arguments).filter(|&it| it <= key.arguments).max();
    let extra = passed.unwrap_or(0)..;
    (observer.parameters(first_call).get(extra.clone()) == function.parameters.get(extra))
        .then_some(())?;

    let places = function.parameters.iter().enumerate();
    let memos = places.filter(|(_, name)| model.answers.is_a_memo(name));
    let memos: BTreeSet<Argument> = memos.map(|(place, _)| Argument::At(place)).collect();
    let answers: Vec<_> = function.answers.iter().map(|it| &it.answer).collect();
    let test = &model.tests[test];
    let aspects = match test.function.as_ref() {
        Some(tested)
            if *tested == key.name && test.expected[0].answer.argument_count() == key.arguments =>
        {
            test.aspects.clone()
        }
        _ => Aspects::of(&answers, &memos, test.aspects.leniency),
    };
    let is_an_integer = |place: usize| {
        let mut given = answers.iter().map(|it| it.argument_before(Argument::At(place)));
        !answers.is_empty() && given.all(|it| it.is_some_and(|it| it.cell.value.is(Kind::Integer)))
    };
    let parameters = observer.parameters(first_call).into_iter().enumerate();
    let integers = parameters.filter(|&(place, _)| is_an_integer(place));
    Some(SharedFunction {
        integer_parameters: integers.map(|(_, name)| name).collect(),
        // A recording does not say which floats have single precision.
        aspects: Aspects {
            printed: test.aspects.printed,
            least_precision: Precision::Single,
            classes: test.aspects.classes.clone(),
            ..aspects
        },
        model_is_recursive: function.is_recursive,
        is_fixed_by_the_tests: passed == Some(key.arguments) && memos.is_empty(),
    })
}
