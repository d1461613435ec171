//! The report as text: a line for each of many submissions, or all that is known of a single one.

use super::{Exercise, Explanation, Report, Row};
use crate::submissions::Ignored;
use crate::text::{Label, Pen, printable};

pub(super) fn lines<E: Exercise>(report: &Report<E>, pen: Pen) -> String {
    let Report { exercise, rows, ignored } = report;
    let verdict_line = |row: &Row<E::Findings>, rest: &Label| {
        let verdict = exercise.summary(&row.findings).verdict.to_string();
        let name = if E::HAS_ONE_ROW_PER_STUDENT { &row.student.name } else { &row.file };
        format!("{}: {}: {}\n", printable(name), pen.bold(&verdict), pen.paint(rest))
    };
    let ignored: String = ignored.iter().map(Ignored::one_line).collect();
    if let [only] = &rows[..] {
        let Explanation { headline, paragraphs } = exercise.explanation(&only.findings);
        let paragraphs: Vec<String> = paragraphs.iter().map(|it| pen.paint_lines(it)).collect();
        return verdict_line(only, &headline) + &paragraphs.join("\n") + &ignored;
    }
    let lines = rows.iter().map(|row| verdict_line(row, &exercise.one_line(&row.findings)));
    lines.chain([ignored, report.tally(pen)]).collect()
}
