//! The growth table, and its chart.

use super::growth::GrowthRow;
use crate::model::chart::{Chart, Panel, Scale, Series};
use crate::model::table::{Table, TableEntry};
use crate::puzzle::BaseCase;
use crate::text::{count, duration};

pub(crate) const BUILD_NOTE: &str =
    "Stack bytes are measured in this run, and depend on the build.";

/// For people to read.
pub(crate) fn table(costs: &[GrowthRow], measured: bool) -> Table {
    let bytes = measured.then_some("stack bytes");
    let headings = ["disks", "moves", "calls", "depth"].into_iter().chain(bytes);
    let row = |cost: &GrowthRow| {
        let time = TableEntry::Words(duration(cost.totals.moves));
        counts(cost).chain(stack_bytes(cost, measured)).chain([time]).collect()
    };
    Table::new(headings.chain(["at 1 move a second"]), costs.iter().map(row))
}

/// For a spreadsheet, under the names of the JSON keys.
pub(crate) fn records(costs: &[GrowthRow], measured: bool) -> Table {
    let headings = ["disks", "moves", "calls", "max_depth", "time"].into_iter();
    let row = |cost: &GrowthRow| {
        let time = TableEntry::Words(duration(cost.totals.moves).replace(',', ""));
        counts(cost).chain([time]).chain(stack_bytes(cost, measured)).collect()
    };
    Table::new(headings.chain(measured.then_some("stack_bytes")), costs.iter().map(row))
}

fn counts(&GrowthRow { disks, totals, .. }: &GrowthRow) -> impl Iterator<Item = TableEntry> {
    [disks.into(), totals.moves.into(), totals.calls, totals.max_depth.into()]
        .into_iter()
        .map(TableEntry::Number)
}

fn stack_bytes(cost: &GrowthRow, measured: bool) -> Option<TableEntry> {
    measured.then_some(TableEntry::Number(cost.stack_bytes as u128))
}

/// On a linear scale the depth lies flat, and on a logarithmic one the calls look tame, so the
/// chart has both.
pub(crate) fn chart(costs: &[GrowthRow], base_case: BaseCase, measured: bool) -> Chart {
    let series = |name: &str, look, value: fn(&GrowthRow) -> u128| Series {
        name: name.into(),
        values: costs.iter().map(value).collect(),
        look,
        fit: None,
    };
    let [calls, depth] = match base_case {
        BaseCase::One => ["calls: 2ⁿ − 1", "deep: n"],
        BaseCase::Zero => ["calls: 2 × 2ⁿ − 1", "deep: n + 1"],
    };
    let both = vec![
        series(calls, 0, |cost| cost.totals.calls),
        series(depth, 1, |cost| cost.totals.max_depth.into()),
    ];
    let mut panels = vec![
        Panel { heading: "Linear scale".into(), scale: Scale::Linear, series: both.clone() },
        Panel { heading: "Logarithmic scale".into(), scale: Scale::Logarithmic, series: both },
    ];
    if measured {
        let series = vec![series("bytes", 1, |cost| cost.stack_bytes as u128)];
        panels.push(Panel { heading: "Native stack".into(), scale: Scale::Linear, series });
    }
    Chart {
        title: "One more disk: twice the calls, one more frame".into(),
        description: describe(costs),
        axis: "n, the number of disks".into(),
        sizes: costs.iter().map(|cost| cost.disks).collect(),
        rows: 1,
        panels,
        note: measured.then(|| BUILD_NOTE.into()),
    }
}

/// The table in words, as alternative text.
pub(crate) fn describe(costs: &[GrowthRow]) -> String {
    let largest = costs.last().map(|GrowthRow { disks, totals, .. }| {
        let (disks, calls) = (count(*disks, "disk"), count(totals.calls, "call"));
        format!(" With {disks}, the solver makes {calls}, at most {} deep.", totals.max_depth)
    });
    format!(
        "Each further disk doubles the calls, but adds only one frame to the stack.{}",
        largest.unwrap_or_default()
    )
}
