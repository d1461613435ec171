//! A recording as JSON Lines, which read back to the same views.

use std::io::{self, Write};
use std::mem::take;
use std::num::NonZeroU64;
use std::rc::Rc;

use foldhash::HashMap;
use indexmap::IndexMap;
use serde::Serialize;
use serde_with::skip_serializing_none;

use super::common_keys::{EndingJson, HeadJson, TraitsJson};
use super::data::{ChangesJson, ObjectJson, VariablesJson};
use super::exception::ExceptionJson;
use super::facts::{FactsBy, FactsJson};
use super::guess::Guesser;
use crate::recording::data::Changes;
use crate::recording::model::{End, Partial, RangeEnds, RecordedCall, RecordedEvent, Recording};
use crate::recording::source::redacted_sources;
use crate::text::buffered;
use crate::value::{Object, ObjectId, Variables};

#[skip_serializing_none]
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum LineJson<'a> {
    Start {
        #[serde(flatten)]
        head: HeadJson<'a>,
        #[serde(skip_serializing_if = "IndexMap::is_empty")]
        sources: IndexMap<&'a str, &'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        floats_in: Vec<&'a str>,
        calls_before: Option<NonZeroU64>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        ranges: &'a [RangeEnds],
    },
    Call {
        function: &'a str,
        args: IndexMap<&'a str, &'a str>,
        #[serde(skip_serializing_if = "IndexMap::is_empty")]
        facts: FactsBy<&'a str>,
        #[serde(skip_serializing_if = "IndexMap::is_empty")]
        partial: IndexMap<&'a str, Partial>,
        file: Option<&'a str>,
        line: Option<u32>,
        from_line: Option<u32>,
        #[serde(flatten)]
        traits: TraitsJson<'a>,
    },
    Print {
        text: &'a str,
        line: Option<u32>,
    },
    Line {
        line: Option<u32>,
        column: Option<u32>,
    },
    Return(FinishJson<'a>),
    Raise(FinishJson<'a>),
    Yield(FinishJson<'a>),
    End(EndingJson),
}

/// A line with the keys that any event may have.
#[derive(Serialize)]
struct Full<Line> {
    #[serde(flatten)]
    line: Line,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    before: Vec<ExceptionJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<ChangesJson>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct FinishJson<'a> {
    value: Option<&'a str>,
    facts: Option<FactsJson>,
    line: Option<u32>,
}

/// `ending` says in words how the run has ended.
pub(crate) fn write(
    recording: &Recording,
    mut ending: EndingJson,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut out, header) = (buffered(out), &recording.header);
    let saved = redacted_sources(recording);
    let sources = saved.iter().map(|file| (&*file.name, &*file.text)).collect();
    let floats_in = (header.sources.iter().zip(&saved))
        .filter(|(whole, _)| header.floats_in.contains(&whole.name) || whole.mentions_floats())
        .filter(|(_, saved)| !saved.mentions_floats())
        .map(|(whole, _)| &*whole.name)
        .collect();
    let start = LineJson::Start {
        head: HeadJson::of(recording),
        sources,
        floats_in,
        calls_before: NonZeroU64::new(header.calls_before),
        ranges: &header.ranges,
    };
    write_line(&mut out, Full { line: start, before: Vec::new(), data: None })?;
    let guesser = Guesser::new(header);
    let (mut changes, mut objects, mut before) =
        (recording.data.changes(), HashMap::default(), Vec::new());
    let mut drawing = recording.drawing.changes().into_iter().peekable();
    for (index, event) in recording.events.iter().enumerate() {
        while let Some((_, line)) = drawing.next_if(|&(time, _)| time <= index) {
            write_line(&mut out, Full { line, before: take(&mut before), data: None })?;
        }
        let data = changes
            .remove(&index)
            .map(|it| changes_json(it, &recording.calls, &mut objects, guesser));
        let line = match event {
            RecordedEvent::Enter(call) => entering(&recording.calls[*call], guesser),
            RecordedEvent::Print { text, line, .. } => {
                LineJson::Print { text: &recording.output[text.clone()], line: *line }
            }
            RecordedEvent::Leave(call) => leaving(&recording.calls[*call], guesser),
            RecordedEvent::Line { start, .. } => {
                LineJson::Line { line: start.map(|it| it.line), column: start.map(|it| it.column) }
            }
            RecordedEvent::Exception(exception) => {
                before.push(ExceptionJson::of(exception, data));
                continue;
            }
        };
        write_line(&mut out, Full { line, before: take(&mut before), data })?;
    }
    for (_, line) in drawing {
        write_line(&mut out, Full { line, before: take(&mut before), data: None })?;
    }
    ending.different.take_if(|_| !recording.has_folds());
    write_line(&mut out, Full { line: LineJson::End(ending), before, data: None })?;
    out.flush()
}

fn write_line(out: &mut impl Write, line: Full<impl Serialize>) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &line)?;
    out.write_all(b"\n")
}

/// `written` has each object as it was last written.
fn changes_json(
    changes: Changes,
    calls: &[RecordedCall],
    written: &mut HashMap<ObjectId, Rc<Object>>,
    guesser: Guesser,
) -> ChangesJson {
    let frames =
        changes.frames.iter().map(|(call, it)| (calls[*call].depth, VariablesJson::of(it)));
    let objects = changes.objects.into_iter().map(|(id, object)| {
        let earlier = written.insert(id, Rc::clone(&object));
        (id, ObjectJson::changed(&object, earlier.as_deref(), guesser))
    });
    let facts = |variables: &Variables| {
        FactsJson::needed_among(variables.iter().map(|(name, it)| (name.to_string(), it)), guesser)
    };
    let frame_facts = changes.frames.iter().map(|(call, it)| (calls[*call].depth, facts(it)));
    ChangesJson {
        frames: frames.collect(),
        frame_facts: frame_facts.filter(|(_, facts)| !facts.is_empty()).collect(),
        shared_facts: changes.shared.as_ref().map(facts).unwrap_or_default(),
        shared: changes.shared.map(|shared| VariablesJson::of(&shared)),
        objects: objects.collect(),
    }
}

fn entering(RecordedCall { start, .. }: &RecordedCall, guesser: Guesser) -> LineJson<'_> {
    let facts = (start.arguments.iter())
        .filter_map(|(name, value)| Some((&**name, FactsJson::needed_for(value, guesser)?)));
    LineJson::Call {
        function: &start.function,
        args: start.arguments.iter().map(|(name, value)| (&**name, &**value)).collect(),
        facts: facts.collect(),
        partial: start.partial.iter().map(|(name, partial)| (&**name, *partial)).collect(),
        file: start.file.as_deref(),
        line: start.line,
        from_line: start.from_line,
        traits: TraitsJson::of(start),
    }
}

fn leaving(call: &RecordedCall, guesser: Guesser) -> LineJson<'_> {
    let line = call.finish.as_ref().and_then(|finish| finish.line);
    let facts = call.result().and_then(|value| FactsJson::needed_for(value, guesser));
    let leaving = FinishJson { value: call.value(), facts, line };
    match call.end() {
        Some(End::Raised) => LineJson::Raise(leaving),
        Some(End::Yielded) => LineJson::Yield(leaving),
        Some(End::Returned) | None => LineJson::Return(leaving),
    }
}
