//! The report on one submission as Gradescope's `results.json`.

use itertools::Itertools;
use serde::Serialize;

use super::{Exercise, Report, TestReport};
use crate::marking::points;
use crate::text::printable;
use crate::view::text::json;

#[derive(Serialize)]
struct ResultsJson {
    score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    tests: Vec<TestJson>,
}

#[derive(Serialize)]
struct TestJson {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    max_score: f64,
    status: &'static str,
    output: String,
    /// So nothing that a student's program has printed is taken for HTML.
    output_format: &'static str,
    visibility: &'static str,
}

pub(super) fn document<E: Exercise>(
    Report { exercise, rows, .. }: &Report<E>,
) -> anyhow::Result<String> {
    let tests = rows.iter().flat_map(|row| exercise.tests(&row.findings)).collect_vec();
    // Gradescope has no empty score, so the total leaves these out, and says so.
    let unmarked = tests.iter().filter(|it| it.score.is_none()).map(|it| it.out_of).sum1::<f64>();
    let results = ResultsJson {
        score: without_rounding_errors(tests.iter().filter_map(|it| it.score).fold(0.0, |sum, it| sum + it)),
        output: unmarked.map(|unmarked| {
            format!(
                "This score is not final. Tests that are worth {} of the points could not be marked automatically, and need marking by hand.",
                points(unmarked)
            )
        }),
        tests: tests.into_iter().map(TestJson::of).collect(),
    };
    let mut bytes = Vec::new();
    json::write(results, |key, _| key == "tests", &mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}

impl TestJson {
    fn of(test: TestReport) -> Self {
        Self {
            name: printable(&test.name),
            score: test.score,
            max_score: test.out_of,
            status: if test.verdict.is_a_pass() { "passed" } else { "failed" },
            output: test.lines.iter().map(|line| printable(line)).join("\n"),
            output_format: "text",
            visibility: if test.is_hidden { "after_published" } else { "visible" },
        }
    }
}

/// Ten tenths of a point must make a whole one.
fn without_rounding_errors(sum: f64) -> f64 {
    (sum * 1e9).round() / 1e9
}
