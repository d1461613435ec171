//! A recording by lines. It also has an event before each statement, and the calls of helpers.
//!
//! Views of calls never see one: they get it without those.

use super::{RecordedEvent, Recording};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StatementStart {
    pub(crate) line: u32,
    /// The number of bytes before it on its line.
    pub(crate) column: u32,
}

impl Recording {
    pub(crate) fn has_lines(&self) -> bool {
        self.events.iter().any(|event| matches!(event, RecordedEvent::Line { .. }))
    }

    /// Whether the recorder has run out of room for lines, or had none as the first call started.
    pub(crate) fn lacks_lines(&self) -> bool {
        let is_the_end = |it: &RecordedEvent| matches!(it, RecordedEvent::Line { start: None, .. });
        let starts_without = |first: &super::RecordedCall| {
            !first.start.cached && self.start_at(first.life.start + 1).is_none()
        };
        self.events.iter().any(is_the_end) || self.calls.first().is_some_and(starts_without)
    }

    pub(crate) fn start_at(&self, event: usize) -> Option<StatementStart> {
        match self.events.get(event)? {
            RecordedEvent::Line { start, .. } => *start,
            _ => None,
        }
    }

    /// Takes the event of a line, and gives that of the line which the same call has run before it.
    pub(crate) fn previous_line(&self, mut event: usize) -> Option<usize> {
        loop {
            event = event.checked_sub(1)?;
            match self.events[event] {
                RecordedEvent::Line { .. } => return Some(event),
                RecordedEvent::Enter(_) => return None,
                RecordedEvent::Leave(callee) => event = self.calls[callee].life.start,
                RecordedEvent::Print { .. } | RecordedEvent::Exception(_) => {}
            }
        }
    }

    /// Takes the event of a line, and gives the same call's next line, or else its end.
    pub(crate) fn end_of_line(&self, mut event: usize) -> Option<usize> {
        loop {
            event += 1;
            match *self.events.get(event)? {
                RecordedEvent::Line { .. } | RecordedEvent::Leave(_) => return Some(event),
                RecordedEvent::Enter(callee) => event = self.calls[callee].life.end - 1,
                RecordedEvent::Print { .. } | RecordedEvent::Exception(_) => {}
            }
        }
    }

    /// Whether a call comes to a line here. Going on to a later statement of the same line is no new visit.
    pub(crate) fn starts_a_visit(&self, event: usize) -> bool {
        let previous = self.previous_line(event).and_then(|it| self.start_at(it));
        self.start_at(event).is_some_and(|start| {
            previous.is_none_or(|previous| previous.line != start.line || previous >= start)
        })
    }
}
