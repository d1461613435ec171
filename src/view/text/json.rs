//! JSON laid out for reading: one frame, move or row a line.
//!
//! serde_json's pretty printer gives every number a line, which makes a tree six times as long.
//! Every key must be one of ours, in plain letters. Any others come as a [`verbatim`] value.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};
use serde_json::value::RawValue;

use crate::text::buffered;

use crate::puzzle::{Puzzle, Rod, Rods};

/// A rod with its disks, in the built-in Hanoi and in a student's.
#[derive(Serialize)]
pub(crate) struct RodJson<'a> {
    name: &'a str,
    disks: Vec<u32>,
}

impl<'a> RodJson<'a> {
    pub(crate) fn all(puzzle: &'a Puzzle, rods: &Rods) -> [Self; 3] {
        Rod::ALL.map(|rod| Self { name: puzzle.name(rod), disks: rods.disks(rod) })
    }
}

/// Whether a key starts a line, given how many brackets are open around it.
pub(crate) type StartsLine = fn(key: &str, brackets: usize) -> bool;

pub(crate) fn write(
    document: impl Serialize,
    starts_line: StartsLine,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = buffered(out);
    let layout =
        LineBreaks { starts_line, brackets: Vec::new(), key_is_first: None, space_due: false };
    document.serialize(&mut serde_json::Serializer::with_formatter(&mut out, layout))?;
    writeln!(out)?;
    out.flush()
}

/// A value on one line, which passes through the layout untouched.
pub(crate) fn verbatim(value: &impl Serialize) -> Box<RawValue> {
    let mut bytes = Vec::new();
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Spaced));
    let text = written.ok().and_then(|()| String::from_utf8(bytes).ok());
    text.and_then(|text| RawValue::from_string(text).ok()).expect("our types are valid JSON")
}

/// It puts a space after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

struct LineBreaks {
    starts_line: StartsLine,
    /// For each open bracket, whether it is an array's.
    brackets: Vec<bool>,
    /// Set while a key is due: whether it is the first of its object.
    key_is_first: Option<bool>,
    /// Set after the comma in an array, until the element shows whether it is an object.
    space_due: bool,
}

impl LineBreaks {
    fn new_line(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        write!(out, "\n{:1$}", "", 2 * self.brackets.len() - 1)
    }

    fn settle_space(&mut self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        if std::mem::take(&mut self.space_due) { out.write_all(b" ") } else { Ok(()) }
    }
}

impl Formatter for LineBreaks {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.brackets.last() == Some(&true) {
            self.space_due = false;
            self.new_line(out)?;
        }
        self.brackets.push(false);
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.brackets.pop();
        out.write_all(b"}")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.settle_space(out)?;
        self.brackets.push(true);
        out.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.brackets.pop();
        out.write_all(b"]")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.space_due = !first;
        if first { Ok(()) } else { out.write_all(b",") }
    }

    fn write_u32<W: Write + ?Sized>(&mut self, out: &mut W, value: u32) -> io::Result<()> {
        self.settle_space(out)?;
        out.write_all(itoa::Buffer::new().format(value).as_bytes())
    }

    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        self.settle_space(out)?;
        CompactFormatter.write_f64(out, value)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, _: &mut W, first: bool) -> io::Result<()> {
        self.key_is_first = Some(first);
        Ok(())
    }

    fn begin_string<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.settle_space(out)?;
        // What goes before a key depends on the key, so its quote waits too.
        if self.key_is_first.is_some() { Ok(()) } else { out.write_all(b"\"") }
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        match self.key_is_first.take() {
            Some(true) => out.write_all(b"\"")?,
            Some(false) if (self.starts_line)(text, self.brackets.len()) => {
                out.write_all(b",")?;
                self.new_line(out)?;
                out.write_all(b"\"")?;
            }
            Some(false) => out.write_all(b", \"")?,
            None => {}
        }
        out.write_all(text.as_bytes())
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
