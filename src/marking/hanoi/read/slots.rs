//! A line as its *slots*, which are the rods' names and the numbers, and its *shape*, which is
//! what is left when the slots are blanked out.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::MOST_ITEMS;
use crate::puzzle::{Puzzle, Rod};

const NAME_BLANK: char = '\u{1}';
const NUMBER_BLANK: char = '\u{2}';
/// A list on one line has at least three moves.
const LEAST_RODS_IN_A_LIST: usize = 6;

pub(super) struct RodNames<'a> {
    longest_first: [(&'a str, Rod); 3],
    /// Whether a number may be a rod, so that only its column can tell.
    pub(super) are_numbers: bool,
}

impl<'a> RodNames<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let mut longest_first = Rod::ALL.map(|rod| (puzzle.name(rod), rod));
        longest_first.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self {
            longest_first,
            are_numbers: puzzle.names().iter().any(|name| digits_at(name) == name.len()),
        }
    }

    /// The rods whose names `text` starts with, and the lengths of those names.
    pub(super) fn at(&self, text: &str) -> impl Iterator<Item = (Rod, usize)> {
        let starts = |name: &str| {
            text.as_bytes().first() == name.as_bytes().first() && text.starts_with(name)
        };
        self.longest_first
            .iter()
            .filter(move |(name, _)| starts(name))
            .map(|(name, rod)| (*rod, name.len()))
    }

    /// How often a name stands in `line`, inside words and numbers too.
    pub(super) fn count_in(&self, line: &str) -> usize {
        self.longest_first.iter().map(|(name, _)| line.matches(name).count()).sum()
    }

    /// The name at `at`, if it is a word, or one half of a word such as `AC`.
    fn word_at(&self, line: &str, at: usize, follows_a_name: bool) -> Option<(Rod, usize)> {
        let ends_word = |end: usize| !splits_a_word(line, end);
        self.at(&line[at..]).find(|(_, length)| {
            let end = at + length;
            let has_partner = || self.at(&line[end..]).any(|(_, length)| ends_word(end + length));
            match (ends_word(at), ends_word(end)) {
                (true, true) => true,
                (true, false) => !self.are_numbers && has_partner(),
                (false, is_last) => is_last && follows_a_name,
            }
        })
    }
}

pub(super) fn digits_at(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Whether `at` lies inside a word or a number. Scripts with wide letters put no spaces
/// between words, so each of their letters stands alone.
pub(super) fn splits_a_word(line: &str, at: usize) -> bool {
    let is_letter = |letter: char| {
        letter.is_ascii_alphabetic()
            || letter == char::REPLACEMENT_CHARACTER
            || (letter.is_alphabetic() && letter.width() == Some(1))
    };
    let neighbours = line[..at].chars().next_back().zip(line[at..].chars().next());
    neighbours.is_some_and(|(left, right)| {
        (is_letter(left) && is_letter(right)) || (left.is_ascii_digit() && right.is_ascii_digit())
    })
}

/// A recursion that misses its base case goes on to disk -1, in the same shape of line.
fn is_minus_sign(line: &str, at: usize) -> bool {
    line[at..].strip_prefix('-').is_some_and(|rest| digits_at(rest) > 0)
        && line[..at].ends_with(' ')
}

pub(super) struct WordSlot {
    pub(super) rod: Option<Rod>,
    start: u32,
    end: u32,
    in_shape: u32,
}

impl WordSlot {
    pub(super) fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One scanned line. It is reused, to spare an allocation a line.
#[derive(Default)]
pub(super) struct OutputLine {
    pub(super) slots: Vec<WordSlot>,
    blanked: String,
}

impl OutputLine {
    pub(super) fn scan(&mut self, line: &str, names: &RodNames) {
        self.slots.clear();
        self.blanked.clear();
        let mut at = 0;
        while let Some(character) =
            line[at..].chars().next().filter(|_| self.slots.len() <= 2 * MOST_ITEMS)
        {
            let follows_a_name = self.slots.last().is_some_and(|slot| slot.span().end == at);
            let name = names.word_at(line, at, follows_a_name);
            let length = name.map_or_else(|| digits_at(&line[at..]), |(_, length)| length);
            if length > 0 {
                let (start, end, in_shape) =
                    (at as u32, (at + length) as u32, self.blanked.len() as u32);
                self.slots.push(WordSlot { rod: name.map(|(rod, _)| rod), start, end, in_shape });
                let is_a_name = name.is_some() && !names.are_numbers;
                self.blanked.push(if is_a_name { NAME_BLANK } else { NUMBER_BLANK });
            } else if !character.is_whitespace()
                && !character.is_control()
                && (names.are_numbers || !is_minus_sign(line, at))
            {
                self.blanked.push(character);
            }
            at += length.max(character.len_utf8());
        }
    }

    pub(super) fn rods(&self) -> impl Iterator<Item = Rod> {
        self.slots.iter().filter_map(|slot| slot.rod)
    }

    /// Whether both have the same slots, and the same words around them but in one place.
    pub(super) fn differs_in_one_place_from(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|line| line.blanked.split_inclusive([NAME_BLANK, NUMBER_BLANK]));
        let differences = own.zip(others).filter(|(one, other)| one != other).count();
        self.slots.len() == other.slots.len() && differences == 1 && other.slots.len() > 2
    }

    pub(super) fn letters(&self) -> String {
        self.blanked.matches(char::is_alphabetic).collect()
    }

    /// The line's shape, and the slots of each item that has it: one item, or many in a list.
    /// Punctuation at the ends is no part of a shape, because a list's last line lacks its comma.
    pub(super) fn items(&self, expected: u64) -> (&str, std::slice::Chunks<'_, WordSlot>) {
        if let Some((slots, width)) = self.as_list(expected) {
            let shape = slots[0].in_shape as usize..=slots[width - 1].in_shape as usize;
            return (&self.blanked[shape], slots.chunks(width));
        }
        let is_punctuation =
            |end: char| !end.is_alphanumeric() && end != NAME_BLANK && end != NUMBER_BLANK;
        (self.blanked.trim_matches(is_punctuation), self.slots.chunks(self.slots.len().max(1)))
    }

    /// The slots of a list on one line, and how many make an item: what lies between them repeats.
    fn as_list(&self, expected: u64) -> Option<(&[WordSlot], usize)> {
        self.rods().nth(LEAST_RODS_IN_A_LIST - 1)?;
        let slot_and_spacing =
            |pair: &[WordSlot]| &self.blanked[pair[0].in_shape as usize..pair[1].in_shape as usize];
        let repeats = |slots: &[WordSlot], width: usize| {
            slots
                .windows(2)
                .zip(slots[width..].windows(2))
                .all(|(one, other)| slot_and_spacing(one) == slot_and_spacing(other))
        };
        // A title or a total on the same line may bring a slot or two of its own.
        let mut attempts = (0..=2).flat_map(|head| {
            (0..=2).flat_map(move |tail| (2..=5).map(move |width| (head, tail, width)))
        });
        attempts.find_map(|(head, tail, width)| {
            let slots = &self.slots[head..self.slots.len() - tail];
            let is_list = slots.len().is_multiple_of(width)
                && slots.len() >= 3 * width
                && repeats(slots, width);
            let drops_rods =
                || slots.iter().filter(|slot| slot.rod.is_some()).count() < self.rods().count();
            // With nothing to mark the items, as in `1 3 1 2 3 2`, only plain pairs are safe.
            let is_unmarked = || repeats(slots, 1) && (head, tail, width) != (0, 0, 2);
            (is_list
                && !is_unmarked()
                && ((slots.len() / width) as u64 == expected || !drops_rods()))
            .then_some((slots, width))
        })
    }
}
