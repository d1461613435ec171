//! Where an export from Moodle or Canvas has the students, the marks and their maximum.
//!
//! Moodle translates its headings, so its columns are found by how they relate to each other.

use std::sync::LazyLock;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use regex::Regex;

use super::sheet::{Sheet, number_in};
use crate::submissions::System;
use crate::text::{list, printable};

pub(super) struct Layout {
    pub(super) system: System,
    pub(super) students: Vec<StudentRow>,
    pub(super) marks: usize,
    pub(super) comments: Option<usize>,
    /// As it is written.
    pub(super) maximum: Option<String>,
}

pub(super) struct StudentRow {
    pub(super) row: usize,
    pub(super) id: String,
    pub(super) name: String,
}

/// Which column the marker wants filled.
pub(super) struct WantedColumn<'a> {
    pub(super) title: &'a str,
    pub(super) column: Option<&'a str>,
}

impl Layout {
    pub(super) fn of(sheet: &Sheet, wish: &WantedColumn) -> anyhow::Result<Self> {
        // Moodle's first column is called ID in some languages.
        match sheet.headings.iter().position(|it| it.trim() == "ID") {
            Some(ids @ 1..) => Self::of_canvas(sheet, ids, wish),
            _ => Self::of_moodle(sheet, wish),
        }
    }

    fn of_canvas(sheet: &Sheet, ids: usize, wish: &WantedColumn) -> anyhow::Result<Self> {
        let title_of = |column: usize| {
            let (title, id) = split_at_brackets(&sheet.headings[column])?;
            id.parse::<u64>().is_ok().then_some(title)
        };
        let assignments =
            (0..sheet.headings.len()).filter(|&it| title_of(it).is_some()).collect_vec();
        let wanted = wish.column.unwrap_or(wish.title);
        let is_wanted = |&column: &usize| {
            title_of(column)
                .into_iter()
                .chain([&*sheet.headings[column]])
                .any(|it| are_alike(it, wanted))
        };
        let marks = only_one(assignments.iter().copied().filter(is_wanted), &assignments, sheet)?;

        let (students, settings): (Vec<usize>, Vec<usize>) =
            (0..sheet.rows.len()).partition(|&row| !sheet.cell(row, ids).is_empty());
        let student = |row: usize| StudentRow {
            row,
            id: sheet.cell(row, ids).into(),
            name: (0..ids).map(|column| sheet.cell(row, column)).join(", "),
        };
        // Of the rows above the students, only that of the possible points has numbers.
        let maximum = settings
            .into_iter()
            .map(|row| sheet.cell(row, marks))
            .find(|it| number_in(it).is_some());
        Ok(Self {
            system: System::Canvas,
            students: students.into_iter().map(student).collect(),
            marks,
            comments: None,
            maximum: maximum.map(Into::into),
        })
    }

    fn of_moodle(sheet: &Sheet, wish: &WantedColumn) -> anyhow::Result<Self> {
        let students = participants(sheet)?;
        let (headings, columns) = (&sheet.headings, (1..sheet.headings.len()).collect_vec());
        // "Last modified (grade)" names the column "Grade".
        let named_in = |column: usize| Some(split_at_brackets(&headings[column])?.1);
        let is_the_grade = |&column: &usize| match wish.column {
            Some(wanted) => are_alike(&headings[column], wanted),
            None => columns
                .iter()
                .filter_map(|&it| named_in(it))
                .any(|it| are_alike(it, &headings[column])),
        };
        let marks = only_one(columns.iter().copied().filter(is_the_grade), &columns, sheet)?;
        let dates = columns
            .iter()
            .copied()
            .filter(|&it| it > marks && named_in(it).is_some())
            .collect_vec();
        let date_of_grade = dates
            .iter()
            .find(|&&it| named_in(it).is_some_and(|it| are_alike(it, &headings[marks])));
        let next = Some(marks + 1).filter(|it| *it < headings.len() && !dates.contains(it));
        Ok(Self {
            system: System::Moodle,
            maximum: next.map(|column| sheet.cell(students[0].row, column).into()),
            students,
            marks,
            comments: date_of_grade
                .or(dates.last())
                .map(|it| it + 1)
                .filter(|&it| it < headings.len()),
        })
    }
}

/// The first cell of each row is such as `Participant 12`.
fn participants(sheet: &Sheet) -> anyhow::Result<Vec<StudentRow>> {
    static IDENTIFIER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^[^0-9]+([0-9]+)$").expect("the pattern is valid"));
    let advice = "name Moodle's grading worksheet, or the export of Canvas's gradebook, with its columns as they came";
    let participant = |row: usize| {
        let identifier = sheet.cell(row, 0);
        let parts = IDENTIFIER.captures(identifier).with_context(|| {
            format!("row {} names no participant, and there is no column ID; {advice}", row + 2)
        })?;
        let name = [identifier, sheet.cell(row, 1)].join(", ");
        anyhow::Ok(StudentRow { row, id: parts[1].into(), name })
    };
    let is_filled = |row: &usize| sheet.rows[*row].iter().any(|cell| !cell.trim().is_empty());
    let students: Vec<_> =
        (0..sheet.rows.len()).filter(is_filled).map(participant).try_collect()?;
    ensure!(!students.is_empty(), "it has no students; {advice}");
    Ok(students)
}

fn only_one(
    found: impl Iterator<Item = usize>,
    choices: &[usize],
    sheet: &Sheet,
) -> anyhow::Result<usize> {
    let names = choices.iter().map(|&it| format!("'{}'", printable(&sheet.headings[it])));
    match found.exactly_one() {
        Ok(column) => Ok(column),
        Err(_) if choices.is_empty() => {
            bail!("it has no column for marks; export the gradebook with this assignment")
        }
        Err(_) => bail!(
            "it is not clear which column to fill; choose {} with --column",
            list(names, "or")
        ),
    }
}

/// `Homework 3 (41)` gives `Homework 3` and `41`.
fn split_at_brackets(heading: &str) -> Option<(&str, &str)> {
    heading.trim().strip_suffix([')', '）'])?.rsplit_once(['(', '（'])
}

fn are_alike(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}
