//! Stepping through the puzzle. There is no history: each step asks the solver again.

use super::shown::find;
use super::wording::{Context, HanoiWording};
use super::{Event, Frame, Hanoi, Progress, exercise, narration, observe, pseudocode};
use crate::error::Error;
use crate::model::exercise::Blanks;
use crate::model::{Code, Mark, Motion, Position, Room, Snapshot, Step, Stepping};
use crate::puzzle::Rod;
use crate::text::{count, grouped, label};

/// The widest resume point: `1st returned → move disk 64`.
const RESUME_COLUMNS: usize = 27;

impl Hanoi {
    pub(super) fn prose(&self) -> HanoiWording<'_> {
        HanoiWording::new(&self.puzzle, &self.style, Context::Prose)
    }

    fn progress_at(&self, position: Position) -> Progress {
        Progress::first_where(&self.puzzle, |progress| progress.position() >= position)
    }

    fn position_of_move(&self, number: u64) -> Position {
        if number == 0 { 0 } else { Progress::at_move(&self.puzzle, number).position() }
    }
}

impl Stepping for Hanoi {
    fn code(&self) -> Code {
        Code { lines: pseudocode::lines(&self.prose()), is_pseudocode: true }
    }

    fn step(&self, at: Position) -> Step<'_> {
        let progress = self.progress_at(at);
        narration::step(&self.prose(), &progress, progress.next_event(&self.puzzle))
    }

    fn go(&self, from: Position, motion: Motion) -> Position {
        let (puzzle, here) = (&self.puzzle, self.progress_at(from));
        let after_return = |frame: Frame| Progress::after(puzzle, Event::Return(frame)).position();
        match (motion, here.next_event(puzzle)) {
            (Motion::Over, Some(Event::Call(callee))) => after_return(callee),
            (Motion::Forward | Motion::Over, next) => from + u128::from(next.is_some()),
            (Motion::Back, _) => from.saturating_sub(1),
            (Motion::NextTick, _) if here.moves < puzzle.totals().moves() => {
                self.position_of_move(here.moves + 1)
            }
            (Motion::NextTick | Motion::End, _) => after_return(Frame::root(puzzle)),
            (Motion::PreviousTick, _) => {
                self.position_of_move(self.progress_at(from.saturating_sub(1)).moves)
            }
            (Motion::Out, _) => here.stack.last().map_or(from, |&top| after_return(top)),
        }
    }

    fn locate(&self, mark: Mark) -> Result<Position, Error> {
        Ok(find(&self.puzzle, mark)?.position() + u128::from(matches!(mark, Mark::Return(_))))
    }

    fn frame_columns(&self) -> [usize; 2] {
        let routes = Rod::ALL.into_iter().flat_map(|from| Rod::ALL.map(|to| (from, to)));
        let calls = routes
            .filter(|(from, to)| from != to)
            .map(|(from, to)| self.prose().call_of(self.puzzle.disks(), from, to));
        [calls.map(|call| call.columns()).max().unwrap_or(0), RESUME_COLUMNS]
    }

    fn slide_steps(&self, _: Room) -> Box<dyn Iterator<Item = Step<'_>> + '_> {
        let mut events = Vec::new();
        observe(&self.puzzle, &self.view, |event| events.push(Some(event)));
        let (wording, mut progress) = (self.prose(), Progress::start(&self.puzzle));
        Box::new(events.into_iter().chain([None]).map(move |next| {
            let step = narration::step(&wording, &progress, next);
            next.inspect(|&event| progress.apply(event));
            step
        }))
    }

    fn snapshot(&self) -> Snapshot<'_> {
        let progress = self.moment();
        Blanks::in_view(self.style.exercise.as_ref(), |blanks| {
            let mut snapshot = self.snapshot_at(&progress);
            exercise::blank_stack(
                &mut snapshot,
                &progress,
                self.is_returning(),
                &self.prose(),
                blanks,
            );
            snapshot
        })
    }
}

impl Hanoi {
    fn snapshot_at(&self, progress: &Progress) -> Snapshot<'_> {
        let (wording, totals) = (self.prose(), self.puzzle.totals());
        let top = || wording.call(progress.stack[progress.stack.len() - 1]);
        let call_of = |number| format!("Call {} of {}", grouped(number), grouped(totals.calls));
        let (position, action) = match (self.style.at, progress.event) {
            (Some(Mark::Return(number)), _) => (call_of(number), label![top(), " returns"]),
            (_, Some(Event::Move(made))) => (
                format!("Move {} of {}", grouped(made.number), grouped(totals.moves)),
                wording.movement(made),
            ),
            _ => (call_of(progress.calls), label![top(), " starts"]),
        };
        let step = narration::step(&wording, progress, progress.next_event(&self.puzzle));
        Snapshot {
            position,
            action,
            about: format!(
                "and rods of the Tower of Hanoi with {}",
                count(self.puzzle.disks(), "disk")
            ),
            summary: step.depth_summary(totals.max_depth, progress.calls),
            slots: totals.max_depth as usize,
            remarks: Vec::new(),
            step,
        }
    }
}
