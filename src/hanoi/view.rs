//! Which calls to show, and which to fold.

use std::ops::RangeInclusive;

use super::Frame;
use crate::error::{Error, invalid};
use crate::puzzle::{BaseCase, Puzzle};
use crate::text::grouped;

/// The part of a run to show. The other calls are *folded*: skipped, yet counted exactly.
///
/// A call that makes no calls is never folded. Any other is folded when it is at the greatest
/// depth of the view, or when none of its moves is in the view. So every move is either shown or
/// inside exactly one fold, and the cost of a run is that of what it shows.
///
/// ```
/// use hanoi_trace::{CallTree, Puzzle, View};
///
/// let tree = CallTree::record(&Puzzle::new(64)?, &View::all().with_max_depth(2)?)?;
/// let first = tree.root().first().unwrap();
/// assert!(first.is_folded());
/// assert_eq!(first.frame().moves(), 1..=(1 << 63) - 1);
/// # Ok::<(), hanoi_trace::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    max_depth: u32,
    first_move: u64,
    last_move: u64,
}

/// How much a view shows. A folded call counts as one call and no moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShownCounts {
    pub(crate) calls: u128,
    pub(crate) moves: u128,
}

impl View {
    /// The whole run, with nothing folded.
    pub fn all() -> Self {
        Self { max_depth: u32::MAX, first_move: 1, last_move: u64::MAX }
    }

    /// Folds the calls at this depth. The root call has depth 1.
    pub fn with_max_depth(self, max_depth: u32) -> Result<Self, Error> {
        if max_depth == 0 {
            return Err(invalid!("the root call has depth 1; choose a depth of 1 or more"));
        }
        Ok(Self { max_depth, ..self })
    }

    /// Folds the calls that make none of these moves. Moves are numbered from 1.
    pub fn with_moves(self, moves: RangeInclusive<u64>) -> Result<Self, Error> {
        let (first_move, last_move) = moves.into_inner();
        if first_move == 0 {
            return Err(invalid!("there is no move 0; moves are numbered from 1"));
        }
        if first_move > last_move {
            let (first, last) = (grouped(first_move), grouped(last_move));
            return Err(invalid!(
                "move {first} comes after move {last}; put the earlier one first"
            ));
        }
        Ok(Self { first_move, last_move, ..self })
    }

    /// Shows every event between move `moves_made` and the next, in O(n) events all told.
    pub(crate) fn around(moves_made: u64) -> Self {
        Self {
            first_move: moves_made.max(1),
            last_move: moves_made.saturating_add(1),
            ..Self::all()
        }
    }

    pub(crate) fn folded_at(&self, max_depth: u32) -> Self {
        Self { max_depth, ..self.clone() }
    }

    pub(crate) fn max_depth(&self) -> u32 {
        self.max_depth
    }

    pub(crate) fn moves(&self) -> RangeInclusive<u64> {
        self.first_move..=self.last_move
    }

    pub(crate) fn folds(&self, frame: Frame) -> bool {
        !frame.is_base_case()
            && (frame.depth() >= self.max_depth
                || frame.moves_before() >= self.last_move
                || frame.moves_after() < self.first_move)
    }

    /// Whether the call is not folded, and all its moves are in the window.
    pub(crate) fn opens_for_all_moves(&self, frame: Frame) -> bool {
        !self.folds(frame)
            && frame.moves_before() + 1 >= self.first_move
            && frame.moves_after() <= self.last_move
    }

    /// Counts what the solver would show, level by level, so that a limit can refuse it at once.
    pub(crate) fn shown(&self, puzzle: &Puzzle) -> ShownCounts {
        let totals = puzzle.totals();
        let first = u128::from(self.first_move);
        let last = u128::from(self.last_move.min(totals.moves()));
        // The calls for n disks own the stretches between multiples of 2^n.
        let open_calls = |depth: u32| {
            let n = puzzle.disks() + 1 - depth;
            let reached = depth < self.max_depth && first <= last;
            if reached { ((last - 1) >> n) + 1 - (first >> n) } else { 0 }
        };
        let parents: u128 = (1..totals.max_depth()).map(open_calls).sum();
        let moves_of_leaves = match (puzzle.base_case(), puzzle.disks()) {
            (BaseCase::Zero, _) => 0,
            (BaseCase::One, 1) => 1,
            (BaseCase::One, disks) => 2 * open_calls(disks - 1),
        };
        ShownCounts { calls: 1 + 2 * parents, moves: parents + moves_of_leaves }
    }
}

impl Default for View {
    fn default() -> Self {
        Self::all()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hanoi::{Event, observe};

    #[test]
    fn the_size_worked_out_beforehand_is_what_the_solver_shows() {
        for base_case in [BaseCase::Zero, BaseCase::One] {
            for disks in base_case as u32..=5 {
                let puzzle = Puzzle::with_base_case(disks, base_case).unwrap();
                let windows =
                    (1..=33).flat_map(|first| (first..=33).map(move |last| (first, last)));
                for ((first_move, last_move), max_depth) in
                    windows.flat_map(|w| (1..=7).map(move |d| (w, d)))
                {
                    let view = View { max_depth, first_move, last_move };
                    let mut counted = ShownCounts { calls: 0, moves: 0 };
                    observe(&puzzle, &view, |event| match event {
                        Event::Call(_) | Event::Folded(_) => counted.calls += 1,
                        Event::Move(_) => counted.moves += 1,
                        Event::Return(_) => {}
                    });
                    assert_eq!(view.shown(&puzzle), counted, "{puzzle:?} {view:?}");
                }
            }
        }
    }
}
