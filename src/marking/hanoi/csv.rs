//! The reports as a row each, for a gradebook.

use super::Marked;
use super::explain::message;
use crate::hanoi::puzzle::Puzzle;
use crate::view::text::csv::cell;

pub(crate) fn text(files: &[Marked], puzzle: &Puzzle) -> String {
    let row = |marked: &Marked| {
        let (report, ran) = (marked.outcome.as_ref().ok(), marked.ran.as_ref());
        let numbers = [
            report.map(|report| report.moves as u64),
            report.and_then(|report| Some(report.illegal.as_ref()?.0.number)),
            report.and_then(|report| Some(report.difference.as_ref()?.0)),
            ran.and_then(|ran| Some(ran.cost?.0)),
            ran.and_then(|ran| Some(ran.cost?.1.into())),
            ran.and_then(|ran| ran.line()).map(u64::from),
        ];
        let numbers =
            numbers.map(|number| number.map(|it| it.to_string()).unwrap_or_default()).join(",");
        let notes = report.map(|report| report.notes.join(" ")).unwrap_or_default();
        let [file, message, notes] =
            [&marked.file, &message(marked, puzzle), &notes].map(|text| cell(text));
        format!("{file},{},{numbers},{message},{notes}\n", marked.verdict())
    };
    let heading =
        "file,verdict,moves,first_illegal,first_difference,calls,max_depth,line,message,notes\n";
    heading.to_string() + &files.iter().map(row).collect::<String>()
}
