//! How the cost of a program's calls grows with their size: as text, CSV, JSON and a chart.

use std::io::{self, Write};

use indexmap::IndexMap;
use serde::Serialize;

use crate::analysis::growth::{self, Fit, NoFit};
use crate::model::chart::{Chart, Fitted, Panel, Scale, Series};
use crate::model::table::{Table, TableEntry};
use crate::recording::log::Cost;
use crate::recording::model::ProgramName;
use crate::text::{count, grouped, list, shortened};
use crate::view::text::json;

const MOST_NAME_COLUMNS: usize = 28;
const POINTS_ON_A_FIT: u8 = 48;
const ON_FITS: &str = "A fit describes only the sizes that were run.";

pub(crate) struct Growth {
    pub(crate) file: String,
    pub(crate) language: &'static str,
    /// The sizes rise.
    pub(crate) sizes: Vec<u32>,
    pub(crate) counts_work: bool,
    /// There is at least one curve, and each has at least one cost.
    pub(crate) curves: Vec<Measurements>,
}

pub(crate) struct Measurements {
    /// In the expression, `{n}` stands for the size.
    pub(crate) expression: String,
    /// There is a cost for each size, as far as the runs finished.
    pub(crate) costs: Vec<Cost>,
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Calls,
    Depth,
    Work,
}

#[derive(Serialize)]
struct Row<'a> {
    eval: &'a str,
    n: u32,
    calls: u64,
    max_depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    work: Option<u64>,
}

impl Measure {
    fn of(self, cost: &Cost) -> u64 {
        match self {
            Measure::Calls => cost.calls,
            Measure::Depth => cost.max_depth.into(),
            Measure::Work => cost.work,
        }
    }

    fn noun(self) -> &'static str {
        ["calls", "depth", "work"][self as usize]
    }

    fn key(self) -> &'static str {
        ["calls", "max_depth", "work"][self as usize]
    }

    fn heading(self) -> &'static str {
        ["Calls", "Stack depth", "Work"][self as usize]
    }
}

impl Measurements {
    fn name(&self, dots: &str) -> String {
        shortened(&self.expression.replace("{n}", "n"), MOST_NAME_COLUMNS, dots).into()
    }
}

impl Growth {
    fn measures(&self) -> impl Iterator<Item = Measure> + Clone {
        [Measure::Calls, Measure::Depth]
            .into_iter()
            .chain(self.counts_work.then_some(Measure::Work))
    }

    fn fit(&self, curve: &Measurements, measure: Measure) -> Result<Fit, NoFit> {
        let points = self
            .sizes
            .iter()
            .zip(&curve.costs)
            .map(|(&n, cost)| (n.into(), measure.of(cost) as f64));
        growth::best(&points.collect::<Vec<_>>())
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.curves.iter().flat_map(|Measurements { expression, costs }| {
            costs.iter().zip(&self.sizes).map(|(&Cost { calls, max_depth, work }, &n)| Row {
                eval: expression,
                n,
                calls,
                max_depth,
                work: self.counts_work.then_some(work),
            })
        })
    }

    /// Makes a table for each expression, with each row's ratio to the one before.
    pub(crate) fn tables(&self, dots: &str) -> impl Iterator<Item = (Table, Vec<String>)> {
        self.curves.iter().map(move |curve| {
            let heading = |measure: Measure| match measure {
                Measure::Calls => format!("calls of {}", curve.name(dots)),
                _ => measure.noun().into(),
            };
            let headings = ["n".into()]
                .into_iter()
                .chain(self.measures().map(heading))
                .flat_map(|it| [it, "ratio".into()]);
            let numbers = |row: usize| {
                [self.sizes[row].into()]
                    .into_iter()
                    .chain(self.measures().map(move |it| it.of(&curve.costs[row])))
            };
            let row = |row: usize| {
                let before =
                    row.checked_sub(1).into_iter().flat_map(numbers).chain(std::iter::repeat(0));
                numbers(row)
                    .zip(before)
                    .flat_map(|(now, before)| {
                        [TableEntry::number(now), TableEntry::ratio(now, before)]
                    })
                    .collect()
            };
            (Table::new(headings, (0..curve.costs.len()).map(row)), self.fits_in_words(curve))
        })
    }

    fn fits_in_words(&self, curve: &Measurements) -> Vec<String> {
        let fits = || self.measures().map(|measure| (measure.noun(), self.fit(curve, measure)));
        let named =
            fits().filter_map(|(noun, fit)| Some(format!("{} for {noun}", fit.ok()?.curve)));
        let failing = |reason| {
            list(fits().filter(|(_, fit)| fit.err() == Some(reason)).map(|(noun, _)| noun), "and")
        };
        let sentences = [
            ("The best fit is ", list(named, "and"), format!(". {ON_FITS}")),
            ("For ", failing(NoFit::TooFewSizes), ", the sizes are too few to tell the curves apart; give more, or spread them wider.".into()),
            ("For ", failing(NoFit::NoUsualCurve), ", none of the usual curves fits at these sizes.".into()),
        ];
        sentences
            .into_iter()
            .filter(|(_, middle, _)| !middle.is_empty())
            .map(|(start, middle, end)| format!("{start}{middle}{end}"))
            .collect()
    }

    /// Makes a row for each run, for a spreadsheet.
    pub(crate) fn records(&self) -> Table {
        let row = |Row { eval, n, calls, max_depth, work }| {
            let numbers =
                [n.into(), calls, max_depth.into()].into_iter().chain(work).map(TableEntry::number);
            [TableEntry::Words(eval.into())].into_iter().chain(numbers).collect()
        };
        Table::new(
            ["eval", "n"].into_iter().chain(self.measures().map(Measure::key)),
            self.rows().map(row),
        )
    }

    pub(crate) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct GrowthJson<'a> {
            version: u32,
            problem: &'static str,
            program: ProgramName,
            rows: Vec<Row<'a>>,
            fits: Vec<IndexMap<&'a str, Option<String>>>,
        }
        let program =
            ProgramName { file: Some(self.file.clone()), language: Some(self.language.into()) };
        let fits = |curve: &Measurements| {
            let names = self
                .measures()
                .map(|it| (it.key(), self.fit(curve, it).ok().map(|fit| fit.curve.to_string())));
            [("eval", Some(curve.expression.clone()))].into_iter().chain(names).collect()
        };
        let document = GrowthJson {
            version: 1,
            problem: "program",
            program,
            rows: self.rows().collect(),
            fits: self.curves.iter().map(fits).collect(),
        };
        json::write(document, |key, _| key == "rows" || key == "fits", out)
    }

    /// Where one curve dwarfs another, only the logarithmic scale shows both.
    pub(crate) fn chart(&self) -> Chart {
        let panel = |(scale, measure): (Scale, Measure)| {
            let series = |(look, curve): (usize, &Measurements)| Series {
                name: curve.name("…"),
                values: curve.costs.iter().map(|cost| measure.of(cost).into()).collect(),
                look,
                fit: self.fit(curve, measure).ok().map(|fit| self.fitted(curve, fit)),
            };
            let heading = format!(
                "{}, {} scale",
                measure.heading(),
                if scale == Scale::Linear { "linear" } else { "logarithmic" }
            );
            // Where curves coincide, the first is drawn on top, and a solid one would hide the rest.
            Panel {
                heading,
                scale,
                series: self.curves.iter().enumerate().rev().map(series).collect(),
            }
        };
        let panels = [Scale::Linear, Scale::Logarithmic]
            .into_iter()
            .flat_map(|scale| self.measures().map(move |it| (scale, it)));
        let panels: Vec<Panel> = panels.map(panel).collect();
        let has_fits =
            panels.iter().flat_map(|panel| &panel.series).any(|series| series.fit.is_some());
        Chart {
            title: format!(
                "How {} grow with n",
                list(self.measures().map(|it| it.heading().to_lowercase()), "and")
            ),
            description: self.describe(),
            axis: "n".into(),
            sizes: self.sizes.clone(),
            rows: 2,
            panels,
            note: has_fits.then(|| {
                format!("Points are measured, and a line through them is the best fit. {ON_FITS}")
            }),
        }
    }

    fn fitted(&self, curve: &Measurements, fit: Fit) -> Fitted {
        let (first, last) =
            (f64::from(self.sizes[0]), f64::from(self.sizes[curve.costs.len() - 1]));
        let sizes = (0..=POINTS_ON_A_FIT)
            .map(|it| first + (last - first) * f64::from(it) / f64::from(POINTS_ON_A_FIT));
        Fitted {
            name: format!("fit: {}", fit.curve),
            points: sizes.map(|n| (n, fit.at(n))).collect(),
        }
    }

    /// The table in words, as alternative text.
    pub(crate) fn describe(&self) -> String {
        let largest = self.curves.iter().filter_map(|curve| {
            let (cost, n) = curve.costs.iter().zip(&self.sizes).next_back()?;
            let (name, calls) = (curve.name("…"), count(cost.calls, "call"));
            let work = self.counts_work.then(|| format!(", with work {}", grouped(cost.work)));
            Some(format!(
                "{name} makes {calls} at n = {n}, at most {} deep{}",
                grouped(cost.max_depth),
                work.unwrap_or_default()
            ))
        });
        format!("Calls and stack depth against n: {}.", list(largest, "and"))
    }
}
