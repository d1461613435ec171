//! The indented trace, printed as the events arrive.

use std::io::{self, Write};

use super::batch::Batch;
use super::stencil::{NUMBER, Stencils};
use super::wording::{moves_inside, summary};
use super::{Pen, Setting, Style, Wording, label};
use crate::puzzle::{Move, Puzzle};
use crate::trace::{Event, Frame, State, View, solve};
use crate::words::{count, grouped};

/// What joins a line to its caller, and what continues below that line.
#[derive(Clone, Copy)]
struct Joint {
    branch: &'static str,
    below: &'static str,
}

const ROOT: Joint = Joint { branch: "", below: "" };
const UNICODE: [Joint; 2] =
    [Joint { branch: "├─ ", below: "│  " }, Joint { branch: "└─ ", below: "   " }];
// No backtick for the corner: LaTeX would print it as a curly quote.
const ASCII: [Joint; 2] =
    [Joint { branch: "+- ", below: "|  " }, Joint { branch: "+- ", below: "   " }];
const NO_DEPTH: &str = "       ";

pub(crate) fn write(
    puzzle: &Puzzle,
    view: &View,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (wording, pen) = (Wording::new(puzzle, style, Setting::Prose), Pen::new(style));
    let number = if wording.lacks_number() { label!["#", NUMBER, " "] } else { label![""] };
    let mut printer = Printer {
        out: Batch::new(out),
        puzzle,
        style,
        pen,
        joints: pen.glyph(UNICODE, ASCII),
        margins: (0..=puzzle.totals().max_depth()).map(|depth| format!("{depth:5}  ")).collect(),
        calls: Stencils::new(puzzle, |n, from, to| pen.paint(&wording.call_of(n, from, to))),
        moves: Stencils::new(puzzle, |disk, from, to| {
            pen.paint(&label![number, wording.movement_of(&label![NUMBER], disk, from, to)])
        }),
        indent: String::new(),
        outer_indents: Vec::new(),
        after_move: false,
    };
    writeln!(printer.out, "depth")?;
    solve(puzzle, view, |event| printer.print(event))?;
    writeln!(printer.out, "{}", pen.bold(&summary(puzzle)))?;
    printer.out.flush()
}

struct Printer<'a> {
    out: Batch<'a>,
    puzzle: &'a Puzzle,
    style: &'a Style,
    pen: Pen,
    joints: [Joint; 2],
    margins: Vec<String>,
    calls: Stencils,
    moves: Stencils,
    indent: String,
    /// The length of `indent` outside each live call.
    outer_indents: Vec<usize>,
    /// A call straight after a move is a second call, so no lookahead is needed.
    after_move: bool,
}

impl Printer<'_> {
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
        let joint = self.start_call_line(frame)?;
        self.outer_indents.push(self.indent.len());
        self.indent.push_str(joint.below);
        self.end_call_line(frame)
    }

    fn fold(&mut self, frame: Frame) -> io::Result<()> {
        self.start_call_line(frame)?;
        let dots = self.pen.glyph("…", "...");
        write!(self.out, " {dots} {}, {}", count(frame.calls(), "call"), moves_inside(frame))?;
        self.end_call_line(frame)
    }

    fn movement(&mut self, made: Move) -> io::Result<()> {
        let is_base_case = made.disk == self.puzzle.base_case() as u32;
        self.start_line(None, self.joint(is_base_case))?;
        self.moves.write(made.disk, made.from, made.to, made.number, &mut self.out)?;
        if self.style.at == Some(made.number) {
            self.mark(&format!("now, at move {}", grouped(made.number)))?;
        }
        self.out.write_all(b"\n")
    }

    fn leave(&mut self, frame: Frame) -> io::Result<()> {
        if self.style.returns {
            self.start_line(None, self.joints[1])?;
            self.out.write_all(b"return from ")?;
            self.call_label(frame)?;
            self.out.write_all(b"\n")?;
        }
        self.indent.truncate(self.outer_indents.pop().unwrap_or(0));
        Ok(())
    }

    /// With `--returns`, the return is the last line of every call.
    fn joint(&self, ends_call: bool) -> Joint {
        self.joints[usize::from(ends_call && !self.style.returns)]
    }

    fn start_line(&mut self, depth: Option<u32>, joint: Joint) -> io::Result<()> {
        let margin = depth.map_or(NO_DEPTH, |depth| &self.margins[depth as usize]);
        [margin, &self.indent, joint.branch]
            .iter()
            .try_for_each(|piece| self.out.write_all(piece.as_bytes()))
    }

    fn start_call_line(&mut self, frame: Frame) -> io::Result<Joint> {
        let joint = if frame.depth() == 1 { ROOT } else { self.joint(self.after_move) };
        self.start_line(Some(frame.depth()), joint)?;
        self.call_label(frame)?;
        Ok(joint)
    }

    fn call_label(&mut self, frame: Frame) -> io::Result<()> {
        self.calls.write(frame.n(), frame.from(), frame.to(), 0, &mut self.out)
    }

    fn end_call_line(&mut self, frame: Frame) -> io::Result<()> {
        if self.style.at.is_some_and(|at| frame.state_at(at) == State::OnStack) {
            self.mark("on the stack")?;
        }
        self.out.write_all(b"\n")
    }

    fn mark(&mut self, remark: &str) -> io::Result<()> {
        let arrow = self.pen.glyph("◄━", "<==");
        write!(self.out, "  {}", self.pen.bold(&format!("{arrow} {remark}")))
    }
}
