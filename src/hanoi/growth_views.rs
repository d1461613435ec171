//! The growth table, as text, CSV and a chart.

use super::growth::Cost;
use crate::model::Style;
use crate::model::chart::{Chart, Panel, Scale, Series};
use crate::text::{count, duration, grouped};
use crate::view::text::table;

pub(crate) const BUILD_NOTE: &str =
    "Stack bytes are measured in this run, and depend on the build.";

pub(crate) fn text(costs: &[Cost], measured: bool, style: &Style) -> String {
    let headings = ["disks", "moves", "calls", "depth", "stack bytes", "at 1 move a second"];
    let mut rows = vec![headings.map(String::from).to_vec()];
    rows.extend(costs.iter().map(|&Cost { disks, totals, stack_bytes }| {
        let numbers = [
            disks.into(),
            totals.moves.into(),
            totals.calls,
            totals.max_depth.into(),
            stack_bytes as u128,
        ];
        numbers.into_iter().map(grouped).chain([duration(totals.moves)]).collect()
    }));
    if measured {
        return format!("{}{BUILD_NOTE}\n", table::text(&rows, style.pen()));
    }
    const COLUMN_OF_BYTES: usize = 4;
    rows.iter_mut().for_each(|row| drop(row.remove(COLUMN_OF_BYTES)));
    table::text(&rows, style.pen())
}

/// On a linear scale the depth lies flat, and on a logarithmic one the calls look tame, so the
/// chart has both.
pub(crate) fn chart(costs: &[Cost], measured: bool) -> Chart {
    let series = |name: &str, look, value: fn(&Cost) -> u128| Series {
        name: name.into(),
        values: costs.iter().map(value).collect(),
        look,
    };
    let [calls, depth] = match costs.first().map(|one_disk| one_disk.totals.calls) {
        Some(1) => ["calls: 2ⁿ − 1", "deep: n"],
        _ => ["calls: 2 × 2ⁿ − 1", "deep: n + 1"],
    };
    let both = vec![
        series(calls, 0, |cost| cost.totals.calls),
        series(depth, 1, |cost| cost.totals.max_depth.into()),
    ];
    let mut panels = vec![
        Panel { heading: "Linear scale", scale: Scale::Linear, series: both.clone() },
        Panel { heading: "Logarithmic scale", scale: Scale::Logarithmic, series: both },
    ];
    if measured {
        let series = vec![series("bytes", 1, |cost| cost.stack_bytes as u128)];
        panels.push(Panel { heading: "Native stack", scale: Scale::Linear, series });
    }
    Chart {
        title: "One more disk: twice the calls, one more frame".into(),
        description: describe(costs),
        axis: "n, the number of disks".into(),
        first_size: 1,
        panels,
        note: measured.then(|| BUILD_NOTE.into()),
    }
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
