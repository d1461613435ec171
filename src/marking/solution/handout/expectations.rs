//! What a handout expects of one visible test.

use std::collections::BTreeSet;

use anyhow::ensure;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::answer::StoredAnswer;
use super::inner_calls::InnerCalls;
use crate::assignment::Task;
use crate::marking::solution::answer::Argument;
use crate::marking::solution::aspects::Aspects;
use crate::marking::solution::examiner::{Expected, Test};
use crate::marking::solution::model::Model;
use crate::program::Case;
use crate::source::Language;

/// Each takes a run of the model. The first case to fail is nearly always among the smallest.
const MOST_CASES_WITH_INNER_CALLS: usize = 100;

#[derive(Deserialize, Serialize)]
pub(super) struct Expectations {
    function: Option<String>,
    compares: Compared,
    max_depth: u32,
    cases: Vec<StoredCase>,
}

#[derive(Deserialize, Serialize)]
struct Compared {
    result: bool,
    printed: bool,
    arguments: BTreeSet<Argument>,
    handed_back: BTreeSet<Argument>,
    memos: BTreeSet<Argument>,
}

#[derive(Deserialize, Serialize)]
struct StoredCase {
    /// It is only for people to read.
    eval: String,
    answer: StoredAnswer,
    calls: Option<u64>,
    recurses: bool,
    first_call: Option<String>,
}

impl Expectations {
    pub(super) fn of(
        model: &Model,
        task: &Task,
        test: &Test,
        inner_calls: &mut InnerCalls,
    ) -> Self {
        let stored = |(index, (case, expected)): (usize, (&Case, &Expected))| {
            let alone =
                task.rules.most_calls_ratio.and_then(|_| model.answers.calls_when_alone(case));
            let function = test.function.as_ref().filter(|_| index < MOST_CASES_WITH_INNER_CALLS);
            StoredCase {
                eval: case.code.clone(),
                answer: StoredAnswer::of(&expected.answer),
                calls: alone.or(expected.calls),
                recurses: expected.has_recursed,
                first_call: function.and_then(|it| inner_calls.add(model, it, case)),
            }
        };
        let Aspects { result, printed, arguments, handed_back, memos, .. } = test.aspects.clone();
        Self {
            function: test.function.clone(),
            compares: Compared { result, printed, arguments, handed_back, memos },
            max_depth: test.max_depth,
            cases: test.cases.iter().zip(&test.expected).enumerate().map(stored).collect(),
        }
    }

    pub(super) fn open<'a>(
        &self,
        task: &Task,
        cases: &'a [Case],
        language: Language,
    ) -> anyhow::Result<Test<'a>> {
        ensure!(self.cases.len() == cases.len(), "a test lacks some answers");
        let expected = |case: &StoredCase| {
            let answer = case.answer.open(language)?;
            anyhow::Ok(Expected { answer, calls: case.calls, has_recursed: case.recurses })
        };
        let compares = &self.compares;
        Ok(Test {
            function: self.function.clone(),
            cases,
            expected: self.cases.iter().map(expected).try_collect()?,
            aspects: Aspects {
                result: compares.result,
                printed: compares.printed,
                arguments: compares.arguments.clone(),
                handed_back: compares.handed_back.clone(),
                memos: compares.memos.clone(),
                leniency: task.leniency,
                ..Aspects::default()
            },
            max_depth: self.max_depth,
        })
    }

    /// Those of these cases whose inner calls are stored, each with the identity of its first call.
    pub(super) fn first_calls(&self, cases: &[Case]) -> Vec<(Case, String)> {
        let pair =
            |(case, stored): (&Case, &StoredCase)| Some((case.clone(), stored.first_call.clone()?));
        cases.iter().zip(&self.cases).filter_map(pair).collect()
    }
}
