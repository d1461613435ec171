//! Getting from one step to another by asking the solver again, each time in O(n).

use super::{Event, Step, View, observe, solve};
use crate::puzzle::Puzzle;

impl Step {
    /// The step that makes the move with this number, which the run must have.
    pub(crate) fn at_move(puzzle: &Puzzle, number: u64) -> Self {
        Self::seek(puzzle, number, |step| {
            step.moves == number && matches!(step.event, Some(Event::Move(_)))
        })
    }

    /// The step that an event of the unfolded run makes. No two events of a run are equal.
    pub(crate) fn after(puzzle: &Puzzle, event: Event) -> Self {
        Self::seek(puzzle, moves_made_by(event), |step| step.event == Some(event))
    }

    /// The event that comes after this step, unless the run is over.
    pub(crate) fn next_event(&self, puzzle: &Puzzle) -> Option<Event> {
        let events = events_around(puzzle, self.moves);
        let done =
            events.iter().position(|&event| Some(event) == self.event).map_or(0, |index| index + 1);
        events.get(done).copied()
    }

    /// The step before this one. The start comes before itself.
    pub(crate) fn previous(&self, puzzle: &Puzzle) -> Self {
        let has_just_moved = matches!(self.event, Some(Event::Move(_)));
        let events = events_around(puzzle, self.moves - u64::from(has_just_moved));
        match events.windows(2).find(|pair| Some(pair[1]) == self.event) {
            Some(pair) => Self::after(puzzle, pair[0]),
            None => Self::start(puzzle),
        }
    }

    /// The first step that `is_wanted`, which must be one with `moves_made` moves behind it.
    fn seek(puzzle: &Puzzle, moves_made: u64, is_wanted: impl Fn(&Step) -> bool) -> Self {
        let mut step = Self::start(puzzle);
        // An `Err` is how a consumer stops the solver; here it means "found".
        let _ = solve(puzzle, &View::around(moves_made), |event| {
            step.apply(event);
            if is_wanted(&step) { Err(()) } else { Ok(()) }
        });
        step
    }
}

fn events_around(puzzle: &Puzzle, moves_made: u64) -> Vec<Event> {
    let mut events = Vec::new();
    observe(puzzle, &View::around(moves_made), |event| events.push(event));
    events
}

fn moves_made_by(event: Event) -> u64 {
    match event {
        Event::Call(frame) => frame.moves_before(),
        Event::Move(made) => made.number,
        Event::Return(frame) | Event::Folded(frame) => frame.moves_after(),
    }
}
