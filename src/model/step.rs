//! One moment of a run, in words.

use super::picture::{CutText, DataPane};
use crate::canvas::CanvasView;
use crate::puzzle::{Move, Puzzle, Rods};
use crate::text::{Label, count, grouped, label};

/// What there is to show just after one event.
pub(crate) struct Step<'a> {
    /// Outermost first.
    pub(crate) frames: Vec<FrameRow>,
    /// The call that has just returned. It stays for this one step.
    pub(crate) leaving: Option<FrameRow>,
    pub(crate) data: DataPane,
    /// Every step has one if the run draws anything.
    pub(crate) drawing: Option<CanvasView<'a>>,
    /// What just happened, and where control goes next.
    pub(crate) story: [Label; 2],
    /// What a student can be asked about the next step.
    pub(crate) question: Option<Question>,
    /// The main count first.
    pub(crate) counters: [String; 3],
    /// How many moves have been made, and how many calls have started.
    pub(crate) moves: u64,
    pub(crate) calls: u128,
    /// The line that is running, and the first line of its function: indices into the code.
    pub(crate) line: Option<usize>,
    pub(crate) function_line: usize,
    /// The last line of that function, if it is known.
    pub(crate) function_last_line: Option<usize>,
    /// The file that those lines are in.
    pub(crate) file: Option<&'a str>,
    /// As a call starts, this is the line that tests for the base case, where that is known.
    pub(crate) testing_line: Option<usize>,
    pub(crate) scene: Scene<'a>,
    /// The sentences and the prompt, where these are shortened.
    pub(crate) cut_texts: Vec<CutText>,
}

pub(crate) struct Question {
    pub(crate) prompt: Label,
    /// What is asked for, and its right answer.
    pub(crate) fields: Vec<(String, String)>,
}

/// A live call and the point where it will resume, or a row that stands for omitted calls.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct FrameRow {
    /// Omitted calls have none.
    pub(crate) depth: Option<u32>,
    pub(crate) call: Label,
    /// The resume point. Omitted calls have none, and nor does a step of a program, whose statement says more.
    pub(crate) now: Label,
    pub(crate) next: Label,
    /// `return 3 * ▢`. It is empty if the frame neither waits nor returns, or has no source.
    pub(crate) statement: Label,
    /// `n = 3`, for each.
    pub(crate) variables: Vec<Label>,
    /// In a step, the statement and the variables with nothing cut. It is empty if they are whole already.
    pub(crate) in_full: Vec<Label>,
}

/// What the run has done to the world so far. It is of the same kind at every step.
pub(crate) enum Scene<'a> {
    Rods {
        puzzle: &'a Puzzle,
        rods: Rods,
        moved: Option<Move>,
    },
    Output(&'a str),
    /// The run never prints.
    Empty,
}

#[derive(Default)]
pub(crate) struct Code {
    /// Empty if the source is not known.
    pub(crate) lines: Vec<CodeLine>,
    /// Pseudocode is short. A program's lines are long, and matter more.
    pub(crate) is_pseudocode: bool,
}

#[derive(Clone)]
pub(crate) struct CodeLine {
    /// The line's number in a user's file. Pseudocode and a file's name have none.
    pub(crate) number: Option<u32>,
    /// The indent is counted in columns.
    pub(crate) indent: usize,
    pub(crate) text: Label,
}

/// A step that is shown alone, with the words that it then needs.
pub(crate) struct Snapshot<'a> {
    pub(crate) step: Step<'a>,
    /// `Move 5 of 15`
    pub(crate) position: String,
    /// `move disk 1 from C to A`
    pub(crate) action: Label,
    /// What follows "the stack" in a description.
    pub(crate) about: String,
    /// `3 frames on the stack (at most 4), after 6 calls`
    pub(crate) summary: String,
    /// How many rows the stack can come to have.
    pub(crate) slots: usize,
    pub(crate) remarks: Vec<String>,
}

impl<'a> Step<'a> {
    pub(crate) fn new(scene: Scene<'a>) -> Self {
        Self {
            frames: Vec::new(),
            leaving: None,
            data: DataPane::default(),
            drawing: None,
            question: None,
            story: Default::default(),
            counters: Default::default(),
            moves: 0,
            calls: 0,
            line: None,
            function_line: 0,
            function_last_line: None,
            file: None,
            testing_line: None,
            scene,
            cut_texts: Vec::new(),
        }
    }

    pub(crate) fn depth(&self) -> u32 {
        self.frames.last().and_then(|top| top.depth).unwrap_or(0)
    }

    pub(crate) fn depth_summary(&self, max_depth: u32, calls: u128) -> String {
        let (frames, calls) = (count(self.depth(), "frame"), count(calls, "call"));
        format!("{frames} on the stack (at most {}), after {calls}", grouped(max_depth))
    }

    /// Which of `length` lines of code to show in `rows`: from the top of the running function, if
    /// the running line is then in view.
    pub(crate) fn code_window(&self, length: usize, rows: usize) -> std::ops::Range<usize> {
        let first = match self.line {
            Some(line) if !(self.function_line..self.function_line + rows).contains(&line) => {
                line.saturating_sub(rows / 2)
            }
            _ => self.function_line,
        };
        let first = first.min(length.saturating_sub(rows));
        first..length.min(first + rows)
    }
}

impl Question {
    const MOST_CHARACTERS: usize = 24;

    /// Returns `None` if there is nothing to ask, or an answer is too long to type.
    pub(crate) fn new(prompt: Label, fields: Vec<(String, String)>) -> Option<Self> {
        let can_be_typed =
            |(_, answer): &(String, String)| answer.chars().count() <= Self::MOST_CHARACTERS;
        (!fields.is_empty() && fields.iter().all(can_be_typed)).then_some(Self { prompt, fields })
    }
}

impl FrameRow {
    pub(crate) fn has_blank(&self) -> bool {
        self.call.has_blank() || self.next.has_blank()
    }

    /// Returns the frame's statement, or else its resume point.
    pub(crate) fn standing(&self) -> Label {
        if self.statement.is_empty() { self.resume_point() } else { self.statement.clone() }
    }

    /// Lays its variables out in lines of about so many columns.
    pub(crate) fn variable_lines(&self, columns: usize) -> Vec<Label> {
        let mut lines: Vec<Label> = Vec::new();
        for variable in &self.variables {
            match lines.last_mut() {
                Some(line) if line.columns() + 2 + variable.columns() <= columns => {
                    line.push(&label![", ", variable])
                }
                _ => lines.push(variable.clone()),
            }
        }
        lines
    }

    /// `in 1st call, then move disk 3`
    pub(crate) fn resume_point(&self) -> Label {
        Label::joined([self.now.clone(), self.next.clone()], ", then ")
    }
}

impl Snapshot<'_> {
    /// A picture's title has no room for a longer action.
    pub(crate) const MOST_ACTION_COLUMNS: usize = 48;

    pub(crate) fn has_blanks(&self) -> bool {
        self.action.has_blank()
            || self.step.frames.iter().any(FrameRow::has_blank)
            || self.step.data.has_blanks()
    }

    /// The moment in words, as alternative text.
    pub(crate) fn description(&self) -> String {
        let drawing = self.step.drawing.as_ref().map(|it| format!(" {}.", drawing_in_words(it)));
        let drawing = drawing.unwrap_or_default();
        format!("The stack {}. {}: {}.{drawing}", self.about, self.position, self.summary)
    }
}

/// `Drawn so far: 7 of 16 shapes, 3 of them by the running call`
pub(crate) fn drawing_in_words(view: &CanvasView) -> String {
    let (drawn, all) =
        (grouped(view.drawn as u64), count(view.canvas.shapes.len() as u64, "shape"));
    match view.running.len() as u64 {
        0 => format!("Drawn so far: {drawn} of {all}"),
        own => {
            format!("Drawn so far: {drawn} of {all}, {} of them by the running call", grouped(own))
        }
    }
}
