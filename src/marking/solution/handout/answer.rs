//! The model's answer to one call, as a handout stores it.

use std::ops::Not;

use anyhow::ensure;
use indexmap::IndexSet;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::marking::solution::answer::Answer;
use crate::source::Language;
use crate::value::{
    Certainty, Kind, Number, Object, ObjectId, ObjectKind, Precision, TestCell, TestObject,
    TestValues, Value, ValueText,
};

#[derive(Deserialize, Serialize)]
pub(super) struct StoredAnswer {
    result: Option<StoredValues>,
    /// Whether the first of the arguments is the object of a method.
    #[serde(default, skip_serializing_if = "Not::not")]
    method: bool,
    before: StoredValues,
    after: StoredValues,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    printed: String,
}

#[derive(Deserialize, Serialize)]
struct StoredValues {
    values: Vec<StoredCell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    objects: Vec<StoredObject>,
}

#[derive(Deserialize, Serialize)]
struct StoredObject {
    /// One object has the same number in all the parts of an answer.
    identity: usize,
    kind: ObjectKind,
    #[serde(rename = "type")]
    type_name: String,
    fields: Vec<String>,
    class_defaults: usize,
    cells: Vec<StoredCell>,
}

#[derive(Deserialize, Serialize)]
struct StoredCell {
    #[serde(flatten)]
    value: StoredValue,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<StoredNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certainty: Option<Certainty>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum StoredValue {
    /// The objects are counted from 1.
    Reference { object: ObjectId },
    Text {
        kind: Kind,
        text: String,
        #[serde(default, skip_serializing_if = "Not::not")]
        cut: bool,
    },
}

/// What a number equals, where its kind does not tell. JSON has no infinity, so floats are texts.
#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum StoredNumber {
    Exact { exact: String, nearest: String },
    Float { real: String, imaginary: String, single: bool },
}

impl StoredAnswer {
    pub(super) fn of(answer: &Answer) -> Self {
        // A recorder knows an object by its address, which differs in each run.
        let identities = &mut IndexSet::new();
        Self {
            method: answer.has_receiver,
            before: StoredValues::of(&answer.arguments_before, identities),
            after: StoredValues::of(&answer.arguments_after, identities),
            result: answer.result.as_ref().map(|it| StoredValues::of(it, identities)),
            printed: answer.printed.clone(),
        }
    }

    pub(super) fn open(&self, language: Language) -> anyhow::Result<Answer> {
        Ok(Answer {
            has_returned: true,
            result: self.result.as_ref().map(StoredValues::open).transpose()?,
            null_is_nothing: language == Language::Python,
            has_receiver: self.method,
            arguments_before: self.before.open()?,
            arguments_after: self.after.open()?,
            printed: self.printed.clone(),
        })
    }

    /// About how many values it holds.
    pub(super) fn size(&self) -> usize {
        let parts = self.result.iter().chain([&self.before, &self.after]);
        let cells: usize = parts.flat_map(|it| &it.objects).map(|it| it.cells.len()).sum();
        cells + self.printed.len() + self.before.values.len() + 1
    }
}

impl StoredValues {
    fn of<'a>(values: &'a TestValues, identities: &mut IndexSet<&'a str>) -> Self {
        let stored = |object: &'a TestObject| StoredObject {
            identity: identities.insert_full(&object.identity).0,
            kind: object.kind,
            type_name: object.type_name.clone(),
            fields: object.field_names.clone(),
            class_defaults: object.class_defaults,
            cells: object.cells.iter().map(StoredCell::of).collect(),
        };
        Self {
            values: values.roots.iter().map(StoredCell::of).collect(),
            objects: values.objects.iter().map(stored).collect(),
        }
    }

    fn open(&self) -> anyhow::Result<TestValues> {
        let count = self.objects.len();
        Ok(TestValues {
            roots: self.values.iter().map(|it| it.open(count)).try_collect()?,
            objects: self.objects.iter().map(|it| it.open(count)).try_collect()?,
        })
    }
}

impl StoredObject {
    fn open(&self, object_count: usize) -> anyhow::Result<TestObject> {
        let named_cells = if self.kind == ObjectKind::Record { self.cells.len() } else { 0 };
        ensure!(
            self.fields.len() == named_cells
                && self.class_defaults <= named_cells
                && self.cells.len().is_multiple_of(self.kind.cells_in_an_item()),
            "an object's cells do not fit its kind"
        );
        let cells = self.cells.iter().map(|it| it.open(object_count)).try_collect()?;
        Ok(TestObject {
            object: Object::new(self.kind, self.type_name.clone(), self.fields.clone(), cells),
            identity: self.identity.to_string().into(),
            class_defaults: self.class_defaults,
        })
    }
}

impl StoredCell {
    fn of(cell: &TestCell) -> Self {
        let value = match &cell.value {
            &Value::Reference { object, .. } => StoredValue::Reference { object },
            Value::Text(text) => {
                StoredValue::Text { kind: text.kind, text: text.to_string(), cut: !text.is_whole }
            }
        };
        let implied = TestCell::new(cell.value.clone(), cell.certainty).number;
        let stated = cell.number.as_ref().filter(|&it| Some(it) != implied.as_ref());
        Self {
            value,
            number: stated.and_then(StoredNumber::of),
            certainty: Some(cell.certainty).filter(|&it| it != Certainty::Exact),
        }
    }

    fn open(&self, object_count: usize) -> anyhow::Result<TestCell> {
        let value = match self.value {
            StoredValue::Reference { object } => {
                ensure!((1..=object_count).contains(&(object as usize)), "an object is missing");
                Value::Reference { object, offset: 0 }
            }
            StoredValue::Text { kind, ref text, cut } => {
                let mut text = ValueText::new(kind, text);
                text.is_whole = !cut;
                Value::Text(text)
            }
        };
        let cell = TestCell::new(value, self.certainty.unwrap_or(Certainty::Exact));
        let stated = self.number.as_ref().map(StoredNumber::open).transpose()?;
        Ok(TestCell { number: stated.or(cell.number), ..cell })
    }
}

impl StoredNumber {
    fn of(number: &Number) -> Option<Self> {
        Some(match number {
            Number::Integer => return None,
            Number::Exact { value, nearest } => {
                Self::Exact { exact: value.to_string(), nearest: nearest.to_string() }
            }
            Number::Float { real, imaginary, precision } => Self::Float {
                real: real.to_string(),
                imaginary: imaginary.to_string(),
                single: *precision == Precision::Single,
            },
        })
    }

    fn open(&self) -> anyhow::Result<Number> {
        Ok(match self {
            Self::Exact { exact, nearest } => {
                Number::Exact { value: exact.as_str().into(), nearest: nearest.parse()? }
            }
            Self::Float { real, imaginary, single } => Number::Float {
                real: real.parse()?,
                imaginary: imaginary.parse()?,
                precision: if *single { Precision::Single } else { Precision::Double },
            },
        })
    }
}
