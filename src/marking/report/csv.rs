//! The report as a table, for a gradebook.

use super::{Exercise, Report, Row, Summary};
use crate::model::table::{Table, TableEntry};

/// The exercise's own columns stand between these two groups.
const FIRST_HEADINGS: [&str; 2] = ["file", "verdict"];
const LAST_HEADINGS: [&str; 8] =
    ["calls", "max_depth", "line", "message", "notes", "student", "id", "late"];

pub(super) fn table<E: Exercise>(Report { exercise, rows, .. }: &Report<E>) -> Table {
    let cells = |Row { file, student, findings }: &Row<E::Findings>| {
        let Summary { verdict, message, notes, run } = exercise.summary(findings);
        let run = run.unwrap_or_default();
        let mut cells = vec![TableEntry::words(file), TableEntry::words(verdict)];
        cells.extend(exercise.cells(findings));
        cells.extend([
            TableEntry::number_if_any(run.calls),
            TableEntry::number_if_any(run.max_depth),
            TableEntry::number_if_any(run.line),
            TableEntry::words(message),
            TableEntry::words(notes.join(" ")),
            TableEntry::words(&student.name),
            TableEntry::words_if_any(student.id.as_ref()),
            TableEntry::words(student.is_late),
        ]);
        cells
    };
    let mut headings = Vec::from(FIRST_HEADINGS.map(String::from));
    headings.extend(exercise.headings());
    headings.extend(LAST_HEADINGS.map(String::from));
    Table::new(headings, rows.iter().map(cells))
}
