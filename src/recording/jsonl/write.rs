//! A recording as JSON Lines, which read back the same.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::recording::model::{End, Event, Recording};
use crate::text::Batch;

/// An object that keeps its order.
struct Pairs<'a, K, V>(&'a [(K, V)]);

impl<K: AsRef<str>, V: Serialize> Serialize for Pairs<'_, K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key.as_ref(), value)))
    }
}

/// One event. Its keys are written one by one, and those without a value are left out.
struct EventLine<'a, 'out>(&'a mut Batch<'out>);

impl<'a, 'out> EventLine<'a, 'out> {
    fn start(event: &str, out: &'a mut Batch<'out>) -> io::Result<Self> {
        write!(out, "{{\"event\":\"{event}\"")?;
        Ok(Self(out))
    }

    fn key(self, key: &str, value: Option<impl Serialize>) -> io::Result<Self> {
        if let Some(value) = value {
            [",\"", key, "\":"].iter().try_for_each(|piece| self.0.write_all(piece.as_bytes()))?;
            serde_json::to_writer(&mut *self.0, &value)?;
        }
        Ok(self)
    }

    fn end(self) -> io::Result<()> {
        self.0.write_all(b"}\n")
    }
}

pub(crate) fn write(recording: &Recording, out: &mut dyn Write) -> io::Result<()> {
    let (out, Recording { header, ending, .. }) = (&mut Batch::new(out), recording);
    EventLine::start("start", out)?
        .key("version", Some(1))?
        .key("problem", Some("program"))?
        .key("program", header.program.as_ref())?
        .key("sources", (!header.sources.is_empty()).then_some(Pairs(&header.sources)))?
        .end()?;
    recording.events.iter().try_for_each(|event| event_line(recording, event, out)?.end())?;
    EventLine::start("end", out)?
        .key("outcome", Some(ending.outcome))?
        .key("reason", ending.reason.as_ref())?
        .key("line", ending.line)?
        .key("notes", (!ending.notes.is_empty()).then_some(&ending.notes))?
        .key("different", ending.different.filter(|_| recording.has_folds()))?
        .end()?;
    out.flush()
}

fn event_line<'a, 'out>(
    recording: &Recording,
    event: &Event,
    out: &'a mut Batch<'out>,
) -> io::Result<EventLine<'a, 'out>> {
    match event {
        Event::Enter(call) => {
            let start = &recording.calls[*call].start;
            EventLine::start("call", out)?
                .key("function", Some(&*start.function))?
                .key("args", Some(Pairs(&start.arguments)))?
                .key("file", start.file.as_deref())?
                .key("line", start.line)?
                .key("from_line", start.from_line)?
                .key("cached", start.cached.then_some(true))?
                .key("resumed", start.resumed.then_some(true))?
                .key("folded", start.fold)
        }
        Event::Print { text, line, .. } => EventLine::start("print", out)?
            .key("text", Some(&recording.output[text.clone()]))?
            .key("line", *line),
        Event::Leave(call) => {
            let call = &recording.calls[*call];
            let name = match call.end() {
                Some(End::Raised) => "raise",
                Some(End::Yielded) => "yield",
                Some(End::Returned) | None => "return",
            };
            let line = call.finish.as_ref().and_then(|finish| finish.line);
            EventLine::start(name, out)?.key("value", call.value())?.key("line", line)
        }
    }
}
