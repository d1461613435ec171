//! The way back up: the statement in which each frame waits, such as `return 3 * ▢`.

mod conditions;
mod fill;
mod filled;
mod frame;
mod line;
mod matching;
mod paths;
mod scope;
mod upcoming;

use std::cell::LazyCell;

use foldhash::HashSet;

pub(crate) use filled::{FilledStatement, Known, Piece, Position, ReadCell};
use frame::FrameValues;
use line::SourceLine;

use crate::recording::model::{End, Recording};

/// Finds the statements of one recording's frames.
pub(crate) struct StatementFinder {
    /// The plain names of the functions that have calls.
    shown: HashSet<String>,
}

/// A moment in the life of a call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum StatementStage {
    /// Its caller waits for it.
    Awaited,
    /// Its caller has just got its result.
    Received,
    /// It returns itself.
    Returning,
}

impl Recording {
    /// Returns the statement that is about to run at the event of a line, if the source is known.
    pub(crate) fn upcoming_statement(&self, event: usize) -> Option<FilledStatement> {
        let call = self.place_of(&self.events[event]).0?;
        upcoming::statement_at(FrameValues::of(self, call)?, event)
    }

    /// The first of these calls that is a statement of its own, so that its result is not used.
    pub(crate) fn first_lone_call(&self, mut calls: impl Iterator<Item = usize>) -> Option<usize> {
        let statements = LazyCell::new(|| StatementFinder::of(self));
        calls.find(|&call| {
            statements.at(self, call, StatementStage::Awaited).is_some_and(|it| it.is_a_lone_call)
        })
    }
}

impl StatementFinder {
    pub(crate) fn of(recording: &Recording) -> Self {
        let names = recording.calls.iter().map(|call| &*call.start.function);
        let names: HashSet<&str> = names.collect();
        let shown = names.into_iter().map(|name| matching::plain_name(name).into()).collect();
        Self { shown }
    }

    /// Returns the statement of the call's caller, or the call's own as it returns, if the source is known.
    pub(crate) fn at(
        &self,
        recording: &Recording,
        index: usize,
        stage: StatementStage,
    ) -> Option<FilledStatement> {
        let call = &recording.calls[index];
        let (frame, number) = match stage {
            StatementStage::Returning if call.end() != Some(End::Returned) => return None,
            StatementStage::Returning => (index, call.finish.as_ref()?.line?),
            StatementStage::Awaited | StatementStage::Received => {
                (call.parent?, call.start.from_line?)
            }
        };
        let is_shown = |name: &str| self.shown.contains(name);
        let line = SourceLine::new(FrameValues::of(recording, frame)?, number, &is_shown)?;
        match stage {
            StatementStage::Returning => line.as_it_returns(),
            _ => Some(line.as_it_waits(index, stage == StatementStage::Received)),
        }
    }
}
