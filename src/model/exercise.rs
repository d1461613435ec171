//! Leaving parts of a view as gaps to fill in.

use std::cell::RefCell;

use crate::text::Label;

/// The narrowest gap, in columns.
const LEAST_COLUMNS: usize = 6;
pub(crate) const WHOLE_SHARE: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exercise {
    pub(crate) parts: Vec<Part>,
    /// How many of each part are blank, out of [`WHOLE_SHARE`].
    pub(crate) share: u32,
    pub(crate) seed: u64,
    pub(crate) shows_answers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Part {
    #[cfg_attr(feature = "cli", value(name = "calls"))]
    Call,
    /// For a program, a line that a call prints.
    #[cfg_attr(feature = "cli", value(name = "moves"))]
    Move,
    #[cfg_attr(feature = "cli", value(name = "results"))]
    Result,
}

/// Says of each piece of a view whether it is a gap. By default none is.
#[derive(Default)]
pub(crate) struct Blanks<'a> {
    exercise: Option<&'a Exercise>,
    /// For each part: every piece's place in the seed's order, and its columns.
    seen: RefCell<[Vec<(u64, usize)>; 3]>,
    /// For each part: the last place that is blank, and the columns of every gap.
    gaps: Option<[(u64, usize); 3]>,
}

impl<'a> Blanks<'a> {
    /// For an exercise, `make` runs twice. The first time finds the widest answer of each part,
    /// since gaps of different widths would give the answers away.
    pub(crate) fn in_view<T>(exercise: Option<&'a Exercise>, make: impl Fn(&Self) -> T) -> T {
        let mut blanks = Self { exercise, ..Self::default() };
        if let Some(Exercise { share, .. }) = exercise {
            make(&blanks);
            blanks.gaps = Some(blanks.seen.take().map(|mut pieces| {
                let widest = pieces.iter().map(|&(_, columns)| columns).max().unwrap_or(0);
                pieces.sort_unstable();
                pieces.dedup_by_key(|&mut (place, _)| place);
                let blank = (pieces.len() as u64 * u64::from(*share)).div_ceil(WHOLE_SHARE.into());
                let last = pieces[..blank as usize].last().map_or(0, |&(place, _)| place);
                (last, LEAST_COLUMNS.max(widest + 2))
            }));
        }
        make(&blanks)
    }

    pub(crate) fn is_exercise(&self) -> bool {
        self.exercise.is_some()
    }

    /// Whether anything that would give this part away must be left out.
    pub(crate) fn hides(&self, part: Part) -> bool {
        self.exercise.is_some_and(|exercise| exercise.parts.contains(&part))
    }

    /// The gap that stands for a piece, if any does. `id` tells it from the others of its part.
    pub(crate) fn gap(&self, part: Part, id: u64, answer: &Label) -> Option<Label> {
        let exercise = self.exercise.filter(|_| self.hides(part))?;
        let place = shuffled(shuffled(exercise.seed ^ ((part as u64) << 62)) ^ id);
        let Some(gaps) = self.gaps else {
            self.seen.borrow_mut()[part as usize].push((place, answer.columns()));
            return None;
        };
        let (last, columns) = gaps[part as usize];
        (place <= last).then(|| Label::gap(columns, exercise.shows_answers.then_some(answer)))
    }

    /// The piece, or its gap.
    pub(crate) fn cover(&self, part: Part, id: u64, piece: Label) -> Label {
        self.gap(part, id, &piece).unwrap_or(piece)
    }
}

/// SplitMix64's mixing. It is written out so that a seed gives the same sheet in every release.
fn shuffled(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ (number >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ (number >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ (number >> 31)
}
