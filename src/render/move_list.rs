//! The moves, one a line, as a textbook program prints them.

use std::io::{self, Write};

use super::batch::Batch;
use super::stencil::{NUMBER, Stencils};
use super::{Pen, Setting, Style, Wording, label};
use crate::puzzle::{Move, Puzzle};
use crate::trace::{Event, View, solve};

/// Hands over the moves in the view's window and no others.
#[inline]
pub(crate) fn each_move<E>(
    puzzle: &Puzzle,
    view: &View,
    mut on_move: impl FnMut(Move) -> Result<(), E>,
) -> Result<(), E> {
    let (first, last) = view.moves().into_inner();
    // Inlined into the solver, this makes the events that it ignores cost nothing.
    solve(
        puzzle,
        view,
        #[inline(always)]
        move |event| match event {
            Event::Move(made) if first <= made.number && made.number <= last => on_move(made),
            _ => Ok(()),
        },
    )
}

pub(crate) fn write(
    puzzle: &Puzzle,
    view: &View,
    style: &Style,
    total: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (wording, pen) = (Wording::new(puzzle, style, Setting::MoveList), Pen::new(style));
    let lines = Stencils::new(puzzle, |disk, from, to| {
        pen.paint(&wording.movement_of(&label![NUMBER], disk, from, to)) + "\n"
    });
    let mut out = Batch::new(out);
    // Owning what it uses spares the closure a pointer to follow for each move.
    let batch = &mut out;
    each_move(
        puzzle,
        view,
        #[inline(always)]
        move |made| lines.write(made.disk, made.from, made.to, made.number, batch),
    )?;
    if total {
        writeln!(out, "total = {}", puzzle.totals().moves())?;
    }
    out.flush()
}
