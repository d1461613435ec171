//! Finding any moment of a run by asking the solver again, with all that lies far from it folded.

use super::{Event, Progress, View, observe, solve};
use crate::puzzle::Puzzle;

impl Progress {
    /// Just after the move with this number, which the run must have. It takes O(n).
    pub(crate) fn at_move(puzzle: &Puzzle, number: u64) -> Self {
        Self::seek(puzzle, number, |progress| {
            progress.moves == number && matches!(progress.event, Some(Event::Move(_)))
        })
    }

    /// Just after an event of the unfolded run. No two events of a run are equal.
    pub(crate) fn after(puzzle: &Puzzle, event: Event) -> Self {
        Self::seek(puzzle, moves_made_by(event), |progress| progress.event == Some(event))
    }

    /// The first moment that `has_come`, which must hold of all later ones too. It bisects the
    /// moves, in O(n²).
    pub(crate) fn first_where(puzzle: &Puzzle, has_come: impl Fn(&Self) -> bool) -> Self {
        let (mut before, mut last) = (0, puzzle.totals().moves());
        while before < last {
            let middle = before + (last - before).div_ceil(2);
            if has_come(&Self::at_move(puzzle, middle)) {
                last = middle - 1
            } else {
                before = middle
            }
        }
        Self::seek(puzzle, before, has_come)
    }

    /// The event that comes next, unless the run is over.
    pub(crate) fn next_event(&self, puzzle: &Puzzle) -> Option<Event> {
        let (mut next, mut previous) = (None, None);
        observe(puzzle, &View::around(self.moves), |event| {
            if previous.replace(event) == self.event {
                next = Some(event);
            }
        });
        next
    }

    /// The first moment that `is_wanted`, which must lie between this move and the next.
    fn seek(puzzle: &Puzzle, moves_made: u64, is_wanted: impl Fn(&Self) -> bool) -> Self {
        let mut progress = Self::start(puzzle);
        // An `Err` is how a consumer stops the solver; here it means "found".
        let _ = solve(puzzle, &View::around(moves_made), |event| {
            if is_wanted(&progress) {
                return Err(());
            }
            progress.apply(event);
            Ok(())
        });
        progress
    }
}

pub(super) fn moves_made_by(event: Event) -> u64 {
    match event {
        Event::Call(frame) => frame.moves_before(),
        Event::Move(made) => made.number,
        Event::Return(frame) | Event::Folded(frame) => frame.moves_after(),
    }
}
