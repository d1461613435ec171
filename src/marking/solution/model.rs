//! The lecturer's solution, and what it makes of each test.

use std::collections::{BTreeSet, HashSet};

use anyhow::{bail, ensure};

use super::answer::{Answer, Argument};
use super::aspects::{Aspects, Leniency};
use super::expression::{WrittenCall, calls_in};
use super::memo::memo_names;
use super::model_answers::ModelAnswers;
use super::observed::Observer;
use crate::marking::at_line;
use crate::marking::submissions::{Failure, Runnable, Runner, TestEnding, TestRuns};
use crate::program::{Language, Program, Reply, read_source};
use crate::source::Syntax;

const WHOLE_PROGRAM: &str = "the program";

pub(crate) struct Model<'a> {
    pub(super) language: Language,
    pub(super) tests: Vec<Test>,
    pub(super) reads_to_end_of_input: bool,
    /// Those in all the tests.
    pub(super) written_calls: Vec<WrittenCall>,
    /// Those inside whose calls something recursed, in any test.
    pub(super) functions_with_recursion: HashSet<String>,
    pub(super) answers: ModelAnswers<'a>,
}

pub(super) struct Test {
    /// It is missing if the test is the whole program.
    pub(super) expression: Option<String>,
    /// The outermost of the model's own functions that it calls.
    pub(super) function: Option<String>,
    pub(super) expected: Answer,
    pub(super) aspects: Aspects,
    pub(super) calls: Option<u64>,
    pub(super) max_depth: u32,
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
        let memo_names = memo_names(&Syntax::parse(program.language, &read_source(&program.path)?));
        let (mut tests, mut functions_with_recursion) = (Vec::new(), HashSet::new());
        for index in 0..expressions.len().max(1) {
            let expression = expressions.get(index).cloned();
            let mut reply = reply_to(&mut runs, index, expression.as_deref(), program.language)?;
            functions_with_recursion.extend(reply.functions_with_recursion.drain());
            let cost = reply.cost.map(|(cost, _)| cost);
            let mut expected = Answer::of(reply);
            expected.drop_fields(&memo_names);
            tests.push(Test {
                expression,
                function: runner.tested_functions.get(index).cloned().flatten(),
                expected,
                aspects: Aspects::default(),
                calls: cost.map(|it| it.calls),
                max_depth: cost.map_or(0, |it| it.max_depth),
            });
        }
        for alike in calls_of_each_function(&tests) {
            let memos = memo_arguments(&mut runs, &tests, alike[0], &memo_names, program.language);
            let answers: Vec<&Answer> = alike.iter().map(|&it| &tests[it].expected).collect();
            let mut aspects = Aspects::of(&answers, &memos.unwrap_or_default(), leniency);
            aspects.result &= !expressions.is_empty();
            alike.into_iter().for_each(|it| tests[it].aspects = aspects.clone());
        }
        for (index, test) in tests.iter().enumerate() {
            let again = reply_to(&mut runs, index, test.expression.as_deref(), program.language)?;
            test.check_is_repeated_by(&Answer::of(again))?;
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
            reads_to_end_of_input: !runner.input.is_empty() && runner.asks_for_input(runnable),
            written_calls: expressions
                .iter()
                .flat_map(|it| calls_in(it, program.language))
                .collect(),
            functions_with_recursion,
            answers: ModelAnswers::new(runner, runnable, runs, memo_names),
        })
    }
}

impl Test {
    pub(super) fn name(&self) -> &str {
        self.expression.as_deref().unwrap_or(WHOLE_PROGRAM)
    }

    fn check_is_repeated_by(&self, again: &Answer) -> anyhow::Result<()> {
        let name = self.name();
        match again.mistake(&self.expected, &self.aspects) {
            Ok(None) => Ok(()),
            Ok(Some(_)) => bail!(
                "it gives different answers on two runs of {name}; seed its random numbers, or choose another test"
            ),
            Err(reason) => {
                bail!(
                    "{name} cannot be marked, since {reason}; write a test whose value is plain data"
                )
            }
        }
    }
}

fn reply_to(
    runs: &mut TestRuns,
    index: usize,
    expression: Option<&str>,
    language: Language,
) -> anyhow::Result<Reply> {
    let name = expression.unwrap_or(WHOLE_PROGRAM);
    let advice = if language == Language::C && name.contains('"') {
        ". A string literal cannot be changed, so write (char[]){\"text\"} if the function changes it"
    } else {
        ""
    };
    match runs.run(index, true) {
        TestEnding::Finished(reply) => Ok(reply),
        TestEnding::Failed(Failure { cause, line, .. })
        | TestEnding::Refused(Failure { cause, line, .. }) => {
            bail!(
                "it fails on {name}: {cause}{}; mend the model or the test{advice}",
                at_line(line)
            )
        }
        TestEnding::CannotTell(reason) => bail!("{name}: {reason}"),
        TestEnding::WantsInput => bail!(WantsInput),
    }
}

/// The indices of the tests, in groups that call one function with one number of arguments.
fn calls_of_each_function(tests: &[Test]) -> Vec<Vec<usize>> {
    let key = |&index: &usize| (&tests[index].function, tests[index].expected.argument_count());
    let mut indices: Vec<usize> = (0..tests.len()).collect();
    indices.sort_by_key(key);
    indices.chunk_by(|one, other| key(one) == key(other)).map(Vec::from).collect()
}

/// The arguments of a test that its function knows by the name of a memo.
fn memo_arguments(
    runs: &mut TestRuns,
    tests: &[Test],
    index: usize,
    memo_names: &HashSet<String>,
    language: Language,
) -> Option<BTreeSet<Argument>> {
    let function = tests[index].function.as_ref().filter(|_| !memo_names.is_empty())?;
    let recording = runs.record(index, std::slice::from_ref(function))?;
    let parameters = Observer::new(&recording, language).parameters(recording.calls.first()?);
    let memos = parameters.iter().enumerate().filter(|(_, name)| memo_names.contains(*name));
    Some(memos.map(|(place, _)| Argument::At(place)).collect())
}
