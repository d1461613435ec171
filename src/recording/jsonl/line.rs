//! One line of a recording, as JSON.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

/// A JSON object in its own order. Its values are not looked at until they are asked for, since
/// a program may print objects that are no events.
#[derive(Default, Deserialize)]
pub(super) struct JsonObject<'a>(#[serde(borrow)] IndexMap<Text<'a>, &'a RawValue>);

/// A string that is copied only if it has escapes.
#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> JsonObject<'a> {
    pub(super) fn has(&self, key: &str) -> bool {
        self.raw(key).is_some()
    }

    /// A string as it is, and any other value as its JSON text.
    pub(super) fn text(&self, key: &str) -> Result<Option<Cow<'a, str>>, String> {
        self.raw(key).map(|value| as_text(key, value)).transpose()
    }

    /// A name, which `null` leaves out.
    pub(super) fn name(&self, key: &str) -> Result<Option<Cow<'a, str>>, String> {
        Ok(self.get::<Text>(key, "a string")?.map(|name| name.0))
    }

    /// `None` if it is missing or `null`. `expected` says what it should be.
    pub(super) fn get<T: Deserialize<'a>>(
        &self,
        key: &str,
        expected: &str,
    ) -> Result<Option<T>, String> {
        let Some(value) = self.raw(key) else { return Ok(None) };
        serde_json::from_str(value.get()).map_err(|_| format!("\"{key}\" must be {expected}"))
    }

    /// Each key of an inner object, with its value as text.
    pub(super) fn texts(
        &self,
        key: &str,
        expected: &str,
    ) -> Result<Vec<[Cow<'a, str>; 2]>, String> {
        let inner: JsonObject = self.get(key, expected)?.unwrap_or_default();
        inner.0.into_iter().map(|(name, value)| Ok([name.0, as_text(key, value)?])).collect()
    }

    fn raw(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(name, _)| name.0 == key).map(|(_, &value)| value)
    }
}

fn as_text<'a>(key: &str, value: &'a RawValue) -> Result<Cow<'a, str>, String> {
    if !value.get().starts_with('"') {
        return Ok(value.get().into());
    }
    let text = serde_json::from_str::<Text>(value.get());
    text.map(|text| text.0)
        .map_err(|_| format!("\"{key}\" holds half of a UTF-16 pair; cut text between characters"))
}
