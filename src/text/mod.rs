//! Words, numbers and labels, and writing them out.

mod batch;
mod label;
mod numbers;
mod outside;
mod pen;
pub(crate) mod template;
#[cfg(feature = "cli")]
pub(crate) mod typed_number;

pub(crate) use batch::Batch;
pub(crate) use label::{Accent, Label, label};
pub(crate) use numbers::{count, duration, grouped, list, ordinal};
pub(crate) use outside::{
    check_user_text, last_lines, printable, screen_line, shortened, tab_after, wrapped,
};
pub(crate) use pen::Pen;
pub(crate) use template::{CallField, MoveField, Template};

/// The width of terminal that text is laid out for.
pub(crate) const PAGE_COLUMNS: usize = 80;
