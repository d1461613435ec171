//! The log that our own recorders keep while a program runs. A recorder cannot know which calls
//! will be shown, and must be quick and plain in every language, so it writes no recording itself.
//!
//! A record is a line of fields with tabs between them: its thread's number, how many bytes the
//! program has printed, its kind, and then what is listed here. Line 0 and an empty value mean none.
//! A value holds no control character, but for the marks of `objects`.
//!
//! | Kind | Fields | Says |
//! |---|---|---|
//! | `start` | | the recorder runs |
//! | `define` | function, role, name, file, line, parameters… | a function has this number; its role is `function`, `method` or `main` |
//! | `call`, `resume`, `cached` | function, caller's line, values… | a frame starts; a method's values start with its receiver's identity |
//! | `tally` | function, calls | in place of those, so many calls had this very stack |
//! | `return`, `raise`, `yield` | line, value | the frame ends |
//! | `close` | line | the frame is a generator's, and is thrown away |
//! | `instead` | value | the exception just logged was really this one |
//! | `print` | line | the output from here on comes from this line |
//! | `quiet` | function | its further calls are not logged, unless it recurses |
//! | `fail` | text, line | why the program failed |
//! | `note`, `refuse` | text | a remark; what in the program keeps it from being run |

use std::str::FromStr;

use super::recording::End;

pub(super) type Fields<'a> = Pieces<'a, b'\t'>;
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
    Enter(Entry<'a>),
    Leave { kind: End, line: Option<u32>, value: Option<&'a str> },
    Print(Option<u32>),
    Quiet(FunctionId),
    Note(&'a str),
    Fail(&'a str, Option<u32>),
    Refuse(&'a str),
}

pub(super) struct Definition<'a> {
    pub(super) is_method: bool,
    pub(super) is_main: bool,
    pub(super) name: &'a str,
    pub(super) file: &'a str,
    pub(super) line: Option<u32>,
    pub(super) parameters: Fields<'a>,
}

pub(super) struct Entry<'a> {
    pub(super) function: FunctionId,
    /// How many calls it stands for: none if it is a resumption.
    pub(super) calls: u64,
    pub(super) cached: bool,
    pub(super) from_line: Option<u32>,
    pub(super) values: Fields<'a>,
}

/// Ends at the first record that is not whole, where the program was cut off.
pub(super) fn records(log: &str) -> impl Iterator<Item = Record<'_>> {
    let whole = &log[..log.rfind('\n').unwrap_or(0)];
    let mut lines = Pieces::<b'\n'>(Some(whole)).map_while(Line::new).peekable();
    std::iter::from_fn(move || {
        let mut line = lines.next()?;
        // A generator that does nothing as it is thrown away has not run.
        while matches!(line.kind, "call" | "resume")
            && lines.peek().is_some_and(|next| next.kind == "close" && next.is_beside(&line))
        {
            line = lines.nth(1)?;
        }
        let is_corrected =
            lines.peek().is_some_and(|next| next.kind == "instead" && next.thread == line.thread);
        let correction = if is_corrected { lines.next() } else { None };
        let event = line.event(correction.and_then(|mut correction| correction.fields.next()))?;
        Some(Record { thread: line.thread, printed: line.printed, event })
    })
}

/// As `str::split`, whose search is made for long pieces, and is slow for these of a few bytes.
#[derive(Clone)]
pub(super) struct Pieces<'a, const SEPARATOR: u8>(Option<&'a str>);

impl<'a, const SEPARATOR: u8> Iterator for Pieces<'a, SEPARATOR> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.take()?;
        let Some(end) = rest.bytes().position(|byte| byte == SEPARATOR) else { return Some(rest) };
        self.0 = Some(&rest[end + 1..]);
        Some(&rest[..end])
    }
}

struct Line<'a> {
    thread: u32,
    printed: usize,
    kind: &'a str,
    fields: Fields<'a>,
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Option<Self> {
        let mut fields: Fields = Pieces(Some(text));
        let (thread, printed) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some(Self { thread, printed, kind: fields.next()?, fields })
    }

    fn is_beside(&self, other: &Self) -> bool {
        (self.thread, self.printed) == (other.thread, other.printed)
    }

    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.fields.next()?.parse().ok()
    }

    fn line(&mut self) -> Option<u32> {
        self.number().filter(|&line| line > 0)
    }

    fn event(&mut self, corrected_value: Option<&'a str>) -> Option<Logged<'a>> {
        Some(match self.kind {
            "call" | "resume" | "cached" | "tally" => Logged::Enter(self.entry()?),
            "return" | "close" => self.leave(End::Returned, None),
            "raise" => self.leave(End::Raised, corrected_value),
            "yield" => self.leave(End::Yielded, None),
            "print" => Logged::Print(self.line()),
            "start" => Logged::Start,
            "define" => Logged::Define(self.number()?, self.definition()?),
            "quiet" => Logged::Quiet(self.number()?),
            "note" => Logged::Note(self.fields.next()?),
            "fail" => Logged::Fail(self.fields.next()?, self.line()),
            "refuse" => Logged::Refuse(self.fields.next()?),
            _ => return None,
        })
    }

    fn definition(&mut self) -> Option<Definition<'a>> {
        let role = self.fields.next()?;
        Some(Definition {
            is_method: role == "method",
            is_main: role == "main",
            name: self.fields.next()?,
            file: self.fields.next()?,
            line: self.line(),
            parameters: self.fields.clone(),
        })
    }

    fn entry(&mut self) -> Option<Entry<'a>> {
        let function = self.number()?;
        let (calls, from_line) = match self.kind {
            "tally" => (self.number()?, None),
            kind => (u64::from(kind != "resume"), self.line()),
        };
        let (cached, values) = (self.kind == "cached", self.fields.clone());
        Some(Entry { function, calls, cached, from_line, values })
    }

    fn leave(&mut self, kind: End, corrected_value: Option<&'a str>) -> Logged<'a> {
        let line = self.line();
        let value = corrected_value.or(self.fields.next()).filter(|value| !value.is_empty());
        Logged::Leave { kind, line, value }
    }
}
