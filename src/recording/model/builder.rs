//! Makes a [`Recording`] from its events, in order.

use super::{Call, Ending, Event, Finish, Header, Outcome, Recording, Start, Value};

/// After this many prints in a row, the rest make one step, however many lines of code they are from.
const MOST_PRINTS_IN_A_ROW: usize = 32;

#[derive(Default)]
pub(crate) struct Builder {
    recording: Recording,
    /// The live calls, each with how many it has made.
    stack: Vec<(usize, u32)>,
    first_calls: u32,
    prints_in_a_row: usize,
}

impl Builder {
    pub(crate) fn so_far(&self) -> &Recording {
        &self.recording
    }

    pub(crate) fn running(&self) -> Option<&Call> {
        self.stack.last().map(|&(call, _)| &self.recording.calls[call])
    }

    pub(crate) fn enter(&mut self, start: Start) {
        let number = self.recording.last_number() + 1;
        let Recording { calls, events, .. } = &mut self.recording;
        let (parent, made) = match self.stack.last_mut() {
            Some((caller, made)) => (Some(*caller), made),
            None => (None, &mut self.first_calls),
        };
        *made += 1;
        let (place, depth, life) = (*made, self.stack.len() as u32 + 1, events.len()..events.len());
        self.stack.push((calls.len(), 0));
        events.push(Event::Enter(calls.len()));
        calls.push(Call { start, finish: None, parent, depth, number, place, life });
        self.prints_in_a_row = 0;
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
            Some(Event::Print { text, line: earlier, .. }) if goes_on || *earlier == line => {
                text.end = output.len()
            }
            _ => {
                let call = self.stack.last().map(|&(call, _)| call);
                events.push(Event::Print { call, text: start..output.len(), line });
                self.prints_in_a_row += 1;
            }
        }
    }

    /// Gives the call that ends, if any is running.
    pub(crate) fn leave(&mut self, finish: Finish) -> Option<usize> {
        let (index, _) = self.stack.pop()?;
        self.recording.events.push(Event::Leave(index));
        let call = &mut self.recording.calls[index];
        (call.finish, call.life.end) = (Some(finish), self.recording.events.len());
        self.prints_in_a_row = 0;
        Some(index)
    }

    /// Changes the value with which a call has ended.
    pub(crate) fn amend_value(&mut self, call: usize, value: Value) {
        if let Some(finish) = &mut self.recording.calls[call].finish {
            finish.value = Some(value);
        }
    }

    /// A run that leaves calls open has not finished, unless it gives a reason for that.
    pub(crate) fn finish(mut self, header: Header, mut ending: Ending) -> Recording {
        for &(unfinished, _) in &self.stack {
            self.recording.calls[unfinished].life.end = self.recording.events.len();
        }
        if !self.stack.is_empty() && ending.outcome == Outcome::Finished && ending.reason.is_none()
        {
            ending.outcome = Outcome::Stopped;
        }
        Recording { header, ending, ..self.recording }
    }
}
