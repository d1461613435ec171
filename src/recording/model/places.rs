//! Where in the source the calls and events of a recording happen.

use foldhash::HashSet;

use super::{Crash, End, Outcome, RecordedEvent, Recording, Stop};
use crate::source::Function;

impl Recording {
    /// The call in which an event happens, if any, and the line.
    pub(crate) fn place_of(&self, event: &RecordedEvent) -> (Option<usize>, Option<u32>) {
        match *event {
            RecordedEvent::Enter(call) => (Some(call), self.calls[call].start.line),
            RecordedEvent::Print { call, line, .. } => (call, line),
            RecordedEvent::Leave(call) => {
                (Some(call), self.calls[call].finish.as_ref().and_then(|it| it.line))
            }
            RecordedEvent::Exception(ref exception) => (exception.call, exception.line),
            RecordedEvent::Line { call, start } => (Some(call), start.map(|it| it.line)),
        }
    }

    /// What happens outside all calls happens in the main file.
    pub(crate) fn file_of(&self, call: Option<usize>) -> Option<&str> {
        call.and_then(|call| self.calls[call].start.file.as_deref()).or(self.header.main_file())
    }

    pub(crate) fn file_of_event<'a>(&'a self, event: &'a RecordedEvent) -> Option<&'a str> {
        match event {
            RecordedEvent::Exception(exception) if exception.file.is_some() => {
                exception.file.as_deref()
            }
            _ => self.file_of(self.place_of(event).0),
        }
    }

    /// The files that calls and events are in, each as often as it is named.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let of_exceptions = self.events.iter().filter_map(|event| match event {
            RecordedEvent::Exception(exception) => exception.file.as_deref(),
            _ => None,
        });
        self.calls.iter().filter_map(|call| call.start.file.as_deref()).chain(of_exceptions)
    }

    /// The file and the line at which the run failed, unless its last event shows them.
    pub(crate) fn failing_place(&self) -> Option<(Option<&str>, u32)> {
        let is_reported = match self.events.last()? {
            &RecordedEvent::Leave(call) => self.calls[call].end() == Some(End::Raised),
            _ => false,
        };
        let line =
            self.ending.line.filter(|_| !is_reported && self.outcome() == Outcome::Failed)?;
        Some((self.file_of(self.running_after(self.events.len())), line))
    }

    /// The line that was running when a run failed or was stopped, if that is known.
    pub(crate) fn last_line(&self) -> Option<u32> {
        let running = self.running_after(self.events.len()).map(|call| &self.calls[call].start);
        // Only these come as a call starts. Any other may come anywhere in the running call.
        let is_at_a_call = matches!(
            self.ending.reason,
            Some(Stop::TooDeep | Stop::TooManyCalls | Stop::Crashed(Crash::StackOverflow, _))
        );
        self.ending.line.or(running.filter(|_| is_at_a_call).and_then(|start| start.from_line))
    }

    /// Returns the source of a call's function, if the recording has it and it parses.
    pub(crate) fn function_of(&self, call: usize) -> Option<Function<'_>> {
        let name = self.file_of(Some(call))?;
        let file = self.header.sources.iter().find(|file| file.name == name)?;
        file.function_at(self.calls[call].start.line? as usize)
    }

    /// Drops the files that no call is in, but for the main one.
    pub(crate) fn drop_unused_sources(&mut self) {
        let used: HashSet<&str> = self.files().chain(self.header.main_file()).collect();
        let kept = self.header.sources.iter().filter(|file| used.contains(&*file.name));
        self.header.sources = kept.cloned().collect();
    }
}
