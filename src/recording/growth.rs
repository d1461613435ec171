//! How the cost of a program's calls grows with their size: as text, CSV, JSON and a chart.

use std::io::{self, Write};

use serde::Serialize;

use super::log::Cost;
use super::model::Program;
use crate::model::chart::{Chart, Panel, Scale, Series};
use crate::model::table::{Cell, Table};
use crate::text::{count, grouped, list, shortened};
use crate::view::text::json;

const MOST_NAME_COLUMNS: usize = 28;

pub(crate) struct Growth {
    pub(crate) file: String,
    pub(crate) language: &'static str,
    pub(crate) first_size: u32,
    /// At least one, and each has at least one cost.
    pub(crate) curves: Vec<Curve>,
}

pub(crate) struct Curve {
    /// With `{n}` for the size.
    pub(crate) expression: String,
    /// For the sizes from the first on, as far as the runs finished.
    pub(crate) costs: Vec<Cost>,
}

#[derive(Serialize)]
struct Row<'a> {
    eval: &'a str,
    n: u32,
    calls: u64,
    max_depth: u32,
}

impl Curve {
    fn name(&self, dots: &str) -> String {
        shortened(&self.expression.replace("{n}", "n"), MOST_NAME_COLUMNS, dots).into()
    }
}

impl Growth {
    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.curves.iter().flat_map(|Curve { expression, costs }| {
            let sizes = costs.iter().zip(self.first_size..);
            sizes.map(|(&Cost { calls, max_depth }, n)| Row {
                eval: expression,
                n,
                calls,
                max_depth,
            })
        })
    }

    /// For people to read: the curves stand side by side.
    pub(crate) fn table(&self, dots: &str) -> Table {
        let pairs = self.curves.iter().map(|curve| format!("calls of {}", curve.name(dots)));
        let headings = pairs.flat_map(|calls| [calls, "depth".into()]);
        let sizes = self.curves.iter().map(|curve| curve.costs.len()).max().unwrap_or(0);
        let row = |(index, n): (usize, u32)| {
            let costs = self.curves.iter().map(|curve| curve.costs.get(index));
            let numbers = costs.flat_map(|cost| {
                [cost.map(|cost| cost.calls), cost.map(|cost| cost.max_depth.into())]
            });
            [Some(n.into())].into_iter().chain(numbers).map(Cell::number_if_any).collect()
        };
        Table::new(
            ["n".into()].into_iter().chain(headings),
            (0..sizes).zip(self.first_size..).map(row),
        )
    }

    /// For a spreadsheet: a row for each run.
    pub(crate) fn records(&self) -> Table {
        let row = |Row { eval, n, calls, max_depth }| {
            vec![
                Cell::Words(eval.into()),
                Cell::number(n),
                Cell::number(calls),
                Cell::number(max_depth),
            ]
        };
        Table::new(["eval", "n", "calls", "max_depth"], self.rows().map(row))
    }

    pub(crate) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<'a> {
            version: u32,
            problem: &'static str,
            program: Program,
            rows: Vec<Row<'a>>,
        }
        let program =
            Program { file: Some(self.file.clone()), language: Some(self.language.into()) };
        let document =
            Document { version: 1, problem: "program", program, rows: self.rows().collect() };
        json::write(document, |key, _| key == "rows", out)
    }

    /// Where one curve dwarfs another, only a logarithmic scale shows both.
    pub(crate) fn chart(&self) -> Chart {
        let series = |value: fn(&Cost) -> u64| {
            let series = |(look, curve): (usize, &Curve)| Series {
                name: curve.name("…"),
                values: curve.costs.iter().map(|cost| value(cost).into()).collect(),
                look,
            };
            // Where curves coincide, the first is drawn on top, and a solid one would hide the rest.
            self.curves.iter().enumerate().rev().map(series).collect::<Vec<_>>()
        };
        let calls = series(|cost| cost.calls);
        let peaks = || calls.iter().filter_map(|series| series.values.iter().max());
        let (heading, scale) = match peaks().min().zip(peaks().max()) {
            Some((low, high)) if *high > 50 * low => {
                ("Calls, on a logarithmic scale", Scale::Logarithmic)
            }
            _ => ("Calls", Scale::Linear),
        };
        let depths = series(|cost| cost.max_depth.into());
        Chart {
            title: "How calls and stack depth grow with n".into(),
            description: self.describe(),
            axis: "n".into(),
            first_size: self.first_size,
            panels: vec![
                Panel { heading, scale, series: calls },
                Panel { heading: "Stack depth", scale: Scale::Linear, series: depths },
            ],
            note: None,
        }
    }

    /// The table in words, as alternative text.
    pub(crate) fn describe(&self) -> String {
        let largest = self.curves.iter().filter_map(|curve| {
            let (cost, n) = curve.costs.iter().zip(self.first_size..).last()?;
            let (name, calls) = (curve.name("…"), count(cost.calls, "call"));
            Some(format!(
                "{name} makes {calls} at n = {n}, at most {} deep",
                grouped(cost.max_depth)
            ))
        });
        format!("Calls and stack depth against n: {}.", list(largest, "and"))
    }
}
