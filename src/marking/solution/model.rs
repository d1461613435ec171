//! The lecturer's solution, and what it makes of each test.

use std::sync::Mutex;

use anyhow::{bail, ensure};

use super::answer::{Answer, Argument, Aspects, Leniency};
use super::model_answers::ModelAnswers;
use crate::marking::at_line;
use crate::marking::submissions::{Failure, Runnable, Runner, TestEnding, TestRuns};
use crate::program::{Language, Program};

const WHOLE_PROGRAM: &str = "the program";

pub(crate) struct Model<'a> {
    pub(super) language: Language,
    pub(super) tests: Vec<Test>,
    pub(super) answers: Mutex<ModelAnswers<'a>>,
}

pub(super) struct Test {
    /// It is missing if the test is the whole program.
    pub(super) expression: Option<String>,
    /// The outermost of the model's own functions that it calls.
    pub(super) function: Option<String>,
    pub(super) expected: Answer,
    pub(super) aspects: Aspects,
    pub(super) calls: Option<u64>,
}

/// The model reads standard input, and has not been given enough.
#[derive(Debug, thiserror::Error)]
#[error(
    "the model asks for input; give it from a file, as in < input.txt, or name the calls to test with -e"
)]
pub(crate) struct WantsInput;

impl<'a> Model<'a> {
    /// Runs each test twice. Fails unless the model passes them all, in the same way each time.
    pub(crate) fn new(
        runner: &'a Runner<'a>,
        runnable: &'a Runnable,
        program: &Program,
        leniency: Leniency,
    ) -> anyhow::Result<Self> {
        let mut runs = TestRuns::new(runner, runnable);
        let expressions = &runner.settings.expressions;
        let mut tests = Vec::new();
        for index in 0..expressions.len().max(1) {
            let expression = expressions.get(index).cloned();
            let function = runner.tested_functions.get(index).cloned().flatten();
            let mut test = Test {
                expression,
                function,
                expected: Answer::default(),
                aspects: Aspects::default(),
                calls: None,
            };
            (test.expected, test.calls) = outcome_of(&mut runs, index, &test, program.language)?;
            tests.push(test);
        }
        settle_aspects(&mut tests, leniency);
        for (index, test) in tests.iter().enumerate() {
            let name = test.name();
            match outcome_of(&mut runs, index, test, program.language)?
                .0
                .mistake(&test.expected, &test.aspects)
            {
                Ok(None) => {}
                Ok(Some(_)) => bail!(
                    "it gives different answers on two runs of {name}; seed its random numbers, or choose another test"
                ),
                Err(reason) => bail!(
                    "{name} cannot be marked, since {reason}; write a test whose value is plain data"
                ),
            }
        }
        let says_something = |it: &Test| {
            it.expected.has_a_result() || it.aspects.printed || !it.aspects.arguments.is_empty()
        };
        ensure!(
            tests.iter().any(says_something),
            "it returns nothing, prints nothing and changes no argument that can be seen, so every submission would pass; \
             name a call that does with -e"
        );
        Ok(Self {
            language: program.language,
            tests,
            answers: Mutex::new(ModelAnswers::new(runner, runnable, runs)),
        })
    }
}

impl Test {
    pub(super) fn name(&self) -> &str {
        self.expression.as_deref().unwrap_or(WHOLE_PROGRAM)
    }
}

fn outcome_of(
    runs: &mut TestRuns,
    index: usize,
    test: &Test,
    language: Language,
) -> anyhow::Result<(Answer, Option<u64>)> {
    let name = test.name();
    let advice = if language == Language::C && name.contains('"') {
        ". A string literal cannot be changed, so write (char[]){\"text\"} if the function changes it"
    } else {
        ""
    };
    match runs.run(index, true) {
        TestEnding::Finished(reply) => {
            let calls = reply.cost.map(|(cost, _)| cost.calls);
            Ok((Answer::of(reply), calls))
        }
        TestEnding::Failed(Failure { cause, line })
        | TestEnding::Refused(Failure { cause, line }) => {
            bail!(
                "it fails on {name}: {cause}{}; mend the model or the test{advice}",
                at_line(line)
            )
        }
        TestEnding::CannotTell(reason) => bail!("{name}: {reason}"),
        TestEnding::WantsInput => bail!(WantsInput),
    }
}

/// A sort leaves a sorted array as it is, and the student's must too. So what the model does in one
/// test of a function is compared in all of them.
fn settle_aspects(tests: &mut [Test], leniency: Leniency) {
    let changed: Vec<Vec<Argument>> =
        tests.iter().map(|it| leniency.arguments_to_compare(&it.expected)).collect();
    let relinked: Vec<Option<String>> =
        tests.iter().map(|it| it.expected.relinked_type().map(Into::into)).collect();
    for index in 0..tests.len() {
        let alike =
            || (0..tests.len()).filter(|&other| tests[other].function == tests[index].function);
        let has_the_same_arguments = |other: &usize| {
            tests[*other].expected.argument_count() == tests[index].expected.argument_count()
        };
        let aspects = Aspects {
            result: tests[index].expression.is_some(),
            arguments: alike()
                .filter(has_the_same_arguments)
                .flat_map(|other| changed[other].clone())
                .collect(),
            relinked_type: alike().find_map(|other| relinked[other].clone()),
            printed: alike().any(|other| !tests[other].expected.lines().is_empty()),
            leniency,
        };
        tests[index].aspects = aspects;
    }
}
