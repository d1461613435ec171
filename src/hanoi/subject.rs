//! The puzzle as a subject for the views.

use std::io::{self, Write};

use super::wording::summary;
use super::{CallTree, Event, Frame, Progress, View, call_tree, exercise, json, merged, trace};
use crate::error::{Error, invalid};
use crate::hanoi::puzzle::Puzzle;
use crate::model::diagram::Diagram;
use crate::model::exercise::Blanks;
use crate::model::{Beat, Captions, Exports, Mark, Purpose, Run, State, Style, Subject};
use crate::text::grouped;

pub(crate) struct Hanoi {
    pub(crate) puzzle: Puzzle,
    pub(crate) view: View,
    pub(super) style: Style,
    /// The moment that the style marks.
    pub(super) marked: Option<Progress>,
}

impl Hanoi {
    /// Fails if the style marks a moment that the run does not have.
    pub(crate) fn new(puzzle: Puzzle, view: View, style: Style) -> Result<Self, Error> {
        let marked = style.at.map(|mark| find(&puzzle, mark)).transpose()?;
        Ok(Self { puzzle, view, style, marked })
    }

    /// How far a call has got at the marked moment.
    pub(super) fn state_of(&self, frame: Frame) -> Option<State> {
        let marked = self.marked.as_ref()?;
        Some(if marked.stack.get(frame.depth() as usize - 1) == Some(&frame) {
            State::OnStack
        } else if frame.moves_before() < marked.moves {
            State::Done
        } else {
            State::Pending
        })
    }

    /// Whether this event is the marked moment.
    pub(super) fn is_marked(&self, event: Event) -> bool {
        self.marked.as_ref().is_some_and(|marked| marked.event == Some(event))
    }

    /// The marked moment, or else the first move, at which the stack is as deep as a move finds it.
    pub(super) fn moment(&self) -> Progress {
        self.marked.clone().unwrap_or_else(|| Progress::at_move(&self.puzzle, 1))
    }
}

pub(super) fn find(puzzle: &Puzzle, mark: Mark) -> Result<Progress, Error> {
    let last_call = puzzle.totals().calls();
    match mark {
        Mark::Move(number) => Ok(Progress::at_move(puzzle, puzzle.check_move(number)?)),
        Mark::Call(number) if (1..=last_call).contains(&number) => {
            Ok(Progress::first_where(puzzle, |progress| progress.calls >= number))
        }
        Mark::Call(_) => {
            Err(invalid!("there is no {mark} in this run; choose from 1 to {}", grouped(last_call)))
        }
    }
}

impl Subject for Hanoi {
    fn style(&self) -> &Style {
        &self.style
    }

    fn captions(&self) -> Captions {
        let (totals, summary) = (self.puzzle.totals(), summary(&self.puzzle));
        Captions {
            name: "Tower of Hanoi".into(),
            about: format!("the Tower of Hanoi with {summary}"),
            summary,
            remarks: Vec::new(),
            calls: totals.calls(),
            max_depth: totals.max_depth(),
            beat: Beat::Move,
        }
    }

    fn size(&self, _: Purpose) -> u128 {
        self.view.shown(&self.puzzle).calls
    }

    fn run(&self, purpose: Purpose) -> Run {
        Blanks::in_view(self.style.exercise.as_ref(), |blanks| match purpose {
            Purpose::Trace => exercise::trace(self, blanks),
            _ => call_tree::run(self, purpose, blanks),
        })
    }

    fn merged(&self) -> Result<Diagram, Error> {
        Ok(merged::diagram(self))
    }
}

impl Exports for Hanoi {
    fn write_trace(&self, out: &mut dyn Write) -> io::Result<()> {
        trace::write(self, out)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_tree(
            &CallTree::record(&self.puzzle, &self.view).map_err(io::Error::other)?,
            out,
        )
    }

    fn write_json_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_lines(&self.puzzle, &self.view, out)
    }

    fn write_stack_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_stack(&self.puzzle, &self.moment(), out)
    }
}
