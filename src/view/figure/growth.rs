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
const NAMES_APART: f64 = 2.2 * LINE_HEIGHT;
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
    let columns = chart.panels.len() / chart.rows;
    // In a grid of panels, names beside each one would leave little room for the curves.
    let has_names = |index: usize| chart.rows == 1 || index % columns == columns - 1;
    let panels = chart.panels.iter().enumerate();
    let panels: Vec<Drawing> =
        panels.map(|(index, panel)| draw_panel(chart, panel, has_names(index))).collect();
    let height = panels[0].height;
    let width_of = |column: usize| {
        panels.iter().skip(column).step_by(columns).map(|it| it.width).fold(0.0, f64::max)
    };
    let widths: Vec<f64> = (0..columns).map(width_of).collect();
    let left_of =
        |column: usize| widths[..column].iter().map(|width| width + 1.5 * EM).sum::<f64>();
    let mut body =
        Drawing::new(left_of(columns - 1) + widths[columns - 1], chart.rows as f64 * height);
    for (index, panel) in panels.into_iter().enumerate() {
        body.place(panel, (left_of(index % columns), (index / columns) as f64 * height), 1.0);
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

fn draw_panel(
    chart: &Chart,
    &Panel { ref heading, scale, ref series }: &Panel,
    has_names: bool,
) -> Drawing {
    // Each series needs room for its name.
    let height = (PLOT_HEIGHT / chart.rows as f64)
        .max(series.len() as f64 * NAMES_APART + EM)
        .max(12.0 * EM);
    let ticks =
        scale.ticks(series.iter().flat_map(|series| &series.values).copied().fold(1, u128::max));
    let tick_labels: Vec<Label> = ticks.iter().map(|&tick| label![in_words(tick)]).collect();
    let plot =
        Rect::new(widest(&tick_labels, Font::MUTED) + 0.8 * EM, PLOT_TOP, PLOT_WIDTH, height);
    let sizes = series.iter().map(|series| series.values.len()).max().unwrap_or(1);
    let highest = ticks[ticks.len() - 1];
    // Sizes that go up by ones start a step from the axis, and any others are measured from zero.
    let (first, last) = (f64::from(chart.sizes[0]), f64::from(chart.sizes[sizes - 1]));
    let is_a_range = last - first + 1.0 == sizes as f64;
    let origin = if is_a_range { first - 1.0 } else { 0.0 };
    let point = |size: f64, value: f64| {
        plot.at((size - origin) / (last - origin), 1.0 - scale.fraction(value, highest))
    };
    let locate = |place: usize, value: u128| {
        point(place.checked_sub(1).map_or(origin, |index| chart.sizes[index].into()), value as f64)
    };

    let mut drawing = Drawing::new(0.0, PLOT_TOP + height + 3.6 * EM);
    drawing.text((plot.at(0.5, 0.0).0, 0.9 * EM), Anchor::Middle, Font::STRONG, label![heading]);
    for (&tick, label) in ticks.iter().zip(tick_labels) {
        drawing.path([locate(0, tick), locate(sizes, tick)], Paint::GRID);
        drawing.text((plot.x - 0.6 * EM, locate(0, tick).1), Anchor::End, Font::MUTED, label);
    }
    drawing.path([plot.at(0.0, 0.0), plot.at(0.0, 1.0), plot.at(1.0, 1.0)], Paint::EDGE);
    let step = if is_a_range { sizes.div_ceil(10).next_power_of_two() as u32 } else { 1 };
    let mut room_ends = f64::INFINITY;
    let mut labels = Vec::new();
    for (index, &n) in chart.sizes[..sizes].iter().enumerate().rev().filter(|(_, n)| *n % step == 0)
    {
        let (x, half) = (locate(index + 1, 1).0, text_width(&label![n], Font::MUTED) / 2.0);
        if x + half <= room_ends {
            labels.push((x, n));
            room_ends = x - half - 0.2 * EM;
        }
    }
    for (x, n) in labels.into_iter().rev() {
        drawing.text((x, plot.at(0.0, 1.0).1 + 1.2 * EM), Anchor::Middle, Font::MUTED, label![n]);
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
        let fitted = series
            .fit
            .iter()
            .flat_map(|fit| &fit.points)
            .filter(|&&(_, value)| (0.0..=highest as f64).contains(&value));
        let fitted: Vec<Point> = fitted.map(|&(size, value)| point(size, value)).collect();
        let (curve, point, _) = LOOKS[series.look % LOOKS.len()];
        let (.., marker) = LOOKS[(series.look + series.look / LOOKS.len()) % LOOKS.len()];
        match fitted.len() {
            0 if chart.has_fits() => {}
            0 => drawing.path(points.clone(), curve),
            _ => drawing.path(fitted, curve),
        }
        for &(x, y) in points.iter().rev().step_by(sizes.div_ceil(24)) {
            drawing.path(marker.map(|(dx, dy)| (x + dx, y + dy)), point);
        }
        let last = points.len() - 1;
        let mut x = points[last].0 + 0.8 * EM;
        if is_crowded {
            drawing.path(marker.map(|(dx, dy)| (x + 0.7 * EM + dx, y + dy)), point);
            x += 1.5 * EM;
        }
        let (value, name) = (
            Label::joined(
                [
                    label![in_words(series.values[last])],
                    series.fit.as_ref().map(|fit| label![fit.name]).unwrap_or_default(),
                ],
                ", ",
            ),
            if has_names { label![series.name] } else { Label::default() },
        );
        drawing.width = drawing
            .width
            .max(x + text_width(&value, Font::STRONG).max(text_width(&name, Font::BODY)));
        drawing.text((x, y - LINE_HEIGHT / 2.0), Anchor::Start, Font::STRONG, value);
        if has_names {
            drawing.text((x, y + LINE_HEIGHT / 2.0), Anchor::Start, Font::BODY, name);
        }
    }
    drawing
}

/// Each name stands at its curve's end, from the lowest up, unless it must make way for another.
fn name_heights(ends: impl Iterator<Item = f64>, plot: Rect) -> Vec<f64> {
    let mut lowest_free = plot.at(0.0, 1.0).1 - 0.8 * EM;
    let mut heights: Vec<f64> = Vec::new();
    for end in ends {
        heights.push(end.min(lowest_free));
        lowest_free = end.min(lowest_free) - NAMES_APART;
    }
    let mut highest_free = plot.y;
    for height in heights.iter_mut().rev() {
        *height = height.max(highest_free);
        highest_free = *height + NAMES_APART - 0.01;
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

    fn fraction(self, value: f64, highest: u128) -> f64 {
        match self {
            Scale::Linear => value / highest as f64,
            Scale::Logarithmic => value.max(1.0).log10() / (highest as f64).log10(),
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
