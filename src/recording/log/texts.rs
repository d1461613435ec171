//! A value that is logged as text: a letter for its kind, and then the text, with marks that say what
//! it leaves out. `docs/recorders.md` lists the letters and the marks.

use foldhash::HashMap;

use crate::value::{Kind, ValueText};

const MOST_CHARACTERS: usize = 200;
const AROUND_A_MARK: char = '\u{1}';
/// This stands between an object's type and its identity.
const BEFORE_IDENTITY: char = '\u{2}';
const BEFORE_DIGEST: char = '\u{3}';

/// Splits a logged value into its kind and its text.
fn split_kind(logged: &str) -> (Kind, &str) {
    let kind = match logged.bytes().next() {
        None => return (Kind::Unset, ""),
        Some(b'0'..=b'9' | b'-') => return (Kind::Integer, logged),
        Some(b'i') => Kind::Integer,
        Some(b's') => Kind::String,
        Some(b'n') => Kind::Null,
        Some(b'b') => Kind::Boolean,
        Some(b'f') => Kind::Float,
        Some(b'c') => Kind::Character,
        Some(b'v') => Kind::Other,
        Some(b'o') => Kind::Opaque,
        Some(b'd') => Kind::Freed,
        Some(b'u') => Kind::Unset,
        Some(_) => return (Kind::Other, logged),
    };
    (kind, &logged[1..])
}

fn marks(logged: &str) -> impl Iterator<Item = &str> {
    logged.split(AROUND_A_MARK).skip(1).step_by(2)
}

fn needs_no_change(text: &str) -> bool {
    text.len() <= MOST_CHARACTERS && !text.bytes().any(|byte| char::from(byte) == AROUND_A_MARK)
}

/// Whether the text that is shown tells this value from every other.
pub(super) fn is_shown_as_logged(logged: &str) -> bool {
    needs_no_change(split_kind(logged).1)
}

/// Whether the text that is logged, with its digests, tells this value from every other.
pub(super) fn is_unambiguous(logged: &str) -> bool {
    marks(logged).all(|mark| mark.strip_prefix(BEFORE_DIGEST).is_some_and(|it| !it.is_empty()))
}

pub(super) fn names_an_object(logged: &str) -> bool {
    logged.contains(BEFORE_IDENTITY)
}

/// Whether the value as a whole is an object or a pointer, and no container of them.
pub(super) fn has_identity(logged: &str) -> bool {
    let text = split_kind(logged).1;
    text.starts_with(AROUND_A_MARK) && marks(text).next().is_some_and(names_an_object)
}

/// Turns logged texts into values. It numbers the objects of each type as they are first shown, so
/// that no address appears.
#[derive(Default)]
pub(super) struct TextReader<'a>(HashMap<&'a str, HashMap<&'a str, usize>>);

impl<'a> TextReader<'a> {
    pub(super) fn value(&mut self, logged: &'a str) -> ValueText {
        let (kind, text) = split_kind(logged);
        if needs_no_change(text) {
            return ValueText::new(kind, text);
        }
        self.without_marks(kind, text, MOST_CHARACTERS)
    }

    /// A test compares all of a value, however long it is.
    pub(super) fn uncut_value(&mut self, logged: &'a str) -> ValueText {
        let (kind, text) = split_kind(logged);
        self.without_marks(kind, text, usize::MAX)
    }

    /// An exception has no letter, since its record says what it is.
    pub(super) fn exception(&mut self, text: &'a str) -> ValueText {
        ValueText::new(Kind::Exception, &self.without_marks(Kind::Exception, text, MOST_CHARACTERS))
    }

    fn without_marks(&mut self, kind: Kind, text: &'a str, most_characters: usize) -> ValueText {
        let (mut shown, mut is_whole, mut has_object_number) = (String::new(), true, false);
        for (place, piece) in text.split(AROUND_A_MARK).enumerate() {
            match piece.split_once(BEFORE_IDENTITY) {
                _ if place % 2 == 0 => shown += piece,
                Some(("", _)) => {}
                Some((type_name, identity)) => {
                    let numbers = self.0.entry(type_name).or_default();
                    let next = numbers.len() + 1;
                    shown += &format!("{type_name}#{}", numbers.entry(identity).or_insert(next));
                    has_object_number = true;
                }
                None => is_whole &= !piece.starts_with(BEFORE_DIGEST),
            }
        }
        if shown.chars().nth(most_characters).is_some() {
            shown = shown.chars().take(most_characters - 1).chain(['…']).collect();
            is_whole = false;
        }
        let is_one_mark = marks(text).next().is_some_and(|mark| mark.len() + 2 == text.len());
        let kind = if kind == Kind::Other && is_one_mark { Kind::Opaque } else { kind };
        let mut value = ValueText::new(kind, &shown);
        value.is_whole &= is_whole;
        value.has_object_number = has_object_number;
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letter_and_the_marks_give_the_facts() {
        let long = format!("s'{}'", "a".repeat(MOST_CHARACTERS));
        for (logged, kind, is_whole, has_object_number) in [
            ("-3", Kind::Integer, true, false),
            ("f2", Kind::Float, true, false),
            ("s'#…'", Kind::String, true, false),
            (&long, Kind::String, false, false),
            ("v[1, …\u{1}\u{3}\u{1}]", Kind::Other, false, false),
            ("v\u{1}\u{2}7\u{1}Node(key=5)", Kind::Other, true, false),
            ("v['a', \u{1}Node\u{2}7\u{1}]", Kind::Other, true, true),
            ("v\u{1}Node\u{2}7\u{1}", Kind::Opaque, false, true),
            ("d\u{1}Node\u{2}7\u{1} (freed)", Kind::Freed, false, true),
            ("", Kind::Unset, false, false),
            ("é", Kind::Other, true, false),
        ] {
            let value = TextReader::default().value(logged);
            let facts = (value.kind, value.is_whole, value.has_object_number);
            assert_eq!(facts, (kind, is_whole, has_object_number), "{logged}");
        }
    }
}
