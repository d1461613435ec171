//! The indented trace. One printer draws it, for a [`Run`] or for a subject that streams.

use std::io::{self, Write};

use crate::model::{Captions, Mark, Run, RunEvent, State, Style, Work};
use crate::text::{Buffered, Label, PAGE_COLUMNS, Pen, buffered, wrapped};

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

/// Starts and ends each line. The words in between go straight to `out`.
pub(crate) struct Printer<'a> {
    pub(crate) out: Buffered<'a>,
    pen: Pen,
    joints: [Joint; 2],
    /// The left margin for each depth.
    margins: Vec<String>,
    pub(crate) indent: String,
    /// The length of `indent` outside each live call.
    outer_indents: Vec<usize>,
    /// This buffer is reused for each line.
    painted: String,
}

impl<'a> Printer<'a> {
    pub(crate) fn start(max_depth: u32, pen: Pen, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut printer = Self::new(max_depth, pen, out);
        writeln!(printer.out, "depth")?;
        Ok(printer)
    }

    /// Prints only the lines inside a call that has this indent.
    pub(crate) fn inside(indent: String, max_depth: u32, pen: Pen, out: &'a mut dyn Write) -> Self {
        Self { indent, outer_indents: vec![0], ..Self::new(max_depth, pen, out) }
    }

    fn new(max_depth: u32, pen: Pen, out: &'a mut dyn Write) -> Self {
        Self {
            out: buffered(out),
            pen,
            joints: pen.glyph(UNICODE, ASCII),
            margins: (0..=max_depth).map(|depth| format!("{depth:5}  ")).collect(),
            indent: String::new(),
            outer_indents: Vec::new(),
            painted: String::new(),
        }
    }

    /// Starts a line of the running call, which `is_last` of its lines.
    pub(crate) fn start_line(&mut self, depth: Option<u32>, is_last: bool) -> io::Result<()> {
        let margin = depth.map_or(NO_DEPTH, |depth| &self.margins[depth as usize]);
        [margin, &self.indent, self.joint(is_last).branch]
            .iter()
            .try_for_each(|piece| self.out.write_all(piece.as_bytes()))
    }

    /// Like [`Printer::start_line`], and the lines up to [`Printer::leave`] go under this one.
    pub(crate) fn enter(&mut self, depth: Option<u32>, is_last: bool) -> io::Result<()> {
        self.start_line(depth, is_last)?;
        let below = self.joint(is_last).below;
        self.outer_indents.push(self.indent.len());
        self.indent.push_str(below);
        Ok(())
    }

    pub(crate) fn leave(&mut self) {
        self.indent.truncate(self.outer_indents.pop().unwrap_or(0));
    }

    /// Says that this line is the marked moment, or else that its call is on the stack then.
    pub(crate) fn point_out(&mut self, now: Option<Mark>) -> io::Result<()> {
        let remark = now.map_or("on the stack".into(), |mark| format!("now, at {mark}"));
        let arrow = self.pen.glyph("◄━", "<==");
        write!(self.out, "  {}", self.pen.bold(&format!("{arrow} {remark}")))
    }

    pub(crate) fn end_line(&mut self) -> io::Result<()> {
        self.out.write_all(b"\n")
    }

    pub(crate) fn finish(mut self, captions: &Captions) -> io::Result<()> {
        self.out
            .write_all(closing_lines(&captions.remarks, &captions.summary, self.pen).as_bytes())?;
        self.out.flush()
    }

    fn joint(&self, is_last: bool) -> Joint {
        if self.outer_indents.is_empty() { ROOT } else { self.joints[usize::from(is_last)] }
    }

    /// Whole lines of the running call, which may be its last.
    fn lines(&mut self, lines: &[Label], are_last: bool) -> io::Result<()> {
        for (row, line) in lines.iter().enumerate() {
            self.start_line(None, are_last && row + 1 == lines.len())?;
            self.words(line)?;
            self.end_line()?;
        }
        Ok(())
    }

    fn words(&mut self, label: &Label) -> io::Result<()> {
        self.painted.clear();
        self.pen.paint_onto(&mut self.painted, label);
        self.out.write_all(self.painted.trim_end().as_bytes())
    }
}

/// The remarks, then the summary, with which every view ends as text.
pub(super) fn closing_lines(remarks: &[String], summary: &str, pen: Pen) -> String {
    let lines = remarks.iter().flat_map(|remark| wrapped(remark.split(' '), PAGE_COLUMNS));
    lines.chain([pen.bold(summary)]).map(|line| line + "\n").collect()
}

pub(crate) fn write(run: &Run, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let deepest = run.calls.iter().filter_map(|call| call.depth).max().unwrap_or(0);
    let mut printer = Printer::start(deepest, style.pen(), out)?;
    let marked_call = run.marked_call();
    // Whether nothing more stands under the running call, from this event on.
    let is_over = |event: usize| match run.events.get(event) {
        Some(RunEvent::Leave(call)) => run.calls[*call].return_line.is_none(),
        next => next.is_none(),
    };
    for (index, entry) in run.events.iter().enumerate() {
        match entry {
            RunEvent::Enter(call) | RunEvent::Folded(call) => {
                let node = &run.calls[*call];
                let start = if node.life.is_empty() { Printer::start_line } else { Printer::enter };
                start(&mut printer, node.depth, is_over(node.life.end))?;
                let (first, rest) = node.face.lines.split_at(1);
                printer.words(&first[0])?;
                if node.face.state == Some(State::OnStack) {
                    printer.point_out(run.mark.filter(|_| marked_call == Some(*call)))?;
                }
                printer.end_line()?;
                printer.lines(rest, is_over(index + 1))?;
            }
            RunEvent::Print(lines) => printer.lines(lines, is_over(index + 1))?,
            RunEvent::Leave(call) => {
                if let Some(line) = &run.calls[*call].return_line {
                    printer.lines(std::slice::from_ref(line), true)?;
                }
                printer.leave();
            }
            RunEvent::Move | RunEvent::Pause => {}
        }
    }
    let remarks = run.work.iter().map(Work::sentence).chain(run.captions.remarks.iter().cloned());
    printer.finish(&Captions { remarks: remarks.collect(), ..run.captions.clone() })
}
