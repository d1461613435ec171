//! Variables and objects as JSON: whole for `stack`, and as changes in a recording.

use std::rc::Rc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::recording::data::{Datum, Object, ObjectId, ObjectShape, Variables};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct ChangesJson {
    /// By their depths.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub(super) frames: IndexMap<u32, VariablesJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shared: Option<VariablesJson>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub(super) objects: IndexMap<ObjectId, ObjectJson>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct VariablesJson(IndexMap<String, DatumJson>);

#[derive(Deserialize, Serialize)]
#[serde(untagged)]
pub(crate) enum DatumJson {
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

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct ObjectJson {
    r#type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<Vec<DatumJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<[DatumJson; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<VariablesJson>,
    /// In place of all its items or entries: those that are new, by their index.
    #[serde(skip_serializing_if = "Option::is_none")]
    new_items: Option<IndexMap<usize, DatumJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new_entries: Option<IndexMap<usize, [DatumJson; 2]>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

impl From<&Datum> for DatumJson {
    fn from(datum: &Datum) -> Self {
        match *datum {
            Datum::Text(ref text) => Self::Text(text.to_string()),
            Datum::Reference { object, offset } => Self::Reference(ReferenceJson {
                r#ref: object,
                offset: (offset > 0).then_some(offset),
            }),
        }
    }
}

impl From<DatumJson> for Datum {
    fn from(json: DatumJson) -> Self {
        match json {
            DatumJson::Text(text) => Self::Text(text.into()),
            DatumJson::Reference(ReferenceJson { r#ref, offset }) => {
                Self::Reference { object: r#ref, offset: offset.unwrap_or(0) }
            }
            DatumJson::Number(number) => Self::Text(number.to_string().into()),
            DatumJson::Truth(truth) => Self::Text(truth.to_string().into()),
            DatumJson::Null => Self::Text("null".into()),
        }
    }
}

impl VariablesJson {
    pub(crate) fn of(variables: &[(Rc<str>, Datum)]) -> Self {
        Self(variables.iter().map(|(name, datum)| (name.to_string(), datum.into())).collect())
    }

    pub(super) fn into_variables(self) -> Variables {
        self.0.into_iter().map(|(name, datum)| (name.into(), datum.into())).collect()
    }
}

impl ObjectJson {
    pub(crate) fn whole(object: &Object) -> Self {
        let cells = object.cells.iter().map(DatumJson::from);
        let bare = Self::without_cells(object);
        match &object.shape {
            ObjectShape::Items => Self { items: Some(cells.collect()), ..bare },
            ObjectShape::Entries => {
                Self { entries: Some(object.cells.chunks(2).map(entry).collect()), ..bare }
            }
            ObjectShape::Fields(names) => {
                let fields = names.iter().map(ToString::to_string).zip(cells).collect();
                Self { fields: Some(VariablesJson(fields)), length: None, ..bare }
            }
            ObjectShape::Unknown => Self { length: None, ..bare },
        }
    }

    /// Only what is new, where that is the smaller part.
    pub(super) fn changed(object: &Object, earlier: Option<&Object>) -> Self {
        let width = if object.shape == ObjectShape::Entries { 2 } else { 1 };
        let is_comparable = |earlier: &&Object| {
            let loses_cells = object.is_cut() && object.recorded() < earlier.recorded();
            earlier.shape == object.shape && !loses_cells
        };
        let Some(earlier) = earlier.filter(is_comparable) else { return Self::whole(object) };
        let mut before = earlier.cells.chunks(width);
        let numbered = object.cells.chunks(width).enumerate();
        let new: Vec<_> = numbered.filter(|(_, now)| before.next() != Some(now)).collect();
        let bare = Self::without_cells(object);
        match object.shape {
            ObjectShape::Items if 2 * new.len() < object.recorded() => {
                let items = new.into_iter().map(|(index, cells)| (index, (&cells[0]).into()));
                Self { new_items: Some(items.collect()), ..bare }
            }
            ObjectShape::Entries if 2 * new.len() < object.recorded() => {
                let entries = new.into_iter().map(|(index, cells)| (index, entry(cells)));
                Self { new_entries: Some(entries.collect()), ..bare }
            }
            _ => Self::whole(object),
        }
    }

    fn without_cells(object: &Object) -> Self {
        let (r#type, length) = (object.type_name.to_string(), Some(object.length));
        Self { r#type, length, cut: object.is_cut(), ..Self::default() }
    }

    /// An error says what is wrong with it.
    pub(super) fn into_object(self, earlier: Option<&Object>) -> Result<Object, &'static str> {
        let (shape, mut cells) = if let Some(items) = self.items {
            (ObjectShape::Items, items.into_iter().map(Into::into).collect())
        } else if let Some(entries) = self.entries {
            (ObjectShape::Entries, entries.into_iter().flatten().map(Into::into).collect())
        } else if let Some(VariablesJson(fields)) = self.fields {
            let fields = fields.into_iter().map(|(name, datum)| (name.into(), Datum::from(datum)));
            let (names, cells) = fields.unzip();
            (ObjectShape::Fields(names), cells)
        } else if let Some(items) = self.new_items {
            patched(
                earlier,
                ObjectShape::Items,
                items.into_iter().map(|(index, item)| (index, [item])),
            )?
        } else if let Some(entries) = self.new_entries {
            patched(earlier, ObjectShape::Entries, entries.into_iter())?
        } else {
            return Ok(Object::unknown(self.r#type.into()));
        };
        let width = if shape == ObjectShape::Entries { 2 } else { 1 };
        cells.truncate(self.length.unwrap_or(usize::MAX).saturating_mul(width));
        let length = self.length.unwrap_or(cells.len() / width + usize::from(self.cut));
        let (kind, names) = match shape {
            ObjectShape::Items => {
                (super::guess::Guesser::default().object_kind(&self.r#type, length), Vec::new())
            }
            ObjectShape::Fields(names) => (crate::value::ObjectKind::Record, names),
            _ => (crate::value::ObjectKind::Map, Vec::new()),
        };
        Ok(Object { length, ..Object::new(kind, self.r#type.into(), names, cells) })
    }
}

fn entry(cells: &[Datum]) -> [DatumJson; 2] {
    [(&cells[0]).into(), (&cells[1]).into()]
}

fn patched<const WIDTH: usize>(
    earlier: Option<&Object>,
    shape: ObjectShape,
    new: impl Iterator<Item = (usize, [DatumJson; WIDTH])>,
) -> Result<(ObjectShape, Vec<Datum>), &'static str> {
    let earlier = earlier.filter(|earlier| earlier.shape == shape);
    let mut cells =
        earlier.ok_or("has changes, but nothing to change; give it whole first")?.cells.clone();
    for (index, new) in new {
        if index > cells.len() / WIDTH {
            return Err("has a change past its end; give new items in order, with no gap");
        }
        cells.splice(index * WIDTH..cells.len().min((index + 1) * WIDTH), new.map(Datum::from));
    }
    Ok((shape, cells))
}
