//! Calls against stack depth, as the disks grow in number.
//!
//! On a linear scale the depth lies flat, and on a logarithmic one the calls look tame, so the
//! figure shows both.

use super::Figure;
use super::drawing::{Anchor, Drawing, EM, Font, LINE_HEIGHT, Point, Rect};
use super::measure::{text_width, widest};
use crate::render::growth::{BUILD_NOTE, describe};
use crate::render::palette::Paint;
use crate::render::{Label, label};
use crate::trace::Cost;
use crate::words::grouped;

const PLOT_WIDTH: f64 = 18.0 * EM;
const PLOT_HEIGHT: f64 = 20.0 * EM;
const PLOT_TOP: f64 = 3.2 * EM;
const DIAMOND: [Point; 4] = [(0.0, -6.5), (6.5, 0.0), (0.0, 6.5), (-6.5, 0.0)];
const SQUARE: [Point; 4] = [(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)];

struct Series {
    name: &'static str,
    /// One for each number of disks, from 1.
    values: Vec<u128>,
    curve: Paint,
    point: Paint,
    /// Diamonds and squares tell the series apart in greyscale.
    marker: [Point; 4],
}

#[derive(Clone, Copy)]
enum Scale {
    Linear,
    Logarithmic,
}

pub(crate) fn figure(costs: &[Cost], measured: bool) -> Figure {
    let values = |value: fn(&Cost) -> u128| costs.iter().map(value).collect();
    let of_stack = |name, values| Series {
        name,
        values,
        curve: Paint::STACK_CURVE,
        point: Paint::STACK_POINT,
        marker: SQUARE,
    };
    let calls = values(|cost| cost.totals.calls);
    let names = match costs.first().map(|one_disk| one_disk.totals.calls) {
        Some(1) => ["calls: 2ⁿ − 1", "deep: n"],
        _ => ["calls: 2 × 2ⁿ − 1", "deep: n + 1"],
    };
    let both = [
        Series {
            name: names[0],
            values: calls,
            curve: Paint::CALLS_CURVE,
            point: Paint::CALLS_POINT,
            marker: DIAMOND,
        },
        of_stack(names[1], values(|cost| cost.totals.max_depth.into())),
    ];
    let mut panels = vec![
        panel("Linear scale", &both, Scale::Linear),
        panel("Logarithmic scale", &both, Scale::Logarithmic),
    ];
    if measured {
        panels.push(panel(
            "Native stack",
            &[of_stack("bytes", values(|cost| cost.stack_bytes as u128))],
            Scale::Linear,
        ));
    }
    let mut body = Drawing::new(0.0, panels[0].height);
    for panel in panels {
        let left = if body.width > 0.0 { body.width + 1.5 * EM } else { 0.0 };
        body.width = left + panel.width;
        body.place(panel, (left, 0.0), 1.0);
    }
    if measured {
        body.text((body.width, body.height + EM), Anchor::End, Font::MUTED, label![BUILD_NOTE]);
        body.height += 1.8 * EM;
    }
    Figure::new("One more disk: twice the calls, one more frame".into(), describe(costs), body, &[])
}

fn panel(heading: &str, series: &[Series], scale: Scale) -> Drawing {
    let ticks =
        scale.ticks(series.iter().flat_map(|series| &series.values).copied().max().unwrap_or(1));
    let tick_labels: Vec<Label> = ticks.iter().map(|&tick| label![in_words(tick)]).collect();
    let plot =
        Rect::new(widest(&tick_labels, Font::MUTED) + 0.8 * EM, PLOT_TOP, PLOT_WIDTH, PLOT_HEIGHT);
    let (disks, highest) = (series[0].values.len(), ticks[ticks.len() - 1]);
    let locate = |n: usize, value: u128| {
        plot.at(n as f64 / disks as f64, 1.0 - scale.fraction(value, highest))
    };

    let mut drawing = Drawing::new(0.0, PLOT_TOP + PLOT_HEIGHT + 3.6 * EM);
    drawing.text((plot.at(0.5, 0.0).0, 0.9 * EM), Anchor::Middle, Font::STRONG, label![heading]);
    for (&tick, label) in ticks.iter().zip(tick_labels) {
        drawing.path([locate(0, tick), locate(disks, tick)], Paint::GRID);
        drawing.text((plot.x - 0.6 * EM, locate(0, tick).1), Anchor::End, Font::MUTED, label);
    }
    drawing.path([plot.at(0.0, 0.0), plot.at(0.0, 1.0), plot.at(1.0, 1.0)], Paint::EDGE);
    let step = disks.div_ceil(10).next_power_of_two();
    for n in (step..=disks).step_by(step) {
        drawing.text(
            (locate(n, 1).0, plot.at(0.0, 1.0).1 + 1.2 * EM),
            Anchor::Middle,
            Font::MUTED,
            label![n],
        );
    }
    drawing.text(
        (plot.at(0.5, 1.0).0, plot.at(0.5, 1.0).1 + 2.7 * EM),
        Anchor::Middle,
        Font::MUTED,
        label!["n, the number of disks"],
    );

    // The lower series is named first; the other's name moves up where the two would meet.
    let mut lowest_free = plot.at(0.0, 1.0).1 - 0.8 * EM;
    for series in series.iter().rev() {
        let points: Vec<Point> = series
            .values
            .iter()
            .enumerate()
            .map(|(index, &value)| locate(index + 1, value))
            .collect();
        drawing.path(points.clone(), series.curve);
        for &point in points.iter().rev().step_by(disks.div_ceil(24)) {
            draw_point(&mut drawing, point, series);
        }
        let (x, y) = (points[disks - 1].0 + 0.8 * EM, points[disks - 1].1.min(lowest_free));
        let (value, name) = (label![in_words(series.values[disks - 1])], label![series.name]);
        drawing.width = drawing
            .width
            .max(x + text_width(&value, Font::STRONG).max(text_width(&name, Font::BODY)));
        drawing.text((x, y - LINE_HEIGHT / 2.0), Anchor::Start, Font::STRONG, value);
        drawing.text((x, y + LINE_HEIGHT / 2.0), Anchor::Start, Font::BODY, name);
        lowest_free = y - 2.2 * LINE_HEIGHT;
    }
    drawing
}

fn draw_point(drawing: &mut Drawing, (x, y): Point, series: &Series) {
    let corners = series.marker.iter().map(|(dx, dy)| (x + dx, y + dy));
    drawing.path(corners.collect::<Vec<_>>(), series.point);
}

impl Scale {
    /// Round values for the axis, from its bottom to at least `largest`.
    fn ticks(self, largest: u128) -> Vec<u128> {
        match self {
            Scale::Linear => {
                let mut steps =
                    (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
                let step = steps.find(|step| 6 * step >= largest).unwrap_or(1);
                (0..=largest.div_ceil(step)).map(|index| index * step).collect()
            }
            Scale::Logarithmic => {
                let decades = largest.ilog10() + 1;
                let step = if decades > 7 { 3 } else { 1 };
                (0..=decades.div_ceil(step)).map(|index| 10u128.pow(index * step)).collect()
            }
        }
    }

    fn fraction(self, value: u128, highest: u128) -> f64 {
        match self {
            Scale::Linear => value as f64 / highest as f64,
            Scale::Logarithmic => (value as f64).log10() / (highest as f64).log10(),
        }
    }
}

/// `1,023`, but `4.3 billion`.
fn in_words(number: u128) -> String {
    const NAMES: [&str; 6] =
        ["million", "billion", "trillion", "quadrillion", "quintillion", "sextillion"];
    let Some(index) = (number.max(1).ilog10() / 3).checked_sub(2) else { return grouped(number) };
    let unit = 1000u128.pow(index + 2);
    let tenths = (number * 10 + unit / 2) / unit;
    let fraction =
        if number.is_multiple_of(unit) { String::new() } else { format!(".{}", tenths % 10) };
    format!("{}{fraction} {}", tenths / 10, NAMES[index as usize])
}
