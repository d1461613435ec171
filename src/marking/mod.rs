//! Marking students' work.

pub(crate) mod hanoi;
pub(crate) mod report_name;
pub(crate) mod solution;
pub(crate) mod submissions;

use std::fmt::Display;

use crate::text::count;

/// `5 files: 3 optimal, 2 illegal`
pub(crate) fn tally<Verdict: Ord + Display>(mut verdicts: Vec<Verdict>) -> String {
    verdicts.sort();
    let groups: Vec<String> = verdicts
        .chunk_by(Verdict::eq)
        .map(|group| format!("{} {}", group.len(), group[0]))
        .collect();
    format!("{}: {}\n", count(verdicts.len() as u64, "file"), groups.join(", "))
}

fn at_line(line: Option<u32>) -> String {
    line.map(|line| format!(", at line {line}")).unwrap_or_default()
}
