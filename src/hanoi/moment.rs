//! The stack and the rods at one move.

use super::{Frame, Phase, Progress};
use crate::error::Error;
use crate::puzzle::{Move, Puzzle, Rods};

/// The run, stopped at one move. Finding it takes O(n) steps, however late the move.
///
/// ```
/// use hanoi_trace::{Doing, Moment, Puzzle, Rod};
///
/// let moment = Moment::at(&Puzzle::new(64)?, 1 << 63)?;
/// assert_eq!(moment.current_move().disk(), 64);
/// assert_eq!(moment.rods().disks(Rod::Right), [64]);
/// assert!(matches!(moment.frames().collect::<Vec<_>>()[..], [(_, Doing::Move)]));
/// # Ok::<(), hanoi_trace::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    progress: Progress,
}

/// What a live frame is busy with, which tells where it will resume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doing {
    /// It waits for its first recursive call, and will then move its disk.
    First,
    /// It makes its move.
    Move,
    /// It waits for its second call, and will then return.
    Second,
}

impl Moment {
    /// Stops the run at the move with this number. Moves are numbered from 1.
    pub fn at(puzzle: &Puzzle, move_number: u64) -> Result<Self, Error> {
        Ok(Self { progress: Progress::at_move(puzzle, puzzle.check_move(move_number)?) })
    }

    /// The move that has just been made.
    pub fn current_move(&self) -> Move {
        self.progress.stack.last().expect("a move is made by a call").own_move()
    }

    /// The frames on the stack, outermost first.
    pub fn frames(&self) -> impl Iterator<Item = (Frame, Doing)> {
        self.progress.frames().map(|(frame, phase)| (frame, phase.doing()))
    }

    /// The rods after the move.
    pub fn rods(&self) -> &Rods {
        &self.progress.rods
    }
}

impl Phase {
    pub(super) fn doing(self) -> Doing {
        match self {
            Phase::Entered | Phase::InFirstCall | Phase::AfterFirstCall => Doing::First,
            Phase::Moving => Doing::Move,
            Phase::InSecondCall | Phase::AfterSecondCall => Doing::Second,
        }
    }
}
