//! Trying an assignment on its own model: which planted faults would still get full marks?

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::case_runs::CaseRuns;
use super::explain::shortened;
use super::marked::Finding;
use super::model::Model;
use crate::assignment::Task;
use crate::assignment::faults::faults_in;
use crate::marking::points;
use crate::source::SourceFile;
use crate::submissions::{Runnable, Runner};
use crate::text::{Label, count, grouped, label};

/// The model with one fault in it.
pub(crate) struct Mutant {
    file: Arc<SourceFile>,
    text: String,
    line: usize,
    /// Those in whose cases the changed function runs.
    tasks: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// No student could hand it in, since it does not compile.
    Refused,
    Caught,
    Survives,
}

#[derive(Serialize)]
pub(crate) struct Trial<'a> {
    version: u32,
    problem: &'static str,
    title: &'a str,
    tasks: Vec<TaskTrial<'a>>,
}

#[derive(Serialize)]
struct TaskTrial<'a> {
    name: &'a str,
    cases: usize,
    planted: usize,
    survivors: Vec<Survivor<'a>>,
    #[serde(skip)]
    heading: Vec<Label>,
}

#[derive(Serialize)]
struct Survivor<'a> {
    file: &'a str,
    line: usize,
    code: &'a str,
}

impl Model<'_> {
    pub(crate) fn mutants(&self, runnable: &Runnable) -> Vec<Mutant> {
        let mut mutants: IndexMap<String, Mutant> = IndexMap::new();
        for (task, evidence) in self.evidence.iter().enumerate() {
            let is_recursive =
                |name: &str| evidence.functions.iter().any(|it| it.recurses && it.name == name);
            for called in &evidence.functions {
                let Some(file) = runnable.own_source_at(&called.file) else { continue };
                let function = called.line.and_then(|line| file.function_at(line as usize));
                for fault in function.into_iter().flat_map(|it| faults_in(it, is_recursive)) {
                    let text = fault.planted_in(&file.text);
                    let new = Mutant {
                        file: Arc::clone(file),
                        text: text.clone(),
                        line: fault.line,
                        tasks: Vec::new(),
                    };
                    let tasks = &mut mutants.entry(text).or_insert(new).tasks;
                    tasks.extend((!tasks.contains(&task)).then_some(task));
                }
            }
        }
        mutants.into_values().sorted_by_key(|it| it.line).collect()
    }

    pub(crate) fn fate_of(
        &self,
        mutant: &Mutant,
        runner: &Runner,
        model: &Runnable,
    ) -> anyhow::Result<Fate> {
        let folder = runner.workshop.new_folder()?;
        let program = model.with_text(&mutant.file, &mutant.text, folder.path())?;
        let mut runs = self.runs_of(runner, &program);
        for task in mutant.tasks.iter().map(|&it| &self.assignment.tasks[it]) {
            let mut case_runs = CaseRuns::new(self, &mut runs);
            for test in task.tests.clone() {
                match case_runs.result_of(test).finding {
                    Finding::Passed => {}
                    Finding::Refused(_) => return Ok(Fate::Refused),
                    _ => return Ok(Fate::Caught),
                }
            }
            if !self.broken_rules(task, &case_runs.evidence, &program).is_ok_and(|it| it.is_empty())
            {
                return Ok(Fate::Caught);
            }
        }
        Ok(Fate::Survives)
    }

    /// Takes the fate of each mutant.
    pub(crate) fn trial<'a>(&'a self, mutants: &'a [Mutant], fates: &[Fate]) -> Trial<'a> {
        let of_task = |(index, task): (usize, &'a Task)| {
            let own = mutants
                .iter()
                .zip(fates)
                .filter(|(it, fate)| it.tasks.contains(&index) && **fate != Fate::Refused);
            let survivors =
                own.clone().filter(|(_, fate)| **fate == Fate::Survives).map(|(it, _)| Survivor {
                    file: &it.file.name,
                    line: it.line,
                    code: it.text.lines().nth(it.line - 1).unwrap_or_default().trim(),
                });
            let cases = self.tests[task.tests.clone()].iter().map(|it| it.cases.len()).sum();
            let noun = if task.points == 1.0 { " point, " } else { " points, " };
            let heading =
                label![task.name, ": ", points(task.points), noun, count(cases as u64, "case")];
            TaskTrial {
                name: &task.name,
                cases,
                planted: own.count(),
                survivors: survivors.collect(),
                heading: [heading]
                    .into_iter()
                    .chain(task.tests.clone().map(|it| self.line_on(it)))
                    .collect(),
            }
        };
        let tasks = self.assignment.tasks.iter().enumerate().map(of_task).collect();
        Trial { version: 1, problem: "assignment", title: &self.assignment.title, tasks }
    }

    /// `power({x}, {n}) is hidden, and has 91 cases, from power(0, 0) to power(-3, 12)`
    fn line_on(&self, index: usize) -> Label {
        let (written, test) = (&self.assignment.tests[index], &self.tests[index]);
        let code = shortened(written.code.as_deref().unwrap_or_default());
        let hidden = if written.is_hidden { " is hidden, and" } else { "" };
        let rest = match test.cases {
            [first, .., last] => format!(
                "has {} cases, from {} to {}",
                grouped(test.cases.len() as u64),
                shortened(&first.code),
                shortened(&last.code)
            ),
            _ => format!("gives {}", shortened(&test.aspects.summary(&test.expected[0].answer))),
        };
        label!["  ", code, hidden, " ", rest]
    }
}

impl Trial<'_> {
    pub(crate) fn lines(&self) -> Vec<Label> {
        let paragraphs =
            self.tasks.iter().map(|task| [task.heading.clone(), task.lines_on_faults()].concat());
        Itertools::intersperse(paragraphs, vec![label![""]]).flatten().collect()
    }
}

impl TaskTrial<'_> {
    fn lines_on_faults(&self) -> Vec<Label> {
        let (caught, planted) =
            (self.planted - self.survivors.len(), count(self.planted as u64, "planted fault"));
        let warning = match self.survivors.len() {
            0 => "",
            1 => " With this line, a student would get full marks:",
            _ => " With any of these lines, a student would get full marks:",
        };
        let heading = label!["  The tests catch ", caught, " of ", planted, ".", warning];
        let survivors = self
            .survivors
            .iter()
            .map(|it| label!["    ", it.file, ":", it.line, " | ", shortened(it.code)]);
        [heading].into_iter().chain(survivors).collect()
    }
}
