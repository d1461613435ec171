//! The shapes of a figure, in the form that `shapes.js` makes elements of.

use serde::Serialize;

use crate::model::Theme;
use crate::view::figure::drawing::{Anchor, Point, Rect, Shape};
use crate::view::figure::font::Font;
use crate::view::palette::{Color, Paint};

/// Lengths are in whole tenths of a pixel, which are shorter to write.
pub(super) const UNITS_PER_PIXEL: f64 = 10.0;

/// The index of its style, its lengths, and any text.
pub(super) type PlayerShape = (usize, Vec<i32>, Option<String>);

#[derive(PartialEq, Eq, Hash, Serialize)]
pub(super) struct ShapeStyle {
    tag: &'static str,
    /// In a picture of data, higher layers are drawn later.
    layer: u8,
    pub(super) css: String,
}

#[derive(PartialEq)]
pub(super) enum Look {
    Box(Paint),
    Path(Paint),
    Text(Anchor, Font),
}

impl Look {
    /// Returns a shape's look, its lengths and any text. A group has none of its own.
    pub(super) fn take_apart(
        shape: &Shape,
        (left, top): Point,
    ) -> Option<(Self, Vec<i32>, Option<String>)> {
        Some(match *shape {
            Shape::Box { rect: Rect { x, y, width, height }, radius, paint } => (
                Self::Box(paint),
                [left + x, top + y, width, height, radius].map(in_units).into(),
                None,
            ),
            Shape::Path { ref points, paint } => {
                let lengths = points.iter().flat_map(|(x, y)| [left + x, top + y]);
                (Self::Path(paint), lengths.map(in_units).collect(), None)
            }
            Shape::Text { baseline: (x, y), anchor, font, ref label } => (
                Self::Text(anchor, font),
                [left + x, top + y].map(in_units).into(),
                Some(label.plain()),
            ),
            Shape::Group { .. } => return None,
        })
    }

    pub(super) fn style(&self) -> ShapeStyle {
        let (tag, paint) = match *self {
            Look::Box(paint) => ("rect", paint),
            Look::Path(paint) => ("polyline", paint),
            Look::Text(anchor, Font { size, color, bold, .. }) => {
                let (anchor, weight) = (
                    ["start", "middle", "end"][anchor as usize],
                    if bold { "bold" } else { "normal" },
                );
                let css = format!(
                    "fill: {}; font-size: {size}px; font-weight: {weight}; text-anchor: {anchor}",
                    in_both_themes(color)
                );
                return ShapeStyle { tag: "text", layer: 3, css };
            }
        };
        let is_a_backdrop = [Paint::WAITING_AREA, Paint::RUNNING_AREA, Paint::BAR].contains(&paint);
        let mut css = format!("fill: {}", paint.fill.map_or("none".into(), in_both_themes));
        css.extend(paint.stroke.map(|(color, width)| {
            format!("; stroke: {}; stroke-width: {width}", in_both_themes(color))
        }));
        ShapeStyle { tag, layer: u8::from(!is_a_backdrop) + u8::from(paint.fill.is_none()), css }
    }
}

pub(super) fn in_both_themes(color: Color) -> String {
    format!("light-dark({}, {})", color.in_theme(Theme::Light), color.in_theme(Theme::Dark))
}

pub(super) fn in_units(length: f64) -> i32 {
    (length * UNITS_PER_PIXEL).round() as i32
}
