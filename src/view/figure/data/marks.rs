//! What the pictures of data share: their measurements, the look of a cell, names and pointers.

use std::ops::Range;

use crate::model::picture::{Axis, Emphasis, Tone};
use crate::text::Label;
use crate::view::figure::drawing::{Anchor, Drawing, Point, Rect};
use crate::view::figure::font::{EM, Font, LINE_HEIGHT};
use crate::view::figure::measure::text_width;
use crate::view::palette::{GREEN, Paint};

pub(super) const POINTER_LENGTH: f64 = 9.0;
pub(super) const POINTER_SPACING: f64 = 4.0;
pub(super) const CHANGED_FONT: Font = Font { color: GREEN, ..Font::STRONG };

/// The largest that a picture's parts are at any step.
#[derive(Default)]
pub(super) struct PartSizes {
    /// The size of a cell or a node.
    pub(super) width: f64,
    pub(super) height: f64,
    /// The width of the headings of the rows.
    pub(super) heading_width: f64,
    pub(super) columns: usize,
    /// The numbers that bars stand for. It includes zero.
    pub(super) values: Range<f64>,
}

/// A picture that may reach to any side of its origin.
#[derive(Default)]
pub(super) struct BoundedDrawing {
    pub(super) drawing: Drawing,
    pub(super) bounds: Rect,
    /// What has changed, or else what belongs to the running call.
    pub(super) focus: Option<Rect>,
}

impl BoundedDrawing {
    pub(super) fn include(&mut self, rect: Rect) {
        // An outline is half outside its shape.
        self.bounds = self.bounds.union(rect.inset(-2.0));
    }

    pub(super) fn rounded_box(&mut self, rect: Rect, radius: f64, paint: Paint) {
        self.include(rect);
        self.drawing.rounded_box(rect, radius, paint);
    }

    pub(super) fn text(&mut self, at: Point, anchor: Anchor, font: Font, label: &Label) {
        if !label.is_empty() {
            self.include(text_rect(at, anchor, font, label));
            self.drawing.text(at, anchor, font, label.clone());
        }
    }

    /// A pointer's triangle, whose tip is a little short of `target`. `from` is a step of length 1.
    pub(super) fn pointer(&mut self, target: Point, from: Point) {
        let along = |distance: f64| (target.0 + from.0 * distance, target.1 + from.1 * distance);
        let (tip, base) = (along(POINTER_SPACING), along(POINTER_SPACING + POINTER_LENGTH));
        self.include(Rect::around(base, 10.0, 10.0));
        self.drawing.triangle(base, tip, POINTER_LENGTH, 5.0);
    }

    /// Names that would touch go on lines of their own. Gives the height at which they end.
    pub(super) fn pointers_below(&mut self, axis: &Axis, pitch: f64, top: f64) -> f64 {
        let mut pointers: Vec<_> = axis.visible_pointers().collect();
        pointers.sort_by_key(|&(place, _)| place);
        let first_line = top + POINTER_SPACING + POINTER_LENGTH;
        let mut line_ends: Vec<f64> = Vec::new();
        for (place, name) in pointers {
            let (x, half) = ((place as f64 + 0.5) * pitch, text_width(name, Font::BODY) / 2.0);
            let line = line_ends.iter().position(|&end| end + 0.3 * EM <= x - half);
            let line = line.unwrap_or(line_ends.len());
            line_ends.resize(line_ends.len().max(line + 1), 0.0);
            line_ends[line] = x + half;
            self.pointer((x, top), (0.0, 1.0));
            let y = first_line + (line as f64 + 0.5) * LINE_HEIGHT;
            self.text((x, y), Anchor::Middle, Font::BODY, name);
        }
        if line_ends.is_empty() { top } else { first_line + line_ends.len() as f64 * LINE_HEIGHT }
    }

    pub(super) fn note_below(&mut self, note: Option<Label>, top: f64) {
        let note = note.unwrap_or_default();
        self.text((0.0, top + 0.7 * LINE_HEIGHT), Anchor::Start, Font::MUTED, &note);
    }
}

pub(super) fn text_rect((x, y): Point, anchor: Anchor, font: Font, label: &Label) -> Rect {
    let width = text_width(label, font);
    Rect::new(x - width * f64::from(anchor as u8) / 2.0, y - LINE_HEIGHT / 2.0, width, LINE_HEIGHT)
}

pub(super) fn paint_of(emphasis: Emphasis, tone: Tone) -> Paint {
    match (emphasis, tone) {
        (Emphasis::Running, _) => Paint::RUNNING_CELL,
        (Emphasis::Waiting, _) => Paint::WAITING_CELL,
        (Emphasis::None, Tone::Shaded) => Paint::SHADED_CELL,
        (Emphasis::None, _) => Paint::CELL,
    }
}
