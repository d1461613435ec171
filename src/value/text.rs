//! A value that is recorded as its language writes it, with the facts that its recorder has stated.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Null,
    Boolean,
    Integer,
    /// C writes the float 2.0 as `2`, so only the kind tells it from an integer.
    Float,
    Character,
    String,
    /// Any other data, such as an enum's member, a fraction, or a list in the label of a call.
    Other,
    /// Something that is only named, such as `<function f>` or `Node#2`.
    Opaque,
    /// A pointer into freed memory.
    Freed,
    /// A cell that has no value yet.
    Unset,
    /// Its text has the form `Type: message`.
    Exception,
}

/// Two of these are equal if they are written alike.
#[derive(Clone, Debug)]
pub(crate) struct ValueText {
    /// Most texts are short, and these need no allocation.
    text: CompactString,
    pub(crate) kind: Kind,
    /// This is false if the text is shortened, or only names the value.
    pub(crate) is_whole: bool,
    /// Whether the text calls some object by a number, as `[Node#2]` does.
    pub(crate) has_object_number: bool,
}

impl ValueText {
    /// Makes a value that is whole, unless its kind never is.
    pub(crate) fn new(kind: Kind, text: &str) -> Self {
        let is_whole = !matches!(kind, Kind::Opaque | Kind::Freed | Kind::Unset | Kind::Exception);
        Self { text: text.into(), kind, is_whole, has_object_number: false }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Returns `None` too for an integer that does not fit.
    pub(crate) fn as_integer(&self) -> Option<i128> {
        self.whole_text_if(self.kind == Kind::Integer)?.parse().ok()
    }

    /// Returns the nearest float to an integer or a float.
    pub(crate) fn as_number(&self) -> Option<f64> {
        self.whole_text_if(matches!(self.kind, Kind::Integer | Kind::Float))?.parse().ok()
    }

    pub(crate) fn as_boolean(&self) -> Option<bool> {
        Some(self.whole_text_if(self.kind == Kind::Boolean)?.eq_ignore_ascii_case("true"))
    }

    /// Returns the name of an exception's type.
    pub(crate) fn exception_type(&self) -> Option<&str> {
        self.text.split(": ").next().filter(|_| self.kind == Kind::Exception)
    }

    /// Splits a whole string or a character. An escape such as `\n` stays as it is written.
    pub(crate) fn characters(&self) -> Option<Vec<&str>> {
        let mut rest = self.inside_quotes()?;
        let mut characters = Vec::new();
        while let Some(first) = rest.chars().next() {
            let length = match (first, rest[first.len_utf8()..].chars().next()) {
                ('\\', Some('x')) => 4,
                ('\\', Some('u')) => 6,
                ('\\', Some('U')) => 10,
                ('\\', Some(escaped)) => 1 + escaped.len_utf8(),
                _ => first.len_utf8(),
            };
            let (character, after) = rest.split_at_checked(length)?;
            characters.push(character);
            rest = after;
        }
        Some(characters)
    }

    /// Returns a whole string or a character without its quotes, and any other value as it is.
    pub(crate) fn unquoted(&self) -> &str {
        self.inside_quotes().unwrap_or(&self.text)
    }

    fn inside_quotes(&self) -> Option<&str> {
        let text = self.whole_text_if(matches!(self.kind, Kind::String | Kind::Character))?;
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
    }

    fn whole_text_if(&self, has_the_kind: bool) -> Option<&str> {
        (has_the_kind && self.is_whole).then_some(&self.text)
    }
}

impl Deref for ValueText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for ValueText {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

impl PartialEq for ValueText {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for ValueText {}

impl Hash for ValueText {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escape_is_one_character() {
        let string = |text| ValueText::new(Kind::String, text);
        assert_eq!(
            string(r"'a\n\\é\x00'").characters().unwrap(),
            ["a", r"\n", r"\\", "é", r"\x00"]
        );
        assert_eq!(string("\"\"").characters().unwrap(), [""; 0]);
        assert_eq!(string(r"'\x'").characters(), None);
    }

    #[test]
    fn the_stated_facts_count_and_not_the_text() {
        assert_eq!(ValueText::new(Kind::Float, "2").as_integer(), None);
        assert_eq!(ValueText::new(Kind::Other, "'a'").characters(), None);
        assert_eq!(ValueText::new(Kind::String, "'…'").characters().unwrap(), ["…"]);
        let cut = ValueText { is_whole: false, ..ValueText::new(Kind::Integer, "12") };
        assert_eq!(cut.as_integer(), None);
    }
}
