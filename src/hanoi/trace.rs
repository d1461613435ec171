//! The indented trace, printed as the solver's events arrive, in O(n) memory.

use std::io::{self, Write};

use super::stencil::Stencils;
use super::wording::moves_inside;
use super::{Event, Frame, Hanoi, solve};
use crate::model::{State, Subject};
use crate::puzzle::Move;
use crate::text::{Label, count};
use crate::view::text::trace::Printer;

pub(super) fn write(hanoi: &Hanoi, out: &mut dyn Write) -> io::Result<()> {
    let Hanoi { puzzle, view, style, .. } = hanoi;
    let (wording, pen) = (hanoi.prose(), style.pen());
    let slot = Label::number_slot();
    let mut stream = Stream {
        hanoi,
        printer: Printer::start(puzzle.totals().max_depth(), pen, out)?,
        calls: Stencils::new(puzzle, |n, from, to| pen.paint(&wording.call_of(n, from, to))),
        moves: Stencils::new(puzzle, |disk, from, to| {
            pen.paint(&wording.numbered(&slot, wording.movement_of(&slot, disk, from, to)))
        }),
        after_move: false,
    };
    solve(puzzle, view, |event| stream.print(event))?;
    stream.printer.finish(&hanoi.captions())
}

struct Stream<'a> {
    hanoi: &'a Hanoi,
    printer: Printer<'a>,
    calls: Stencils,
    moves: Stencils,
    /// A call straight after a move is a second call, so no lookahead is needed.
    after_move: bool,
}

impl Stream<'_> {
    fn print(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Call(frame) => self.call(frame)?,
            Event::Move(made) => self.movement(made)?,
            Event::Return(frame) => self.leave(frame)?,
            Event::Folded(frame) => self.fold(frame)?,
        }
        self.after_move = matches!(event, Event::Move(_));
        Ok(())
    }

    fn call(&mut self, frame: Frame) -> io::Result<()> {
        self.printer.enter(Some(frame.depth()), self.is_last_line(self.after_move))?;
        self.call_label(frame)?;
        self.end_call_line(frame)
    }

    fn fold(&mut self, frame: Frame) -> io::Result<()> {
        self.printer.start_line(Some(frame.depth()), self.is_last_line(self.after_move))?;
        self.call_label(frame)?;
        let dots = self.hanoi.style.pen().dots();
        write!(
            self.printer.out,
            " {dots} {}, {}",
            count(frame.calls(), "call"),
            moves_inside(frame)
        )?;
        self.end_call_line(frame)
    }

    fn movement(&mut self, made: Move) -> io::Result<()> {
        let is_base_case = made.disk == self.hanoi.puzzle.base_case() as u32;
        self.printer.start_line(None, self.is_last_line(is_base_case))?;
        self.moves.write(made.disk, made.from, made.to, made.number, &mut self.printer.out)?;
        if self.hanoi.is_marked(Event::Move(made)) {
            self.printer.point_out(self.hanoi.style.at)?;
        }
        self.printer.end_line()
    }

    fn leave(&mut self, frame: Frame) -> io::Result<()> {
        if self.hanoi.style.returns {
            self.printer.start_line(None, true)?;
            self.printer.out.write_all(b"return from ")?;
            self.call_label(frame)?;
            self.printer.end_line()?;
        }
        self.printer.leave();
        Ok(())
    }

    /// With `--returns`, the return is the last line of every call.
    fn is_last_line(&self, ends_call: bool) -> bool {
        ends_call && !self.hanoi.style.returns
    }

    fn call_label(&mut self, frame: Frame) -> io::Result<()> {
        self.calls.write(frame.n(), frame.from(), frame.to(), 0, &mut self.printer.out)
    }

    fn end_call_line(&mut self, frame: Frame) -> io::Result<()> {
        if self.hanoi.state_of(frame) == Some(State::OnStack) {
            let is_now = self.hanoi.is_marked(Event::Call(frame));
            self.printer.point_out(self.hanoi.style.at.filter(|_| is_now))?;
        }
        self.printer.end_line()
    }
}
