//! Makes a [`Recording`] from its events, in order.

use super::{
    CallStart, DrawingChange, End, Ending, Exception, Finish, Header, Note, Outcome, RecordedCall,
    RecordedEvent, Recording, Stage, StatementStart,
};
use crate::recording::data::DataBuilder;
use crate::value::ValueText;

/// After this many prints in a row, the rest make one step, however many lines of code they are from.
const MOST_PRINTS_IN_A_ROW: usize = 32;

#[derive(Default)]
pub(crate) struct Builder {
    recording: Recording,
    data: DataBuilder,
    stack: Vec<OpenCall>,
    first_calls: u32,
    prints_in_a_row: usize,
}

struct OpenCall {
    call: usize,
    callees: u32,
    /// The exception that has reached it and is not yet caught, and the line at which it did.
    uncaught: Option<(Option<ValueText>, Option<u32>)>,
}

impl Builder {
    /// Calls are large, and moving them as their list grows takes a tenth of a short run's time.
    pub(crate) fn with_room_for(calls: usize) -> Self {
        let mut builder = Self::default();
        builder.recording.calls.reserve(calls);
        builder.recording.events.reserve(2 * calls);
        builder
    }

    /// The calls in a part of a run keep the numbers that they have in the whole run.
    pub(crate) fn number_after(&mut self, calls_before: u64) {
        self.recording.header.calls_before = calls_before;
    }

    pub(crate) fn so_far(&self) -> &Recording {
        &self.recording
    }

    pub(crate) fn running(&self) -> Option<&RecordedCall> {
        self.stack.last().map(|frame| &self.recording.calls[frame.call])
    }

    /// Takes the changes that lead up to an event.
    pub(crate) fn data(&mut self) -> &mut DataBuilder {
        &mut self.data
    }

    /// Says that the data is known at the last event.
    pub(crate) fn attach_data(&mut self) {
        let Recording { calls, events, .. } = &self.recording;
        let is_on_stack =
            |call: usize| calls[call].finish.is_none() || calls[call].life.end == events.len();
        if let Some(last) = events.len().checked_sub(1) {
            self.data.commit(last, is_on_stack);
        }
    }

    /// Returns the call at this depth at the last event. A call that ends there is still on the stack.
    pub(crate) fn call_at(&self, depth: u32) -> Option<usize> {
        match self.recording.events.last() {
            Some(&RecordedEvent::Leave(call)) if self.recording.calls[call].depth == depth => {
                Some(call)
            }
            _ => self.stack.get((depth as usize).checked_sub(1)?).map(|frame| frame.call),
        }
    }

    pub(crate) fn enter(&mut self, start: CallStart) {
        let number = self.recording.last_number() + 1;
        let Recording { calls, events, .. } = &mut self.recording;
        let (parent, made) = match self.stack.last_mut() {
            Some(caller) => (Some(caller.call), &mut caller.callees),
            None => (None, &mut self.first_calls),
        };
        *made += u32::from(!start.is_helper);
        let (place, depth, life) = (*made, self.stack.len() as u32 + 1, events.len()..events.len());
        self.stack.push(OpenCall { call: calls.len(), callees: 0, uncaught: None });
        events.push(RecordedEvent::Enter(calls.len()));
        calls.push(RecordedCall {
            index: calls.len(),
            start,
            finish: None,
            parent,
            depth,
            number,
            place,
            life,
            passes_on: false,
        });
        self.prints_in_a_row = 0;
    }

    /// Adds it to the running call, if there is one.
    pub(crate) fn add_work(&mut self, work: &[u64]) {
        if let Some(frame) = self.stack.last() {
            self.recording.calls[frame.call].start.add_work(work, 0);
        }
    }

    /// Joins the print before it if it finishes that one's line, or comes from the same line of code.
    pub(crate) fn print(&mut self, printed: &str, line: Option<u32>) {
        if printed.is_empty() {
            return;
        }
        let Recording { output, events, .. } = &mut self.recording;
        let (start, goes_on) =
            (output.len(), !output.ends_with('\n') || self.prints_in_a_row >= MOST_PRINTS_IN_A_ROW);
        *output += printed;
        match events.last_mut() {
            Some(RecordedEvent::Print { text, line: earlier, .. })
                if goes_on || *earlier == line =>
            {
                text.end = output.len()
            }
            _ => {
                let call = self.stack.last().map(|frame| frame.call);
                events.push(RecordedEvent::Print { call, text: start..output.len(), line });
                self.prints_in_a_row += 1;
            }
        }
    }

    pub(crate) fn draw(&mut self, change: DrawingChange) {
        let running = self.stack.last().map(|frame| frame.call);
        self.recording.drawing.add(change, self.recording.events.len(), running);
    }

    /// Says whether this makes an event, which it does inside a call.
    pub(crate) fn line(&mut self, start: Option<StatementStart>) -> bool {
        let event = self.stack.last().map(|frame| RecordedEvent::Line { call: frame.call, start });
        self.prints_in_a_row = 0;
        self.recording.events.extend(event.clone());
        event.is_some()
    }

    /// The exception is raised or caught in the running call.
    pub(crate) fn exception(&mut self, mut exception: Exception) {
        if let Some(frame) = self.stack.last_mut() {
            let own_line = exception.line.filter(|_| exception.by.is_none());
            let is_raised = exception.stage == Stage::Raised;
            frame.uncaught = is_raised.then(|| (exception.value.clone(), own_line));
        }
        exception.call = self.stack.last().map(|frame| frame.call);
        self.recording.events.push(RecordedEvent::Exception(exception.into()));
        self.prints_in_a_row = 0;
    }

    /// Places an exception that has reached the running call from a call that is left out.
    pub(crate) fn set_exception_line(&mut self, line: Option<u32>) {
        if let Some(OpenCall { uncaught: Some((_, exception_line)), .. }) = self.stack.last_mut() {
            *exception_line = line;
        }
    }

    /// An exception ends a call at the line at which it arrived, whatever `finally` has run since.
    pub(crate) fn leave(&mut self, mut finish: Finish) {
        let Some(OpenCall { call: index, uncaught, .. }) = self.stack.pop() else { return };
        self.recording.events.push(RecordedEvent::Leave(index));
        let call = &mut self.recording.calls[index];
        if finish.kind == End::Raised {
            if let Some((_, line)) = uncaught.filter(|(value, _)| *value == finish.value) {
                (call.passes_on, finish.line) = (true, line.or(finish.line));
            }
            if let Some(caller) = self.stack.last_mut() {
                caller.uncaught = Some((finish.value.clone(), call.start.from_line));
            }
        }
        (call.finish, call.life.end) = (Some(finish), self.recording.events.len());
        self.prints_in_a_row = 0;
    }

    /// Names the exception of an earlier event.
    pub(crate) fn amend_value(&mut self, event: usize, value: ValueText) {
        match &mut self.recording.events[event] {
            RecordedEvent::Exception(exception) => exception.value = Some(value),
            &mut RecordedEvent::Leave(call) => {
                if let Some(finish) = &mut self.recording.calls[call].finish {
                    finish.value = Some(value);
                }
            }
            _ => {}
        }
    }

    /// A run that leaves calls open has not finished, unless it gives a reason for that.
    pub(crate) fn finish(mut self, header: Header, mut ending: Ending) -> Recording {
        for unfinished in &self.stack {
            self.recording.calls[unfinished.call].life.end = self.recording.events.len();
        }
        if !self.stack.is_empty() && ending.outcome == Outcome::Finished && ending.reason.is_none()
        {
            ending.outcome = Outcome::Stopped;
        }
        let drawing = &self.recording.drawing;
        ending
            .notes
            .extend(drawing.is_cut.then_some(Note::DrawingIsCut(drawing.canvas.shapes.len())));
        Recording { header, ending, data: self.data.finish(), ..self.recording }
    }
}
