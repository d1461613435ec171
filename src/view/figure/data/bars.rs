//! A long row of numbers, as bars.

use super::marks::{Drawn, PartSizes, stretches};
use crate::model::picture::{Cell, DataTable, Emphasis};
use crate::text::label;
use crate::view::figure::drawing::{Anchor, Rect};
use crate::view::figure::font::{EM, Font, LINE_HEIGHT};
use crate::view::palette::Paint;

const MOST_WIDTH: f64 = 620.0;
const HEIGHT: f64 = 5.5 * EM;
/// A changed bar has a mark above it, which needs no colour to be seen.
const HEADROOM: f64 = 9.0;

pub(super) fn measure(table: &DataTable, sizes: &mut PartSizes) {
    sizes.columns = sizes.columns.max(table.across.shown.len());
    for value in table.cells().filter_map(|cell| cell.number) {
        sizes.values = sizes.values.start.min(value)..sizes.values.end.max(value);
    }
}

/// The origin is the top left corner of the area that holds the bars.
pub(super) fn draw(table: &DataTable, sizes: &PartSizes) -> Drawn {
    let (mut drawn, cells) = (Drawn::default(), &table.rows[0]);
    let pitch = (MOST_WIDTH / sizes.columns as f64).min(EM);
    let area = |first: usize, count: usize| {
        Rect::new(first as f64 * pitch, 0.0, count as f64 * pitch, HEIGHT)
    };
    // Halves keep the difference of two huge numbers finite.
    let (least, most) = (sizes.values.start / 2.0, sizes.values.end / 2.0);
    let height_of = |value: f64| {
        let share = (most - value / 2.0) / (most - least).max(f64::MIN_POSITIVE);
        HEADROOM + share * (HEIGHT - HEADROOM - 1.0)
    };
    drawn.include(area(0, sizes.columns));
    drawn.text((-0.6 * EM, HEIGHT / 2.0), Anchor::End, Font::STRONG, &table.name);
    for (columns, emphasis) in stretches(cells).filter(|&(_, it)| it != Emphasis::None) {
        let rect = area(columns.start, columns.len());
        if emphasis == Emphasis::Running {
            drawn.rounded_box(rect, 0.0, Paint::RUNNING_AREA);
            drawn.drawing.path([rect.at(0.0, 1.02), rect.at(1.0, 1.02)], Paint::RUNNING_OUTLINE);
            drawn.focus = Some(rect);
        } else {
            drawn.rounded_box(rect, 0.0, Paint::WAITING_AREA);
        }
    }
    for (column, cell) in cells.iter().enumerate() {
        let Some(value) = cell.number else { continue };
        let (end, zero) = (height_of(value), height_of(0.0));
        let (x, width) = ((column as f64 + 0.1) * pitch, 0.8 * pitch);
        let bar = Rect::new(x, end.min(zero), width, (end - zero).abs() + 1.0);
        let paint = match cell {
            Cell { is_changed: true, .. } => Paint::CHANGED,
            Cell { is_read: true, .. } => Paint::READ_BAR,
            _ => Paint::BAR,
        };
        drawn.drawing.rounded_box(bar, 0.0, paint);
        if cell.is_read {
            drawn.drawing.rounded_box(
                Rect::around((x + width / 2.0, 3.5), 7.0, 7.0),
                3.5,
                Paint::READ_BAR,
            );
        }
        if cell.is_changed {
            drawn.drawing.rounded_box(Rect::new(x, 1.0, width, 5.0), 0.0, Paint::CHANGED);
        }
    }
    let shown = &table.across.shown;
    for (x, anchor, index) in
        [(0, Anchor::Start, shown.start), (cells.len(), Anchor::End, shown.end - 1)]
    {
        drawn.text((x as f64 * pitch, -0.6 * LINE_HEIGHT), anchor, Font::MUTED, &label![index]);
    }
    let bottom = drawn.pointers_below(&table.across, pitch, HEIGHT + 2.0);
    drawn.note_below(table, bottom);
    drawn
}
