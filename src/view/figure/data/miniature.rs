//! A small grid, in a box of the call tree.

use super::marks::CHANGED_FONT;
use crate::model::picture::{Miniature, Tone};
use crate::view::figure::drawing::{Anchor, Drawing, Point, Rect};
use crate::view::figure::font::{EM, Font};
use crate::view::palette::Paint;

fn side(miniature: &Miniature) -> f64 {
    let has_text = miniature.rows.iter().flatten().any(|cell| !cell.text.is_empty());
    if has_text { 1.2 * EM } else { (3.5 * EM / miniature.rows.len() as f64).clamp(8.0, EM) }
}

pub(in crate::view::figure) fn size(miniature: &Miniature) -> Point {
    let columns = miniature.rows.iter().map(Vec::len).max().unwrap_or(0);
    (columns as f64 * side(miniature), miniature.rows.len() as f64 * side(miniature))
}

pub(in crate::view::figure) fn draw(drawing: &mut Drawing, miniature: &Miniature, (x, y): Point) {
    let side = side(miniature);
    for (row, cells) in miniature.rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let rect = Rect::new(x + column as f64 * side, y + row as f64 * side, side, side);
            drawing.rounded_box(
                rect,
                0.0,
                if cell.is_changed { Paint::RUNNING_CELL } else { Paint::CELL },
            );
            if cell.tone == Tone::Shaded {
                // The new one is round, so that it stands out without colour too.
                let (paint, radius) =
                    if cell.is_changed { (Paint::CHANGED, side) } else { (Paint::FILLED, 0.0) };
                drawing.rounded_box(rect.inset(1.0), radius, paint);
            }
            let font = match cell.tone {
                _ if cell.is_changed => CHANGED_FONT,
                Tone::Faint => Font::MUTED,
                _ => Font::BODY,
            };
            drawing.text(
                rect.at(0.5, 0.5),
                Anchor::Middle,
                font.sized(0.85 * EM),
                cell.text.clone(),
            );
        }
    }
}
