//! Marking students' work.

pub(crate) mod hanoi;
pub(crate) mod report;
pub(crate) mod solution;
mod verdict;

pub(crate) use verdict::Verdict;

fn at_line(line: Option<u32>) -> String {
    line.map(|line| format!(", at line {line}")).unwrap_or_default()
}
