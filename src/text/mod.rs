//! Words, numbers and labels, and writing them out.

mod fitting;
mod label;
mod numbers;
mod pen;
mod printable;
pub(crate) mod template;
#[cfg(feature = "cli")]
pub(crate) mod typed_number;

use std::io::{BufWriter, Write};

pub(crate) use fitting::{last_lines, screen_line, shortened, tab_after, wrapped};
pub(crate) use label::{Accent, Label, label};
pub(crate) use numbers::{count, duration, grouped, list, ordinal};
pub(crate) use pen::Pen;
pub(crate) use printable::{check_user_text, printable};
pub(crate) use template::{CallField, MoveField, Template};

/// The width of terminal that text is laid out for.
pub(crate) const PAGE_COLUMNS: usize = 80;

pub(crate) type Buffered<'a> = BufWriter<&'a mut dyn Write>;

/// The buffer is several times as large as a pipe, so that the reader nearly always finds that full.
pub(crate) fn buffered(out: &mut dyn Write) -> Buffered<'_> {
    BufWriter::with_capacity(256 << 10, out)
}
