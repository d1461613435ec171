//! The report as JUnit XML, with a suite for each submission.

use std::collections::HashMap;

use super::{Exercise, Report, Row, TestReport};
use crate::marking::Verdict;
use crate::text::printable;
use crate::view::figure::svg;

pub(super) fn document<E: Exercise>(Report { exercise, rows, .. }: &Report<E>) -> String {
    let (mut suites, mut all_tests) = (String::new(), Vec::new());
    let mut times_named: HashMap<String, usize> = HashMap::new();
    for row in rows {
        // GitLab drops a test whose names repeat another's.
        let mut name = suite_name::<E>(row);
        let times = times_named.entry(name.clone()).or_default();
        *times += 1;
        if *times > 1 {
            name += &format!(" ({times})");
        }
        let tests = exercise.tests(&row.findings);
        suites += &format!("  <testsuite name=\"{}\" {}>\n", escaped(&name), counts(&tests));
        suites.extend(tests.iter().map(|test| test_case(test, &name)));
        suites += "  </testsuite>\n";
        all_tests.extend(tests);
    }
    let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    format!("{declaration}\n<testsuites {}>\n{suites}</testsuites>\n", counts(&all_tests))
}

fn suite_name<E: Exercise>(Row { file, student, .. }: &Row<E::Findings>) -> String {
    match &student.id {
        _ if !E::HAS_ONE_ROW_PER_STUDENT => file.clone(),
        Some(id) => format!("{} {id}", student.name),
        None => student.name.clone(),
    }
}

fn counts(tests: &[TestReport]) -> String {
    let with = |element| tests.iter().filter(|it| element_for(it.verdict) == Some(element)).count();
    format!(r#"tests="{}" failures="{}" errors="{}""#, tests.len(), with("failure"), with("error"))
}

/// An error is a test of which we cannot tell.
fn element_for(verdict: Verdict) -> Option<&'static str> {
    let element = if verdict == Verdict::Unreadable { "error" } else { "failure" };
    (!verdict.is_a_pass()).then_some(element)
}

fn test_case(test: &TestReport, suite: &str) -> String {
    let start =
        format!(r#"    <testcase classname="{}" name="{}""#, escaped(suite), escaped(&test.name));
    let Some(element) = element_for(test.verdict) else { return start + "/>\n" };
    let lines: Vec<String> = test.lines.iter().map(|line| escaped(line)).collect();
    let message = lines[..lines.len().min(2)].join(" ");
    format!(
        "{start}>\n      <{element} type=\"{}\" message=\"{message}\">{}</{element}>\n    </testcase>\n",
        test.verdict,
        lines.join("\n")
    )
}

/// XML can hold no control character, even as a reference.
fn escaped(text: &str) -> String {
    svg::escape(&printable(text)).into()
}
