//! A row, a grid or a map, as cells.

use super::marks::{
    BoundedDrawing, CHANGED_FONT, POINTER_LENGTH, POINTER_SPACING, PartSizes, paint_of,
};
use crate::model::picture::{Cell, DataTable, Emphasis, TableKind, Tone, stretches};
use crate::text::{Label, label};
use crate::view::figure::drawing::{Anchor, Rect};
use crate::view::figure::font::{EM, Font, LINE_HEIGHT};
use crate::view::figure::measure::{BLANK_HEIGHT, widest};
use crate::view::palette::Paint;

const PADDING: f64 = 0.3 * EM;
const MOST_WIDTH: f64 = 680.0;

pub(super) fn measure(table: &DataTable, sizes: &mut PartSizes) {
    let height = match table.rows.len() {
        _ if table.has_blanks() => BLANK_HEIGHT + 2.0 * PADDING,
        0 | 1 => 2.1 * EM,
        _ => 1.75 * EM,
    };
    let texts = widest(table.cells().map(|cell| &cell.text), Font::STRONG);
    let texts = texts.max(widest(&table.across.headings, Font::BODY));
    sizes.width = sizes.width.max(texts + 2.0 * PADDING).max(height);
    sizes.height = if sizes.height == 0.0 { height } else { sizes.height.min(height) };
    if !table.down.headings.is_empty() {
        let headings = widest(&table.down.headings, Font::BODY) + 2.0 * PADDING;
        sizes.heading_width = sizes.heading_width.max(headings);
    }
}

/// The origin is the top left corner of the first cell.
pub(super) fn draw(table: &DataTable, sizes: &PartSizes) -> BoundedDrawing {
    let table = &table.narrowed((MOST_WIDTH / sizes.width) as usize);
    let mut drawn = BoundedDrawing::default();
    draw_name(&mut drawn, table, sizes);
    draw_headings(&mut drawn, table, sizes);
    if table.cells().next().is_none() && table.down.headings.is_empty() {
        drawn.text((0.0, sizes.height / 2.0), Anchor::Start, Font::MUTED, &label!["empty"]);
        return drawn;
    }
    let cells = || {
        let rows = table.rows.iter().enumerate();
        rows.flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, cell)| (cell, rect_at(sizes, row, column)))
        })
    };
    for (cell, rect) in cells() {
        drawn.rounded_box(rect, 0.0, paint_of(cell.emphasis, cell.tone));
    }
    for (row, cells) in table.rows.iter().enumerate() {
        for (columns, _) in
            stretches(cells.iter().map(|it| it.emphasis)).filter(|&(_, it)| it == Emphasis::Running)
        {
            let first = rect_at(sizes, row, columns.start);
            let rect = Rect { width: columns.len() as f64 * sizes.width, ..first };
            drawn.rounded_box(rect, 0.0, Paint::RUNNING_OUTLINE);
            drawn.focus = Some(rect);
        }
    }
    for (cell, rect) in cells() {
        // Its round outline needs no colour to be told from that of a change.
        if cell.is_read {
            let outline = rect.inset(if cell.is_changed { 6.0 } else { 3.0 });
            drawn.rounded_box(outline, outline.height / 2.0, Paint::READ_OUTLINE);
            drawn.focus = Some(rect);
        }
        if cell.is_changed {
            drawn.rounded_box(rect.inset(3.5), 0.0, Paint::CHANGED_OUTLINE);
            drawn.focus = Some(rect);
        }
        drawn.text(rect.at(0.5, 0.5), Anchor::Middle, font_of(cell), &cell.text);
    }
    draw_row_pointers(&mut drawn, table, sizes);
    let bottom = table.rows.len() as f64 * sizes.height;
    let bottom = drawn.pointers_below(&table.across, sizes.width, bottom);
    drawn.note_below(table.note(), bottom);
    drawn
}

fn rect_at(sizes: &PartSizes, row: usize, column: usize) -> Rect {
    Rect::new(column as f64 * sizes.width, row as f64 * sizes.height, sizes.width, sizes.height)
}

fn font_of(cell: &Cell) -> Font {
    match cell.tone {
        _ if cell.is_changed => CHANGED_FONT,
        Tone::Faint => Font::MUTED,
        Tone::Normal | Tone::Shaded => Font::BODY,
    }
}

/// The table's name stands before a row, and above anything taller.
fn draw_name(drawn: &mut BoundedDrawing, table: &DataTable, sizes: &PartSizes) {
    if sizes.heading_width == 0.0 {
        return drawn.text((-0.6 * EM, sizes.height / 2.0), Anchor::End, Font::STRONG, &table.name);
    }
    let lines_above = if table.kind == TableKind::Grid { 1.7 } else { 0.7 };
    let at = (-sizes.heading_width, -lines_above * LINE_HEIGHT);
    drawn.text(at, Anchor::Start, Font::STRONG, &table.name);
}

fn draw_headings(drawn: &mut BoundedDrawing, table: &DataTable, sizes: &PartSizes) {
    let is_map = table.kind == TableKind::Map;
    let above = table.across.headings.iter().enumerate().map(|(column, heading)| {
        let height = if is_map { 1.6 * EM } else { LINE_HEIGHT + 4.0 };
        (heading, Rect { y: -height, height, ..rect_at(sizes, 0, column) })
    });
    let before = table.down.headings.iter().enumerate().map(|(row, heading)| {
        let width = sizes.heading_width;
        (heading, Rect { x: -width, width, ..rect_at(sizes, row, 0) })
    });
    for (heading, rect) in above.chain(before) {
        if is_map {
            drawn.rounded_box(rect, 0.0, Paint::KEY_CELL);
        }
        let font = if is_map { Font::BODY } else { Font::MUTED };
        drawn.text(rect.at(0.5, 0.5), Anchor::Middle, font, heading);
    }
}

fn draw_row_pointers(drawn: &mut BoundedDrawing, table: &DataTable, sizes: &PartSizes) {
    let mut pointers: Vec<_> = table.down.visible_pointers().collect();
    pointers.sort_by_key(|&(row, _)| row);
    let right = table.across.shown.len() as f64 * sizes.width;
    for same_row in pointers.chunk_by(|one, other| one.0 == other.0) {
        let y = (same_row[0].0 as f64 + 0.5) * sizes.height;
        let names = Label::joined(same_row.iter().map(|&(_, name)| name.clone()), ", ");
        drawn.pointer((right, y), (1.0, 0.0));
        let x = right + 2.0 * POINTER_SPACING + POINTER_LENGTH;
        drawn.text((x, y), Anchor::Start, Font::BODY, &names);
    }
}
