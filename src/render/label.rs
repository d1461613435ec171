//! One line of text that remembers which parts are rods' names, so that each can have its colour.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::puzzle::{Puzzle, Rod};

/// A name is kept between its rod's mark and `END`. The marks are control characters, which
/// users' text cannot hold, and they leave a label as small as a string.
const MARKS: [char; 3] = ['\u{1}', '\u{2}', '\u{3}'];
const END: char = '\u{4}';

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Label(String);

impl Label {
    pub(crate) fn rod(puzzle: &Puzzle, rod: Rod) -> Self {
        Self(format!("{}{}{END}", MARKS[rod as usize], puzzle.name(rod)))
    }

    pub(crate) fn push(&mut self, piece: &(impl Piece + ?Sized)) {
        piece.append_to(self);
    }

    /// The text in order, cut wherever a rod's name starts or ends.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (&str, Option<Rod>)> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let rod = Rod::ALL.into_iter().find(|&rod| rest.starts_with(MARKS[rod as usize]));
            let start = usize::from(rod.is_some());
            let is_mark = |byte: u8| (MARKS[0]..=END).contains(&char::from(byte));
            let length = rest.bytes().skip(start).position(is_mark).unwrap_or(rest.len() - start);
            let text = &rest[start..start + length];
            // A name has a mark at each end, of one byte.
            rest = &rest[length + 2 * start..];
            (!text.is_empty()).then_some((text, rod))
        })
    }

    pub(crate) fn plain(&self) -> String {
        self.spans().map(|(text, _)| text).collect()
    }

    /// How many terminal columns the label takes.
    pub(crate) fn columns(&self) -> usize {
        self.plain().width()
    }

    /// The label, with spaces after it up to a number of terminal columns.
    pub(crate) fn padded(&self, columns: usize) -> Self {
        label![self, " ".repeat(columns.saturating_sub(self.columns()))]
    }

    /// The label in the middle of a number of terminal columns, with `fill` on both sides.
    pub(crate) fn centred(&self, columns: usize, fill: &str) -> Self {
        let spare = columns.saturating_sub(self.columns());
        label![fill.repeat(spare / 2), self, fill.repeat(spare - spare / 2)]
    }
}

/// Whatever can be part of a label: another label, or anything that prints.
pub(crate) trait Piece {
    fn append_to(&self, label: &mut Label);
}

impl Piece for Label {
    fn append_to(&self, label: &mut Label) {
        label.0.push_str(&self.0);
    }
}

impl Piece for &Label {
    fn append_to(&self, label: &mut Label) {
        label.push(*self);
    }
}

impl<T: std::fmt::Display + ?Sized> Piece for T {
    fn append_to(&self, label: &mut Label) {
        // Writing to a string cannot fail.
        let _ = write!(label.0, "{self}");
    }
}

/// Joins pieces into a label: `label!["disk ", 3, " to ", rod]`.
macro_rules! label {
    ($($piece:expr),+ $(,)?) => {{
        let mut label = $crate::render::Label::default();
        $(label.push(&$piece);)+
        label
    }};
}
pub(crate) use label;
