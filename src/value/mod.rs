//! The one model of a value, for labels, pictures and marking.
//!
//! A recorder states each value's kind, and whether it is whole. Code that needs such a fact asks for
//! it here, and uses the text only to show it.

mod number;
mod object;
mod test_values;
mod text;

use std::rc::Rc;

pub(crate) use number::{Number, Precision};
pub(crate) use object::{Object, ObjectId, ObjectKind};
pub(crate) use test_values::{Certainty, ITEMS_FIELD, TestCell, TestObject, TestValue, TestValues};
pub(crate) use text::{Kind, ValueText};

/// What a variable, an item or a field holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Text(ValueText),
    /// A pointer into the middle of an array has an offset.
    Reference {
        object: ObjectId,
        offset: u32,
    },
}

/// The name and the value of each variable.
pub(crate) type Variables = Rc<[(Rc<str>, Value)]>;

pub(crate) fn named<'a>(variables: &'a [(Rc<str>, Value)], name: &str) -> Option<&'a Value> {
    variables.iter().find(|(known, _)| **known == *name).map(|(_, value)| value)
}

impl Value {
    /// Makes a whole value, such as a literal of the source.
    pub(crate) fn new(kind: Kind, text: &str) -> Self {
        Self::Text(ValueText::new(kind, text))
    }

    pub(crate) fn integer(number: i128) -> Self {
        Self::new(Kind::Integer, itoa::Buffer::new().format(number))
    }

    pub(crate) fn object(&self) -> Option<ObjectId> {
        match *self {
            Self::Text(_) => None,
            Self::Reference { object, .. } => Some(object),
        }
    }

    pub(crate) fn as_text(&self) -> Option<&ValueText> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.as_text().map(ValueText::as_str)
    }

    /// A reference has no kind of its own. Its object has one.
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.as_text().map(|text| text.kind)
    }

    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.kind() == Some(kind)
    }

    pub(crate) fn as_integer(&self) -> Option<i128> {
        self.as_text()?.as_integer()
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        self.as_text()?.as_number()
    }

    pub(crate) fn characters(&self) -> Option<Vec<&str>> {
        self.as_text()?.characters()
    }

    pub(crate) fn unquoted(&self) -> Option<&str> {
        self.as_text().map(ValueText::unquoted)
    }
}
