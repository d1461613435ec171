//! The reports as JSON, for autograders.

use std::io::{self, Write};

use serde::Serialize;

use super::explain::gist;
use super::{Outcome, Verdict};
use crate::hanoi::json::write_document;
use crate::puzzle::Puzzle;

#[derive(Serialize)]
struct Body<'a> {
    results: Vec<FileResult<'a>>,
}

#[derive(Serialize)]
struct FileResult<'a> {
    file: &'a str,
    verdict: String,
    moves: Option<usize>,
    first_illegal: Option<u64>,
    first_difference: Option<u64>,
    message: String,
    first_read: Option<FirstRead<'a>>,
    skipped_lines: Option<usize>,
    mistakes: &'a [String],
    notes: &'a [String],
}

#[derive(Serialize)]
struct FirstRead<'a> {
    line: usize,
    from: &'a str,
    to: &'a str,
}

pub(crate) fn write(
    puzzle: &Puzzle,
    outcomes: &[(String, Outcome)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let results = outcomes.iter().map(|(file, outcome)| {
        let report = outcome.as_ref().ok();
        FileResult {
            file,
            verdict: Verdict::of(outcome).to_string(),
            moves: report.map(|report| report.moves),
            first_illegal: report.and_then(|report| Some(report.illegal.as_ref()?.0.number)),
            first_difference: report.and_then(|report| Some(report.difference.as_ref()?.0)),
            message: outcome.as_ref().map_or_else(String::clone, |report| gist(report, puzzle)),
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
            notes: report.map_or(&[], |report| &report.notes),
        }
    });
    write_document(puzzle, Body { results: results.collect() }, out)
}
