//! The moves, one a line, as a textbook program prints them.

use std::io::{self, Write};

use super::stencil::Stencils;
use super::wording::{Context, Wording};
use super::{View, each_move};
use crate::puzzle::Puzzle;
use crate::run::Style;
use crate::text::{Batch, Label};

pub(crate) fn write(
    puzzle: &Puzzle,
    view: &View,
    style: &Style,
    total: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (wording, pen) = (Wording::new(puzzle, style, Context::MoveList), style.pen());
    let lines = Stencils::new(puzzle, |disk, from, to| {
        pen.paint(&wording.movement_of(&Label::number_slot(), disk, from, to)) + "\n"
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
