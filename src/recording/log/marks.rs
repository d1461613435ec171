//! The marks in a logged value, which say what its text cannot. `docs/recorders.md` lists them.

use std::collections::HashMap;

use crate::recording::data::Value;

const MOST_CHARACTERS: usize = 200;
const AROUND: char = '\u{1}';
/// It stands between an object's type and its identity.
const BEFORE_IDENTITY: char = '\u{2}';
const BEFORE_DIGEST: char = '\u{3}';

fn marks(value: &str) -> impl Iterator<Item = &str> {
    value.split(AROUND).skip(1).step_by(2)
}

/// Whether the text that is shown tells it from every other value.
pub(super) fn is_shown_whole(value: &str) -> bool {
    value.len() <= MOST_CHARACTERS && !value.bytes().any(|byte| char::from(byte) == AROUND)
}

/// Whether the text that is logged does, with its digests.
pub(super) fn tells_all(value: &str) -> bool {
    marks(value).all(|mark| mark.strip_prefix(BEFORE_DIGEST).is_some_and(|it| !it.is_empty()))
}

pub(super) fn names_an_object(value: &str) -> bool {
    value.contains(BEFORE_IDENTITY)
}

/// Whether the value as a whole is an object or a pointer, and no container of them.
pub(super) fn has_identity(value: &str) -> bool {
    value.starts_with(AROUND) && marks(value).next().is_some_and(|it| it.contains(BEFORE_IDENTITY))
}

/// Numbers the objects of each type as they are first shown, so that no address appears.
#[derive(Default)]
pub(super) struct Texts<'a>(HashMap<&'a str, HashMap<&'a str, usize>>);

impl<'a> Texts<'a> {
    pub(super) fn shown(&mut self, value: &'a str) -> Value {
        if is_shown_whole(value) {
            return value.into();
        }
        let mut text = String::new();
        for (place, piece) in value.split(AROUND).enumerate() {
            match piece.split_once(BEFORE_IDENTITY) {
                _ if place % 2 == 0 => text += piece,
                Some((kind, identity)) if !kind.is_empty() => {
                    let numbers = self.0.entry(kind).or_default();
                    let next = numbers.len() + 1;
                    text += &format!("{kind}#{}", numbers.entry(identity).or_insert(next));
                }
                _ => {}
            }
        }
        if text.chars().nth(MOST_CHARACTERS).is_some() {
            text = text.chars().take(MOST_CHARACTERS - 1).chain(['…']).collect();
        }
        text.into()
    }
}
