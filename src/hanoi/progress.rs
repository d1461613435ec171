//! The state of a run just after one event.

use super::{Event, Frame};
use crate::puzzle::{Puzzle, Rods};

/// The stack, the rods and the counters, as the events so far have left them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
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

impl Progress {
    pub(crate) fn start(puzzle: &Puzzle) -> Self {
        Self { event: None, stack: Vec::new(), rods: Rods::new(puzzle), moves: 0, calls: 0 }
    }

    pub(crate) fn apply(&mut self, event: Event) {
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

    /// How many events have happened: each call starts, and ends unless it is on the stack.
    pub(crate) fn position(&self) -> u128 {
        2 * self.calls - self.stack.len() as u128 + u128::from(self.moves)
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
