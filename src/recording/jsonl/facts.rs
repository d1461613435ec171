//! The facts about a value that a recording states, because its text alone would be read otherwise.

use std::hash::Hash;
use std::ops::Not;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::guess::Guesser;
use crate::value::{Kind, Value, ValueText};

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub(super) struct FactsJson {
    kind: Kind,
    #[serde(default, skip_serializing_if = "Not::not")]
    cut: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    numbered: bool,
}

/// The facts of some values, by their names or their places.
pub(super) type FactsBy<Key> = IndexMap<Key, FactsJson>;

impl FactsJson {
    fn of(value: &ValueText) -> Self {
        Self { kind: value.kind, cut: !value.is_whole, numbered: value.has_object_number }
    }

    /// Returns `None` if the reader would guess them.
    pub(super) fn needed_for(value: &ValueText, guesser: Guesser) -> Option<Self> {
        let facts = Self::of(value);
        let only_looks_cut =
            value.kind == Kind::String && value.is_whole && Guesser::may_be_cut(value);
        let is_needed = only_looks_cut || facts != Self::of(&guesser.value(value));
        (is_needed && value.kind != Kind::Exception).then_some(facts)
    }

    pub(super) fn needed_among<'a, Key: Hash + Eq>(
        values: impl Iterator<Item = (Key, &'a Value)>,
        guesser: Guesser,
    ) -> FactsBy<Key> {
        values
            .filter_map(|(key, value)| Some((key, Self::needed_for(value.as_text()?, guesser)?)))
            .collect()
    }
}

pub(super) fn read_value(text: &str, stated: Option<&FactsJson>, guesser: Guesser) -> ValueText {
    let Some(facts) = stated else { return guesser.value(text) };
    let mut value = ValueText::new(facts.kind, text);
    value.is_whole &= !facts.cut;
    value.has_object_number = facts.numbered;
    value
}
