//! The indented trace, printed as the solver's events arrive, in O(n) memory.

use std::io::{self, Write};

use super::stencil::{Gap, Item, Stencil, solve_with_stencils};
use super::wording::{HanoiWording, fold, in_groups};
use super::{Event, Frame, Hanoi, solve_call};
use crate::model::{State, Subject};
use crate::puzzle::Move;
use crate::text::{Label, label};
use crate::view::text::trace::Printer;

pub(super) fn write(hanoi: &Hanoi, out: &mut dyn Write) -> io::Result<()> {
    let Hanoi { puzzle, view, style, .. } = hanoi;
    let (max_depth, wording) = (puzzle.totals().max_depth(), &hanoi.prose());
    let word_stencil = |frame: Frame, out: &mut dyn Write| {
        let printer = Printer::inside(Gap::Indent.slot().plain(), max_depth, style.pen(), out);
        let mut stream =
            Stream { hanoi, wording, printer, stencil: Some(frame), after_move: false };
        solve_call(frame, view, |event| {
            if event == Event::Call(frame) { Ok(()) } else { stream.print(event) }
        })?;
        stream.printer.out.flush()
    };
    let holds_the_mark = |frame: Frame| hanoi.state_of(frame) == Some(State::OnStack);

    let printer = Printer::start(max_depth, style.pen(), out)?;
    let mut stream = Stream { hanoi, wording, printer, stencil: None, after_move: false };
    solve_with_stencils(puzzle, view, holds_the_mark, word_stencil, |item| match item {
        Item::Event(event) => stream.print(event),
        Item::Call(frame, stencil) => stream.copy(frame, stencil),
    })?;
    stream.printer.finish(&hanoi.captions())
}

struct Stream<'a> {
    hanoi: &'a Hanoi,
    wording: &'a HanoiWording<'a>,
    printer: Printer<'a>,
    /// The call whose stencil is being worded, if one is. Its lines have slots for their numbers.
    stencil: Option<Frame>,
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

    fn copy(&mut self, frame: Frame, stencil: &Stencil) -> io::Result<()> {
        self.print(Event::Call(frame))?;
        stencil.write(frame, &self.printer.indent, &mut self.printer.out)?;
        self.printer.leave();
        Ok(())
    }

    fn call(&mut self, frame: Frame) -> io::Result<()> {
        self.printer.enter(Some(frame.depth()), self.is_last_line(self.after_move))?;
        self.words(&self.wording.call(frame))?;
        self.end_call_line(frame)
    }

    fn fold(&mut self, frame: Frame) -> io::Result<()> {
        self.printer.start_line(Some(frame.depth()), self.is_last_line(self.after_move))?;
        let number = |it| self.slot(Gap::GroupedNumber, it).unwrap_or_else(|| in_groups(it));
        let inside = fold(frame, self.hanoi.style.pen().dots(), number);
        self.words(&label![self.wording.call(frame), inside])?;
        self.end_call_line(frame)
    }

    fn movement(&mut self, made: Move) -> io::Result<()> {
        let is_base_case = made.disk == self.hanoi.puzzle.base_case() as u32;
        let number = self.slot(Gap::Number, made.number).unwrap_or_else(|| label![made.number]);
        self.printer.start_line(None, self.is_last_line(is_base_case))?;
        self.words(&self.wording.numbered(&number, self.wording.movement_of(&number, made)))?;
        if self.hanoi.is_marked(Event::Move(made)) {
            self.printer.point_out(self.hanoi.style.at)?;
        }
        self.printer.end_line()
    }

    fn leave(&mut self, frame: Frame) -> io::Result<()> {
        if self.hanoi.style.returns {
            self.printer.start_line(None, true)?;
            self.words(&label!["return from ", self.wording.call(frame)])?;
            self.printer.end_line()?;
        }
        self.printer.leave();
        Ok(())
    }

    fn slot(&self, gap: fn(u64) -> Gap, number: u64) -> Option<Label> {
        self.stencil.map(|frame| gap(number - frame.moves_before()).slot())
    }

    /// With `--returns`, the return is the last line of every call.
    fn is_last_line(&self, ends_call: bool) -> bool {
        ends_call && !self.hanoi.style.returns
    }

    /// A user's wording keeps any spaces at its end.
    fn words(&mut self, words: &Label) -> io::Result<()> {
        self.printer.out.write_all(self.hanoi.style.pen().paint(words).as_bytes())
    }

    fn end_call_line(&mut self, frame: Frame) -> io::Result<()> {
        if self.hanoi.state_of(frame) == Some(State::OnStack) {
            let is_now = self.hanoi.is_marked(Event::Call(frame));
            self.printer.point_out(self.hanoi.style.at.filter(|_| is_now))?;
        }
        self.printer.end_line()
    }
}
