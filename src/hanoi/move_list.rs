//! The moves, one a line, as a textbook program prints them.

use std::io::{self, Write};

use super::stencil::{Gap, Item, solve_with_stencils};
use super::wording::{Context, HanoiWording};
use super::{Event, Frame, View, solve_call};
use crate::model::Style;
use crate::puzzle::{Move, Puzzle};
use crate::text::{Label, buffered, label};

pub(crate) fn write(
    puzzle: &Puzzle,
    view: &View,
    style: &Style,
    total: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (wording, pen) = (HanoiWording::new(puzzle, style, Context::MoveList), style.pen());
    let line = |number: Label, made: Move| pen.paint(&wording.movement_of(&number, made)) + "\n";
    let word = |frame: Frame, out: &mut dyn Write| {
        solve_call(frame, view, |event| match event {
            Event::Move(made) => {
                let slot = Gap::Number(made.number - frame.moves_before()).slot();
                out.write_all(line(slot, made).as_bytes())
            }
            _ => Ok(()),
        })
    };

    let mut out = buffered(out);
    let print = |item: Item| match item {
        Item::Event(Event::Move(made)) if view.moves().contains(&made.number) => {
            out.write_all(line(label![made.number], made).as_bytes())
        }
        Item::Event(_) => Ok(()),
        Item::Call(frame, stencil) => stencil.write(frame, "", &mut out),
    };
    solve_with_stencils(puzzle, view, |_| false, word, print)?;
    if total {
        writeln!(out, "total = {}", puzzle.totals().moves())?;
    }
    out.flush()
}
