//! A class's verdicts as JSON for autograders, and as rows for a gradebook.

use std::io::{self, Write};

use serde::Serialize;

use super::explain::{message, passes};
use super::marked::Marked;
use crate::marking::submissions::{Ignored, IgnoredJson};
use crate::model::table::{Table, TableEntry};
use crate::text::printable;
use crate::view::text::json;

const HEADINGS: &str = "file,verdict,passed,tests,recursive,first_wrong,calls,max_depth,line,message,notes,student,id,late";

#[derive(Serialize)]
struct ClassJson<'a> {
    version: u32,
    problem: &'a str,
    results: Vec<SubmissionJson<'a>>,
    tests: Vec<TestTotal<'a>>,
    ignored: Vec<IgnoredJson>,
}

#[derive(Serialize)]
struct SubmissionJson<'a> {
    file: String,
    student: String,
    id: Option<String>,
    late: bool,
    verdict: String,
    message: String,
    notes: &'a [String],
    calls: Option<u64>,
    max_depth: Option<u32>,
    line: Option<u32>,
    recursive: Option<bool>,
    first_wrong: Option<WrongCall<'a>>,
    tests: Vec<OneTest<'a>>,
}

#[derive(Serialize)]
struct WrongCall<'a> {
    call: &'a str,
    expected: &'a str,
    got: &'a str,
    line: Option<u32>,
}

#[derive(Serialize)]
struct OneTest<'a> {
    eval: Option<&'a str>,
    expected: &'a str,
    got: Option<&'a str>,
    passed: bool,
}

#[derive(Serialize)]
struct TestTotal<'a> {
    eval: Option<&'a str>,
    passed: usize,
}

pub(crate) fn write_json(
    class: &[Marked],
    ignored: &[Ignored],
    out: &mut dyn Write,
) -> io::Result<()> {
    let tests = class.first().into_iter().flat_map(|first| first.tests.iter().enumerate());
    let tests = tests.map(|(index, test)| TestTotal {
        eval: test.expression.as_deref(),
        passed: passes(class, index),
    });
    let document = ClassJson {
        version: 1,
        problem: "program",
        results: class.iter().map(result_of).collect(),
        tests: tests.collect(),
        ignored: ignored.iter().map(Ignored::json).collect(),
    };
    json::write(
        document,
        |key, _| ["results", "tests", "first_wrong", "ignored"].contains(&key),
        out,
    )
}

fn result_of(marked: &Marked) -> SubmissionJson<'_> {
    let tests = marked.tests.iter().map(|test| OneTest {
        eval: test.expression.as_deref(),
        expected: &test.expected,
        got: test.got.as_deref(),
        passed: test.has_passed(),
    });
    let first_wrong = marked.first_wrong.as_ref().map(|(_, it)| WrongCall {
        call: &it.call,
        expected: &it.expected,
        got: &it.got,
        line: it.line,
    });
    SubmissionJson {
        file: printable(&marked.file),
        student: printable(&marked.student.name),
        id: marked.student.id.as_deref().map(printable),
        late: marked.student.is_late,
        verdict: marked.verdict().to_string(),
        message: message(marked),
        notes: &marked.notes,
        calls: marked.cost.map(|(calls, _)| calls),
        max_depth: marked.cost.map(|(_, depth)| depth),
        line: marked.line(),
        recursive: marked.is_recursive,
        first_wrong,
        tests: tests.collect(),
    }
}

pub(crate) fn table(class: &[Marked]) -> Table {
    let row = |marked: &Marked| {
        let SubmissionJson {
            verdict,
            message,
            notes,
            calls,
            max_depth,
            line,
            recursive,
            first_wrong,
            ..
        } = result_of(marked);
        let mut row = vec![
            TableEntry::Words(marked.file.clone()),
            TableEntry::Words(verdict),
            TableEntry::number(marked.tests_passed() as u64),
            TableEntry::number(marked.tests.len() as u64),
            recursive.map_or(TableEntry::Empty, |it| TableEntry::Words(it.to_string())),
            first_wrong.map_or(TableEntry::Empty, |it| TableEntry::Words(it.call.into())),
            TableEntry::number_if_any(calls),
            TableEntry::number_if_any(max_depth),
            TableEntry::number_if_any(line),
            TableEntry::Words(message),
            TableEntry::Words(notes.join(" ")),
        ];
        row.extend(marked.student.cells());
        row
    };
    Table::new(HEADINGS.split(','), class.iter().map(row))
}
