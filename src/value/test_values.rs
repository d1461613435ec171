//! Some values with all the objects that they reach, as a test compares them.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Kind, Number, Object, Value};

/// In an object whose class extends a container, this field has the items.
pub(crate) const ITEMS_FIELD: &str = "[]";

/// A reference has the number of its object here, counted from 1.
#[derive(Clone, Default)]
pub(crate) struct TestValues {
    pub(crate) roots: Vec<TestCell>,
    pub(crate) objects: Vec<TestObject>,
}

/// A value, with the further facts that a verdict needs.
#[derive(Clone)]
pub(crate) struct TestCell {
    pub(crate) value: Value,
    pub(crate) number: Option<Number>,
    pub(crate) certainty: Certainty,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Certainty {
    Exact,
    /// A recording has only this text for the value, and an equal value need not share it.
    TextOnly,
    /// In C, the value may only be what was lying in memory.
    MaybeUnset,
    /// In C++, the function takes this argument by value, and so cannot change it.
    Copied,
}

#[derive(Clone)]
pub(crate) struct TestObject {
    pub(crate) object: Object<TestCell, String>,
    /// This is the same for one object in the arguments after a call, and in the result.
    pub(crate) identity: Box<str>,
    /// In Python, so many of the last fields are not set in the object, but in its class.
    pub(crate) class_defaults: usize,
}

/// A cell, with the objects that it may lead to.
#[derive(Clone, Copy)]
pub(crate) struct TestValue<'a> {
    pub(crate) cell: &'a TestCell,
    pub(crate) objects: &'a [TestObject],
}

impl TestValues {
    pub(crate) fn get(&self, index: usize) -> Option<TestValue<'_>> {
        Some(TestValue { cell: self.roots.get(index)?, objects: &self.objects })
    }

    pub(crate) fn float_sizes(&self) -> Vec<f64> {
        let cells = self.roots.iter().chain(self.objects.iter().flat_map(|it| &it.cells));
        let size = |cell: &TestCell| match cell.number {
            Some(Number::Float { real, imaginary, .. }) => Some(real.hypot(imaginary)),
            _ => None,
        };
        cells.filter(|cell| cell.certainty == Certainty::Exact).filter_map(size).collect()
    }
}

impl TestCell {
    pub(crate) fn new(value: Value, certainty: Certainty) -> Self {
        Self { number: value.as_text().and_then(Number::of), value, certainty }
    }

    /// Returns the text of a whole value that is no reference.
    pub(crate) fn text(&self) -> Option<&str> {
        self.value.as_text().filter(|text| text.is_whole).map(|text| text.as_str())
    }

    /// Values that are equal without rounding have the same key.
    pub(crate) fn key(&self) -> Option<&str> {
        if let Some(Number::Exact { value, .. }) = &self.number { Some(value) } else { self.text() }
    }

    /// Whether it has no value, or points into freed memory.
    pub(crate) fn is_empty(&self) -> bool {
        self.value.is(Kind::Unset) || self.value.is(Kind::Freed)
    }

    /// Returns the type of a value that its recorder could not look into.
    pub(crate) fn unread_type(&self) -> Option<&str> {
        self.value.text().filter(|_| self.text().is_none() && !self.is_empty())
    }
}

impl Deref for TestObject {
    type Target = Object<TestCell, String>;

    fn deref(&self) -> &Self::Target {
        &self.object
    }
}

impl TestObject {
    /// Returns all its cells but the defaults of its class.
    pub(crate) fn own_cells(&self) -> &[TestCell] {
        &self.cells[..self.cells.len() - self.class_defaults]
    }

    /// Any two sequences are equal if their items are.
    pub(crate) fn is_sequence(&self) -> bool {
        self.has_items() && !self.is_set() && !self.is_tuple()
    }

    pub(crate) fn drop_fields(&mut self, names: &HashSet<String>) {
        while let Some(place) = self.field_names.iter().position(|it| names.contains(it)) {
            self.class_defaults -= usize::from(place >= self.own_cells().len());
            self.object.remove_field(place);
        }
    }
}

impl<'a> TestValue<'a> {
    pub(crate) fn with(self, cell: &'a TestCell) -> Self {
        Self { cell, ..self }
    }

    pub(crate) fn object(self) -> Option<&'a TestObject> {
        self.objects.get(self.cell.value.object()? as usize - 1)
    }

    /// For an object of a class such as Python's `Tree(list)`, which is recorded with its fields.
    pub(crate) fn items_of_subclass(self) -> Option<Self> {
        let object = self.object()?;
        let place = object.field_names.iter().position(|name| name == ITEMS_FIELD)?;
        Some(self.with(&object.cells[place]))
    }

    /// Equal values have equal digests, unless they hold floats.
    pub(crate) fn digest(self) -> u64 {
        const LEVELS: usize = 3;
        self.digest_of_levels(LEVELS)
    }

    fn digest_of_levels(self, levels: usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        match self.object() {
            Some(object) if levels > 0 => {
                let parts =
                    object.own_cells().iter().map(|it| self.with(it).digest_of_levels(levels - 1));
                if object.is_sequence() || object.is_tuple() {
                    parts.for_each(|part| part.hash(&mut hasher))
                } else {
                    parts.fold(0, u64::wrapping_add).hash(&mut hasher)
                }
            }
            None if self.cell.certainty != Certainty::TextOnly => {
                self.cell.key().inspect(|key| key.hash(&mut hasher));
            }
            _ => {}
        }
        hasher.finish()
    }
}
