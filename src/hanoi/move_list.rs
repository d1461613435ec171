//! The moves, one a line, as a textbook program prints them.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::stencil::Stencils;
use super::wording::{Context, HanoiWording};
use super::{Event, View, each_move, solve};
use crate::model::Style;
use crate::puzzle::Puzzle;
use crate::text::{Batch, Label};

/// Equal calls make equal moves, so those of a call with so many disks are written out only once.
const DISKS_IN_A_BLOCK: u32 = 8;

pub(crate) fn write(
    puzzle: &Puzzle,
    view: &View,
    style: &Style,
    total: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (wording, pen) = (HanoiWording::new(puzzle, style, Context::MoveList), style.pen());
    let lines = Stencils::new(puzzle, |disk, from, to| {
        pen.paint(&wording.movement_of(&Label::number_slot(), disk, from, to)) + "\n"
    });
    let write_moves = |moves: RangeInclusive<u64>, out: &mut Batch| {
        each_move(
            puzzle,
            &View::of_moves(moves),
            #[inline(always)]
            |made| lines.write(made.disk, made.from, made.to, made.number, out),
        )
    };
    let (window, mut out) = (view.moves(), Batch::new(out));
    let mut blocks: [[Vec<u8>; 3]; 3] = Default::default();
    let top = view.folded_at(puzzle.disks().saturating_sub(DISKS_IN_A_BLOCK) + 1);
    solve(puzzle, &top, |event| match event {
        Event::Move(made) if window.contains(&made.number) => {
            lines.write(made.disk, made.from, made.to, made.number, &mut out)
        }
        Event::Folded(frame) => {
            let (first, last) = frame.moves().into_inner();
            let wanted = first.max(*window.start())..=last.min(*window.end());
            if !wording.lacks_number() || wanted != frame.moves() {
                return if wanted.is_empty() { Ok(()) } else { write_moves(wanted, &mut out) };
            }
            let block = &mut blocks[frame.from() as usize][frame.to() as usize];
            if block.is_empty() {
                let mut batch = Batch::new(block);
                write_moves(wanted, &mut batch).and_then(|()| batch.flush())?;
            }
            out.write_all(block)
        }
        _ => Ok(()),
    })?;
    if total {
        writeln!(out, "total = {}", puzzle.totals().moves())?;
    }
    out.flush()
}
