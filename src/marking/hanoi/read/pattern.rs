//! Matching a move's wording against a line. How many spaces there are does not matter.

use super::slots::{RodNames, WordSlot, digits_at, splits_a_word};
use crate::puzzle::Rod;
use crate::text::template::TemplatePart;
use crate::text::{MoveField, Template};

/// The longest number, and the longest word that is taken for a misnamed rod.
const MOST_FIELD_LENGTH: usize = 40;

/// A longer line is a list or prose, not one move.
pub(super) const MOST_LINE_LENGTH: usize = 1_000;
/// Matches wherever a word or a number ends, so that `{from} {to}` does not match `31`.
const SPACE: &str = " ";

#[derive(Clone)]
pub(super) struct Pattern<'a> {
    /// Each text part is a single word, or [`SPACE`].
    parts: Vec<TemplatePart<MoveField>>,
    names: &'a RodNames<'a>,
    /// Whether a field that comes twice must be the same both times.
    binds_fields: bool,
    /// Whether a match may start or end inside a word.
    is_loose: bool,
}

/// What each field matched, in the order of [`MoveField`]'s variants.
#[derive(Clone, Copy, Default)]
pub(super) struct Match<'t> {
    fields: [&'t str; 4],
    pub(super) start: usize,
    pub(super) end: usize,
}

impl<'t> Match<'t> {
    pub(super) fn field(&self, field: MoveField) -> &'t str {
        self.fields[field as usize]
    }

    /// Whether the rest of the line is only punctuation.
    fn is_all_of(&self, line: &str) -> bool {
        line[..self.start]
            .chars()
            .rev()
            .chain(line[self.end..].chars())
            .all(|rest| !rest.is_alphanumeric())
    }
}

impl<'a> Pattern<'a> {
    pub(super) fn new(wording: &Template<MoveField>, names: &'a RodNames) -> Self {
        let split = |part: &TemplatePart<MoveField>| match part {
            TemplatePart::Text(text) => words(text),
            field => vec![field.clone()],
        };
        let parts = wording.parts().iter().flat_map(split).collect();
        Self { parts, names, binds_fields: true, is_loose: false }
    }

    /// The wording of a line whose slots `route` are the source and the destination.
    pub(super) fn like(
        line: &str,
        slots: &[WordSlot],
        route: [usize; 2],
        names: &'a RodNames,
    ) -> Self {
        let (mut parts, mut at) = (Vec::new(), 0);
        for (index, slot) in slots.iter().enumerate() {
            parts.extend(words(&line[at..slot.span().start]));
            at = slot.span().end;
            parts.push(match route.iter().position(|&column| column == index) {
                Some(end) => TemplatePart::Field([MoveField::From, MoveField::To][end]),
                None if digits_at(&line[slot.span()]) > 0 => TemplatePart::Field(MoveField::Number),
                None => TemplatePart::Text(line[slot.span()].into()),
            });
        }
        parts.extend(words(line[at..].trim_end_matches(|end: char| !end.is_alphanumeric())));
        Self { parts, names, binds_fields: false, is_loose: false }
    }

    /// The same wording, as a program prints it that forgets a space or a line end.
    pub(super) fn loosened(&self) -> Self {
        let mut loose = Self { is_loose: true, ..self.clone() };
        if self.has_words() {
            loose.parts.retain(|part| !matches!(part, TemplatePart::Text(text) if text == SPACE));
        }
        loose
    }

    pub(super) fn find_all<'t>(&self, line: &'t str) -> impl Iterator<Item = Match<'t>> {
        std::iter::successors(self.find(line, 0, false), |found| self.find(line, found.end, false))
    }

    pub(super) fn is_in(&self, line: &str) -> bool {
        self.find(line, 0, false).is_some()
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        self.parts.iter().filter_map(|part| match part {
            TemplatePart::Text(text) if text != SPACE => Some(text),
            _ => None,
        })
    }

    pub(super) fn has_words(&self) -> bool {
        self.texts().any(|text| text.contains(char::is_alphabetic))
    }

    /// The first match at or after `start`. With `any_word`, a rod may have any name.
    fn find<'t>(&self, line: &'t str, start: usize, any_word: bool) -> Option<Match<'t>> {
        let starts = line[start..]
            .char_indices()
            .filter(|(_, first)| !first.is_whitespace())
            .map(|(index, _)| start + index);
        let mut starts = starts.filter(|&start| self.is_loose || !splits_a_word(line, start));
        starts.find_map(|start| {
            let empty = Match { start, end: start, ..Match::default() };
            self.match_parts(&self.parts, line, empty, any_word)
        })
    }

    /// A word that stands where a rod's name should, in a line that is otherwise a move.
    pub(super) fn misnamed_rod_in<'t>(&self, line: &'t str) -> Option<&'t str> {
        if line.len() > MOST_LINE_LENGTH {
            return None;
        }
        let found = self.find(line, 0, true)?;
        let ends = [MoveField::From, MoveField::To].map(|field| found.field(field));
        let is_name = |word: &str| self.names.at(word).any(|(_, length)| length == word.len());
        let non_rod = ends.into_iter().find(|word| !is_name(word))?;
        // The less wording there is, the more of the rest must fit: `3 disks` is not like `1 3`.
        let fits = match (self.texts().count(), ends.into_iter().find(|word| is_name(word))) {
            (0, Some(name)) => non_rod.len() <= name.len(),
            (_, Some(_)) => true,
            (_, None) => self.has_words(),
        };
        (fits && found.is_all_of(line)).then_some(non_rod)
    }

    pub(super) fn rod(&self, name: &str) -> Option<Rod> {
        self.names.at(name).next().map(|(rod, _)| rod)
    }

    fn match_parts<'t>(
        &self,
        parts: &[TemplatePart<MoveField>],
        line: &'t str,
        so_far: Match<'t>,
        any_word: bool,
    ) -> Option<Match<'t>> {
        let Some((part, later)) = parts.split_first() else {
            return (self.is_loose || !splits_a_word(line, so_far.end)).then_some(so_far);
        };
        let rest = line[so_far.end..].trim_start();
        let take = |length: usize| {
            let mut next = Match { end: line.len() - rest.len() + length, ..so_far };
            if let TemplatePart::Field(field) = part {
                next.fields[*field as usize] = &rest[..length];
            }
            self.match_parts(later, line, next, any_word)
        };
        let literally = |text: &str| if rest.starts_with(text) { take(text.len()) } else { None };
        // Fields may touch, as in `113`, so a shorter reading is tried when a longer one fails.
        let touches_next = matches!(later.first(), Some(TemplatePart::Field(_)));
        let longest_first = |most: usize| {
            (if touches_next { 1 } else { most.max(1) }..=most)
                .rev()
                .filter(|&length| rest.is_char_boundary(length))
                .find_map(take)
        };
        let start = &rest[..rest.floor_char_boundary(MOST_FIELD_LENGTH)];
        match part {
            TemplatePart::Text(text) if text != SPACE => literally(text),
            TemplatePart::Text(_) if splits_a_word(line, so_far.end) => None,
            TemplatePart::Text(_) => self.match_parts(later, line, so_far, any_word),
            TemplatePart::Field(field) if self.binds_fields && !so_far.field(*field).is_empty() => {
                literally(so_far.field(*field))
            }
            TemplatePart::Field(MoveField::Number | MoveField::Disk) => {
                longest_first(digits_at(start))
            }
            TemplatePart::Field(_) => {
                self.names.at(rest).find_map(|(_, length)| take(length)).or_else(|| {
                    let word_end = start
                        .char_indices()
                        .map(|(index, first)| index + first.len_utf8())
                        .find(|&end| !splits_a_word(rest, end));
                    word_end
                        .filter(|_| any_word && start.starts_with(char::is_alphanumeric))
                        .and_then(take)
                })
            }
        }
    }
}

fn words(text: &str) -> Vec<TemplatePart<MoveField>> {
    let mut words: Vec<&str> =
        text.split(char::is_whitespace).flat_map(|word| [SPACE, word]).skip(1).collect();
    words.retain(|word| !word.is_empty());
    words.dedup_by(|one, other| *one == SPACE && *other == SPACE);
    words.into_iter().map(|word| TemplatePart::Text(word.into())).collect()
}
