//! Reads the log that our own recorders keep while a program runs. `docs/recorders.md` describes it.
//!
//! A recorder cannot know which calls will be shown, and must be quick and plain in every language,
//! so it writes no recording itself.

use super::fields::Fields;
use super::objects::ObjectRecord;
use crate::recording::model::{Crash, End, Stage, StatementStart, Stop};

/// A function's number, which is unique but arbitrary.
pub(super) type FunctionId = u64;

pub(super) struct Record<'a> {
    pub(super) thread: u32,
    pub(super) printed: usize,
    pub(super) event: Logged<'a>,
}

pub(super) enum Logged<'a> {
    Start,
    Define(FunctionId, Definition<'a>),
    Enter(CallRecord<'a>),
    Leave {
        kind: End,
        line: Option<u32>,
        value: Option<&'a str>,
    },
    /// A generator was thrown away without running, so the data just before belongs to no step.
    Discarded,
    /// What the running call is about to return.
    Result(&'a str),
    /// The exception that has just ended one call or more.
    Exception(&'a str),
    /// An exception is raised or caught in this function, or else outside all functions.
    Handling {
        stage: Stage,
        function: Option<FunctionId>,
        line: Option<u32>,
        value: Option<&'a str>,
    },
    Print(Option<u32>),
    /// A change to the drawing, as the JSON of a recording's event.
    Drawing(&'a str),
    /// A statement is about to run, or else the room for lines is used up.
    Line(Option<StatementStart>),
    /// The running call has done so much more work.
    Work(u64),
    /// The words in a function that may name shared variables.
    Names(FunctionId, Fields<'a>),
    /// The variables of the frame at this depth among the logged ones.
    Variables(usize, Fields<'a>),
    Shared(Fields<'a>),
    Object(ObjectRecord<'a>),
    /// The data is whole for the next step. If it lacked room, it comes with the objects that it has.
    Data(Option<Fields<'a>>),
    /// A part of the whole values of a test.
    Answer(Fields<'a>),
    /// One of several cases has finished.
    CaseEnd,
    Quiet(FunctionId),
    Note(&'a str),
    /// A note which says that calls may be missing.
    Untraced(&'a str),
    Hint(&'a str),
    /// Why the failure may not be the program's own fault.
    Doubt(&'a str),
    /// A test has run out of stack.
    Overflow,
    Fail(&'a str, Option<u32>),
    Crash(Crash, Option<u32>),
    Limit(Stop),
    Refuse(&'a str, Option<u32>),
}

impl Logged<'_> {
    pub(super) fn is_data(&self) -> bool {
        matches!(self, Self::Variables(..) | Self::Shared(_) | Self::Object(_) | Self::Data(_))
    }
}

pub(super) struct Definition<'a> {
    pub(super) is_method: bool,
    pub(super) is_main: bool,
    pub(super) name: &'a str,
    pub(super) file: &'a str,
    pub(super) line: Option<u32>,
    pub(super) parameters: Fields<'a>,
}

pub(super) struct CallRecord<'a> {
    pub(super) function: FunctionId,
    /// How many calls it stands for: none if it is a resumption.
    pub(super) calls: u64,
    /// The work of those calls, if they are only counted.
    pub(super) work: u64,
    pub(super) cached: bool,
    pub(super) from_line: Option<u32>,
    pub(super) values: Fields<'a>,
}

/// Ends at the first record that is not whole, where the program was cut off.
pub(super) fn records(log: &str) -> impl Iterator<Item = Record<'_>> {
    let whole_lines = &log[..log.rfind('\n').unwrap_or(0)];
    let mut lines = whole_lines.split('\n').map_while(RawRecord::parse).peekable();
    std::iter::from_fn(move || {
        let line = lines.next()?;
        match lines.next_if(|next| line.is_undone_by(next)) {
            Some(RawRecord { thread, printed, .. }) => {
                Some(Record { thread, printed, event: Logged::Discarded })
            }
            None => line.record(),
        }
    })
}

/// Splits the log of several cases. Each part comes with how much has been printed by its end.
pub(crate) fn finished_cases(log: &str) -> impl Iterator<Item = (&str, usize)> {
    let (mut start, mut end) = (0, 0);
    log.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let record = RawRecord::parse(line.strip_suffix('\n')?).filter(|it| it.kind == "case")?;
        Some((&log[std::mem::replace(&mut start, end)..end], record.printed))
    })
}

/// A record of which only the first three fields are read.
struct RawRecord<'a> {
    thread: u32,
    printed: usize,
    kind: &'a str,
    rest: Fields<'a>,
}

impl<'a> RawRecord<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let mut rest = Fields::of(text);
        Some(Self { thread: rest.number()?, printed: rest.number()?, kind: rest.next()?, rest })
    }

    /// A generator that does nothing as it is thrown away has not run.
    fn is_undone_by(&self, next: &Self) -> bool {
        matches!((self.kind, next.kind), ("call" | "resume", "close"))
            && (self.thread, self.printed) == (next.thread, next.printed)
    }

    fn record(self) -> Option<Record<'a>> {
        let Self { thread, printed, kind, mut rest } = self;
        let event = match kind {
            "call" | "resume" | "cached" | "tally" => Logged::Enter(rest.entry(kind)?),
            "return" | "close" => rest.leave(End::Returned),
            "raise" => rest.leave(End::Raised),
            "yield" => rest.leave(End::Yielded),
            "result" => Logged::Result(rest.next()?),
            "exception" => Logged::Exception(rest.next()?),
            "print" => Logged::Print(rest.line()),
            "line" => Logged::Line(rest.statement_start()),
            "drawing" => Logged::Drawing(rest.next()?),
            "work" => Logged::Work(rest.number()?),
            "throw" => rest.handling(Stage::Raised),
            "catch" => rest.handling(Stage::Caught),
            "names" => Logged::Names(rest.number()?, rest),
            "variables" => Logged::Variables(rest.number()?, rest),
            "shared" => Logged::Shared(rest),
            "object" => Logged::Object(ObjectRecord::parse(rest)?),
            "data" => Logged::Data(rest.next().map(|_| rest)),
            "answer" => Logged::Answer(rest),
            "case" => Logged::CaseEnd,
            "start" => Logged::Start,
            "define" => Logged::Define(rest.number()?, rest.definition()?),
            "quiet" => Logged::Quiet(rest.number()?),
            "note" => Logged::Note(rest.next()?),
            "untraced" => Logged::Untraced(rest.next()?),
            "doubt" => Logged::Doubt(rest.next()?),
            "overflow" => Logged::Overflow,
            "hint" => Logged::Hint(rest.next()?),
            "fail" => Logged::Fail(rest.next()?, rest.line()),
            "crash" => Logged::Crash(rest.next()?.parse().ok()?, rest.line()),
            "stop" => Logged::Limit(Stop::at_limit(rest.next()?)?),
            "refuse" => Logged::Refuse(rest.next()?, rest.line()),
            _ => return None,
        };
        Some(Record { thread, printed, event })
    }
}

impl<'a> Fields<'a> {
    /// Java gives −1 where it knows no line, and the others give 0.
    fn line(&mut self) -> Option<u32> {
        self.number().filter(|&line| line > 0)
    }

    fn statement_start(mut self) -> Option<StatementStart> {
        Some(StatementStart { line: self.line()?, column: self.number().unwrap_or(0) })
    }

    fn definition(mut self) -> Option<Definition<'a>> {
        let role = self.next()?;
        Some(Definition {
            is_method: role == "method",
            is_main: role == "main",
            name: self.next()?,
            file: self.next()?,
            line: self.line(),
            parameters: self,
        })
    }

    fn entry(mut self, kind: &str) -> Option<CallRecord<'a>> {
        let function = self.number()?;
        let (calls, work, from_line) = match kind {
            "tally" => (self.number()?, self.number().unwrap_or(0), None),
            _ => (u64::from(kind != "resume"), 0, self.line()),
        };
        Some(CallRecord {
            function,
            calls,
            work,
            cached: kind == "cached",
            from_line,
            values: self,
        })
    }

    fn handling(mut self, stage: Stage) -> Logged<'a> {
        let (function, line) = (self.number(), self.line());
        Logged::Handling { stage, function, line, value: self.next().filter(|it| !it.is_empty()) }
    }

    fn leave(mut self, kind: End) -> Logged<'a> {
        let line = self.line();
        Logged::Leave { kind, line, value: self.next().filter(|value| !value.is_empty()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_read_up_to_where_it_is_cut_off() {
        let log = "0\t0\tcall\t7\t-1\t\té\n0\t0\tresume\t8\t1\n0\t0\tclose\t1\n\
                   0\t5\traise\t3\tFirst\n1\t5\treturn\t0\t\n0\t5\treturn\t4\t1";
        let words = |Record { thread, printed, event }: Record| match event {
            Logged::Enter(it) => format!(
                "{thread} {printed} {} {:?} {:?}",
                it.function,
                it.from_line,
                it.values.collect::<Vec<_>>()
            ),
            Logged::Leave { kind, line, value } => {
                format!("{thread} {printed} {kind:?} {line:?} {value:?}")
            }
            Logged::Discarded => "discarded".into(),
            _ => String::new(),
        };
        let expected = [
            r#"0 0 7 None ["", "é"]"#,
            "discarded",
            r#"0 5 Raised Some(3) Some("First")"#,
            "1 5 Returned None None",
        ];
        assert_eq!(records(log).map(words).collect::<Vec<_>>(), expected);
    }
}
