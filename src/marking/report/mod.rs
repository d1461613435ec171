//! The report on a class. It has one kind of row and one writer for each format, whatever was marked.

mod csv;
mod gradescope;
mod json;
mod junit;
mod text;

pub(crate) use csv::Column;
use itertools::Itertools;
use serde::Serialize;

use super::Verdict;
use crate::model::table::TableEntry;
use crate::submissions::{Ignored, IgnoredBecause, StudentIdentity};
use crate::text::{Label, Pen, count};
use crate::view::{Format, Printout};

pub(crate) struct Report<E: Exercise> {
    pub(crate) exercise: E,
    pub(crate) rows: Vec<Row<E::Findings>>,
    pub(crate) ignored: Vec<Ignored>,
}

pub(crate) struct Row<Findings> {
    /// The path that the marker knows.
    pub(crate) file: String,
    pub(crate) student: StudentIdentity,
    pub(crate) findings: Findings,
}

/// What a class is marked on. Each kind adds its own columns, keys and sentences to the common ones.
pub(crate) trait Exercise {
    /// What is found of one submission.
    type Findings;

    /// Whether each student has exactly one row, which then goes by the student's name.
    const HAS_ONE_ROW_PER_STUDENT: bool = false;

    fn summary(&self, findings: &Self::Findings) -> Summary;

    /// What follows the verdict in a list of many submissions.
    fn one_line(&self, findings: &Self::Findings) -> Label;

    /// What follows the verdict if the report is on this submission alone.
    fn explanation(&self, findings: &Self::Findings) -> Explanation;

    /// The lines that follow the count of each verdict.
    fn class_lines(&self, _rows: &[Row<Self::Findings>]) -> Vec<Label> {
        Vec::new()
    }

    /// For the systems that list tests. Each submission must get the same names.
    fn tests(&self, findings: &Self::Findings) -> Vec<TestReport> {
        let Summary { verdict, message, notes, .. } = self.summary(findings);
        let lines = [message].into_iter().chain(notes).collect();
        vec![TestReport {
            name: "verdict".into(),
            is_hidden: false,
            verdict,
            score: None,
            out_of: 0.0,
            lines,
        }]
    }

    fn columns(&self) -> Vec<Column<'_>>;

    /// One for each of its own columns.
    fn cells(&self, findings: &Self::Findings) -> Vec<TableEntry>;

    /// The keys that come before the results in JSON.
    fn class_keys<'a>(&'a self, rows: &'a [Row<Self::Findings>]) -> impl Serialize;

    fn row_keys<'a>(&'a self, findings: &'a Self::Findings) -> impl Serialize;
}

/// What every kind of exercise says of a submission.
pub(crate) struct Summary {
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
    pub(crate) notes: Vec<String>,
    /// A list of moves that was handed in as text has none.
    pub(crate) run: Option<RunSummary>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct RunSummary {
    calls: Option<u64>,
    max_depth: Option<u32>,
    /// The line to look at first.
    line: Option<u32>,
}

pub(crate) struct TestReport {
    pub(crate) name: String,
    pub(crate) is_hidden: bool,
    pub(crate) verdict: Verdict,
    /// It is missing if the test's task could not be marked.
    pub(crate) score: Option<f64>,
    pub(crate) out_of: f64,
    /// What there is to say about it.
    pub(crate) lines: Vec<String>,
}

pub(crate) struct Explanation {
    /// It ends the line of the verdict.
    pub(crate) headline: Label,
    /// A blank line stands between two of these.
    pub(crate) paragraphs: Vec<Vec<Label>>,
}

impl RunSummary {
    /// `cost` has the calls and the greatest depth.
    pub(crate) fn new(cost: Option<(u64, u32)>, line: Option<u32>) -> Self {
        let (calls, max_depth) = cost.unzip();
        Self { calls, max_depth, line }
    }
}

impl<E: Exercise> Report<E> {
    pub(crate) fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.rows.iter().map(|row| self.exercise.summary(&row.findings).verdict)
    }

    /// The lines that sum up the class, such as `5 files: 3 optimal, 2 illegal`.
    pub(crate) fn tally(&self, pen: Pen) -> String {
        let rows = count(
            self.rows.len() as u64,
            if E::HAS_ONE_ROW_PER_STUDENT { "student" } else { "file" },
        );
        let details = pen.paint_lines(&self.exercise.class_lines(&self.rows));
        format!("{rows}: {}\n{details}", verdict_counts(self.verdicts()))
    }

    pub(crate) fn printout(mut self, format: Format, pen: Pen) -> anyhow::Result<Printout> {
        let lists_ignored = matches!(format, Format::Text | Format::Json);
        // A report that listed its own earlier copies would differ each time, and so leave one more copy.
        let is_a_hint = |it: &mut Ignored| !lists_ignored || it.because == IgnoredBecause::Report;
        let hints: Vec<String> =
            self.ignored.extract_if(.., is_a_hint).map(|it| it.one_line()).collect();
        let printout = match format {
            Format::Csv => Printout::of_csv(String::new(), csv::table(&self)),
            Format::Json => Printout::of_text(String::new(), json::document(&self)?),
            Format::Gradescope => Printout::of_text(String::new(), gradescope::document(&self)?),
            Format::Junit => Printout::of_text(String::new(), junit::document(&self)),
            _ => Printout::of_text(String::new(), text::lines(&self, pen)),
        };
        Ok(printout.with_hints(hints))
    }
}

/// `3 optimal, 2 illegal`
pub(crate) fn verdict_counts(verdicts: impl Iterator<Item = Verdict>) -> String {
    verdicts
        .sorted()
        .dedup_with_count()
        .map(|(count, verdict)| format!("{count} {verdict}"))
        .join(", ")
}
