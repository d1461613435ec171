//! One line of text that is safe to show, and that remembers which parts have a colour.

use compact_str::CompactString;
use unicode_width::UnicodeWidthStr;

use super::fitting::{shortened, wrapped};
use super::printable::{is_control, is_plain, printable};

/// An accented part is kept between its accent's mark and `END`. The marks are control
/// characters, which are spelled out in all text that enters, so a label is as small as a string.
const MARKS: [char; 5] = ['\u{1}', '\u{2}', '\u{3}', '\u{4}', '\u{5}'];
const END: char = '\u{6}';

/// A colour. It never carries meaning alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accent {
    Cool,
    Warm,
    Fresh,
    /// See [`Label::blank`].
    Blank,
    Muted,
}

impl Accent {
    pub(crate) const ALL: [Self; 5] =
        [Self::Cool, Self::Warm, Self::Fresh, Self::Blank, Self::Muted];
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Label(CompactString);

impl Label {
    pub(crate) const AROUND_A_SLOT: char = '\0';

    /// A named place for text that is filled in after the label is painted.
    pub(crate) fn slot(name: &str) -> Self {
        Self(compact_str::format_compact!("{0}{name}{0}", Self::AROUND_A_SLOT))
    }

    pub(crate) fn with_room_for(bytes: usize) -> Self {
        Self(CompactString::with_capacity(bytes))
    }

    pub(crate) fn accented(accent: Accent, text: &str) -> Self {
        let mut label = Self::default();
        label.push_accented(accent, text);
        label
    }

    pub(crate) fn push_accented(&mut self, accent: Accent, text: &str) {
        if !text.is_empty() {
            self.0.push(MARKS[accent as usize]);
            self.push(text);
            self.0.push(END);
        }
    }

    pub(crate) fn accented_if(accent: Option<Accent>, text: &str) -> Self {
        accent.map_or_else(|| label![text], |accent| Self::accented(accent, text))
    }

    /// `________` in an exercise, and `[answer]` of the same width on its answer sheet.
    pub(crate) fn blank(columns: usize, answer: Option<&Label>) -> Self {
        let filled = answer.map(|answer| format!("[{}]", answer.padded(columns - 2).plain()));
        Self::accented(Accent::Blank, &filled.unwrap_or_else(|| "_".repeat(columns)))
    }

    /// What is written in the text of a blank.
    pub(crate) fn answer_in(blank: &str) -> &str {
        blank.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or("").trim_end()
    }

    pub(crate) fn has_blank(&self) -> bool {
        self.0.bytes().any(|byte| char::from(byte) == MARKS[Accent::Blank as usize])
    }

    /// The parts that are not empty, with a separator between them.
    pub(crate) fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let join = |mut line: Self, part: Self| {
            line.push(separator);
            line.push(&part);
            line
        };
        parts.into_iter().filter(|part| !part.is_empty()).reduce(join).unwrap_or_default()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn push(&mut self, piece: &(impl Piece + ?Sized)) {
        piece.append_to(self);
    }

    /// The text in order, cut wherever an accent starts or ends.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (&str, Option<Accent>)> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let first = char::from(*rest.as_bytes().first()?);
            let accent = Accent::ALL.into_iter().find(|&accent| first == MARKS[accent as usize]);
            let start = usize::from(accent.is_some());
            let is_mark = |byte: u8| (MARKS[0]..=END).contains(&char::from(byte));
            let length = rest[start..].bytes().position(is_mark).unwrap_or(rest.len() - start);
            let text = &rest[start..start + length];
            // An accented part has a mark at each end, of one byte.
            rest = &rest[length + 2 * start..];
            Some((text, accent))
        })
    }

    /// The same text as [`Label::spans`], for a reader that needs no colours.
    pub(crate) fn characters(&self) -> impl Iterator<Item = char> {
        self.0.chars().filter(|character| !(MARKS[0]..=END).contains(character))
    }

    /// Whether these words stand in it, with no change of colour inside them.
    pub(crate) fn contains(&self, words: &str) -> bool {
        self.0.contains(words)
    }

    pub(crate) fn plain(&self) -> String {
        self.spans().map(|(text, _)| text).collect()
    }

    /// How many terminal columns the label takes.
    pub(crate) fn columns(&self) -> usize {
        self.spans().map(|(text, _)| text.width()).sum()
    }

    /// On lines of about so many columns. One that has a blank stays whole, and others lose their colours.
    pub(crate) fn wrapped(&self, columns: usize) -> Vec<Self> {
        if self.has_blank() {
            return vec![self.clone()];
        }
        wrapped(self.plain().split(' '), columns).iter().map(|line| label![line]).collect()
    }

    /// The label, [`shortened`] with its colours.
    pub(crate) fn shortened(&self, columns: usize, dots: &str) -> Self {
        let plain = self.plain();
        let short = shortened(&plain, columns, dots);
        if short == plain {
            return self.clone();
        }
        let (mut kept, mut bytes_left) = (Self::default(), short.len() - dots.len());
        for (text, accent) in self.spans() {
            let part = &text[..text.len().min(bytes_left)];
            kept.push(&Self::accented_if(accent, part));
            bytes_left -= part.len();
        }
        label![kept, dots]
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

/// Whatever can be part of a label: another label, text or a number.
pub(crate) trait Piece {
    fn append_to(&self, label: &mut Label);
}

impl Piece for Label {
    fn append_to(&self, label: &mut Label) {
        if !self.is_empty() {
            label.0.push_str(&self.0);
        }
    }
}

/// The one way in for text.
impl Piece for str {
    #[inline]
    fn append_to(&self, label: &mut Label) {
        if self.is_empty() {
            return;
        }
        let is_safe = is_plain(self) || !self.contains(is_control);
        if is_safe { label.0 += self } else { label.0 += &printable(self) }
    }
}

impl Piece for String {
    fn append_to(&self, label: &mut Label) {
        label.push(self.as_str());
    }
}

impl<T: Piece + ?Sized> Piece for &T {
    fn append_to(&self, label: &mut Label) {
        label.push(*self);
    }
}

macro_rules! numbers_are_pieces {
    ($($number:ty),+) => {$(
        impl Piece for $number {
            fn append_to(&self, label: &mut Label) {
                label.0 += itoa::Buffer::new().format(*self);
            }
        }
    )+};
}
numbers_are_pieces!(u32, u64, usize);

/// Joins pieces into a label: `label!["disk ", 3, " to ", rod]`.
macro_rules! label {
    ($($piece:expr),+ $(,)?) => {{
        let mut label = $crate::text::Label::default();
        $(label.push(&$piece);)+
        label
    }};
}
pub(crate) use label;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_cannot_forge_a_mark() {
        let label = label!["\u{1}", Label::accented(Accent::Warm, "\u{4}\n"), "\0"];
        let spans: Vec<_> = label.spans().collect();
        assert_eq!(spans, [(r"\u{1}", None), (r"\u{4}\n", Some(Accent::Warm)), (r"\u{0}", None)]);
    }
}
