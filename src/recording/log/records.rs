//! Reads the log that our own recorders keep while a program runs. `docs/recorders.md` describes it.
//!
//! A recorder cannot know which calls will be shown, and must be quick and plain in every language,
//! so it writes no recording itself.

use crate::recording::model::End;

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
    let mut rest = Fields(&log[..log.rfind('\n').map_or(0, |end| end + 1)]);
    let mut upcoming = rest.heading();
    std::iter::from_fn(move || {
        loop {
            let (heading, mut fields) = (upcoming.take()?, rest.clone());
            upcoming = rest.skip_line().heading();
            let next = upcoming.filter(|next| next.thread == heading.thread);
            let mut correction = None;
            match (heading.kind, next) {
                // A generator that does nothing as it is thrown away has not run.
                ("call" | "resume", Some(Heading { kind: "close", printed, .. }))
                    if printed == heading.printed =>
                {
                    upcoming = rest.skip_line().heading();
                    continue;
                }
                (_, Some(Heading { kind: "instead", .. })) => {
                    correction = rest.next();
                    upcoming = rest.skip_line().heading();
                }
                _ => {}
            }
            let event = fields.event(heading.kind, correction)?;
            return Some(Record { thread: heading.thread, printed: heading.printed, event });
        }
    })
}

/// The first three fields, which every record has.
#[derive(Clone, Copy)]
struct Heading<'a> {
    thread: u32,
    printed: usize,
    kind: &'a str,
}

/// The log from a tab on, or from the start or end of a line. It gives the fields that are left in
/// that line. They have a few bytes each, for which `str::split` is several times slower.
#[derive(Clone)]
pub(super) struct Fields<'a>(&'a str);

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.strip_prefix('\t')?;
        let field;
        (field, self.0) = rest.split_at(rest.bytes().position(|it| it == b'\t' || it == b'\n')?);
        Some(field)
    }
}

impl<'a> Fields<'a> {
    fn skip_line(&mut self) -> &mut Self {
        self.0 = self.0.bytes().position(|it| it == b'\n').map_or("", |end| &self.0[end + 1..]);
        self
    }

    #[inline]
    fn digits(&mut self) -> Option<u64> {
        let (mut number, mut length) = (0u64, 0);
        for digit in self.0.bytes().take_while(u8::is_ascii_digit) {
            (number, length) =
                (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), length + 1);
        }
        self.0 = &self.0[length..];
        (length > 0).then_some(number)
    }

    #[inline]
    fn number(&mut self) -> Option<u64> {
        self.0 = self.0.strip_prefix('\t')?;
        // Such as the line −1, which Java gives where it knows none.
        self.digits().or_else(|| {
            self.0 = self.0.trim_start_matches(|it| it != '\t' && it != '\n');
            None
        })
    }

    fn line(&mut self) -> Option<u32> {
        self.number().map(|line| line as u32).filter(|&line| line > 0)
    }

    #[inline]
    fn heading(&mut self) -> Option<Heading<'a>> {
        Some(Heading {
            thread: self.digits()? as u32,
            printed: self.number()? as usize,
            kind: self.next()?,
        })
    }

    #[inline]
    fn event(&mut self, kind: &str, corrected_value: Option<&'a str>) -> Option<Logged<'a>> {
        Some(match kind {
            "call" | "resume" | "cached" | "tally" => Logged::Enter(self.entry(kind)?),
            "return" | "close" => self.leave(End::Returned, None),
            "raise" => self.leave(End::Raised, corrected_value),
            "yield" => self.leave(End::Yielded, None),
            "print" => Logged::Print(self.line()),
            "start" => Logged::Start,
            "define" => Logged::Define(self.number()?, self.definition()?),
            "quiet" => Logged::Quiet(self.number()?),
            "note" => Logged::Note(self.next()?),
            "fail" => Logged::Fail(self.next()?, self.line()),
            "refuse" => Logged::Refuse(self.next()?),
            _ => return None,
        })
    }

    fn definition(&mut self) -> Option<Definition<'a>> {
        let role = self.next()?;
        Some(Definition {
            is_method: role == "method",
            is_main: role == "main",
            name: self.next()?,
            file: self.next()?,
            line: self.line(),
            parameters: self.clone(),
        })
    }

    #[inline]
    fn entry(&mut self, kind: &str) -> Option<Entry<'a>> {
        let function = self.number()?;
        let (calls, from_line) = match kind {
            "tally" => (self.number()?, None),
            _ => (u64::from(kind != "resume"), self.line()),
        };
        Some(Entry { function, calls, cached: kind == "cached", from_line, values: self.clone() })
    }

    #[inline]
    fn leave(&mut self, kind: End, corrected_value: Option<&'a str>) -> Logged<'a> {
        let line = self.line();
        let value = corrected_value.or(self.next()).filter(|value| !value.is_empty());
        Logged::Leave { kind, line, value }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_read_up_to_where_it_is_cut_off() {
        let log = "0\t0\tcall\t7\t-1\t\té\n0\t0\tresume\t8\t1\n0\t0\tclose\t1\n\
                   0\t5\traise\t3\tFirst\n0\t5\tinstead\tSecond\n1\t5\treturn\t0\t\n0\t5\treturn\t4\t1";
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
            _ => String::new(),
        };
        let expected = [
            r#"0 0 7 None ["", "é"]"#,
            r#"0 5 Raised Some(3) Some("Second")"#,
            "1 5 Returned None None",
        ];
        assert_eq!(records(log).map(words).collect::<Vec<_>>(), expected);
    }
}
