//! The growth table, as text and CSV.

use super::{Pen, Style};
use crate::trace::Cost;
use crate::words::{count, duration, grouped};

pub(crate) const BUILD_NOTE: &str =
    "Stack bytes are measured in this run, and depend on the build.";

pub(crate) fn text(costs: &[Cost], measured: bool, style: &Style) -> String {
    let mut rows = vec![
        ["disks", "moves", "calls", "depth", "stack bytes", "at 1 move a second"].map(String::from),
    ];
    rows.extend(costs.iter().map(|Cost { disks, totals, stack_bytes }| {
        let [disks, moves, calls, depth, bytes] = [
            (*disks).into(),
            totals.moves.into(),
            totals.calls,
            totals.max_depth.into(),
            *stack_bytes as u128,
        ]
        .map(grouped);
        [disks, moves, calls, depth, bytes, duration(totals.moves)]
    }));
    let numeric_columns = if measured { 0..5 } else { 0..4 };
    let widths: Vec<usize> = numeric_columns
        .map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0))
        .collect();
    let line = |row: &[String; 6]| {
        let numbers: String =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}  ")).collect();
        numbers + &row[5]
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines[0] = Pen::new(style).bold(&lines[0]);
    lines.extend(measured.then(|| BUILD_NOTE.into()));
    lines.join("\n") + "\n"
}

/// Plain numbers under the names of the JSON keys, for a spreadsheet.
pub(crate) fn csv(costs: &[Cost], measured: bool) -> String {
    let mut csv =
        format!("disks,moves,calls,max_depth,time{}\n", if measured { ",stack_bytes" } else { "" });
    for Cost { disks, totals, stack_bytes } in costs {
        let time = duration(totals.moves).replace(',', "");
        let bytes = if measured { format!(",{stack_bytes}") } else { String::new() };
        csv += &format!(
            "{disks},{},{},{},{time}{bytes}\n",
            totals.moves, totals.calls, totals.max_depth
        );
    }
    csv
}

/// The table in words, as alternative text.
pub(crate) fn describe(costs: &[Cost]) -> String {
    let largest = costs.last().map(|Cost { disks, totals, .. }| {
        let (disks, calls) = (count(*disks, "disk"), count(totals.calls, "call"));
        format!(" With {disks} there are {calls}, at most {} deep.", totals.max_depth)
    });
    format!(
        "Each further disk doubles the calls, but adds only one frame to the stack.{}",
        largest.unwrap_or_default()
    )
}
