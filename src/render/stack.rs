//! The stack and the rods at one move, as text.

use super::wording::resume_point;
use super::{Label, PAGE_COLUMNS, Pen, Setting, Style, Wording, label, rods};
use crate::puzzle::Puzzle;
use crate::trace::{Moment, Step};
use crate::words::{count, grouped};

const GAP: usize = 2;

pub(crate) fn text(puzzle: &Puzzle, moment: &Moment, style: &Style) -> String {
    let (wording, pen) = (Wording::new(puzzle, style, Setting::Prose), Pen::new(style));
    let made = moment.current_move();
    let table = frame_table(&wording, moment.step());
    let table_width = table.iter().map(Label::columns).max().unwrap_or(0) + 1;
    let draw = |columns: usize| rods::drawn(puzzle, moment.rods(), Some(made.disk), pen, columns);

    let mut lines = vec![
        label![position(puzzle, moment), ":"],
        label!["  ", wording.movement(made)],
        label![""],
    ];
    if lines[0].columns() + lines[1].columns() <= PAGE_COLUMNS {
        lines.splice(..2, [label![position(puzzle, moment), ": ", wording.movement(made)]]);
    }
    if let Some(picture) = draw(PAGE_COLUMNS.saturating_sub(table_width)) {
        let line = |lines: &[Label], row: usize| lines.get(row).cloned().unwrap_or_default();
        let rows = 0..table.len().max(picture.len());
        lines.extend(
            rows.map(|row| label![line(&table, row).padded(table_width), line(&picture, row)]),
        );
    } else {
        lines.extend(table);
        lines.push(label![""]);
        lines.extend(draw(PAGE_COLUMNS).unwrap_or_else(|| {
            [
                vec![label!["Disks on each rod, bottom first"]],
                rods::listed(puzzle, moment.rods(), PAGE_COLUMNS),
            ]
            .concat()
        }));
    }
    format!("{}\n{}\n", pen.paint_lines(&lines), pen.bold(&depth_summary(puzzle, moment)))
}

/// `Move 5 of 15`
pub(crate) fn position(puzzle: &Puzzle, moment: &Moment) -> String {
    format!("Move {} of {}", grouped(moment.current_move().number), grouped(puzzle.totals().moves))
}

/// `3 frames on the stack (at most 4), after 6 calls`
pub(crate) fn depth_summary(puzzle: &Puzzle, moment: &Moment) -> String {
    let step = moment.step();
    let (frames, calls) = (count(step.stack.len() as u64, "frame"), count(step.calls, "call"));
    format!("{frames} on the stack (at most {}), after {calls}", puzzle.totals().max_depth)
}

/// A heading, then a line for each live frame, outermost first.
pub(crate) fn frame_table(wording: &Wording, step: &Step) -> Vec<Label> {
    let mut rows = vec![["depth", "call", "now", "next"].map(|heading| label![heading])];
    rows.extend(step.frames().map(|(frame, phase)| {
        let (now, next) = resume_point(frame, phase);
        [label![format!("{:5}", frame.depth())], wording.call(frame), label![now], label![next]]
    }));
    let widths = [0, 1, 2]
        .map(|column| rows.iter().map(|row| row[column].columns()).max().unwrap_or(0) + GAP);
    let join = |[depth, call, now, next]: &[Label; 4]| {
        label![depth.padded(widths[0]), call.padded(widths[1]), now.padded(widths[2]), next]
    };
    rows.iter().map(join).collect()
}

/// The moment in words, as alternative text.
pub(crate) fn describe(puzzle: &Puzzle, moment: &Moment) -> String {
    let (disks, position) = (count(puzzle.disks(), "disk"), position(puzzle, moment));
    format!(
        "The stack and rods of the Tower of Hanoi with {disks}. {position}: {}.",
        depth_summary(puzzle, moment)
    )
}
