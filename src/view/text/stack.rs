//! The stack at one moment, as text, with the rods or with what has been printed.

use super::trace::closing_lines;
use super::{canvas, data, rods};
use crate::canvas::CanvasView;
use crate::model::picture::DataPane;
use crate::model::{FrameRow, Scene, Snapshot, drawing_in_words};
use crate::puzzle::{Puzzle, Rods};
use crate::text::{Label, PAGE_COLUMNS, Pen, label, last_lines};

const SPACING: usize = 2;
const OUTPUT_ROWS: usize = 8;
const DRAWING_ROWS: usize = 16;

pub(crate) fn text(snapshot: &Snapshot, pen: Pen) -> String {
    let Snapshot { step, position, action, .. } = snapshot;
    let mut lines = vec![label![position, ":"], label!["  ", action], label![""]];
    if lines[0].columns() + lines[1].columns() <= PAGE_COLUMNS {
        lines.splice(..2, [label![position, ": ", action]]);
    }
    let table = frame_table(&step.frames);
    let mut table = with_data(table, &step.data, pen);
    table.extend(step.drawing.iter().flat_map(|view| drawing(view, pen)));
    lines.extend(match &step.scene {
        Scene::Rods { puzzle, rods, moved } => {
            with_rods(table, puzzle, rods, moved.map(|made| made.disk), pen)
        }
        Scene::Output("") | Scene::Empty => table,
        Scene::Output(output) => with_output(table, output, pen),
    });
    format!(
        "{}\n{}",
        pen.paint_lines(&lines),
        closing_lines(&snapshot.remarks, &snapshot.summary, pen)
    )
}

fn with_rods(
    table: Vec<Label>,
    puzzle: &Puzzle,
    rods: &Rods,
    moved: Option<u32>,
    pen: Pen,
) -> Vec<Label> {
    let table_width = table.iter().map(Label::columns).max().unwrap_or(0) + 1;
    let draw = |columns: usize| rods::drawn(puzzle, rods, moved, pen, columns);
    if let Some(picture) = draw(PAGE_COLUMNS.saturating_sub(table_width)) {
        let line = |lines: &[Label], row: usize| lines.get(row).cloned().unwrap_or_default();
        let rows = 0..table.len().max(picture.len());
        return rows
            .map(|row| label![line(&table, row).padded(table_width), line(&picture, row)])
            .collect();
    }
    let below = draw(PAGE_COLUMNS).unwrap_or_else(|| {
        let heading = label!["Disks on each rod, bottom first"];
        [heading].into_iter().chain(rods::listed(puzzle, rods, PAGE_COLUMNS)).collect()
    });
    table.into_iter().chain([label![""]]).chain(below).collect()
}

fn with_data(mut lines: Vec<Label>, pane: &DataPane, pen: Pen) -> Vec<Label> {
    if !pane.is_empty() {
        lines.extend([label![""], label!["Data"]]);
        lines
            .extend(data::lines(pane, pen, PAGE_COLUMNS - 2).iter().map(|line| label!["  ", line]));
    }
    lines
}

fn drawing(view: &CanvasView, pen: Pen) -> Vec<Label> {
    let lines = canvas::lines(view, pen, PAGE_COLUMNS - 2, DRAWING_ROWS);
    let indented = lines.iter().map(|it| if it.is_empty() { label![""] } else { label!["  ", it] });
    [label![""], label![drawing_in_words(view)]].into_iter().chain(indented).collect()
}

fn with_output(mut lines: Vec<Label>, output: &str, pen: Pen) -> Vec<Label> {
    lines.extend([label![""], label![output_heading(output, OUTPUT_ROWS)]]);
    let printed = last_lines(output, OUTPUT_ROWS, PAGE_COLUMNS - 2, pen.dots());
    lines.extend(printed.iter().map(|line| label!["  ", line]));
    lines
}

/// Says so if `rows` cannot hold all the output.
pub(crate) fn output_heading(output: &str, rows: usize) -> &'static str {
    if output.lines().nth(rows).is_some() { "Printed last" } else { "Printed so far" }
}

/// A heading, then each live frame, outermost first, with its variables and its statement below it.
pub(crate) fn frame_table(frames: &[FrameRow]) -> Vec<Label> {
    let mut rows = vec![["depth", "call", "now", "next"].map(|heading| label![heading])];
    rows.extend(frames.iter().cloned().map(|FrameRow { depth, call, now, next, .. }| {
        [depth.map_or_else(Label::default, |depth| label![format!("{depth:5}")]), call, now, next]
    }));
    let widths = [0, 1, 2]
        .map(|column| rows.iter().map(|row| row[column].columns()).max().unwrap_or(0) + SPACING);
    let join = |[depth, call, now, next]: &[Label; 4]| {
        label![depth.padded(widths[0]), call.padded(widths[1]), now.padded(widths[2]), next]
    };
    let mut lines = vec![join(&rows[0])];
    let indent = widths[0] + SPACING;
    for (row, frame) in rows[1..].iter().zip(frames) {
        lines.push(join(row));
        let details = frame.variable_lines(PAGE_COLUMNS - indent).into_iter();
        let details = details.chain([frame.statement.clone()]).filter(|line| !line.is_empty());
        lines.extend(details.map(|line| label![" ".repeat(indent), line]));
    }
    lines
}
