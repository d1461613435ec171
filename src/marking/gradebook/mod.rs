//! Filling in the marker's own export from Moodle or Canvas. `docs/handing-back.md` has the rules.

mod layout;
mod sheet;

use std::collections::HashSet;

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::points;
use crate::assignment::Assignment;
use crate::submissions::{StudentIdentity, Submission};
use crate::text::printable;
use layout::{Layout, StudentRow, WantedColumn};
use sheet::{Sheet, number_in};

pub(crate) struct Gradebook {
    sheet: Sheet,
    layout: Layout,
}

pub(crate) struct Mark<'a> {
    pub(crate) student: &'a StudentIdentity,
    /// It is missing if the student could not be marked.
    pub(crate) score: Option<f64>,
    pub(crate) comment: String,
}

impl Gradebook {
    /// Fails unless it has one column for this assignment, with the same maximum.
    pub(crate) fn read(
        bytes: &[u8],
        assignment: &Assignment,
        column: Option<&str>,
    ) -> anyhow::Result<Self> {
        let sheet = Sheet::read(bytes)?;
        let layout = Layout::of(&sheet, &WantedColumn { title: &assignment.title, column })?;
        if let Some(written) = &layout.maximum {
            let (column, ours) =
                (printable(&sheet.headings[layout.marks]), points(assignment.points()));
            let maximum = number_in(written).map(points).with_context(|| {
                format!("the column '{column}' has no maximum beside it; grade this assignment by points, and not on a scale")
            })?;
            ensure!(
                maximum == ours,
                "the maximum of '{column}' is {maximum}, but the assignment has {ours} points; change one of them, since no score is scaled"
            );
        }
        Ok(Self { sheet, layout })
    }

    /// Fails if it is the gradebook of other work. One system's ids mean nothing in another.
    pub(crate) fn check_class(&self, submissions: &[Submission]) -> anyhow::Result<()> {
        let system = self.layout.system;
        let advice =
            format!("name this assignment's download from {system:?}, with its names as they came");
        let mut from_elsewhere =
            submissions.iter().filter(|it| it.student.id.is_some() && it.system() != Some(system));
        ensure!(
            from_elsewhere.next().is_none(),
            "it is from {system:?}, but the submissions are not; {advice}"
        );
        let ids: HashSet<&String> = self.layout.students.iter().map(|it| &it.id).collect();
        ensure!(
            submissions.iter().filter_map(|it| it.student.id.as_ref()).any(|id| ids.contains(id)),
            "no submission has the id of any of its students; {advice}"
        );
        Ok(())
    }

    /// Gives the file, and a sentence on each student who gets no mark.
    pub(crate) fn filled(mut self, marks: &[Mark]) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        let mut by_id = marks.iter().into_group_map_by(|mark| mark.student.id.as_ref());
        let students = std::mem::take(&mut self.layout.students);
        let (mut remarks, decimal_sign) = (Vec::new(), self.decimal_sign());
        for student in &students {
            let own = by_id.get(&Some(&student.id)).map_or(&[][..], Vec::as_slice);
            if let Err(reason) = self.fill_in(student, own, decimal_sign) {
                remarks.push(format!("{} gets no mark, since {reason}", printable(&student.name)));
            }
        }
        students.iter().for_each(|student| drop(by_id.remove(&Some(&student.id))));
        for Mark { student, .. } in
            marks.iter().filter(|it| by_id.contains_key(&it.student.id.as_ref()))
        {
            let reason = match &student.id {
                Some(id) => format!("the gradebook has no id {}", printable(id)),
                None => "the download gives this work no id".into(),
            };
            remarks.push(format!("{} gets no mark, since {reason}", printable(&student.name)));
        }
        Ok((self.sheet.to_bytes()?, remarks))
    }

    /// An error says why the row stays as it is. What a person has entered is never replaced.
    fn fill_in(
        &mut self,
        student: &StudentRow,
        marks: &[&Mark],
        decimal_sign: &str,
    ) -> Result<(), String> {
        let (score, comment) = match marks {
            [] => return Err("the download has no work with that id".into()),
            [Mark { score: Some(score), comment, .. }] => (points(*score), comment),
            [Mark { comment, .. }] => {
                return Err(format!("the work is unreadable: {}", printable(comment)));
            }
            _ => return Err("several submissions have that id; name only one of them".into()),
        };
        match self.sheet.cell(student.row, self.layout.marks) {
            "" => self.sheet.set(student.row, self.layout.marks, score.replace('.', decimal_sign)),
            entered if number_in(entered).map(points).as_ref() == Some(&score) => {}
            entered => {
                let entered = printable(entered);
                return Err(format!(
                    "the gradebook has {entered} already; empty that cell to get {score}"
                ));
            }
        }
        if let Some(column) = self.layout.comments {
            let (entered, ours) = (self.sheet.cell(student.row, column), self.as_html(comment));
            if !entered.contains(&ours) {
                let both = [entered, &ours].into_iter().filter(|it| !it.is_empty()).join("<br>");
                self.sheet.set(student.row, column, both);
            }
        }
        Ok(())
    }

    /// That of the numbers which are there. Excel drops `,00`, but then its semicolons tell.
    fn decimal_sign(&self) -> &'static str {
        let marks = (0..self.sheet.rows.len()).map(|row| self.sheet.cell(row, self.layout.marks));
        let numbers = self
            .layout
            .maximum
            .as_deref()
            .into_iter()
            .chain(marks)
            .filter(|it| number_in(it).is_some());
        let written = numbers
            .into_iter()
            .find_map(|number| [",", "."].into_iter().find(|sign| number.contains(sign)));
        written.unwrap_or(if self.sheet.separator == b';' { "," } else { "." })
    }

    /// Moodle takes a comment as HTML, and a backslash in a cell as an escape.
    fn as_html(&self, comment: &str) -> String {
        let is_plain =
            |it: char| !r"<>&\".contains(it) && (it.is_ascii() || self.sheet.is_unicode());
        let written =
            |it: char| if is_plain(it) { it.into() } else { format!("&#{};", u32::from(it)) };
        printable(comment).chars().map(written).collect()
    }
}
