//! The visible tests with their answers, which students run without the model.
//!
//! It is a stored format, which `docs/json.md` describes.

mod answer;
mod expectations;
mod inner_calls;

use std::collections::BTreeSet;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::classes::Classes;
use super::model::Model;
use super::model_answers::{ModelAnswers, StoredCalls};
use super::written_calls::calls_in_all;
use crate::assignment::{Assignment, Cases, Declarations, StoredAssignment};
use crate::source::names_in_expression;
use crate::submissions::{Helpers, Runnable, StoredHelper};
use expectations::Expectations;
use inner_calls::InnerCalls;

const VERSION: u32 = 1;
const PROBLEM: &str = "handout";

#[derive(Deserialize, Serialize)]
pub(crate) struct Handout {
    version: u32,
    problem: String,
    pub(crate) assignment: StoredAssignment,
    pub(crate) helpers: Vec<StoredHelper>,
    /// What every program gets on its standard input.
    pub(crate) input: String,
    reads_all_input: bool,
    /// The names in the visible tests that a student must define.
    pub(crate) functions: BTreeSet<String>,
    pub(crate) declarations: Declarations,
    /// For each task, those of the functions inside whose calls the model recurses.
    recursion: Vec<BTreeSet<String>>,
    /// One for each test.
    expected: Vec<Expectations>,
    inner_calls: InnerCalls,
}

/// What every version has.
#[derive(Deserialize)]
struct Heading {
    version: u32,
    problem: String,
}

impl Handout {
    pub(crate) fn of(
        model: &Model,
        program: &Runnable,
        helpers: &Helpers,
        input: &str,
    ) -> anyhow::Result<Self> {
        let assignment = model.assignment;
        let mut secrets = assignment.path.iter().chain([&assignment.model.path]);
        if let Some(helper) = secrets.find_map(|it| helpers.version_of(it)) {
            anyhow::bail!(
                "the helper '{}' is much like the model or the assignment, and every student would get it; move it out of the helpers",
                helper.display()
            );
        }
        let is_visible = |test: &usize| !assignment.tests[*test].is_hidden;
        let cases = (0..model.tests.len()).filter(is_visible).flat_map(|it| model.tests[it].cases);
        let examples = cases.map(|case| (case.expression, &case.code));
        let examples = examples.unique_by(|(expression, _)| *expression);
        let names: Vec<String> =
            examples.flat_map(|(_, code)| names_in_expression(model.language, code)).collect();

        let (mut recursion, mut expected, mut inner_calls) =
            (Vec::new(), Vec::new(), InnerCalls::default());
        for (task, recursing) in assignment.tasks.iter().zip(&model.functions_with_recursion) {
            for test in task.tests.clone().filter(is_visible) {
                expected.push(Expectations::of(model, task, &model.tests[test], &mut inner_calls));
            }
            if task.tests.clone().any(|test| is_visible(&test)) {
                recursion.push(recursing.iter().filter(|it| names.contains(it)).cloned().collect());
            }
        }
        Ok(Self {
            version: VERSION,
            problem: PROBLEM.into(),
            assignment: StoredAssignment::visible_part_of(assignment),
            helpers: helpers.stored()?,
            input: input.into(),
            reads_all_input: model.reads_to_end_of_input,
            functions: names.iter().filter(|it| program.defines(it)).cloned().collect(),
            declarations: Declarations::of(program.own_sources().into_iter().map(|it| &**it))
                .keeping(&names),
            recursion,
            expected,
            inner_calls,
        })
    }

    pub(crate) fn to_json(&self) -> anyhow::Result<Vec<u8>> {
        Ok(serde_json::to_vec(self)?)
    }

    pub(crate) fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let advice = "name the file of tests that the course has given out, as it was given";
        match serde_json::from_str(&text) {
            Ok(Heading { problem, .. }) if problem != PROBLEM => {
                bail!("it is no handout; {advice}")
            }
            Ok(Heading { version: VERSION, .. }) => serde_json::from_str(&text).map_err(damaged),
            Ok(Heading { version, .. }) => bail!(
                "it is a handout of version {version}, and this program reads version {VERSION}; update hanoi-trace"
            ),
            Err(error) => bail!("it is no handout, or is damaged ({error}); {advice}"),
        }
    }

    /// What stands in for the model. The assignment and the cases are this handout's own.
    pub(crate) fn model<'a>(
        &self,
        assignment: &'a Assignment,
        cases: &'a Cases,
    ) -> anyhow::Result<Model<'a>> {
        let language = assignment.model.language;
        ensure!(self.recursion.len() == assignment.tasks.len(), "a task lacks its answers");
        let mut stored =
            StoredCalls { all: self.inner_calls.open(language)?, ..StoredCalls::default() };
        let mut tests = Vec::new();
        for task in &assignment.tasks {
            for test in task.tests.clone() {
                let expected = self.expected.get(test).context("a test lacks its answers")?;
                let mut opened = expected.open(task, &cases.of_tests[test], language)?;
                opened.aspects.classes = Classes::of(cases);
                tests.push(opened);
                stored.first_calls.extend(expected.first_calls(&cases.of_tests[test]));
            }
        }
        Ok(Model {
            assignment,
            language,
            tests,
            evidence: Vec::new(),
            functions_with_recursion: self.recursion.clone(),
            reads_to_end_of_input: self.reads_all_input,
            written_calls: calls_in_all(cases, language),
            answers: ModelAnswers::Stored(stored),
        })
    }
}

pub(crate) fn damaged(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow::anyhow!("the handout is damaged ({cause}); get a fresh copy from the course")
}
