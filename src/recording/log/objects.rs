//! The last touches to a logged value: objects get their numbers, and long text is cut.

use std::collections::HashMap;

use crate::recording::model::Value;

const MOST_CHARACTERS: usize = 200;
/// A recorder writes an object as its type and its identity, with these around and between them.
const AROUND: char = '\u{1}';
const BETWEEN: char = '\u{2}';

/// The objects of each type are numbered as they are first shown, so that no address appears.
#[derive(Default)]
pub(super) struct Objects<'a>(HashMap<&'a str, HashMap<&'a str, usize>>);

impl<'a> Objects<'a> {
    pub(super) fn text(&mut self, value: &'a str) -> Value {
        if value.len() <= MOST_CHARACTERS && !value.bytes().any(|byte| char::from(byte) == AROUND) {
            return value.into();
        }
        let mut text = String::new();
        for piece in value.split(AROUND) {
            match piece.split_once(BETWEEN) {
                Some((kind, identity)) => {
                    let numbers = self.0.entry(kind).or_default();
                    let next = numbers.len() + 1;
                    text += &format!("{kind}#{}", numbers.entry(identity).or_insert(next));
                }
                None => text += piece,
            }
        }
        if text.chars().nth(MOST_CHARACTERS).is_some() {
            text = text.chars().take(MOST_CHARACTERS - 1).chain(['…']).collect();
        }
        text.into()
    }
}
