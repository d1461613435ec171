//! A puzzle, with the part of its run that is shown and the moment that is marked.

use super::{Event, Frame, Progress, View};
use crate::error::{Error, invalid};
use crate::model::{Mark, State, Style};
use crate::puzzle::Puzzle;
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
        } else if frame.moves_before() < marked.moves
            || self.is_returning() && frame.moves_after() == marked.moves
        {
            State::Done
        } else {
            State::Pending
        })
    }

    pub(super) fn is_returning(&self) -> bool {
        matches!(self.style.at, Some(Mark::Return(_)))
    }

    /// Whether this event's line is the marked moment. A call's line stands for its return too.
    pub(super) fn is_marked(&self, event: Event) -> bool {
        self.marked.as_ref().is_some_and(|marked| match self.is_returning() {
            true => marked.stack.last().map(|&top| Event::Call(top)) == Some(event),
            false => marked.event == Some(event),
        })
    }

    /// The marked moment, or else the first move, at which the stack is as deep as a move finds it.
    pub(super) fn moment(&self) -> Progress {
        self.marked.clone().unwrap_or_else(|| Progress::at_move(&self.puzzle, 1))
    }
}

/// A call that returns is still on the stack there.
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
        Mark::Return(number) => {
            let frame =
                *find(puzzle, Mark::Call(number))?.stack.last().expect("the call has started");
            let returned = Progress::after(puzzle, Event::Return(frame)).position();
            Ok(Progress::first_where(puzzle, |progress| progress.position() + 1 >= returned))
        }
    }
}
