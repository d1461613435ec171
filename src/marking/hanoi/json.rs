//! The reports as JSON, for autograders.

use std::io::{self, Write};

use serde::Serialize;

use super::Marked;
use super::blame::Blame;
use super::explain::message;
use crate::hanoi::json::write_document;
use crate::marking::submissions::{Ignored, IgnoredJson};
use crate::puzzle::Puzzle;
use crate::text::printable;

#[derive(Serialize)]
struct ResultsJson<'a> {
    results: Vec<FileResult<'a>>,
    ignored: Vec<IgnoredJson>,
}

#[derive(Serialize)]
struct FileResult<'a> {
    file: String,
    student: String,
    id: Option<String>,
    late: bool,
    verdict: String,
    moves: Option<usize>,
    first_illegal: Option<u64>,
    first_difference: Option<u64>,
    message: String,
    first_read: Option<FirstRead<'a>>,
    skipped_lines: Option<usize>,
    mistakes: &'a [String],
    notes: Vec<String>,
    #[serde(flatten)]
    ran: Option<RanJson<'a>>,
}

#[derive(Serialize)]
struct RanJson<'a> {
    calls: Option<u64>,
    max_depth: Option<u32>,
    line: Option<u32>,
    printed_by: Option<&'a Blame>,
    first_astray: Option<&'a Blame>,
}

#[derive(Serialize)]
struct FirstRead<'a> {
    line: usize,
    from: &'a str,
    to: &'a str,
}

pub(crate) fn write(
    puzzle: &Puzzle,
    files: &[Marked],
    ignored: &[Ignored],
    out: &mut dyn Write,
) -> io::Result<()> {
    let results = files.iter().map(|marked| {
        let (report, ran) = (marked.outcome.as_ref().ok(), marked.ran.as_ref());
        FileResult {
            file: printable(&marked.file),
            student: printable(&marked.student.name),
            id: marked.student.id.as_deref().map(printable),
            late: marked.student.is_late,
            verdict: marked.verdict().to_string(),
            moves: report.map(|report| report.moves),
            first_illegal: report.and_then(|report| Some(report.illegal.as_ref()?.0.number)),
            first_difference: report.and_then(|report| Some(report.difference.as_ref()?.0)),
            message: message(marked, puzzle),
            first_read: report.map(|report| {
                let (from, to) = report.first.pair;
                FirstRead {
                    line: report.first.place.line,
                    from: puzzle.name(from),
                    to: puzzle.name(to),
                }
            }),
            skipped_lines: report.map(|report| report.skipped_lines),
            mistakes: report.map_or(&[], |report| &report.mistakes),
            notes: marked.notes(),
            ran: ran.map(|ran| RanJson {
                calls: ran.cost.map(|(calls, _)| calls),
                max_depth: ran.cost.map(|(_, depth)| depth),
                line: ran.line(),
                printed_by: ran.printer.as_ref(),
                first_astray: ran.astray.as_ref(),
            }),
        }
    });
    let ignored = ignored.iter().map(Ignored::json).collect();
    write_document(puzzle, ResultsJson { results: results.collect(), ignored }, out)
}
