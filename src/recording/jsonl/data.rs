//! Variables and objects as JSON: whole for `stack`, and as changes in a recording.

use std::rc::Rc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::facts::{FactsBy, FactsJson, read_value};
use super::guess::Guesser;
use crate::value::{Object, ObjectId, ObjectKind, Value, Variables};

#[skip_serializing_none]
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct ChangesJson {
    /// The variables of each changed frame, by its depth.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub(super) frames: IndexMap<u32, VariablesJson>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub(super) frame_facts: IndexMap<u32, FactsBy<String>>,
    pub(super) shared: Option<VariablesJson>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub(super) shared_facts: FactsBy<String>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub(super) objects: IndexMap<ObjectId, ObjectJson>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct VariablesJson(IndexMap<String, ValueJson>);

#[derive(Deserialize, Serialize)]
#[serde(untagged)]
pub(crate) enum ValueJson {
    Text(String),
    Reference(ReferenceJson),
    // Another language's recorder may leave these as they are.
    Number(serde_json::Number),
    Truth(bool),
    Null,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct ReferenceJson {
    r#ref: ObjectId,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<u32>,
}

#[skip_serializing_none]
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct ObjectJson {
    r#type: String,
    length: Option<usize>,
    items: Option<Vec<ValueJson>>,
    entries: Option<Vec<[ValueJson; 2]>>,
    fields: Option<VariablesJson>,
    /// In place of all its items or entries: those that are new, by their index.
    new_items: Option<IndexMap<usize, ValueJson>>,
    new_entries: Option<IndexMap<usize, [ValueJson; 2]>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
    /// The rest are stated only in a recording, and only where they would be guessed wrongly.
    kind: Option<ObjectKind>,
    own_indexing: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    literal: Option<bool>,
    /// These go by the index of the cell, and a map has two cells in each entry.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    facts: FactsBy<usize>,
}

impl From<&Value> for ValueJson {
    fn from(value: &Value) -> Self {
        match *value {
            Value::Text(ref text) => Self::Text(text.to_string()),
            Value::Reference { object, offset } => Self::Reference(ReferenceJson {
                r#ref: object,
                offset: (offset > 0).then_some(offset),
            }),
        }
    }
}

impl ValueJson {
    fn into_value(self, stated: Option<&FactsJson>, guesser: Guesser) -> Value {
        let text = match self {
            Self::Reference(ReferenceJson { r#ref, offset }) => {
                return Value::Reference { object: r#ref, offset: offset.unwrap_or(0) };
            }
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
            Self::Truth(truth) => truth.to_string(),
            Self::Null => "null".into(),
        };
        Value::Text(read_value(&text, stated, guesser))
    }
}

impl VariablesJson {
    pub(crate) fn of(variables: &[(Rc<str>, Value)]) -> Self {
        Self(variables.iter().map(|(name, value)| (name.to_string(), value.into())).collect())
    }

    pub(super) fn into_variables(self, facts: &FactsBy<String>, guesser: Guesser) -> Variables {
        let variable = |(name, json): (String, ValueJson)| {
            let value = json.into_value(facts.get(&name), guesser);
            (name.into(), value)
        };
        self.0.into_iter().map(variable).collect()
    }
}

impl ObjectJson {
    pub(crate) fn whole(object: &Object) -> Self {
        let cells = object.cells.iter().map(ValueJson::from);
        let bare = Self::without_cells(object);
        match object.kind {
            ObjectKind::Map => {
                Self { entries: Some(object.cells.chunks(2).map(entry).collect()), ..bare }
            }
            ObjectKind::Record => {
                let fields = object.field_names.iter().map(ToString::to_string).zip(cells);
                Self { fields: Some(VariablesJson(fields.collect())), length: None, ..bare }
            }
            ObjectKind::Unknown => Self { length: None, ..bare },
            _ => Self { items: Some(cells.collect()), ..bare },
        }
    }

    /// Gives an object for a recording: with its facts, and with only its new cells if those are few.
    pub(super) fn changed(object: &Object, earlier: Option<&Object>, guesser: Guesser) -> Self {
        let (width, new) = (object.kind.cells_in_an_item(), few_new_items(object, earlier));
        let mut json = match &new {
            None => Self::whole(object),
            Some(new) if object.is_map() => {
                let entries = new.iter().map(|&index| (index, entry(&object.cells[2 * index..])));
                Self { new_entries: Some(entries.collect()), ..Self::without_cells(object) }
            }
            Some(new) => {
                let items = new.iter().map(|&index| (index, (&object.cells[index]).into()));
                Self { new_items: Some(items.collect()), ..Self::without_cells(object) }
            }
        };
        let written = new.unwrap_or_else(|| (0..object.recorded()).collect());
        let places = written.into_iter().flat_map(|index| index * width..(index + 1) * width);
        json.facts = FactsJson::needed_among(places.map(|it| (it, &object.cells[it])), guesser);
        if object.has_items() && object.kind != guesser.object_kind(&json.r#type, object.length) {
            json.kind = Some(object.kind);
        }
        if object.is_container()
            && object.has_own_indexing != guesser.has_own_indexing(&json.r#type)
        {
            json.own_indexing = Some(object.has_own_indexing);
        }
        if object.has_items() && object.has_literal != guesser.has_literal(&json.r#type) {
            json.literal = Some(object.has_literal);
        }
        json
    }

    fn without_cells(object: &Object) -> Self {
        let (r#type, length) = (object.type_name.to_string(), Some(object.length));
        Self { r#type, length, cut: object.is_cut(), ..Self::default() }
    }

    /// An error says what is wrong with it.
    pub(super) fn into_object(
        self,
        earlier: Option<&Object>,
        guesser: Guesser,
    ) -> Result<Object, &'static str> {
        let read =
            |(place, json): (usize, ValueJson)| json.into_value(self.facts.get(&place), guesser);
        let mut names = Vec::new();
        let (kind, mut cells): (_, Vec<Value>) = if let Some(items) = self.items {
            (ObjectKind::Sequence, items.into_iter().enumerate().map(read).collect())
        } else if let Some(entries) = self.entries {
            (ObjectKind::Map, entries.into_iter().flatten().enumerate().map(read).collect())
        } else if let Some(VariablesJson(fields)) = self.fields {
            names = fields.keys().map(|name| name.as_str().into()).collect();
            (ObjectKind::Record, fields.into_values().enumerate().map(read).collect())
        } else if let Some(items) = self.new_items {
            let new = items.into_iter().map(|(index, item)| (index, [item]));
            (ObjectKind::Sequence, patched(earlier.filter(|it| it.has_items()), new, read)?)
        } else if let Some(entries) = self.new_entries {
            (ObjectKind::Map, patched(earlier.filter(|it| it.is_map()), entries.into_iter(), read)?)
        } else {
            return Ok(Object::unknown(self.r#type.into()));
        };
        cells.truncate(self.length.unwrap_or(usize::MAX).saturating_mul(kind.cells_in_an_item()));
        let mut object: Object = Object::new(kind, self.r#type.into(), names, cells);
        object.length = self.length.unwrap_or(object.length + usize::from(self.cut));
        if object.has_items() {
            let guess = || guesser.object_kind(&object.type_name, object.length);
            object.kind = self.kind.unwrap_or_else(guess);
            if !object.has_items() {
                return Err(
                    "has items, so its \"kind\" must be sequence, array, tuple, set or pointer",
                );
            }
        }
        let guess = || guesser.has_literal(&object.type_name);
        object.has_literal = object.has_items() && self.literal.unwrap_or_else(guess);
        let guess = || guesser.has_own_indexing(&object.type_name);
        object.has_own_indexing = object.is_container() && self.own_indexing.unwrap_or_else(guess);
        Ok(object)
    }
}

/// Returns the indices of a container's new items or entries, if those are less than half of it.
fn few_new_items(object: &Object, earlier: Option<&Object>) -> Option<Vec<usize>> {
    let earlier = earlier.filter(|it| it.kind == object.kind && object.is_container())?;
    if object.is_cut() && object.recorded() < earlier.recorded() {
        return None;
    }
    let width = object.kind.cells_in_an_item();
    let mut before = earlier.cells.chunks(width);
    let numbered = object.cells.chunks(width).enumerate();
    let new: Vec<usize> =
        numbered.filter(|(_, now)| before.next() != Some(now)).map(|(index, _)| index).collect();
    (2 * new.len() < object.recorded()).then_some(new)
}

fn entry(cells: &[Value]) -> [ValueJson; 2] {
    [(&cells[0]).into(), (&cells[1]).into()]
}

/// `read` takes a cell with its index.
fn patched<const WIDTH: usize>(
    earlier: Option<&Object>,
    new: impl Iterator<Item = (usize, [ValueJson; WIDTH])>,
    read: impl Fn((usize, ValueJson)) -> Value,
) -> Result<Vec<Value>, &'static str> {
    let mut cells =
        earlier.ok_or("has changes, but nothing to change; give it whole first")?.cells.clone();
    for (index, new) in new {
        if index > cells.len() / WIDTH {
            return Err("has a change past its end; give new items in order, with no gap");
        }
        let start = index * WIDTH;
        cells.splice(start..cells.len().min(start + WIDTH), (start..).zip(new).map(&read));
    }
    Ok(cells)
}
