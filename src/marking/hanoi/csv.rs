//! The reports as a row each, for a gradebook.

use super::Marked;
use super::explain::message;
use crate::model::table::{Table, TableEntry};
use crate::puzzle::Puzzle;

const HEADINGS: &str = "file,verdict,moves,first_illegal,first_difference,calls,max_depth,line,message,notes,student,id,late";

pub(crate) fn table(files: &[Marked], puzzle: &Puzzle) -> Table {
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
        let notes = marked.notes().join(" ");
        let mut row = vec![
            TableEntry::Words(marked.file.clone()),
            TableEntry::Words(marked.verdict().to_string()),
        ];
        row.extend(numbers.map(TableEntry::number_if_any));
        row.extend([message(marked, puzzle), notes].map(TableEntry::Words));
        row.extend(marked.student.cells());
        row
    };
    Table::new(HEADINGS.split(','), files.iter().map(row))
}
