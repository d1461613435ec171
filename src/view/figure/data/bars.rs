//! A long row of numbers, as bars.

use super::marks::{BoundedDrawing, PartSizes};
use crate::model::picture::{Bars, Emphasis};
use crate::text::label;
use crate::view::figure::drawing::{Anchor, Drawing, Rect};
use crate::view::figure::font::{EM, Font, LINE_HEIGHT};
use crate::view::palette::Paint;

const MOST_WIDTH: f64 = 620.0;
const HEIGHT: f64 = 5.5 * EM;
/// A bar that is changed or read has a mark above it, which needs no colour to be seen.
const HEADROOM: f64 = 9.0;

/// Which of the bars themselves are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WhichBars {
    All,
    /// Those that are changed or read. The others are the same at most steps.
    Marked,
}

pub(super) fn measure(bars: &Bars, sizes: &mut PartSizes) {
    sizes.columns = sizes.columns.max(bars.numbers.len());
    for &value in bars.numbers.iter().flatten() {
        if !sizes.values.contains(&value) {
            sizes.values = sizes.values.start.min(value)..sizes.values.end.max(value);
        }
    }
}

/// The origin is the top left corner of the area that holds the bars.
pub(super) fn draw(bars: &Bars, sizes: &PartSizes, which: WhichBars) -> BoundedDrawing {
    let (mut drawn, pitch) = (BoundedDrawing::default(), pitch_of(sizes));
    let area = |first: usize, count: usize| {
        Rect::new(first as f64 * pitch, 0.0, count as f64 * pitch, HEIGHT)
    };
    drawn.include(area(0, sizes.columns));
    drawn.text((-0.6 * EM, HEIGHT / 2.0), Anchor::End, Font::STRONG, &bars.name);
    for (columns, emphasis) in &bars.stretches {
        let rect = area(columns.start, columns.len());
        if *emphasis == Emphasis::Running {
            drawn.rounded_box(rect, 0.0, Paint::RUNNING_AREA);
            drawn.drawing.path([rect.at(0.0, 1.02), rect.at(1.0, 1.02)], Paint::RUNNING_OUTLINE);
            drawn.focus = Some(rect);
        } else {
            drawn.rounded_box(rect, 0.0, Paint::WAITING_AREA);
        }
    }
    let columns: Vec<usize> = match which {
        WhichBars::All => (0..bars.numbers.len()).collect(),
        WhichBars::Marked => [&bars.changed[..], &bars.read].concat(),
    };
    columns.into_iter().for_each(|column| draw_bar(&mut drawn.drawing, bars, column, sizes));
    let shown = &bars.across.shown;
    for (x, anchor, index) in
        [(0, Anchor::Start, shown.start), (shown.len(), Anchor::End, shown.end - 1)]
    {
        drawn.text((x as f64 * pitch, -0.6 * LINE_HEIGHT), anchor, Font::MUTED, &label![index]);
    }
    let bottom = drawn.pointers_below(&bars.across, pitch, HEIGHT + 2.0);
    drawn.note_below(bars.note(), bottom);
    drawn
}

/// Draws every bar as if none were marked, and nothing else.
pub(super) fn draw_plain(bars: &Bars, sizes: &PartSizes) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.shapes.reserve(bars.numbers.len());
    for bar in (0..bars.numbers.len()).filter_map(|column| rect_of(bars, column, sizes)) {
        drawing.rounded_box(bar, 0.0, Paint::BAR);
    }
    drawing
}

fn draw_bar(drawing: &mut Drawing, bars: &Bars, column: usize, sizes: &PartSizes) {
    let Some(bar) = rect_of(bars, column, sizes) else { return };
    if bars.changed.contains(&column) {
        draw_changed(drawing, bar, 0.0);
    } else if bars.read.contains(&column) {
        draw_read(drawing, bar, 0.0);
    } else {
        drawing.rounded_box(bar, 0.0, Paint::BAR);
    }
}

/// The mark stands at the `top` of the room for bars.
pub(in crate::view::figure) fn draw_changed(drawing: &mut Drawing, bar: Rect, top: f64) {
    drawing.rounded_box(bar, 0.0, Paint::CHANGED);
    drawing.rounded_box(Rect { y: top + 1.0, height: 5.0, ..bar }, 0.0, Paint::CHANGED);
}

pub(in crate::view::figure) fn draw_read(drawing: &mut Drawing, bar: Rect, top: f64) {
    let dot = Rect::around((bar.at(0.5, 0.0).0, top + 3.5), 7.0, 7.0);
    drawing.rounded_box(bar, 0.0, Paint::READ_BAR);
    drawing.rounded_box(dot, 3.5, Paint::READ_BAR);
}

fn rect_of(bars: &Bars, column: usize, sizes: &PartSizes) -> Option<Rect> {
    // Halves keep the difference of two huge numbers finite.
    let (least, most) = (sizes.values.start / 2.0, sizes.values.end / 2.0);
    let height_of = |value: f64| {
        let share = (most - value / 2.0) / (most - least).max(f64::MIN_POSITIVE);
        HEADROOM + share * (HEIGHT - HEADROOM - 1.0)
    };
    let (end, zero, pitch) = (height_of(bars.numbers[column]?), height_of(0.0), pitch_of(sizes));
    Some(Rect::new(
        (column as f64 + 0.1) * pitch,
        end.min(zero),
        0.8 * pitch,
        (end - zero).abs() + 1.0,
    ))
}

fn pitch_of(sizes: &PartSizes) -> f64 {
    (MOST_WIDTH / sizes.columns as f64).min(EM)
}
