//! Stepping through a recording.

use super::questions;
use crate::analysis::statement::StatementStage;
use crate::error::Error;
use crate::model::Played;
use crate::model::exercise::Blanks;
use crate::model::picture::CutText;
use crate::model::{Code, LineStepping, Mark, Motion, Position, Room, Snapshot, Step, Stepping};
use crate::present::RecordedSubject;
use crate::present::labels::remarks;
use crate::present::labels::wording::{IN_A_BOX, IN_FULL, Wording};
use crate::present::outline::{self, Omissions, RunProgress, ShownEvent};
use crate::text::{Accent, Label, label};

/// The room that a frame's usual statement takes.
const STATEMENT_COLUMNS: usize = 32;

/// Each step after the start: what happens in it, and how far the run has then got.
pub(crate) type Steps = Vec<(ShownEvent, RunProgress)>;

impl RecordedSubject {
    pub(super) fn steps(&self, omissions: Omissions) -> Steps {
        outline::walk(&self.recording, omissions).collect()
    }

    pub(super) fn every_step(&self) -> &Steps {
        self.every_step.get_or_init(|| self.steps(Omissions::default()))
    }

    fn returned_expression(&self, call: usize) -> Option<String> {
        let statement = self.statements().at(&self.recording, call, StatementStage::Returning)?;
        statement.returned_expression(self.recording.calls[call].result()?)
    }

    pub(super) fn step_among(&self, steps: &Steps, number: usize) -> Step<'_> {
        let (last, next) = (number.checked_sub(1).map(|index| &steps[index]), steps.get(number));
        let wording = self.wording(IN_A_BOX);
        let progress = last.map(|&(_, progress)| progress).unwrap_or_default();
        let shown = last.map(|(shown, _)| shown);
        let worked_out = match shown {
            Some(&ShownEvent::Leave(call)) => self.returned_expression(call),
            _ => None,
        };
        let about_to_run = match shown {
            Some(&ShownEvent::Line(event)) => self.statements().upcoming(&self.recording, event),
            _ => None,
        };
        let sentences = |wording: Wording| {
            let next = next.map(|(shown, _)| shown);
            let mut story =
                [wording.happened(shown, worked_out.as_deref()), wording.upcoming(next)];
            if let Some(statement) = &about_to_run {
                story[0].push(&statement.label(wording, 2 * wording.columns));
            }
            let asked_about = next.filter(|_| !self.is_by_lines);
            (story, asked_about.and_then(|next| questions::before(&wording, next)))
        };
        let (story, question) = sentences(wording);
        let shown_texts = story.iter().chain(question.as_ref().map(|it| &it.prompt));
        let cut_texts = cut_texts(wording, shown_texts, |wording| {
            let (story, question) = sentences(wording);
            story.into_iter().chain(question.map(|it| it.prompt)).collect()
        });
        let earlier = number.checked_sub(2).map(|index| steps[index].1).unwrap_or_default();
        let mut step = Step {
            story,
            question,
            cut_texts,
            ..self.frames_and_data_at(
                progress,
                earlier.events,
                &self.mask(&Blanks::default(), IN_A_BOX),
                true,
            )
        };
        if next.is_none() {
            step.drawing = self.finished_drawing();
        }
        if let (Some(&ShownEvent::Line(event)), None) = (shown, &about_to_run)
            && let Some(running) = self.recording.start_at(event).and(step.frames.last())
        {
            step.story[0].push(&running.statement);
        }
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

    /// Finds the step in which a call's event with this index happens.
    fn position_of(&self, event: usize) -> Position {
        (self.every_step().partition_point(|(_, progress)| progress.events <= event) + 1)
            as Position
    }
}

/// Words some texts a second time, in full, and pairs each with its shortened form.
fn cut_texts<'a>(
    wording: Wording,
    shown: impl Iterator<Item = &'a Label> + Clone,
    texts: impl Fn(Wording) -> Vec<Label>,
) -> Vec<CutText> {
    if !shown.clone().any(|text| text.contains(wording.pen.dots())) {
        return Vec::new();
    }
    let whole = texts(Wording { columns: IN_FULL, ..wording });
    shown.zip(whole).filter_map(|(shown, whole)| CutText::of(shown.clone(), whole)).collect()
}

impl<'a> Step<'a> {
    pub(crate) fn show_rods(&mut self, played: &'a Played, moves: usize, has_just_moved: bool) {
        self.counters[1] = std::mem::replace(&mut self.counters[0], played.counter(moves));
        (self.moves, self.scene) = (moves as u64, played.scene(moves, has_just_moved));
    }
}

impl Stepping for RecordedSubject {
    fn code(&self) -> Code {
        Code { lines: self.listing().lines.clone(), is_pseudocode: false }
    }

    fn lasting_cut_texts(&self) -> Vec<CutText> {
        let headings = |wording: Wording| -> Vec<Label> {
            let texts = remarks::all(&wording).into_iter().chain([self.name(wording)]);
            texts.map(|text| label![text]).collect()
        };
        let wording = self.wording(IN_A_BOX);
        let in_headings = cut_texts(wording, headings(wording).iter(), headings);
        [in_headings, self.listing().cut_lines.clone()].concat()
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
            (Motion::NextTick, _) => {
                (here + 1..=steps.len()).find(starts_a_call).unwrap_or(steps.len())
            }
            (Motion::PreviousTick, _) => (1..here).rfind(starts_a_call).unwrap_or(0),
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
        let widest = self.recording.calls.iter().map(|call| wording.call(call).columns()).max();
        let with_helpers = self.lines.as_ref().map(|lines| lines.frame_columns()[0]);
        [widest.max(with_helpers).unwrap_or(0), STATEMENT_COLUMNS]
    }

    fn slide_steps(&self, room: Room) -> Box<dyn Iterator<Item = Step<'_>> + '_> {
        let steps = self.steps(self.omissions(room));
        Box::new((0..=steps.len()).map(move |number| self.step_among(&steps, number)))
    }

    fn by_lines(&self) -> Option<&dyn LineStepping> {
        self.lines.is_some().then_some(self)
    }

    fn snapshot(&self) -> Snapshot<'_> {
        if let Some(lines) = self.lines_at_mark() {
            return lines.snapshot();
        }
        Blanks::in_view(self.style.exercise.as_ref(), |blanks| {
            self.snapshot_with(&self.mask(blanks, IN_A_BOX))
        })
    }
}
