//! Marking students' work.

pub(crate) mod gradebook;
pub(crate) mod hanoi;
pub(crate) mod report;
pub(crate) mod solution;
mod verdict;

pub(crate) use verdict::Verdict;

fn at_line(line: Option<u32>) -> String {
    line.map(|line| format!(", at line {line}")).unwrap_or_default()
}

/// With at most two decimals, and no zeros at the end.
fn points(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}
