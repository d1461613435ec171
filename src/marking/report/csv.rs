//! The report as a table, for a gradebook.

use super::{Exercise, Report, Row, Summary};
use crate::model::table::{Table, TableEntry};

#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    File,
    Verdict,
    Calls,
    MaxDepth,
    Line,
    Message,
    Notes,
    Student,
    Id,
    Late,
    /// One that the exercise fills in, with its heading.
    Own(&'a str),
}

impl<'a> Column<'a> {
    /// All the common columns, with the exercise's own after the verdict.
    pub(crate) fn usual_around(own: &[&'a str]) -> Vec<Self> {
        use Column::*;
        let last = [Calls, MaxDepth, Line, Message, Notes, Student, Id, Late];
        [File, Verdict].into_iter().chain(own.iter().copied().map(Own)).chain(last).collect()
    }

    fn heading(self) -> &'a str {
        match self {
            Column::File => "file",
            Column::Verdict => "verdict",
            Column::Calls => "calls",
            Column::MaxDepth => "max_depth",
            Column::Line => "line",
            Column::Message => "message",
            Column::Notes => "notes",
            Column::Student => "student",
            Column::Id => "id",
            Column::Late => "late",
            Column::Own(heading) => heading,
        }
    }
}

pub(super) fn table<E: Exercise>(Report { exercise, rows, .. }: &Report<E>) -> Table {
    let columns = exercise.columns();
    let cells = |Row { file, student, findings }: &Row<E::Findings>| {
        let Summary { verdict, message, notes, run } = exercise.summary(findings);
        let (run, mut own) = (run.unwrap_or_default(), exercise.cells(findings).into_iter());
        let cell = |column: &Column| match column {
            Column::File => TableEntry::words(file),
            Column::Verdict => TableEntry::words(verdict),
            Column::Calls => TableEntry::number_if_any(run.calls),
            Column::MaxDepth => TableEntry::number_if_any(run.max_depth),
            Column::Line => TableEntry::number_if_any(run.line),
            Column::Message => TableEntry::words(&message),
            Column::Notes => TableEntry::words(notes.join(" ")),
            Column::Student => TableEntry::words(&student.name),
            Column::Id => TableEntry::words_if_any(student.id.as_ref()),
            Column::Late => TableEntry::words(student.is_late),
            Column::Own(_) => own.next().unwrap_or(TableEntry::Empty),
        };
        columns.iter().map(cell).collect()
    };
    Table::new(columns.iter().map(|it| it.heading()), rows.iter().map(cells))
}
