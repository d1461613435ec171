//! The state of a run just after one event.

use super::{Event, Frame, View, solve};
use crate::puzzle::{Puzzle, Rods};

/// The stack, the rods and the counters, as the events so far have left them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// What just happened. Nothing has at the start.
    pub(crate) event: Option<Event>,
    /// Outermost first.
    pub(crate) stack: Vec<Frame>,
    pub(crate) rods: Rods,
    pub(crate) moves: u64,
    pub(crate) calls: u128,
}

/// Where in its body a live frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Entered,
    InFirstCall,
    AfterFirstCall,
    Moving,
    InSecondCall,
    AfterSecondCall,
}

impl Step {
    pub(crate) fn start(puzzle: &Puzzle) -> Self {
        Self { event: None, stack: Vec::new(), rods: Rods::new(puzzle), moves: 0, calls: 0 }
    }

    /// The step that makes the move with this number, which the run must have.
    pub(crate) fn at_move(puzzle: &Puzzle, number: u64) -> Self {
        Self::seek(puzzle, number, |step| {
            step.moves == number && matches!(step.event, Some(Event::Move(_)))
        })
    }

    /// The first step that `is_wanted`, which must come when `moves_made` moves are made.
    /// Everything far from there is folded, so this takes O(n).
    fn seek(puzzle: &Puzzle, moves_made: u64, mut is_wanted: impl FnMut(&Step) -> bool) -> Self {
        let mut step = Self::start(puzzle);
        // An `Err` is how a consumer stops the solver; here it means "found".
        let _ = solve(puzzle, &View::around(moves_made), |event| {
            step.apply(event);
            if is_wanted(&step) { Err(()) } else { Ok(()) }
        });
        step
    }

    fn apply(&mut self, event: Event) {
        self.event = Some(event);
        match event {
            Event::Call(frame) => {
                self.stack.push(frame);
                self.calls += 1;
            }
            Event::Move(made) => {
                self.rods
                    .move_disk(made.disk, made.from, made.to)
                    .expect("the solver keeps the rules");
                self.moves = made.number;
            }
            Event::Return(_) => {
                self.stack.pop();
            }
            Event::Folded(frame) => {
                self.rods.move_tower(frame.n(), frame.from(), frame.to());
                self.moves = frame.moves_after();
                self.calls += frame.calls();
            }
        }
    }

    /// The live frames, outermost first, each with the point that it has reached.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (Frame, Phase)> {
        self.stack.iter().enumerate().map(|(index, &frame)| {
            let is_waiting = index + 1 < self.stack.len();
            let has_moved = frame.n() > 0 && self.moves >= frame.own_move().number;
            let phase = match (is_waiting, self.event, has_moved) {
                (true, _, false) => Phase::InFirstCall,
                (true, _, true) => Phase::InSecondCall,
                (false, Some(Event::Call(_)), _) => Phase::Entered,
                (false, Some(Event::Move(_)), _) => Phase::Moving,
                (false, _, false) => Phase::AfterFirstCall,
                (false, _, true) => Phase::AfterSecondCall,
            };
            (frame, phase)
        })
    }
}
