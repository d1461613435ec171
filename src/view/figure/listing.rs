//! Lines of code, or of output.

use super::drawing::{Anchor, Drawing, Rect};
use super::font::{EM, Font};
use super::measure::{MONOSPACED_EMS, text_width};
use crate::model::CodeLine;
use crate::text::{Label, label, last_lines};
use crate::view::palette::Paint;
use crate::view::text::stack::output_heading;

pub(super) const ROW: f64 = 1.4 * EM;
const COLUMN: f64 = MONOSPACED_EMS * EM;
const PADDING: f64 = 0.5 * EM;
/// Room for a line's number.
const GUTTER: f64 = 2.6 * EM;
pub(super) const CODE_COLUMNS: usize = 72;
const OUTPUT_COLUMNS: usize = 40;

/// Where a line's words start, and the words.
fn placed(line: &CodeLine) -> (f64, Label) {
    let indent = line.indent.min(CODE_COLUMNS / 2);
    let x = line.number.map_or(PADDING, |_| GUTTER) + indent as f64 * COLUMN;
    (x, line.text.shortened(CODE_COLUMNS - indent, "…"))
}

pub(crate) fn code_width(lines: &[CodeLine]) -> f64 {
    let ends = lines.iter().map(placed).map(|(x, words)| x + text_width(&words, Font::CODE));
    ends.fold(0.0, f64::max) + PADDING
}

/// `current` is an index into `lines`.
pub(crate) fn code(lines: &[CodeLine], current: Option<usize>, width: f64) -> Drawing {
    let mut drawing = Drawing::new(width, lines.len() as f64 * ROW);
    for (row, line) in lines.iter().enumerate() {
        let rect = Rect::new(0.0, row as f64 * ROW, width, ROW);
        if current == Some(row) {
            drawing.rounded_box(rect, 4.0, Paint::LIVE_ROW);
        }
        let ((x, words), y) = (placed(line), rect.at(0.0, 0.5).1);
        if let Some(number) = line.number {
            drawing.text(
                (GUTTER - 0.7 * EM, y),
                Anchor::End,
                Font::MUTED.sized(0.7 * EM),
                label![number],
            );
        }
        drawing.text((x, y), Anchor::Start, Font::CODE, words);
    }
    drawing
}

/// A heading, and the end of the output in a box of `rows` lines, at least `width` wide.
pub(crate) fn output(printed: &str, rows: usize, width: f64) -> Drawing {
    let heading = label![output_heading(printed, rows)];
    let lines = last_lines(printed, rows, OUTPUT_COLUMNS, "…").into_iter().map(|line| label![line]);
    let lines: Vec<Label> = lines.collect();
    let widths =
        lines.iter().chain([&heading]).map(|line| text_width(line, Font::BODY) + 2.0 * PADDING);
    let screen =
        Rect::new(1.0, ROW, widths.fold(width - 2.0, f64::max), rows as f64 * ROW + PADDING);
    let mut drawing = Drawing::new(screen.width + 2.0, screen.y + screen.height + 1.0);
    drawing.text((PADDING, ROW / 2.0), Anchor::Start, Font::MUTED, heading);
    drawing.rounded_box(screen, 4.0, Paint::DONE);
    for (row, line) in lines.into_iter().enumerate() {
        let y = screen.y + PADDING / 2.0 + (row as f64 + 0.5) * ROW;
        drawing.text((PADDING, y), Anchor::Start, Font::BODY, line);
    }
    drawing
}
