//! The visible part of an assignment, as a handout stores it. `docs/json.md` describes the form.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::domain::Input;
use super::{Assignment, Leniency, Rules, Task, Test, values};
use crate::program::{Language, Program};

#[derive(Deserialize, Serialize)]
pub(crate) struct StoredAssignment {
    title: String,
    language: String,
    file: Option<String>,
    /// In seconds.
    timeout: Option<f64>,
    /// In MiB.
    memory: Option<u32>,
    hidden_tests: usize,
    tasks: Vec<StoredTask>,
}

#[derive(Deserialize, Serialize)]
struct StoredTask {
    name: String,
    points: f64,
    partial: bool,
    any_order: bool,
    ignore_arguments: bool,
    recursive: bool,
    loops: bool,
    forbid: Vec<String>,
    max_calls_ratio: Option<f64>,
    tests: Vec<StoredTest>,
}

#[derive(Deserialize, Serialize)]
struct StoredTest {
    code: String,
    values: IndexMap<String, toml::Value>,
    /// Each has an input for each of the values.
    cases: Vec<Vec<Input>>,
}

impl StoredAssignment {
    /// A task whose tests are all hidden is left out.
    pub(crate) fn visible_part_of(assignment: &Assignment) -> Self {
        let tasks = assignment.tasks.iter().map(|task| StoredTask::of(task, &assignment.tests));
        Self {
            title: assignment.title.clone(),
            language: assignment.model.language.name().into(),
            file: assignment.file.clone(),
            timeout: assignment.timeout.map(|it| it.as_secs_f64()),
            memory: assignment.most_memory.map(|bytes| (bytes >> 20) as u32),
            hidden_tests: assignment.tests.iter().filter(|it| it.is_hidden).count(),
            tasks: tasks.filter(|task| !task.tests.is_empty()).collect(),
        }
    }

    /// `path` is that of the handout.
    pub(crate) fn open(&self, path: &Path) -> anyhow::Result<Assignment> {
        let language = Language::ALL.into_iter().find(|it| it.name() == self.language);
        let language = language.context("its language is unknown")?;
        let (mut tasks, mut tests) = (Vec::new(), Vec::new());
        for task in &self.tasks {
            tasks.push(task.open(&mut tests)?);
        }
        ensure!(!tasks.is_empty(), "it has no task");
        let is_sound = |seconds: &f64| (1e-9..u32::MAX.into()).contains(seconds);
        ensure!(self.timeout.as_ref().is_none_or(is_sound), "its timeout is out of range");
        Ok(Assignment {
            path: Some(path.into()),
            title: self.title.clone(),
            model: Program { path: path.into(), runs_in: None, language },
            helpers: Vec::new(),
            file: self.file.clone(),
            timeout: self.timeout.map(Duration::from_secs_f64),
            most_memory: self.memory.map(|mebibytes| u64::from(mebibytes) << 20),
            tasks,
            tests,
            withheld_tests: Some(self.hidden_tests),
        })
    }
}

impl StoredTask {
    fn of(task: &Task, all_tests: &[Test]) -> Self {
        let visible = all_tests[task.tests.clone()].iter().filter(|test| !test.is_hidden);
        let stored = |test: &Test| StoredTest {
            code: test.code.clone().unwrap_or_default(),
            values: test.written_values.clone(),
            cases: test.combinations(),
        };
        Self {
            name: task.name.clone(),
            points: task.points,
            partial: task.gives_partial_credit,
            any_order: task.leniency.in_any_order,
            ignore_arguments: task.leniency.ignores_arguments,
            recursive: task.rules.needs_recursion,
            loops: !task.rules.forbids_loops,
            forbid: task.rules.forbidden.clone(),
            max_calls_ratio: task.rules.most_calls_ratio,
            tests: visible.map(stored).collect(),
        }
    }

    fn open(&self, all_tests: &mut Vec<Test>) -> anyhow::Result<Task> {
        ensure!(!self.tests.is_empty(), "a task has no test");
        let first_test = all_tests.len();
        for test in &self.tests {
            all_tests.push(test.open()?);
        }
        Ok(Task {
            name: self.name.clone(),
            points: self.points,
            gives_partial_credit: self.partial,
            leniency: Leniency {
                in_any_order: self.any_order,
                ignores_arguments: self.ignore_arguments,
            },
            rules: Rules {
                needs_recursion: self.recursive,
                forbids_loops: !self.loops,
                forbidden: self.forbid.clone(),
                most_calls_ratio: self.max_calls_ratio,
            },
            tests: first_test..all_tests.len(),
        })
    }
}

impl StoredTest {
    fn open(&self) -> anyhow::Result<Test> {
        let are_whole = self.cases.iter().all(|inputs| inputs.len() == self.values.len());
        ensure!(are_whole && !self.cases.is_empty(), "a test lacks its cases");
        let domain =
            |(name, value): (&String, _)| anyhow::Ok((name.clone(), values::domain(value)?));
        Ok(Test {
            code: Some(self.code.clone()),
            values: self.values.iter().map(domain).try_collect()?,
            listed_cases: Some(self.cases.clone()),
            ..Test::default()
        })
    }
}
