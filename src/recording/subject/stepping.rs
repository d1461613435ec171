//! Stepping through a recording.

use super::Recorded;
use super::exercise::{call_gap, outcome_gap};
use super::outline::{self, Gaps, LONGEST_ROW, Piece, Progress};
use super::wording::{IN_A_BOX, spaced};
use crate::error::Error;
use crate::model::Played;
use crate::model::exercise::{Blanks, Part};
use crate::model::{Code, Mark, Motion, Position, Room, Scene, Snapshot, Step, Stepping};
use crate::recording::model::Event;
use crate::text::{Accent, Label, grouped, label};

/// The widest usual resume point: `in 2nd call (line 12) → 3rd call`.
const RESUME_COLUMNS: usize = 32;

/// Each step after the start: what happens in it, and how far the run has then got.
pub(super) type Steps = Vec<(Piece, Progress)>;

impl Recorded {
    fn steps(&self, gaps: Gaps) -> Steps {
        outline::walk(&self.recording, gaps).collect()
    }

    fn every_step(&self) -> &Steps {
        self.every_step.get_or_init(|| self.steps(Gaps::default()))
    }

    fn step_among(&self, steps: &Steps, number: usize) -> Step<'_> {
        let (last, next) = (number.checked_sub(1).map(|index| &steps[index]), steps.get(number));
        let (wording, progress) =
            (self.wording(IN_A_BOX), last.map(|&(_, progress)| progress).unwrap_or_default());
        let story = [
            wording.happened(last.map(|(piece, _)| piece)),
            wording.upcoming(next.map(|(piece, _)| piece)),
        ];
        let mut step = Step { story, ..self.step_without_story(progress, false) };
        if let Some(played) = &self.played {
            let earlier = number.checked_sub(2).map_or(0, |index| steps[index].1.bytes_printed);
            let [before, moves] =
                [earlier, progress.bytes_printed].map(|bytes| played.moves_within(bytes));
            step.show_rods(played, moves, before < moves);
            if let Some(fault) =
                played.fault(moves).filter(|_| played.fault(before).is_none() || next.is_none())
            {
                step.story[1] = Label::accented(Accent::Warm, &fault);
            }
        }
        step
    }

    fn step_without_story(&self, progress: Progress, foretells: bool) -> Step<'_> {
        let recording = &self.recording;
        let depth =
            recording.running_after(progress.events).map_or(0, |call| recording.calls[call].depth);
        let [line, function_line] = self.lines_after(progress.events);
        Step {
            frames: self.wording(IN_A_BOX).frames(progress.events, foretells),
            story: Default::default(),
            counters: [
                format!(
                    "call {} of {}",
                    grouped(progress.number),
                    grouped(recording.last_number())
                ),
                format!("{} done", grouped(progress.number - u64::from(depth))),
                format!("depth {}, at most {}", grouped(depth), grouped(self.max_depth)),
            ],
            moves: 0,
            calls: progress.number.into(),
            line,
            function_line: function_line.or(line).unwrap_or(0),
            testing_line: None,
            scene: match recording.output.as_str() {
                "" => Scene::Empty,
                output => Scene::Output(&output[..progress.bytes_printed]),
            },
        }
    }

    /// The line of the last event, and the first line of its function.
    fn lines_after(&self, events: usize) -> [Option<usize>; 2] {
        let recording = &self.recording;
        let (call, line) = match events.checked_sub(1) {
            Some(last) => recording.place_of(&recording.events[last]),
            None => (recording.has_calls().then_some(0), None),
        };
        [line, call.and_then(|call| recording.calls[call].start.line)]
            .map(|line| self.listing().locate(recording.file_of(call), line))
    }

    /// Just after the marked event, or else as the first of the deepest calls starts.
    pub(super) fn moment(&self) -> Progress {
        let calls = &self.recording.calls;
        let event = self.marked.unwrap_or_else(|| calls[self.recording.deepest_call()].life.start);
        let mut progress = Progress::default();
        progress.advance(&self.recording, event + 1);
        if let Event::Enter(call) = self.recording.events[event] {
            progress.number = calls[call].number;
        }
        progress
    }

    /// One print may hold many moves, of which the marked one is then the last to count.
    pub(super) fn moves_at_mark(&self, played: &Played, progress: Progress) -> usize {
        match self.style.at {
            Some(Mark::Move(number)) => number as usize,
            _ => played.moves_within(progress.bytes_printed),
        }
    }

    /// The step in which a call's event with this index happens.
    fn position_of(&self, event: usize) -> Position {
        (self.every_step().partition_point(|(_, progress)| progress.events <= event) + 1)
            as Position
    }
}

impl<'a> Step<'a> {
    fn show_rods(&mut self, played: &'a Played, moves: usize, has_just_moved: bool) {
        self.counters[1] = std::mem::replace(&mut self.counters[0], played.counter(moves));
        (self.moves, self.scene) = (moves as u64, played.scene(moves, has_just_moved));
    }
}

impl Stepping for Recorded {
    fn code(&self) -> Code {
        Code { lines: self.listing().lines.clone(), is_pseudocode: false }
    }

    fn step(&self, at: Position) -> Step<'_> {
        self.step_among(self.every_step(), at as usize)
    }

    fn go(&self, from: Position, motion: Motion) -> Position {
        let (steps, here) = (self.every_step(), from as usize);
        let starts_a_call =
            |&step: &usize| matches!(steps[step - 1].0, Piece::Enter(_) | Piece::Folded(..));
        let end_of =
            |call: usize| self.position_of(self.recording.calls[call].life.end - 1) as usize;
        let there = match (motion, steps.get(here)) {
            (Motion::Over, Some(&(Piece::Enter(callee), _))) => end_of(callee),
            (Motion::Forward | Motion::Over, _) => steps.len().min(here + 1),
            (Motion::Back, _) => here.saturating_sub(1),
            (Motion::NextBeat, _) => {
                (here + 1..=steps.len()).find(starts_a_call).unwrap_or(steps.len())
            }
            (Motion::PreviousBeat, _) => (1..here).rfind(starts_a_call).unwrap_or(0),
            (Motion::Out, _) => {
                let events = steps[..here].last().map_or(0, |(_, progress)| progress.events);
                self.recording.running_after(events).map_or(here, end_of)
            }
            (Motion::End, _) => steps.len(),
        };
        there as Position
    }

    fn locate(&self, mark: Mark) -> Result<Position, Error> {
        Ok(self.position_of(self.recording.find(mark, self.played.as_ref())?))
    }

    fn frame_columns(&self) -> [usize; 2] {
        let wording = self.wording(IN_A_BOX);
        [
            self.recording.calls.iter().map(|call| wording.call(call).columns()).max().unwrap_or(0),
            RESUME_COLUMNS,
        ]
    }

    fn slide_steps(&self) -> Box<dyn Iterator<Item = Step<'_>> + '_> {
        let steps = self.steps(self.gaps(Room::Pane));
        Box::new((0..=steps.len()).map(move |number| self.step_among(&steps, number)))
    }

    fn snapshot(&self) -> Snapshot<'_> {
        Blanks::in_view(self.style.exercise.as_ref(), |blanks| self.snapshot_with(blanks))
    }
}

impl Recorded {
    fn snapshot_with(&self, blanks: &Blanks) -> Snapshot<'_> {
        let progress = self.moment();
        let top = self.recording.running_after(progress.events);
        let mut step = self.step_without_story(progress, !blanks.hides(Part::Result));
        let (wording, stack) = (self.wording(IN_A_BOX), self.recording.stack(top));
        let mut name = label![""];
        for row in &mut step.frames {
            let Some(call) =
                row.depth.map(|depth| &self.recording.calls[stack[depth as usize - 1]])
            else {
                continue;
            };
            name = call_gap(blanks, call, &row.call).unwrap_or_else(|| row.call.clone());
            row.call =
                spaced([name.clone(), outcome_gap(blanks, &wording, call).unwrap_or_default()]);
        }
        if blanks.is_exercise() {
            step.scene = Scene::Empty;
        }
        let is_resumed = top.is_some_and(|top| self.recording.calls[top].start.resumed);
        let mut position = format!(
            "Call {} of {}",
            grouped(progress.number),
            grouped(self.recording.last_number())
        );
        let mut action = label![name, if is_resumed { " resumes" } else { " starts" }];
        if let Some(played) = &self.played {
            let (moves, is_at_a_move) = (
                self.moves_at_mark(played, progress),
                matches!(self.style.at, Some(Mark::Move(_))),
            );
            step.show_rods(played, moves, is_at_a_move);
            if let (true, Some(&((from, to), _))) = (is_at_a_move, played.printed[..moves].last()) {
                position = format!(
                    "Move {} of {}",
                    grouped(moves as u64),
                    grouped(played.printed.len() as u64)
                );
                action =
                    label!["from ", played.puzzle.label(from), " to ", played.puzzle.label(to)];
            }
        }
        Snapshot {
            position,
            action,
            about: format!("of {}", self.name()),
            summary: step.depth_summary(self.max_depth),
            slots: if self.max_depth <= LONGEST_ROW {
                self.max_depth as usize
            } else {
                step.frames.len()
            },
            remarks: self.remarks(),
            step,
        }
    }
}
