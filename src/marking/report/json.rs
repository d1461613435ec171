//! The report as JSON, for autograders. `docs/json.md` describes it.

use serde::Serialize;

use super::{Exercise, Report, RunSummary, Summary};
use crate::text::printable;
use crate::view::text::json;

const KEYS_THAT_START_A_LINE: [&str; 6] =
    ["puzzle", "results", "tasks", "tests", "first_wrong", "ignored"];

#[derive(Serialize)]
struct ReportJson<ClassKeys, RowKeys> {
    #[serde(flatten)]
    class: ClassKeys,
    results: Vec<RowJson<RowKeys>>,
    ignored: Vec<IgnoredJson>,
}

#[derive(Serialize)]
struct RowJson<RowKeys> {
    file: String,
    student: String,
    id: Option<String>,
    late: bool,
    verdict: String,
    message: String,
    notes: Vec<String>,
    #[serde(flatten)]
    run: Option<RunSummary>,
    #[serde(flatten)]
    own: RowKeys,
}

#[derive(Serialize)]
struct IgnoredJson {
    file: String,
    reason: &'static str,
}

pub(super) fn document<E: Exercise>(
    Report { exercise, rows, ignored }: &Report<E>,
) -> anyhow::Result<String> {
    let results = rows.iter().map(|row| {
        let Summary { verdict, message, notes, run } = exercise.summary(&row.findings);
        RowJson {
            file: printable(&row.file),
            student: printable(&row.student.name),
            id: row.student.id.as_deref().map(printable),
            late: row.student.is_late,
            verdict: verdict.to_string(),
            message,
            notes,
            run,
            own: exercise.row_keys(&row.findings),
        }
    });
    let ignored =
        ignored.iter().map(|it| IgnoredJson { file: printable(&it.file), reason: it.reason() });
    let document = ReportJson {
        class: exercise.class_keys(rows),
        results: results.collect(),
        ignored: ignored.collect(),
    };
    let mut bytes = Vec::new();
    json::write(document, |key, _| KEYS_THAT_START_A_LINE.contains(&key), &mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}
