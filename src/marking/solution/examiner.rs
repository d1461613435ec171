//! Running the tests on the model, to learn the answers that are expected.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::bail;
use itertools::Itertools;

use super::answer::{Answer, Argument};
use super::aspects::Aspects;
use super::call_observer::CallObserver;
use super::case_id::CaseId;
use super::classes::Classes;
use super::evidence::Evidence;
use super::memo::memo_names;
use crate::assignment::{Assignment, Cases};
use crate::marking::at_line;
use crate::program::{Case, Reply};
use crate::source::{Construct, Language, Snippet};
use crate::submissions::{Failure, Runnable, Runner, TestEnding, TestRuns};

const WHOLE_PROGRAM: &str = "the program";

pub(super) struct Test<'a> {
    /// The outermost of the model's own functions that it calls.
    pub(super) function: Option<String>,
    /// The smallest comes first.
    pub(super) cases: &'a [Case],
    /// One for each case.
    pub(super) expected: Vec<Expected>,
    pub(super) aspects: Aspects,
    pub(super) max_depth: u32,
}

pub(super) struct Expected {
    pub(super) answer: Answer,
    pub(super) calls: Option<u64>,
    pub(super) has_recursed: bool,
}

/// How the model is given the cases of one test.
#[derive(Clone, Copy)]
enum Order {
    /// In one process, as a submission gets them.
    Usual,
    /// In one process, the other way round.
    Reversed,
    EachAlone,
}

/// The model reads standard input, and has not been given enough.
#[derive(Debug, thiserror::Error)]
#[error(
    "the model asks for input; give it from a file, as in < input.txt, or name the calls to test with -e"
)]
pub(crate) struct WantsInput;

pub(super) struct Examiner<'a> {
    assignment: &'a Assignment,
    runner: &'a Runner<'a>,
    pub(super) runs: TestRuns<'a>,
    cases: &'a Cases,
    pub(super) memo_names: HashSet<String>,
    /// The tests whose answers depend on the cases that have run before.
    with_state: HashSet<usize>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(
        assignment: &'a Assignment,
        cases: &'a Cases,
        runner: &'a Runner<'a>,
        model: &'a Runnable,
    ) -> Self {
        let sources = model.own_sources().into_iter().flat_map(|it| it.syntax());
        let (runs, memo_names) =
            (TestRuns::new(runner, model), sources.flat_map(memo_names).collect());
        Self { assignment, runner, runs, cases, memo_names, with_state: HashSet::new() }
    }

    /// Returns each test with its answers, and what has run in each task, once a second run agrees.
    pub(super) fn settled_answers(&mut self) -> anyhow::Result<(Vec<Test<'a>>, Vec<Evidence>)> {
        loop {
            let (tests, evidence) = self.first_answers()?;
            if self.are_repeated(&tests)? {
                return Ok((tests, evidence));
            }
        }
    }

    fn first_answers(&mut self) -> anyhow::Result<(Vec<Test<'a>>, Vec<Evidence>)> {
        let (mut tests, mut of_tasks) = (Vec::new(), Vec::new());
        for task in &self.assignment.tasks {
            let mut evidence = Evidence::default();
            for test in task.tests.clone() {
                let (mut expected, mut max_depth) = (Vec::new(), 0);
                let cases = &self.cases.of_tests[test];
                for (case, reply) in self.replies(test, Order::Usual)?.into_iter().enumerate() {
                    evidence.add(
                        CaseId { test, case },
                        &reply,
                        self.runs.main_file_of(&cases[case]),
                    );
                    max_depth = max_depth.max(reply.cost.map_or(0, |it| it.max_depth));
                    let calls = reply.cost.map(|it| it.calls);
                    // Only functions that recurse are counted, if there are any.
                    let has_recursed = reply.functions.iter().any(|it| it.recurses)
                        && reply.cost.is_some_and(|it| it.max_depth > 1);
                    let mut answer = Answer::of(reply);
                    answer.drop_fields(&self.memo_names);
                    expected.push(Expected { answer, calls, has_recursed });
                }
                let function =
                    self.runner.tested_functions.get(cases[0].expression).cloned().flatten();
                tests.push(Test {
                    function,
                    cases,
                    expected,
                    aspects: Aspects::default(),
                    max_depth,
                });
            }
            of_tasks.push(evidence);
        }
        self.choose_aspects(&mut tests);
        Ok((tests, of_tasks))
    }

    /// What the model does in one call of a function is compared in all the tests of that function.
    fn choose_aspects(&mut self, tests: &mut [Test]) {
        let key = |test: &Test| (test.function.clone(), test.expected[0].answer.argument_count());
        let alike: HashMap<_, Vec<usize>> =
            (0..tests.len()).into_group_map_by(|&it| key(&tests[it]));
        for group in alike.values() {
            let memos = self.memo_arguments(&tests[group[0]]).unwrap_or_default();
            for task in &self.assignment.tasks {
                let own = group.iter().copied().filter(|it| task.tests.contains(it)).collect_vec();
                if own.is_empty() {
                    continue;
                }
                let answers = group.iter().flat_map(|&it| &tests[it].expected).map(|it| &it.answer);
                let mut aspects = Aspects::of(&answers.collect_vec(), &memos, task.leniency);
                aspects.classes = Classes::of(self.cases);
                aspects.result &= !self.cases.expressions.is_empty();
                own.into_iter().for_each(|it| tests[it].aspects = aspects.clone());
            }
        }
    }

    /// The arguments of a test that its function knows by the name of a memo.
    fn memo_arguments(&mut self, test: &Test) -> Option<BTreeSet<Argument>> {
        let function = test.function.as_ref().filter(|_| !self.memo_names.is_empty())?;
        let recording = self.runs.record(&test.cases[0], std::slice::from_ref(function))?;
        let observer = CallObserver::new(&recording, self.assignment.model.language);
        let parameters = observer.parameters(recording.calls.first()?);
        let memos = parameters.iter().positions(|name| self.memo_names.contains(name));
        Some(memos.map(Argument::At).collect())
    }

    /// Gives false if some tests must be run again, with each case alone.
    fn are_repeated(&mut self, tests: &[Test]) -> anyhow::Result<bool> {
        let known = self.with_state.len();
        for (index, test) in tests.iter().enumerate() {
            let may_keep_state = test.cases.len() > 1 && !self.with_state.contains(&index);
            let place = self.assignment.place_of(&self.assignment.tests[index]);
            let replies = self.replies(index, Order::Reversed)?;
            for ((case, expected), reply) in test.cases.iter().zip(&test.expected).zip(replies) {
                let name = name_of(case);
                match Answer::of(reply).mistake(&expected.answer, &test.aspects) {
                    Ok(None) => {}
                    Ok(Some(_)) if may_keep_state => drop(self.with_state.insert(index)),
                    Ok(Some(_)) => bail!(
                        "{place}: it gives different answers on two runs of {name}; seed its random numbers, or choose another test"
                    ),
                    Err(reason) => bail!(
                        "{place}: {name} cannot be marked, since {reason}; write a test whose value is plain data"
                    ),
                }
            }
        }
        Ok(self.with_state.len() == known)
    }

    /// They are in the order of the cases, whatever the order in which these run.
    fn replies(&mut self, test: usize, order: Order) -> anyhow::Result<Vec<Reply>> {
        let cases = &self.cases.of_tests[test];
        let order = if cases.len() == 1 || self.with_state.contains(&test) {
            Order::EachAlone
        } else {
            order
        };
        let indices: Vec<usize> = match order {
            Order::Usual => largest_first(0..cases.len()),
            Order::Reversed => largest_first(0..cases.len()).into_iter().rev().collect(),
            Order::EachAlone => Vec::new(),
        };
        let together =
            self.runs.run_together(&indices.iter().map(|&it| &cases[it]).collect_vec(), true);
        let mut together: HashMap<usize, Reply> =
            indices.into_iter().zip(together.replies).collect();
        let reply = |(index, case)| together.remove(&index).map_or_else(|| self.reply_to(case), Ok);
        let replies: anyhow::Result<Vec<Reply>> = cases.iter().enumerate().map(reply).collect();
        replies.map_err(|error| match error.is::<WantsInput>() {
            true => error,
            false => error.context(self.assignment.place_of(&self.assignment.tests[test])),
        })
    }

    fn reply_to(&mut self, case: &Case) -> anyhow::Result<Reply> {
        let name = name_of(case);
        let language = self.assignment.model.language;
        let has_a_literal = case.input.is_none()
            && Snippet::parse(language, &case.code).nodes().any(|it| it.is(Construct::String));
        let advice = if language == Language::C && has_a_literal {
            ". A string literal cannot be changed, so write (char[]){\"text\"} if the function changes it"
        } else {
            ""
        };
        let subject = if self.assignment.path.is_some() { "the model" } else { "it" };
        match self.runs.run(case, true) {
            TestEnding::Finished(reply) => Ok(reply),
            TestEnding::Failed(Failure { cause, line, .. })
            | TestEnding::Refused(Failure { cause, line, .. }) => {
                bail!(
                    "{subject} fails on {name}: {cause}{}; mend the model or the test{advice}",
                    at_line(line)
                )
            }
            TestEnding::CannotTell(reason) => bail!("{name}: {reason}"),
            TestEnding::WantsInput => bail!(WantsInput),
        }
    }
}

/// The order in which cases share a process. The largest gets a fresh one, so that a function cannot
/// pass by building on what the smaller ones have left behind.
pub(super) fn largest_first(cases: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut order: Vec<usize> = cases.collect();
    order.rotate_right(1);
    order
}

pub(super) fn name_of(case: &Case) -> &str {
    if case.runs_the_whole_program() { WHOLE_PROGRAM } else { &case.code }
}
