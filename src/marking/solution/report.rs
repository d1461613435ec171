//! What a report on tests against a model has, beyond what every report has.

use serde::Serialize;

use super::explain;
use super::marked::{MarkedTask, TestResult};
use crate::marking::report::{Column, Exercise, Explanation, Row, RunSummary, Summary};
use crate::model::table::TableEntry;
use crate::text::{Label, grouped, label};

pub(crate) struct ModelExercise;

#[derive(Serialize)]
struct ClassJson<'a> {
    version: u32,
    problem: &'a str,
    tests: Vec<TestTotalJson<'a>>,
}

#[derive(Serialize)]
struct TestTotalJson<'a> {
    eval: Option<&'a str>,
    passed: usize,
}

#[derive(Serialize)]
struct SubmissionJson<'a> {
    recursive: Option<bool>,
    first_wrong: Option<WrongCallJson<'a>>,
    tests: Vec<TestJson<'a>>,
}

#[derive(Serialize)]
pub(super) struct WrongCallJson<'a> {
    call: &'a str,
    expected: &'a str,
    got: &'a str,
    line: Option<u32>,
}

#[derive(Serialize)]
pub(super) struct TestJson<'a> {
    eval: Option<&'a str>,
    expected: &'a str,
    got: Option<&'a str>,
    passed: bool,
}

impl Exercise for ModelExercise {
    type Findings = MarkedTask;

    fn summary(&self, marked: &MarkedTask) -> Summary {
        Summary {
            verdict: marked.verdict(),
            message: explain::message(marked),
            notes: marked.notes.clone(),
            run: Some(RunSummary::new(marked.cost, marked.line())),
        }
    }

    fn one_line(&self, marked: &MarkedTask) -> Label {
        explain::one_line(marked)
    }

    fn explanation(&self, marked: &MarkedTask) -> Explanation {
        explain::explanation(marked)
    }

    fn class_lines(&self, rows: &[Row<MarkedTask>]) -> Vec<Label> {
        let all = grouped(rows.len() as u64);
        let line = |(test, passes): (&TestResult, usize)| {
            let passes = format!("{:>width$}", grouped(passes as u64), width = all.len());
            label![passes, " of ", all, " passed ", explain::name_of(test)]
        };
        passes_by_test(rows).map(line).collect()
    }

    fn columns(&self) -> Vec<Column<'_>> {
        Column::usual_around(&["passed", "tests", "recursive", "first_wrong"])
    }

    fn cells(&self, marked: &MarkedTask) -> Vec<TableEntry> {
        vec![
            TableEntry::number(marked.tests_passed() as u64),
            TableEntry::number(marked.tests.len() as u64),
            TableEntry::words_if_any(marked.is_recursive),
            TableEntry::words_if_any(marked.first_wrong.as_ref().map(|(_, it)| &it.call)),
        ]
    }

    fn class_keys<'a>(&'a self, rows: &'a [Row<MarkedTask>]) -> impl Serialize {
        let tests = passes_by_test(rows)
            .map(|(test, passed)| TestTotalJson { eval: test.expression.as_deref(), passed });
        ClassJson { version: 1, problem: "program", tests: tests.collect() }
    }

    fn row_keys<'a>(&'a self, marked: &'a MarkedTask) -> impl Serialize {
        SubmissionJson {
            recursive: marked.is_recursive,
            first_wrong: WrongCallJson::of(marked),
            tests: marked.tests.iter().map(TestJson::of).collect(),
        }
    }
}

impl<'a> TestJson<'a> {
    pub(super) fn of(test: &'a TestResult) -> Self {
        Self {
            eval: test.expression.as_deref(),
            expected: &test.expected,
            got: test.got.as_deref(),
            passed: test.has_passed(),
        }
    }
}

impl<'a> WrongCallJson<'a> {
    pub(super) fn of(marked: &'a MarkedTask) -> Option<Self> {
        let (_, wrong) = marked.first_wrong.as_ref()?;
        Some(Self {
            call: &wrong.call,
            expected: &wrong.expected,
            got: &wrong.got,
            line: wrong.line,
        })
    }
}

/// Each test, with the number of submissions that pass it.
fn passes_by_test(rows: &[Row<MarkedTask>]) -> impl Iterator<Item = (&TestResult, usize)> {
    let passes =
        |test: usize| rows.iter().filter(|it| it.findings.tests[test].has_passed()).count();
    let tests = rows.first().into_iter().flat_map(|first| first.findings.tests.iter().enumerate());
    tests.map(move |(index, test)| (test, passes(index)))
}
