//! Guessing from text the facts that a recording does not state. No other code may do so.
//!
//! Older recordings state none, and neither do most that a user's own program prints. Ours state a
//! fact wherever the guess would be wrong.

use crate::recording::model::Header;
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
pub(super) struct Guesser {
    /// Python has no characters, and only there can a container have indexing of its own.
    is_python: bool,
}

impl Guesser {
    pub(super) fn new(header: &Header) -> Self {
        let language = header.program.as_ref().and_then(|it| it.language.as_deref());
        Self { is_python: language == Some("python") }
    }

    pub(super) fn value(self, text: &str) -> ValueText {
        if is_digits(text) {
            return ValueText::new(Kind::Integer, text);
        }
        let has_object_number = text.contains('#') && !text.contains(['\'', '"']);
        let mut value = ValueText::new(self.kind(text, has_object_number), text);
        // A string that is cut lacks its closing quote.
        let is_closed = value.kind == Kind::String && text.ends_with(&text[..1]);
        value.is_whole &= is_closed || !Self::may_be_cut(text);
        value.has_object_number = has_object_number;
        value
    }

    pub(super) fn may_be_cut(text: &str) -> bool {
        !text.is_ascii() && text.contains('…')
    }

    fn kind(self, text: &str, has_object_number: bool) -> Kind {
        match text.as_bytes() {
            [] => Kind::Unset,
            _ if is_digits(text.trim_end_matches('…')) => Kind::Integer,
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
    pub(super) fn object_kind(self, type_name: &str, length: usize) -> ObjectKind {
        match type_name.split('<').next().unwrap_or_default() {
            "tuple" | "pair" => ObjectKind::Tuple,
            name if name.ends_with("set") || name.ends_with("Set") => ObjectKind::Set,
            _ if type_name.ends_with(']') => ObjectKind::Array,
            _ if type_name.ends_with('*') && length == 1 => ObjectKind::Pointer,
            _ => ObjectKind::Sequence,
        }
    }

    /// Takes an object whose cells are items.
    pub(super) fn has_literal(self, type_name: &str) -> bool {
        self.is_python && type_name == "list"
    }

    /// Takes a container.
    pub(super) fn has_own_indexing(self, type_name: &str) -> bool {
        self.is_python && !PYTHON_CONTAINERS.contains(&type_name)
    }
}

fn is_digits(text: &str) -> bool {
    let ([b'-', digits @ ..] | digits) = text.as_bytes();
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}
