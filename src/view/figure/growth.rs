//! A [`Chart`] as a figure: its panels, side by side.

use super::Sheet;
use super::drawing::{Anchor, Drawing, Point, Rect};
use super::font::{EM, Font, LINE_HEIGHT};
use super::measure::{text_width, widest};
use crate::model::chart::{Chart, Panel, Scale, Series};
use crate::text::{Label, grouped, label};
use crate::view::palette::Paint;

const PLOT_WIDTH: f64 = 18.0 * EM;
const PLOT_HEIGHT: f64 = 20.0 * EM;
const PLOT_TOP: f64 = 3.2 * EM;
const DIAMOND: [Point; 4] = [(0.0, -6.5), (6.5, 0.0), (0.0, 6.5), (-6.5, 0.0)];
const SQUARE: [Point; 4] = [(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)];
const TRIANGLE: [Point; 4] = [(0.0, -6.0), (6.0, 5.0), (0.0, 5.0), (-6.0, 5.0)];

/// A series' curve and its points. Their shapes tell the series apart in greyscale.
const LOOKS: [(Paint, Paint, [Point; 4]); 3] = [
    (Paint::CALLS_CURVE, Paint::CALLS_POINT, DIAMOND),
    (Paint::STACK_CURVE, Paint::STACK_POINT, SQUARE),
    (Paint::THIRD_CURVE, Paint::THIRD_POINT, TRIANGLE),
];

pub(crate) fn sheet(chart: &Chart) -> Sheet {
    let panels: Vec<Drawing> = chart.panels.iter().map(|panel| draw_panel(chart, panel)).collect();
    let mut body = Drawing::new(0.0, panels[0].height);
    for panel in panels {
        let left = if body.width > 0.0 { body.width + 1.5 * EM } else { 0.0 };
        body.width = left + panel.width;
        body.place(panel, (left, 0.0), 1.0);
    }
    if let Some(note) = &chart.note {
        body.text((body.width, body.height + EM), Anchor::End, Font::MUTED, label![note]);
        body.height += 1.8 * EM;
    }
    Sheet {
        title: chart.title.clone(),
        description: chart.description.clone(),
        body,
        ..Sheet::default()
    }
}

fn draw_panel(chart: &Chart, &Panel { heading, scale, ref series }: &Panel) -> Drawing {
    let ticks =
        scale.ticks(series.iter().flat_map(|series| &series.values).copied().fold(1, u128::max));
    let tick_labels: Vec<Label> = ticks.iter().map(|&tick| label![in_words(tick)]).collect();
    let plot =
        Rect::new(widest(&tick_labels, Font::MUTED) + 0.8 * EM, PLOT_TOP, PLOT_WIDTH, PLOT_HEIGHT);
    let sizes = series.iter().map(|series| series.values.len()).max().unwrap_or(1);
    let highest = ticks[ticks.len() - 1];
    let locate = |place: usize, value: u128| {
        plot.at(place as f64 / sizes as f64, 1.0 - scale.fraction(value, highest))
    };

    let mut drawing = Drawing::new(0.0, PLOT_TOP + PLOT_HEIGHT + 3.6 * EM);
    drawing.text((plot.at(0.5, 0.0).0, 0.9 * EM), Anchor::Middle, Font::STRONG, label![heading]);
    for (&tick, label) in ticks.iter().zip(tick_labels) {
        drawing.path([locate(0, tick), locate(sizes, tick)], Paint::GRID);
        drawing.text((plot.x - 0.6 * EM, locate(0, tick).1), Anchor::End, Font::MUTED, label);
    }
    drawing.path([plot.at(0.0, 0.0), plot.at(0.0, 1.0), plot.at(1.0, 1.0)], Paint::EDGE);
    let step = sizes.div_ceil(10).next_power_of_two() as u32;
    for (place, n) in (1..=sizes).zip(chart.first_size..).filter(|(_, n)| n % step == 0) {
        let at = (locate(place, 1).0, plot.at(0.0, 1.0).1 + 1.2 * EM);
        drawing.text(at, Anchor::Middle, Font::MUTED, label![n]);
    }
    drawing.text(
        (plot.at(0.5, 1.0).0, plot.at(0.5, 1.0).1 + 2.7 * EM),
        Anchor::Middle,
        Font::MUTED,
        label![chart.axis],
    );

    let ends =
        |series: &Series| locate(series.values.len(), series.values[series.values.len() - 1]);
    let mut lowest_first: Vec<&Series> = series.iter().rev().collect();
    lowest_first.sort_by(|a, b| ends(b).1.total_cmp(&ends(a).1));
    let heights = name_heights(lowest_first.iter().map(|series| ends(series).1), plot);
    // Names that have had to leave their curves say which is theirs.
    let is_crowded =
        lowest_first.iter().zip(&heights).any(|(it, y)| (ends(it).1 - y).abs() > LINE_HEIGHT);
    for (series, y) in lowest_first.into_iter().zip(heights) {
        let points: Vec<Point> = series
            .values
            .iter()
            .enumerate()
            .map(|(index, &value)| locate(index + 1, value))
            .collect();
        let (curve, point, _) = LOOKS[series.look % LOOKS.len()];
        let (.., marker) = LOOKS[(series.look + series.look / LOOKS.len()) % LOOKS.len()];
        drawing.path(points.clone(), curve);
        for &(x, y) in points.iter().rev().step_by(sizes.div_ceil(24)) {
            drawing.path(marker.map(|(dx, dy)| (x + dx, y + dy)), point);
        }
        let last = points.len() - 1;
        let mut x = points[last].0 + 0.8 * EM;
        if is_crowded {
            drawing.path(marker.map(|(dx, dy)| (x + 0.7 * EM + dx, y + dy)), point);
            x += 1.5 * EM;
        }
        let (value, name) = (label![in_words(series.values[last])], label![series.name]);
        drawing.width = drawing
            .width
            .max(x + text_width(&value, Font::STRONG).max(text_width(&name, Font::BODY)));
        drawing.text((x, y - LINE_HEIGHT / 2.0), Anchor::Start, Font::STRONG, value);
        drawing.text((x, y + LINE_HEIGHT / 2.0), Anchor::Start, Font::BODY, name);
    }
    drawing
}

/// Each name stands at its curve's end, from the lowest up, unless it must make way for another.
fn name_heights(ends: impl Iterator<Item = f64>, plot: Rect) -> Vec<f64> {
    const APART: f64 = 2.2 * LINE_HEIGHT;
    let mut lowest_free = plot.at(0.0, 1.0).1 - 0.8 * EM;
    let mut heights: Vec<f64> = Vec::new();
    for end in ends {
        heights.push(end.min(lowest_free));
        lowest_free = end.min(lowest_free) - APART;
    }
    let mut highest_free = plot.y;
    for height in heights.iter_mut().rev() {
        *height = height.max(highest_free);
        highest_free = *height + APART - 0.01;
    }
    heights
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
            Scale::Logarithmic => (value.max(1) as f64).log10() / (highest as f64).log10(),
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
