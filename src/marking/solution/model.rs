//! The lecturer's solution, and what it makes of each test.

use std::collections::BTreeSet;

use anyhow::{Context, bail, ensure};

use super::case_id::CaseId;
use super::evidence::Evidence;
use super::examiner::{Examiner, Expected, Test};
use super::model_answers::ModelAnswers;
use super::running_model::RunningModel;
use super::written_calls::{WrittenCall, calls_in_all};
use crate::assignment::{Assignment, Cases, Task};
use crate::program::Case;
use crate::source::Language;
use crate::submissions::{Runnable, Runner};

pub(crate) struct Model<'a> {
    pub(super) assignment: &'a Assignment,
    pub(super) language: Language,
    /// One for each of the assignment's.
    pub(super) tests: Vec<Test<'a>>,
    /// What has run in each task. A handout does not know that.
    pub(super) evidence: Vec<Evidence>,
    /// For each task, the functions inside whose calls something recurses.
    pub(super) functions_with_recursion: Vec<BTreeSet<String>>,
    pub(super) reads_to_end_of_input: bool,
    /// Those in all the tests.
    pub(super) written_calls: Vec<WrittenCall>,
    pub(super) answers: ModelAnswers<'a>,
}

impl<'a> Model<'a> {
    /// Runs each case twice. Fails unless the model passes them all, in the same way each time.
    pub(crate) fn new(
        assignment: &'a Assignment,
        cases: &'a Cases,
        runner: &'a Runner<'a>,
        runnable: &'a Runnable,
    ) -> anyhow::Result<Self> {
        let mut examiner = Examiner::new(assignment, cases, runner, runnable);
        let (tests, evidence) = examiner.settled_answers()?;
        let running = RunningModel::new(runner, runnable, examiner.runs, examiner.memo_names);
        let model = Self {
            assignment,
            language: assignment.model.language,
            tests,
            functions_with_recursion: evidence
                .iter()
                .map(|it| it.functions_with_recursion())
                .collect(),
            evidence,
            reads_to_end_of_input: !runner.input.is_empty()
                && runner.asks_for_input(runnable, &cases.of_tests),
            written_calls: calls_in_all(cases, assignment.model.language),
            answers: ModelAnswers::Running(running.into()),
        };
        for (task, evidence) in assignment.tasks.iter().zip(&model.evidence) {
            let place = assignment.place_of(&assignment.tests[task.tests.start]);
            model.check_task(task, evidence, runnable).context(place)?;
        }
        Ok(model)
    }

    fn check_task(
        &self,
        task: &Task,
        evidence: &Evidence,
        runnable: &Runnable,
    ) -> anyhow::Result<()> {
        let says_something = |it: &Test| {
            it.expected.iter().any(|it| it.answer.has_a_result())
                || it.aspects.printed
                || !it.aspects.arguments.is_empty()
        };
        let can_be_marked = self.tests[task.tests.clone()].iter().any(says_something);
        ensure!(
            can_be_marked || !evidence.draws,
            "it only draws, and drawings cannot be marked; test a call that also returns or prints something"
        );
        ensure!(
            can_be_marked,
            "it returns nothing, prints nothing and changes no argument that can be seen, so every submission would pass; \
             test a call that does"
        );
        let broken = self.broken_rules(task, evidence, runnable).map_err(anyhow::Error::msg)?;
        let lacks_recursion = task.rules.needs_recursion && !evidence.has_recursed();
        let causes =
            broken.iter().map(|rule| format!("{} ({})", rule.cause_with_line(), rule.rule.key()));
        let lacking = lacks_recursion.then(|| "no case makes it recurse (recursive)".into());
        match causes.chain(lacking).next() {
            Some(cause) => bail!(
                "the model breaks a rule of the task {}: {cause}; mend the model or the rule",
                task.name
            ),
            None => Ok(()),
        }
    }

    pub(super) fn case(&self, id: CaseId) -> (&'a Case, &Expected) {
        let test = &self.tests[id.test];
        (&test.cases[id.case], &test.expected[id.case])
    }
}
