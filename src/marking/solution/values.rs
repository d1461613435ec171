//! The whole values of an answer.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::scalars::{Scalar, with_blanks_spelled_out};

/// Some values, with all the objects that they reach.
#[derive(Clone, Default)]
pub(super) struct AnswerValues {
    pub(super) roots: Vec<AnswerCell>,
    pub(super) objects: Vec<AnswerObject>,
}

#[derive(Clone)]
pub(super) enum AnswerCell {
    Scalar(Scalar),
    /// A value from a recording that has only this text, which an equal value need not share.
    Described(String),
    /// An index into the objects.
    Object(usize),
    /// A value of this type that cannot be looked into.
    Unknown(String),
    /// A method, a module or the like, which equals no data.
    NoData(String),
    /// In C++: an argument that the function takes by value, and so cannot change.
    Copied,
    /// In C: it may only be what was lying in memory.
    MaybeUnset(Box<AnswerCell>),
    /// It has no value, or points into freed memory.
    Unset,
}

#[derive(Clone)]
pub(super) struct AnswerObject {
    pub(super) shape: AnswerShape,
    /// It is the same for one object in the arguments after a call, and in the result.
    pub(super) identity: u64,
    pub(super) type_name: String,
    /// The name of each cell, if they are fields.
    pub(super) names: Vec<String>,
    pub(super) cells: Vec<AnswerCell>,
    /// In Python: so many of the last fields are not set in the object, but in its class.
    pub(super) class_defaults: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerShape {
    Items,
    /// The items that a generator or another iterator gives.
    Yields,
    /// In C: the items behind a pointer, of which only the first may be in use.
    Block,
    Tuple,
    Set,
    /// The cells are keys and values by turns.
    Entries,
    Fields,
}

#[derive(Clone, Copy)]
pub(super) struct AnswerValue<'a> {
    pub(super) cell: &'a AnswerCell,
    pub(super) objects: &'a [AnswerObject],
}

impl AnswerValues {
    pub(super) fn get(&self, index: usize) -> Option<AnswerValue<'_>> {
        Some(AnswerValue { cell: self.roots.get(index)?, objects: &self.objects })
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &AnswerCell> {
        self.roots.iter().chain(self.objects.iter().flat_map(|it| &it.cells))
    }

    pub(super) fn float_sizes(&self) -> Vec<f64> {
        let size = |cell: &AnswerCell| match cell {
            AnswerCell::Scalar(scalar) => Some(scalar.as_float()?.0),
            _ => None,
        };
        self.cells().filter_map(size).collect()
    }
}

impl AnswerCell {
    pub(super) fn text(&self) -> Option<&str> {
        match self.as_if_set() {
            AnswerCell::Scalar(Scalar { text, .. }) | AnswerCell::Described(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn as_if_set(&self) -> &Self {
        if let AnswerCell::MaybeUnset(cell) = self { cell } else { self }
    }
}

impl AnswerObject {
    pub(super) fn new(shape: AnswerShape, identity: u64, type_name: &str) -> Self {
        let (names, cells) = Default::default();
        Self { shape, identity, type_name: type_name.into(), names, cells, class_defaults: 0 }
    }

    /// All but the defaults of its class.
    pub(super) fn own_cells(&self) -> &[AnswerCell] {
        &self.cells[..self.cells.len() - self.class_defaults]
    }

    pub(super) fn is_sequence(&self) -> bool {
        matches!(self.shape, AnswerShape::Items | AnswerShape::Yields | AnswerShape::Block)
    }

    pub(super) fn drop_fields(&mut self, names: &HashSet<String>) {
        while let Some(place) = self.names.iter().position(|name| names.contains(name)) {
            self.class_defaults -= usize::from(place >= self.own_cells().len());
            self.names.remove(place);
            self.cells.remove(place);
        }
    }

    /// The letters of a block of characters that ends with its only `'\0'`.
    fn as_c_string(&self) -> Option<String> {
        let letters = self.cells.iter().map(|it| it.text()?.strip_prefix('\'')?.strip_suffix('\''));
        let letters: String =
            letters.collect::<Option<_>>().filter(|_| self.shape == AnswerShape::Block)?;
        letters.strip_suffix("\\0").filter(|it| !it.contains("\\0")).map(Into::into)
    }
}

impl<'a> AnswerValue<'a> {
    pub(super) fn with(self, cell: &'a AnswerCell) -> Self {
        Self { cell, ..self }
    }

    pub(super) fn object(self) -> Option<&'a AnswerObject> {
        if let &AnswerCell::Object(index) = self.cell.as_if_set() {
            self.objects.get(index)
        } else {
            None
        }
    }

    /// Equal values have equal digests, unless they hold floats.
    pub(super) fn digest(self) -> u64 {
        const LEVELS: usize = 3;
        self.digest_of_levels(LEVELS)
    }

    fn digest_of_levels(self, levels: usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        match (self.cell.as_if_set(), self.object()) {
            (AnswerCell::Scalar(scalar), _) => scalar.key().hash(&mut hasher),
            (_, Some(object)) if levels > 0 => {
                let parts =
                    object.own_cells().iter().map(|it| self.with(it).digest_of_levels(levels - 1));
                if object.is_sequence() || object.shape == AnswerShape::Tuple {
                    parts.for_each(|part| part.hash(&mut hasher))
                } else {
                    parts.fold(0, u64::wrapping_add).hash(&mut hasher)
                }
            }
            _ => {}
        }
        hasher.finish()
    }

    /// In about so many characters, for a person to read. What is left out is `…`.
    pub(super) fn written(self, room: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, room, &mut Vec::new());
        text
    }

    /// `around` has the objects that enclose it.
    fn write(self, text: &mut String, room: usize, around: &mut Vec<&'a AnswerObject>) {
        let object = match (self.cell.as_if_set(), self.object()) {
            (AnswerCell::Scalar(Scalar { text: own, .. }) | AnswerCell::Described(own), _) => {
                return text.push_str(&with_blanks_spelled_out(&with_both_ends(own, room)));
            }
            (AnswerCell::Unknown(type_name) | AnswerCell::NoData(type_name), _) => {
                return text.push_str(&format!("<{type_name}>"));
            }
            (AnswerCell::Copied, _) => return text.push_str("<passed by value>"),
            (_, Some(object)) if around.iter().any(|it| std::ptr::eq(*it, object)) => {
                return text.push('…');
            }
            (_, Some(object)) => object,
            (_, None) => {
                let is_in_a_row = around.last().is_some_and(|it| it.shape != AnswerShape::Fields);
                return text.push_str(if is_in_a_row { "_" } else { "<freed or never set>" });
            }
        };
        if let Some(letters) = object.as_c_string() {
            return text.push_str(&format!("\"{}\"", with_both_ends(&letters, room)));
        }
        let (open, close) = match object.shape {
            AnswerShape::Items | AnswerShape::Yields | AnswerShape::Block => ("[".into(), ']'),
            AnswerShape::Tuple => ("(".into(), ')'),
            AnswerShape::Set | AnswerShape::Entries => ("{".into(), '}'),
            AnswerShape::Fields => (format!("{}(", object.type_name), ')'),
        };
        text.push_str(&open);
        around.push(object);
        for (index, cell) in object.own_cells().iter().enumerate() {
            let is_after_a_key = object.shape == AnswerShape::Entries && index % 2 == 1;
            text.push_str(if is_after_a_key {
                ": "
            } else if index > 0 {
                ", "
            } else {
                ""
            });
            if text.len() > room {
                text.push('…');
                break;
            }
            text.extend(object.names.get(index).map(|name| format!("{name}=")));
            self.with(cell).write(text, room, around);
        }
        around.pop();
        text.push(close);
    }
}

pub(super) fn with_both_ends(text: &str, room: usize) -> String {
    let length = text.chars().count();
    if length <= room {
        return text.into();
    }
    text.chars().take(room / 2).chain(['…']).chain(text.chars().skip(length - room / 2)).collect()
}
