//! Reading a recording's JSON Lines.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::changes::ChangeReader;
use super::data::ChangesJson;
use super::exception::ExceptionJson;
use super::facts::{FactsBy, read_value};
use super::guess::Guesser;
use super::hanoi_export::PuzzleHeader;
use super::line::JsonObject;
use crate::error::{Error, invalid};
use crate::recording::model::builder::Builder;
use crate::recording::model::{
    CallStart, End, Ending, Finish, Fold, Header, MOST_CALLS, MOST_DEPTH, MOST_OUTPUT, Note,
    Outcome, Partial, Recording, StatementStart, Stop,
};
use crate::source::SourceFile;
use crate::text::{grouped, shortened};
use crate::value::{Kind, ValueText};

/// A line that starts so is meant as an event.
const EVENT_START: &str = "{\"event\"";
const LINE_NUMBER: &str = "a line number";

/// The recording, and hints on lines that may not have been read as they were meant.
pub(crate) fn read(text: &str) -> Result<(Recording, Vec<String>), Error> {
    let (mut reader, mut hints) = (Reader::default(), Vec::new());
    let mut lines =
        (1u32..).zip(lines(text)).filter(|(_, line)| !line.trim().is_empty()).peekable();
    while let Some((number, line)) = lines.next() {
        let content = line.trim();
        let parsed = content.starts_with('{').then(|| serde_json::from_str::<JsonObject>(content));
        let looks_like_an_event = content.starts_with(EVENT_START);
        let read = match parsed {
            Some(Ok(object)) if object.has("event") => reader.event(&object, content),
            Some(Err(error))
                if error.is_eof()
                    && lines.peek().is_none()
                    && (looks_like_an_event || text.ends_with(line)) =>
            {
                reader.cut_short();
                Ok(())
            }
            Some(Err(error)) if looks_like_an_event => Err(broken_json(&error)),
            _ => {
                if hints.is_empty() && content.contains(EVENT_START) {
                    hints.push(format!(
                        "line {number} has an event after other text, so all of it counts as output; \
                         start each event on a line of its own"
                    ));
                }
                reader.print(&format!("{line}\n"), None)
            }
        };
        read.map_err(|problem| invalid!("line {number}: {problem}"))?;
    }
    if reader.builder.so_far().calls.is_empty() {
        return Err(no_call(text));
    }
    Ok((
        reader.builder.finish(reader.header.unwrap_or_default(), reader.ending.unwrap_or_default()),
        hints,
    ))
}

/// Lines end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn broken_json(error: &serde_json::Error) -> String {
    let cause = cause_of(error);
    format!(
        "this event is not valid JSON: {cause}, at column {}; write each event whole, on one line",
        error.column()
    )
}

fn cause_of(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().into()
}

fn no_call(text: &str) -> Error {
    if text.contains('\0') {
        return invalid!("it is binary, or UTF-16 without a byte-order mark; save it as UTF-8");
    }
    invalid!(
        r#"it holds no call; a recording has a line such as {{"event":"call","function":"f"}} for each"#
    )
}

#[derive(Default)]
struct Reader {
    builder: Builder,
    changes: ChangeReader,
    guesser: Guesser,
    header: Option<Header>,
    ending: Option<Ending>,
    has_lines: bool,
    /// The names so far, so that each is stored once.
    names: HashSet<Rc<str>>,
    /// The file that each function was last said to be in.
    files: HashMap<Rc<str>, Rc<str>>,
}

impl Reader {
    /// `json` is the event's whole line.
    fn event(&mut self, event: &JsonObject, json: &str) -> Result<(), String> {
        let expected = r#"a list such as [{"is":"caught","value":"KeyError","line":7}]"#;
        for exception in event.get::<Vec<ExceptionJson>>("before", expected)?.unwrap_or_default() {
            let (exception, data) = exception.into_parts();
            self.builder.exception(exception);
            self.attach(data)?;
        }
        self.event_itself(event, json)?;
        let expected =
            r#"an object of "frames", "shared" and "objects", as docs/recordings.md shows"#;
        self.attach(event.get("data", expected)?)
    }

    fn attach(&mut self, data: Option<ChangesJson>) -> Result<(), String> {
        data.map_or(Ok(()), |data| self.changes.attach(data, self.guesser, &mut self.builder))
    }

    fn event_itself(&mut self, event: &JsonObject, json: &str) -> Result<(), String> {
        let kind = event.name("event")?.unwrap_or_default();
        match &*kind {
            "print" => {
                let text = event.text("text")?.ok_or("a print needs its \"text\"")?;
                self.print(&text, event.get("line", LINE_NUMBER)?)
            }
            _ if self.ending.is_some() => {
                Err("this event comes after the end; give one run at a time".into())
            }
            "start" => self.start(event),
            "call" => self.call(event),
            "line" => self.line(event),
            "return" => self.leave(End::Returned, &kind, event),
            "raise" => self.leave(End::Raised, &kind, event),
            "yield" => self.leave(End::Yielded, &kind, event),
            "draw" | "turtle" | "background" => self.draw(&kind, json),
            "end" => self.end(event),
            _ => Err(format!(
                "there is no event '{}'; use start, call, line, print, return, raise, yield, draw, turtle, background or end",
                shortened(&kind, 40, "...")
            )),
        }
    }

    fn start(&mut self, event: &JsonObject) -> Result<(), String> {
        if event.name("problem")?.as_deref() == Some("hanoi") {
            let command = event
                .get::<PuzzleHeader>("puzzle", "a puzzle")
                .ok()
                .flatten()
                .map_or("N".into(), |puzzle| puzzle.arguments());
            return Err(format!(
                "this is the built-in Hanoi's own export; show that run with: hanoi-trace {command}"
            ));
        }
        if let Some(version @ 2u32..) = event.get("version", "a whole number")? {
            return Err(format!(
                "this recording is of version {version}; read it with a later hanoi-trace"
            ));
        }
        if self.header.is_some() || !self.builder.so_far().calls.is_empty() {
            return Err(
                "the start event must come once, before any call; give one run at a time".into()
            );
        }
        let sources = event.texts("sources", "an object of files' names and texts")?;
        let calls_before: u32 = event.get("calls_before", "a whole number")?.unwrap_or(0);
        let expected = r#"a list such as [{"of":"a","from":"lo","to":"hi","inclusive":true}]"#;
        self.builder.number_after(calls_before.into());
        self.header = Some(Header {
            calls_before: calls_before.into(),
            floats_in: event.get("floats_in", "a list of files' names")?.unwrap_or_default(),
            ranges: event.get("ranges", expected)?.unwrap_or_default(),
            program: event
                .get("program", "an object with the strings \"file\" and \"language\"")?,
            sources: sources.into_iter().map(|[name, text]| SourceFile::new(name, text)).collect(),
        });
        self.guesser = self.header.as_ref().map(Guesser::new).unwrap_or_default();
        Ok(())
    }

    fn call(&mut self, event: &JsonObject) -> Result<(), String> {
        let function = event.name("function")?.filter(|name| !name.is_empty());
        let function = self.shared(&function.ok_or("a call needs the name of its \"function\"")?);
        if let Some(file) = event.name("file")? {
            let file = self.shared(&file);
            self.files.insert(Rc::clone(&function), file);
        }
        let texts = event.texts("args", r#"an object, such as {"n":"3"}"#)?;
        let expected = r#"an object, such as {"x":{"kind":"float"}}"#;
        let facts: Option<FactsBy<String>> = event.get("facts", expected)?;
        let expected = r#"an object, such as {"xs":{"identity":1}}"#;
        let stated: Option<IndexMap<String, Partial>> = event.get("partial", expected)?;
        let (mut arguments, mut partial) = (Vec::with_capacity(texts.len()), Vec::new());
        for [name, text] in &texts {
            let facts = facts.as_ref().and_then(|it| it.get(&**name));
            let value = read_value(text, facts, self.guesser);
            let stated = stated.as_ref().and_then(|stated| stated.get(&**name).copied());
            let guessed =
                (facts.is_none() && Guesser::may_be_cut(text)).then_some(Partial::UNKNOWN);
            partial.extend(stated.or(guessed).map(|it| (self.shared(name), it)));
            arguments.push((self.shared(name), value));
        }
        let fold = event.get("folded", "an object with the numbers \"calls\" and \"levels\"")?;
        let start = CallStart {
            partial: partial.into(),
            arguments,
            file: self.files.get(&function).cloned(),
            function,
            line: event.get("line", LINE_NUMBER)?,
            from_line: event.get("from_line", LINE_NUMBER)?,
            cached: event.get("cached", "true or false")?.unwrap_or(false),
            resumed: event.get("resumed", "true or false")?.unwrap_or(false),
            is_helper: event.get("helper", "true or false")?.unwrap_or(false),
            fold,
            work: read_work(event, fold)?,
        };
        self.check_room_for(&start)?;
        self.builder.enter(start);
        Ok(())
    }

    fn check_room_for(&self, start: &CallStart) -> Result<(), String> {
        const SMALLER: &str = "record a smaller run";
        let (caller, extent) = (self.builder.running(), start.extent());
        let numbers = u64::from(extent.calls) + u64::from(extent.resumptions);
        if caller.is_some_and(|caller| caller.start.fold.is_some()) {
            Err("this call is inside a folded one; drop it, or its caller's \"folded\"".into())
        } else if start.is_helper && !self.has_lines {
            Err("only a call that follows a line can be a helper's; drop its \"helper\"".into())
        } else if start.is_helper && (caller.is_none() || start.fold.is_some()) {
            Err("a helper's call is inside another call, and is not folded; drop its \"helper\""
                .into())
        } else if start.fold.is_some() && (extent.levels == 0 || numbers < extent.levels.into()) {
            Err("a fold has at least 1 level, and a call on each".into())
        } else if self.builder.so_far().last_number() + numbers > MOST_CALLS as u64 {
            Err(format!(
                "the recording passes the limit of {} calls; {SMALLER}",
                grouped(MOST_CALLS as u64)
            ))
        } else if caller.map_or(0, |caller| caller.depth) + extent.levels > MOST_DEPTH {
            Err(format!(
                "the recording passes the limit of depth {}; check that each call has its return, or {SMALLER}",
                grouped(MOST_DEPTH)
            ))
        } else {
            Ok(())
        }
    }

    fn line(&mut self, event: &JsonObject) -> Result<(), String> {
        let column = event.get("column", "a whole number")?.unwrap_or(0);
        let start = event.get("line", LINE_NUMBER)?.map(|line| StatementStart { line, column });
        self.has_lines = true;
        let is_inside = self.builder.line(start);
        is_inside.then_some(()).ok_or("this line is in no call; write it after its call".into())
    }

    fn draw(&mut self, kind: &str, json: &str) -> Result<(), String> {
        let change = serde_json::from_str(json).map_err(|error| {
            let cause = shortened(&cause_of(&error), 160, "...").into_owned();
            format!("this {kind} event is not valid: {cause}; docs/recordings.md gives its keys")
        })?;
        self.builder.draw(change);
        Ok(())
    }

    fn leave(&mut self, kind: End, name: &str, event: &JsonObject) -> Result<(), String> {
        if self.builder.running().is_none() {
            return Err(format!(
                "this {name} ends no call; write one return or raise for each call"
            ));
        }
        let facts = event.get("facts", r#"an object, such as {"kind":"float"}"#)?;
        let value = event.text("value")?.map(|text| match kind {
            End::Raised => ValueText::new(Kind::Exception, &text),
            End::Returned | End::Yielded => read_value(&text, facts.as_ref(), self.guesser),
        });
        self.builder.leave(Finish { kind, value, line: event.get("line", LINE_NUMBER)? });
        Ok(())
    }

    fn print(&mut self, text: &str, line: Option<u32>) -> Result<(), String> {
        if self.builder.so_far().output.len() + text.len() > MOST_OUTPUT {
            return Err(format!(
                "the output passes the limit of {} MiB; print less",
                MOST_OUTPUT >> 20
            ));
        }
        self.builder.print(text, line);
        Ok(())
    }

    fn end(&mut self, event: &JsonObject) -> Result<(), String> {
        let notes: Vec<String> = event.get("notes", "a list of strings")?.unwrap_or_default();
        self.ending = Some(Ending {
            lacks_calls: false,
            outcome: event.get("outcome", "finished, failed or stopped")?.unwrap_or_default(),
            reason: event.name("reason")?.map(|text| Stop::Stated(text.into())),
            line: event.get("line", LINE_NUMBER)?,
            notes: notes.into_iter().map(Note::Stated).collect(),
            different: event.get("different", "a whole number")?,
        });
        Ok(())
    }

    fn cut_short(&mut self) {
        let reason = Some(Stop::RecordingIsCutShort);
        self.ending.get_or_insert(Ending {
            outcome: Outcome::Stopped,
            reason,
            ..Ending::default()
        });
    }

    fn shared(&mut self, name: &str) -> Rc<str> {
        self.names.get(name).cloned().unwrap_or_else(|| {
            let name = Rc::from(name);
            self.names.insert(Rc::clone(&name));
            name
        })
    }
}

fn read_work(call: &JsonObject, fold: Option<Fold>) -> Result<Box<[u64]>, String> {
    let Some(work) = call.get::<u64>("work", "a whole number")? else { return Ok(Box::default()) };
    let by_depth: Vec<u64> =
        call.get("work_by_depth", "a list of whole numbers")?.unwrap_or(vec![work]);
    let adds_up =
        by_depth.iter().try_fold(0, |sum: u64, part| sum.checked_add(*part)) == Some(work);
    if !adds_up || by_depth.len() != fold.map_or(1, |fold| fold.levels as usize) {
        return Err(r#""work_by_depth" needs a number for each level of the call's fold, and they must add up to its "work""#.into());
    }
    Ok(by_depth.into())
}
