//! The frames, the data and the running line at one event, for a step or a snapshot.

use super::frames::{FrameRows, Stack};
use crate::model::picture::DataPane;
use crate::model::{Scene, Step};
use crate::present::RecordedSubject;
use crate::present::exercise::blanks::Mask;
use crate::present::labels::wording::Wording;
use crate::present::outline::RunProgress;
use crate::present::picture::StepContext;
use crate::recording::model::RecordedEvent;
use crate::text::{Label, grouped, label};

const STATEMENT_COLUMNS: usize = 68;
const DRAWN_STATEMENT_COLUMNS: usize = 40;

impl RecordedSubject {
    pub(crate) fn stack_at(&self, event: usize, has_handed_over: bool) -> Stack<'_> {
        let recording = &self.recording;
        let calls = recording.stack(recording.place_of(&recording.events[event]).0);
        Stack { recording, statements: self.statements(), event, calls, has_handed_over }
    }

    /// Returns what is known at an event, with nothing marked as changed.
    pub(crate) fn context<'a>(
        &'a self,
        event: usize,
        stack: &'a [usize],
        wording: Wording<'a>,
    ) -> Option<StepContext<'a>> {
        let (now, nodes) = (self.recording.data.at(event)?, &wording.facts.nodes);
        Some(StepContext { wording, nodes, now, before: None, stack, reads: None, cut_texts: None })
    }

    /// A call that has just ended is still on the stack, unless it `has_handed_over` to its caller.
    /// What has changed since the `earlier_events` is marked.
    pub(crate) fn frames_and_data_at(
        &self,
        progress: RunProgress,
        earlier_events: usize,
        mask: &Mask,
        has_handed_over: bool,
    ) -> Step<'_> {
        let (recording, wording) = (&self.recording, mask.wording);
        let mut step = Step::new(match recording.output.as_str() {
            "" => Scene::Empty,
            output => Scene::Output(&output[..progress.bytes_printed]),
        });
        let mut helpers = 0;
        if let Some(event) = progress.events.checked_sub(1) {
            let stack = self.stack_at(event, has_handed_over);
            let upcoming = self.statements().upcoming(recording, event);
            let reads = upcoming.as_ref().map_or(&[][..], |it| &it.facts.reads);
            let reads = self.is_by_lines.then_some(reads);
            // An exercise hides variables, statements and pictures, which would give its answers away.
            let shows_data = mask.shows_hints() && !stack.calls.is_empty();
            let context = self.context(event, &stack.calls, wording).filter(|_| shows_data);
            let context = context.map(|it| StepContext {
                before: recording.data.before(earlier_events),
                reads,
                ..it
            });
            let data = context.map(|context| (context, context.stack_names()));
            let rows = FrameRows {
                stack: &stack,
                wording,
                data: data.as_ref(),
                shows_statements: shows_data,
                statement_columns: if self.style.is_drawn {
                    DRAWN_STATEMENT_COLUMNS
                } else {
                    STATEMENT_COLUMNS
                },
                waiting_rows: &self.waiting_rows,
                listing: has_handed_over.then(|| self.listing()),
                shows_result: !has_handed_over && !mask.asks_for_results() && !mask.asks_for_data(),
            };
            step.frames = rows.all();
            // Whether a call returns or raises is a part of its blank.
            let has_exceptions =
                || recording.events.iter().any(|it| matches!(it, RecordedEvent::Exception(_)));
            if mask.asks_for_results() && has_exceptions() {
                step.frames.iter_mut().for_each(|frame| frame.next = Label::default());
            }
            step.leaving = step.frames.pop_if(|_| has_handed_over && stack.is_ending());
            let live = stack.calls.iter().take(step.depth() as usize).filter(|_| self.is_by_lines);
            helpers = live.filter(|&&call| recording.calls[call].start.is_helper).count() as u64;
            if let Some((context, names)) = &data {
                step.data = self.pictures().pane(context, names);
            } else if has_handed_over && stack.calls.is_empty() {
                step.data = self.finished_data(event, wording).unwrap_or_default();
            }
            step.data
                .lines
                .extend(stack.note_on_data().filter(|_| shows_data).map(|note| label![note]));
        }
        step.counters = [
            format!("call {}", self.among_calls(progress.number)),
            format!("{} done", grouped(self.started(progress) + helpers - u64::from(step.depth()))),
            format!("depth {}, at most {}", grouped(step.depth()), grouped(self.max_depth)),
        ];
        step.drawing = self.drawing_at(progress.events).filter(|_| mask.shows_hints());
        step.calls = progress.number.into();
        self.point_at_code(&mut step, progress.events);
        step
    }

    /// Returns the data as the latest root call left it, for an event outside all calls.
    fn finished_data(&self, event: usize, wording: Wording) -> Option<DataPane> {
        let (end, root) = self.recording.events[..event].iter().enumerate().rev().find_map(
            |(end, it)| match *it {
                RecordedEvent::Leave(root) => Some((end, root)),
                _ => None,
            },
        )?;
        let stack = [root];
        let context = self.context(end, &stack, wording)?;
        let mut pane = self.pictures().pane(&context, &context.stack_names());
        pane.clear_marks();
        Some(pane)
    }

    /// `3 of 15`. A part of a run keeps its numbers, so there it is `3 of calls 2 to 8`.
    pub(crate) fn among_calls(&self, number: u64) -> String {
        let (number, last) = (grouped(number), grouped(self.recording.last_number()));
        match self.recording.first_number() {
            1 => format!("{number} of {last}"),
            first => format!("{number} of calls {} to {last}", grouped(first)),
        }
    }

    /// Counts the shown calls that have started.
    pub(crate) fn started(&self, progress: RunProgress) -> u64 {
        progress.number.saturating_sub(self.recording.header.calls_before)
    }

    /// Marks the line of the last event, and the first and last lines of its function.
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
        let last_line =
            call.and_then(|call| Some(*recording.function_of(call)?.lines().end() as u32));
        step.function_last_line = self.listing().locate(file, last_line);
        step.file = file.filter(|_| !self.listing().lines.is_empty());
    }
}
