//! Stepping through a recording.

use super::frames::{FrameRows, Stack};
use super::outline::{self, Omissions, RunProgress, ShownEvent};
use super::wording::IN_A_BOX;
use super::{Insight, Recorded};
use super::{questions, remarks};
use crate::error::Error;
use crate::model::Played;
use crate::model::exercise::{BlankKind, Blanks};
use crate::model::{Code, Mark, Motion, Position, Room, Scene, Snapshot, Step, Stepping};
use crate::recording::model::RecordedEvent;
use crate::recording::picture::{DataNames, Sight};
use crate::recording::statement::StatementStage;
use crate::text::{Accent, Label, grouped, label};

/// The widest usual resume point: `in 2nd call (line 12) → 3rd call`.
const RESUME_COLUMNS: usize = 32;
const STATEMENT_COLUMNS: usize = 68;
const DRAWN_STATEMENT_COLUMNS: usize = 40;

/// Each step after the start: what happens in it, and how far the run has then got.
pub(super) type Steps = Vec<(ShownEvent, RunProgress)>;

impl Recorded {
    fn steps(&self, omissions: Omissions) -> Steps {
        outline::walk(&self.recording, omissions).collect()
    }

    fn every_step(&self) -> &Steps {
        self.every_step.get_or_init(|| self.steps(Omissions::default()))
    }

    fn step_among(&self, steps: &Steps, number: usize) -> Step<'_> {
        let (last, next) = (number.checked_sub(1).map(|index| &steps[index]), steps.get(number));
        let (wording, progress) =
            (self.wording(IN_A_BOX), last.map(|&(_, progress)| progress).unwrap_or_default());
        let piece = last.map(|(piece, _)| piece);
        let returning = match piece {
            Some(&ShownEvent::Leave(call)) => {
                self.statements().at(&self.recording, call, StatementStage::Returning)
            }
            _ => None,
        };
        let worked_out = returning.and_then(|pending| pending.returned_expression());
        let story = [
            wording.happened(piece, worked_out.as_deref()),
            wording.upcoming(next.map(|(piece, _)| piece)),
        ];
        let earlier = number.checked_sub(2).map(|index| steps[index].1).unwrap_or_default();
        let question = next.and_then(|(piece, _)| questions::before(&wording, piece));
        let mut step = Step {
            story,
            question,
            ..self.step_without_story(progress, earlier.events, &Blanks::default(), true)
        };
        step.leaving.take_if(|_| !matches!(piece, Some(ShownEvent::Leave(_))));
        if let Some((file, line)) = self.recording.failing_place().filter(|_| next.is_none()) {
            step.line = self.listing().locate(file, Some(line)).or(step.line);
            (step.function_line, step.file) =
                (step.line.unwrap_or(0).min(step.function_line), file);
        }
        if let Some(played) = &self.played {
            let [before, moves] = [earlier.bytes_printed, progress.bytes_printed]
                .map(|bytes| played.moves_within(bytes));
            step.show_rods(played, moves, before < moves);
            if next.is_none() {
                step.story[1] = label![self.last_words(played)];
            } else if let Some(remark) = played.remark_on(before..moves) {
                step.story[1] = Label::accented(Accent::Warm, &remark);
            }
        }
        step
    }

    fn last_words(&self, played: &Played) -> String {
        match (remarks::ending(&self.wording(IN_A_BOX)), played.fault(usize::MAX)) {
            (Some(ending), Some(fault)) => format!("{ending} {fault}"),
            (ending, _) => ending.unwrap_or_else(|| played.verdict.clone()),
        }
    }

    pub(super) fn stack_at(&self, event: usize, has_handed_over: bool) -> Stack<'_> {
        let recording = &self.recording;
        let calls = recording.stack(recording.place_of(&recording.events[event]).0);
        Stack { recording, statements: self.statements(), event, calls, has_handed_over }
    }

    /// With nothing marked as changed.
    pub(super) fn sight<'a>(
        &'a self,
        event: usize,
        stack: &'a [usize],
        finish: &'a dyn Fn(&str) -> String,
    ) -> Option<Sight<'a>> {
        let Insight { nodes, ranges, .. } = self.insight();
        let (recording, now) = (&self.recording, self.recording.data.at(event)?);
        Some(Sight {
            recording,
            statements: self.statements(),
            nodes,
            ranges,
            event,
            now,
            before: None,
            stack,
            finish,
        })
    }

    /// A call that has just ended is on the stack yet, unless it `has_handed_over` to its caller.
    /// What has changed since the `earlier_events` is marked.
    pub(super) fn step_without_story(
        &self,
        progress: RunProgress,
        earlier_events: usize,
        blanks: &Blanks,
        has_handed_over: bool,
    ) -> Step<'_> {
        let (recording, wording) = (&self.recording, self.wording(IN_A_BOX));
        let mut step = Step::new(match recording.output.as_str() {
            "" => Scene::Empty,
            output => Scene::Output(&output[..progress.bytes_printed]),
        });
        if let Some(event) = progress.events.checked_sub(1) {
            let stack = self.stack_at(event, has_handed_over);
            // Any of them could give an answer away.
            let shows_data = !blanks.is_exercise() && !stack.calls.is_empty();
            let finish = |text: &str| wording.finished(text).into_owned();
            let sight = self.sight(event, &stack.calls, &finish).filter(|_| shows_data);
            let sight =
                sight.map(|it| Sight { before: recording.data.before(earlier_events), ..it });
            let variables = sight.map(DataNames::new);
            let rows = FrameRows {
                stack: &stack,
                wording,
                variables: variables.as_ref(),
                shows_statements: shows_data,
                statement_columns: if self.style.is_drawn {
                    DRAWN_STATEMENT_COLUMNS
                } else {
                    STATEMENT_COLUMNS
                },
                foretells: !has_handed_over
                    && !blanks.hides(BlankKind::Result)
                    && !blanks.hides(BlankKind::Data),
            };
            step.frames = rows.all();
            step.leaving = step.frames.pop_if(|_| has_handed_over && stack.is_ending());
            if let Some((sight, names)) = sight.zip(variables.as_ref()) {
                step.data = self.pictures().pane(&sight, names);
            }
            step.data
                .lines
                .extend(stack.note_on_data().filter(|_| shows_data).map(|note| label![note]));
        }
        let last_call = grouped(recording.last_number());
        step.counters = [
            format!("call {} of {last_call}", grouped(progress.number)),
            format!("{} done", grouped(self.started(progress) - u64::from(step.depth()))),
            format!("depth {}, at most {}", grouped(step.depth()), grouped(self.max_depth)),
        ];
        step.calls = progress.number.into();
        self.point_at_code(&mut step, progress.events);
        step
    }

    /// How many of the calls that are shown have started.
    pub(super) fn started(&self, progress: RunProgress) -> u64 {
        progress.number.saturating_sub(self.recording.header.calls_before)
    }

    /// Marks the line of the last event, and the first line of its function.
    fn point_at_code<'a>(&'a self, step: &mut Step<'a>, events: usize) {
        let recording = &self.recording;
        let (call, file, line) = match events.checked_sub(1).map(|last| &recording.events[last]) {
            Some(event) => {
                let (call, line) = recording.place_of(event);
                let is_elsewhere = matches!(event, RecordedEvent::Exception(it) if it.by.is_some());
                (call.filter(|_| !is_elsewhere), recording.file_of_event(event), line)
            }
            None => (
                recording.has_calls().then_some(0),
                recording.file_of(recording.has_calls().then_some(0)),
                None,
            ),
        };
        let function_line = call.and_then(|call| recording.calls[call].start.line);
        step.line = self.listing().locate(file, line);
        step.function_line = self.listing().locate(file, function_line).or(step.line).unwrap_or(0);
        step.file = file.filter(|_| !self.listing().lines.is_empty());
    }

    /// The step in which a call's event with this index happens.
    fn position_of(&self, event: usize) -> Position {
        (self.every_step().partition_point(|(_, progress)| progress.events <= event) + 1)
            as Position
    }
}

impl<'a> Step<'a> {
    pub(super) fn show_rods(&mut self, played: &'a Played, moves: usize, has_just_moved: bool) {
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
        let starts_a_call = |&step: &usize| {
            matches!(steps[step - 1].0, ShownEvent::Enter(_) | ShownEvent::Folded(..))
        };
        let end_of =
            |call: usize| self.position_of(self.recording.calls[call].life.end - 1) as usize;
        let there = match (motion, steps.get(here)) {
            (Motion::Over, Some(&(ShownEvent::Enter(callee), _))) => end_of(callee),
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
        let steps = self.steps(self.omissions(Room::Pane));
        Box::new((0..=steps.len()).map(move |number| self.step_among(&steps, number)))
    }

    fn snapshot(&self) -> Snapshot<'_> {
        Blanks::in_view(self.style.exercise.as_ref(), |blanks| self.snapshot_with(blanks))
    }
}
