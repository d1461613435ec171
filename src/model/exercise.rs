//! Leaving parts of a view as blanks to fill in.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::text::Label;

/// The narrowest blank, in columns.
const LEAST_COLUMNS: usize = 6;
const PARTS: usize = 4;
pub(crate) const WHOLE_SHARE: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exercise {
    pub(crate) parts: Vec<BlankKind>,
    /// How many of each part are blank, out of [`WHOLE_SHARE`].
    pub(crate) share: u32,
    pub(crate) seed: u64,
    pub(crate) shows_answers: bool,
    /// On paper there is no room to make every blank as wide as the root call's.
    pub(crate) sizes_blanks_by_depth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum BlankKind {
    #[cfg_attr(feature = "cli", value(name = "calls"))]
    Call,
    /// For a program, a line that a call prints.
    #[cfg_attr(feature = "cli", value(name = "moves"))]
    Move,
    #[cfg_attr(feature = "cli", value(name = "results"))]
    Result,
    /// The cells, fields and shared variables that a call changes.
    Data,
}

/// Says of each piece of a view whether it is a blank. By default none is.
#[derive(Default)]
pub(crate) struct Blanks<'a> {
    exercise: Option<&'a Exercise>,
    /// For each part, every piece's place in the seed's order.
    places: RefCell<[Vec<u64>; PARTS]>,
    /// The columns of the widest answer, for each part and depth.
    widest: RefCell<HashMap<(BlankKind, u32), usize>>,
    /// For each part, the last place that is blank. It is known once all the pieces have been seen.
    last_blank: Option<[u64; PARTS]>,
}

impl<'a> Blanks<'a> {
    /// For an exercise, `make` runs twice. The first time finds the widest answer of each part,
    /// since blanks of different widths would give the answers away.
    pub(crate) fn in_view<T>(exercise: Option<&'a Exercise>, make: impl Fn(&Self) -> T) -> T {
        let mut blanks = Self { exercise, ..Self::default() };
        if let Some(Exercise { share, .. }) = exercise {
            make(&blanks);
            blanks.last_blank = Some(blanks.places.take().map(|mut places| {
                places.sort_unstable();
                places.dedup();
                let blank = (places.len() as u64 * u64::from(*share)).div_ceil(WHOLE_SHARE.into());
                places[..blank as usize].last().copied().unwrap_or(0)
            }));
        }
        make(&blanks)
    }

    pub(crate) fn is_exercise(&self) -> bool {
        self.exercise.is_some()
    }

    /// Whether anything that would give this part away must be left out.
    pub(crate) fn hides(&self, part: BlankKind) -> bool {
        self.exercise.is_some_and(|exercise| exercise.parts.contains(&part))
    }

    /// Returns the blank that stands for a piece, if any does. `id` tells it from the others of its part.
    pub(crate) fn blank(&self, part: BlankKind, id: u64, answer: &Label) -> Option<Label> {
        self.blank_at_depth(part, id, 0, answer)
    }

    /// Does as [`Blanks::blank`] for a piece whose length tends to go with the depth of its call.
    pub(crate) fn blank_at_depth(
        &self,
        part: BlankKind,
        id: u64,
        depth: u32,
        answer: &Label,
    ) -> Option<Label> {
        let exercise = self.exercise.filter(|_| self.hides(part))?;
        let place = shuffled(shuffled(exercise.seed ^ ((part as u64) << 62)) ^ id);
        let mut widest = self.widest.borrow_mut();
        let widest = widest
            .entry((part, if exercise.sizes_blanks_by_depth { depth } else { 0 }))
            .or_default();
        let Some(last_blank) = self.last_blank else {
            self.places.borrow_mut()[part as usize].push(place);
            *widest = answer.columns().max(*widest);
            return None;
        };
        let columns = LEAST_COLUMNS.max(answer.columns().max(*widest) + 2);
        (place <= last_blank[part as usize])
            .then(|| Label::blank(columns, exercise.shows_answers.then_some(answer)))
    }

    /// Returns a blank for a line that is not asked for, but would give an answer away. Its width tells little.
    #[cfg(feature = "cli")]
    pub(crate) fn line_as_a_blank(&self, line: &Label) -> Label {
        let shows_answers = self.exercise.is_some_and(|it| it.shows_answers);
        let columns = (line.columns() + 2).next_multiple_of(4 * LEAST_COLUMNS);
        Label::blank(columns, shows_answers.then_some(line))
    }

    /// Returns a blank in place of the text if the exercise hides it.
    pub(crate) fn cover(&self, part: BlankKind, id: u64, piece: Label) -> Label {
        self.blank(part, id, &piece).unwrap_or(piece)
    }
}

/// SplitMix64's mixing. It is written out so that a seed gives the same sheet in every release.
pub(crate) fn shuffled(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ (number >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ (number >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ (number >> 31)
}
