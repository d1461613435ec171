//! Guessing from text the facts that a recording does not state. No other code may do so.
//!
//! Older recordings state none, and neither do most that a user's own program prints. Ours state a
//! fact wherever the guess would be wrong.

use crate::value::{Kind, ObjectKind, ValueText};

const NULLS: [&str; 4] = ["None", "null", "NULL", "nullptr"];
const BOOLEANS: [&str; 4] = ["True", "False", "true", "false"];
const PYTHON_CONTAINERS: [&str; 11] = [
    "list",
    "tuple",
    "deque",
    "array",
    "ndarray",
    "set",
    "frozenset",
    "dict",
    "defaultdict",
    "OrderedDict",
    "Counter",
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Guesser {
    /// Python has no characters, and only there can a container have indexing of its own.
    pub(super) is_python: bool,
}

impl Guesser {
    pub(crate) fn value(self, text: &str) -> ValueText {
        let has_object_number = text.contains('#') && !text.contains(['\'', '"']);
        let mut value = ValueText::new(self.kind(text, has_object_number), text);
        // A string that is cut lacks its closing quote.
        let is_closed = value.kind == Kind::String && text.ends_with(&text[..1]);
        value.is_whole &= text.is_ascii() || is_closed || !text.contains('…');
        value.has_object_number = has_object_number;
        value
    }

    fn kind(self, text: &str, has_object_number: bool) -> Kind {
        let digits = text.strip_prefix('-').unwrap_or(text).trim_end_matches('…');
        match text.as_bytes() {
            [] => Kind::Unset,
            _ if !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit()) => {
                Kind::Integer
            }
            [b'\'', _, b'\''] | [b'\'', b'\\', ..] if !self.is_python => Kind::Character,
            [b'\'' | b'"', ..] => Kind::String,
            [b'<', ..] => Kind::Opaque,
            _ if NULLS.contains(&text) => Kind::Null,
            _ if BOOLEANS.contains(&text) => Kind::Boolean,
            _ if text.parse::<f64>().is_ok() => Kind::Float,
            _ if text.ends_with("(freed)") => Kind::Freed,
            [.., b'0'..=b'9'] if has_object_number => Kind::Opaque,
            _ => Kind::Other,
        }
    }

    /// Takes an object whose cells are items.
    pub(crate) fn object_kind(self, type_name: &str, length: usize) -> ObjectKind {
        match type_name.split('<').next().unwrap_or_default() {
            "tuple" | "pair" => ObjectKind::Tuple,
            name if name.ends_with("set") || name.ends_with("Set") => ObjectKind::Set,
            _ if type_name.ends_with(']') => ObjectKind::Array,
            _ if type_name.ends_with('*') && length == 1 => ObjectKind::Pointer,
            _ => ObjectKind::Sequence,
        }
    }

    /// Takes a container.
    #[allow(dead_code)]
    pub(crate) fn has_own_indexing(self, type_name: &str) -> bool {
        self.is_python && !PYTHON_CONTAINERS.contains(&type_name)
    }
}

impl From<&str> for ValueText {
    fn from(text: &str) -> Self {
        Guesser::default().value(text)
    }
}

impl From<String> for ValueText {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl PartialEq<str> for ValueText {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for ValueText {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}
