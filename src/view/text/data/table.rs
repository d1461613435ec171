//! A row, a grid or a map, in characters.

use super::Marks;
use crate::model::picture::{Cell, DataTable, Emphasis, TableKind};
use crate::text::{Label, label};

pub(super) fn lines(table: &DataTable, marks: &mut Marks, columns: usize) -> Vec<Label> {
    if table.cells().next().is_none() && table.down.headings.is_empty() {
        return vec![label![table.name, "  empty"]];
    }
    // A single row is underlined. Several have no room for that, so their cells get brackets.
    let is_one_row = table.down.headings.is_empty();
    let texts = table.cells().map(|cell| &cell.text).chain(&table.across.headings);
    let width = texts.map(Label::columns).max().unwrap_or(0).max(1);
    let (lead, pitch) = if is_one_row { (0, width + 2) } else { (1, width + 3) };
    let margin = match table.down.headings.iter().map(Label::columns).max() {
        Some(widest) => widest + 4,
        None => table.name.columns() + 2,
    };
    let table = &table.narrowed(columns.saturating_sub(margin) / pitch);

    let mut lines = Vec::new();
    lines.extend((!is_one_row).then(|| table.name.clone()));
    if !table.across.headings.is_empty() {
        let heading = |heading| label![" ".repeat(lead), flush_right(heading, width)].padded(pitch);
        let headings = Label::joined(table.across.headings.iter().map(heading), "");
        lines.push(label![" ".repeat(margin), headings]);
    }
    if is_one_row {
        lines.extend(underlined_row(table, marks, width));
    } else {
        for (row, (heading, cells)) in table.down.headings.iter().zip(&table.rows).enumerate() {
            let colon = if table.kind == TableKind::Map { ":" } else { " " };
            let mut line = label![flush_right(heading, margin - 2), colon, " "];
            for cell in cells {
                let text = marks.bracketed(&flush_right(&text_of(cell), width), cell.emphasis);
                line.push(&label![text, marks.after(cell)]);
            }
            let pointers =
                table.down.visible_pointers().filter(|&(place, _)| place == row as isize);
            let names = Label::joined(pointers.map(|(_, name)| name.clone()), ", ");
            let line = line.padded(margin + table.across.shown.len() * pitch);
            lines.push(label![line, marks.pointer_beside(&names)]);
        }
    }
    for (place, name) in table
        .down
        .visible_pointers()
        .filter(|&(place, _)| !(0..table.rows.len() as isize).contains(&place))
    {
        let line = label![
            " ".repeat(margin + table.across.shown.len() * pitch),
            marks.pointer_beside(name)
        ];
        lines.insert(if place < 0 { lines.len() - table.rows.len() } else { lines.len() }, line);
    }
    let column_of =
        |place: isize| (margin + lead + width - 1).saturating_add_signed(place * pitch as isize);
    let pointers = table.across.visible_pointers().map(|(place, name)| (column_of(place), name));
    lines.extend(marks.pointer_lines(pointers.collect()));
    lines.extend(table.note());
    lines
}

fn underlined_row(table: &DataTable, marks: &mut Marks, width: usize) -> Vec<Label> {
    let cells = &table.rows[0];
    let mut row = label![table.name, "  "];
    let mut underline = label![" ".repeat(row.columns())];
    for (place, cell) in cells.iter().enumerate() {
        row.push(&label![flush_right(&text_of(cell), width), marks.after(cell), " "]);
        let goes_on = cells.get(place + 1).is_some_and(|next| next.emphasis == cell.emphasis);
        underline.push(
            &marks
                .underline(if goes_on { width + 2 } else { width }, cell.emphasis, table.has_ranges)
                .padded(width + 2),
        );
    }
    let has_marks = cells.iter().any(|cell| cell.emphasis != Emphasis::None);
    [row].into_iter().chain(has_marks.then_some(underline)).collect()
}

/// A cell that has no value yet could not be seen.
fn text_of(cell: &Cell) -> Label {
    if cell.text.is_empty() { label!["_"] } else { cell.text.clone() }
}

fn flush_right(text: &Label, columns: usize) -> Label {
    label![" ".repeat(columns.saturating_sub(text.columns())), text]
}
