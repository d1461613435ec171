//! Something that holds values, as it is at one moment.

use std::ops::Deref;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Kind, Value};

/// Objects are numbered from 1, in the order in which they first appear.
pub(crate) type ObjectId = u32;

/// A test keeps a little more than the value in each `Cell`, and needs a `Name` that threads can share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Object<Cell = Value, Name = Rc<str>> {
    /// It serves to show the object, and to tell whether two objects have one type.
    pub(crate) type_name: Name,
    pub(crate) kind: ObjectKind,
    /// A record has a name for each cell.
    pub(crate) field_names: Vec<Name>,
    /// Whether `a[i]` runs the user's own code, and so need not give the cell at `i`.
    pub(crate) has_own_indexing: bool,
    /// Whether its items in square brackets are code for an equal object, as for Python's own list.
    pub(crate) has_literal: bool,
    /// How many items, entries or fields it has, with those that are not recorded.
    pub(crate) length: usize,
    pub(crate) cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ObjectKind {
    /// A list, a vector, a queue or the like.
    Sequence,
    /// An array of Java, C or C++.
    Array,
    /// In a test of C: the items behind a pointer, of which only the first may be in use.
    Block,
    /// In a test: the items that a generator or another iterator gives.
    Iterator,
    Tuple,
    Set,
    /// Its cells are keys and values by turns.
    Map,
    /// Its cells are fields, and have names.
    #[strum(serialize = "record", serialize = "instance")]
    Record,
    /// Its one cell is a pointer. In C, this is what `Node **link` points to.
    Pointer,
    /// It lies too far from the running call to be recorded.
    #[strum(disabled)]
    Unknown,
}

impl<Cell, Name: Deref<Target = str>> Object<Cell, Name> {
    /// Makes an object that is recorded in full. Only a record has `field_names`.
    pub(crate) fn new(
        kind: ObjectKind,
        type_name: Name,
        field_names: Vec<Name>,
        cells: Vec<Cell>,
    ) -> Self {
        let length = cells.len() / kind.cells_in_an_item();
        let (has_own_indexing, has_literal) = (false, false);
        Self { type_name, kind, field_names, has_own_indexing, has_literal, length, cells }
    }

    pub(crate) fn unknown(type_name: Name) -> Self {
        Self::new(ObjectKind::Unknown, type_name, Vec::new(), Vec::new())
    }

    /// How many of its items, entries or fields are recorded.
    pub(crate) fn recorded(&self) -> usize {
        self.cells.len() / self.kind.cells_in_an_item()
    }

    pub(crate) fn is_known(&self) -> bool {
        self.kind != ObjectKind::Unknown
    }

    pub(crate) fn is_cut(&self) -> bool {
        !self.is_known() || self.recorded() < self.length
    }

    /// Recording more or less of an object is no change to it.
    pub(crate) fn differs_from(&self, other: &Self) -> bool
    where
        Cell: PartialEq,
    {
        let has_other_cells = || self.cells.iter().zip(&other.cells).any(|(a, b)| a != b);
        self.is_known() && other.is_known() && (self.length != other.length || has_other_cells())
    }

    /// Whether its cells are items, which have neither keys nor names.
    pub(crate) fn has_items(&self) -> bool {
        !matches!(self.kind, ObjectKind::Map | ObjectKind::Record | ObjectKind::Unknown)
    }

    pub(crate) fn is_container(&self) -> bool {
        self.has_items() || self.is_map()
    }

    pub(crate) fn is_map(&self) -> bool {
        self.kind == ObjectKind::Map
    }

    pub(crate) fn is_set(&self) -> bool {
        self.kind == ObjectKind::Set
    }

    pub(crate) fn is_tuple(&self) -> bool {
        self.kind == ObjectKind::Tuple
    }

    /// A pair of coordinates, for example, reads best as one value.
    pub(crate) fn is_small_tuple(&self) -> bool {
        self.is_tuple() && self.length <= 3
    }

    pub(crate) fn as_pointer(&self) -> Option<&Cell> {
        self.cells.first().filter(|_| self.kind == ObjectKind::Pointer)
    }

    /// Returns each key and value, if it is a map.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Cell, &Cell)> {
        let cells = if self.is_map() { &self.cells[..] } else { &[] };
        cells.chunks_exact(2).map(|entry| (&entry[0], &entry[1]))
    }

    /// Returns each name and value, if it is a record.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&Name, &Cell)> {
        self.field_names.iter().zip(&self.cells)
    }

    pub(super) fn remove_field(&mut self, place: usize) {
        self.field_names.remove(place);
        self.cells.remove(place);
        self.length -= 1;
    }

    pub(crate) fn field(&self, name: &str) -> Option<&Cell> {
        self.fields().find(|(known, _)| ***known == *name).map(|(_, value)| value)
    }
}

impl Object {
    /// Returns the characters from a position up to the next terminator, as C reads a string.
    pub(crate) fn string_at(&self, start: usize) -> Option<Vec<&str>> {
        let characters = self.cells.get(start..)?.iter();
        let mut characters = characters.map(|it| it.unquoted().filter(|_| it.is(Kind::Character)));
        let mut string = Vec::new();
        loop {
            match characters.next()?? {
                r"\0" => return Some(string),
                character => string.push(character),
            }
        }
    }
}

impl ObjectKind {
    pub(crate) fn brackets(self) -> (char, char) {
        match self {
            Self::Tuple | Self::Record => ('(', ')'),
            Self::Set | Self::Map => ('{', '}'),
            _ => ('[', ']'),
        }
    }

    pub(crate) fn cells_in_an_item(self) -> usize {
        if self == Self::Map { 2 } else { 1 }
    }
}
