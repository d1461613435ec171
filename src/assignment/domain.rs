//! The values that one placeholder of a test stands for.
//!
//! There may be far too many to list. So a domain gives its smallest values one at a time, and can
//! pick a random one.

use std::ops::RangeInclusive;

use itertools::{Either, Itertools, repeat_n};
use serde::{Deserialize, Serialize};

use crate::model::exercise::shuffled;

#[derive(Clone)]
pub(super) enum Domain {
    Integers(Integers),
    /// Expressions in the model's language.
    Written(Vec<String>),
    Lists {
        items: Integers,
        shape: Shape,
    },
    Strings {
        letters: Vec<char>,
        shape: Shape,
    },
}

/// A range that is not empty. Those nearest to zero count as the smallest.
#[derive(Clone)]
pub(super) struct Integers(pub(super) RangeInclusive<i64>);

/// Which sequences of some items there are.
#[derive(Clone)]
pub(super) struct Shape {
    pub(super) lengths: RangeInclusive<usize>,
    pub(super) is_sorted: bool,
    pub(super) is_distinct: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Input {
    Integer(i64),
    Written(String),
    List(Vec<i64>),
    String(String),
}

/// A value with what orders it among the others of its domain.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Ranked {
    pub(super) input: Input,
    /// The distance of an integer from the smallest one, or the length of a sequence.
    pub(super) size: u64,
    /// The places of its items among all the items, which decide between values of one size.
    pub(super) ranks: Vec<u64>,
}

/// The same numbers in every run and every release.
#[derive(Default)]
pub(super) struct Random(u64);

impl Random {
    fn up_to(&mut self, most: u64) -> u64 {
        self.0 += 1;
        ((u128::from(shuffled(self.0)) * (u128::from(most) + 1)) >> 64) as u64
    }
}

impl Integers {
    fn last_rank(&self) -> u64 {
        self.0.end().abs_diff(*self.0.start())
    }

    /// The order is 0, 1, -1, 2, -2, until one end is reached.
    fn with_rank(&self, rank: u64) -> i64 {
        let (start, end) = (*self.0.start(), *self.0.end());
        let middle = 0.clamp(start, end);
        let (below, above) = (middle.abs_diff(start), end.abs_diff(middle));
        match rank.div_ceil(2) {
            step if step <= below.min(above) && rank % 2 == 1 => middle + step as i64,
            step if step <= below.min(above) => middle - step as i64,
            _ if above > below => middle.wrapping_add_unsigned(rank - below),
            _ => middle.wrapping_sub_unsigned(rank - above),
        }
    }
}

impl Domain {
    /// It stops growing at the largest number that there is.
    pub(super) fn count(&self) -> u64 {
        let items = self.last_rank().saturating_add(1);
        let Some(shape) = self.shape() else { return items };
        self.lengths().map(|length| shape.count(items, length as u64)).fold(0, u64::saturating_add)
    }

    pub(super) fn smallest_first(&self) -> impl Iterator<Item = Ranked> {
        let items = 0..=self.last_rank();
        let all = match self.shape() {
            None => Either::Left(items.map(|rank| vec![rank])),
            Some(shape) => {
                Either::Right(self.lengths().flat_map(move |it| shape.all(items.clone(), it)))
            }
        };
        all.map(|ranks| self.with_ranks(ranks))
    }

    pub(super) fn random(&self, random: &mut Random) -> Ranked {
        let (least, most) = self.lengths().into_inner();
        self.random_of_length(least + random.up_to((most - least) as u64) as usize, random)
    }

    /// The longest sequences are many, so it is a random one of them.
    pub(super) fn largest(&self, random: &mut Random) -> Ranked {
        match self.shape() {
            Some(_) => self.random_of_length(*self.lengths().end(), random),
            None => self.with_ranks(vec![self.last_rank()]),
        }
    }

    /// A single value counts as having the length 1.
    pub(super) fn lengths(&self) -> RangeInclusive<usize> {
        let Some(Shape { lengths, is_distinct, .. }) = self.shape() else { return 1..=1 };
        let items = usize::try_from(self.last_rank()).map_or(usize::MAX, |it| it.saturating_add(1));
        *lengths.start()..=if *is_distinct { items.min(*lengths.end()) } else { *lengths.end() }
    }

    pub(super) fn shape(&self) -> Option<&Shape> {
        match self {
            Domain::Lists { shape, .. } | Domain::Strings { shape, .. } => Some(shape),
            Domain::Integers(_) | Domain::Written(_) => None,
        }
    }

    fn last_rank(&self) -> u64 {
        match self {
            Domain::Integers(items) | Domain::Lists { items, .. } => items.last_rank(),
            Domain::Written(expressions) => expressions.len() as u64 - 1,
            Domain::Strings { letters, .. } => letters.len() as u64 - 1,
        }
    }

    fn random_of_length(&self, length: usize, random: &mut Random) -> Ranked {
        let draws = std::iter::repeat_with(|| random.up_to(self.last_rank()));
        let mut ranks: Vec<u64> = match self.shape() {
            Some(shape) if shape.is_distinct => draws.unique().take(length).collect(),
            _ => draws.take(length).collect(),
        };
        if self.shape().is_some_and(|shape| shape.is_sorted) {
            ranks.sort_unstable();
        }
        self.with_ranks(ranks)
    }

    fn with_ranks(&self, ranks: Vec<u64>) -> Ranked {
        let length = ranks.len() as u64;
        let (input, size) = match self {
            Domain::Integers(all) => {
                let number = all.with_rank(ranks[0]);
                (Input::Integer(number), number.abs_diff(all.with_rank(0)))
            }
            Domain::Written(all) => (Input::Written(all[ranks[0] as usize].clone()), ranks[0]),
            Domain::Lists { items, shape } => {
                let list = shape.arranged(ranks.iter().map(|&rank| items.with_rank(rank)));
                (Input::List(list), length)
            }
            Domain::Strings { letters, shape } => {
                let text = shape.arranged(ranks.iter().map(|&rank| letters[rank as usize]));
                (Input::String(String::from_iter(text)), length)
            }
        };
        Ranked { input, size, ranks }
    }
}

impl Shape {
    fn all(&self, items: RangeInclusive<u64>, length: usize) -> Box<dyn Iterator<Item = Vec<u64>>> {
        match (self.is_sorted, self.is_distinct) {
            (false, false) => Box::new(repeat_n(items, length).multi_cartesian_product()),
            (false, true) => Box::new(items.permutations(length)),
            (true, false) => Box::new(items.combinations_with_replacement(length)),
            (true, true) => Box::new(items.combinations(length)),
        }
    }

    /// How many sequences of this length `all` gives.
    fn count(&self, items: u64, length: u64) -> u64 {
        let ways = |choices: u64, chosen: u64| {
            let with_one_more = |ways: u64, done: u64| {
                u64::try_from(u128::from(ways) * u128::from(choices - done) / u128::from(done + 1))
                    .ok()
            };
            (0..chosen.min(choices - chosen)).try_fold(1, with_one_more)
        };
        let count = match (self.is_sorted, self.is_distinct) {
            (false, false) => items.checked_pow(length as u32),
            (false, true) => {
                (0..length).try_fold(1u64, |ways, done| ways.checked_mul(items - done))
            }
            (true, false) => ways(items.saturating_add(length) - 1, length),
            (true, true) => ways(items, length),
        };
        count.unwrap_or(u64::MAX)
    }

    fn arranged<T: Ord>(&self, items: impl Iterator<Item = T>) -> Vec<T> {
        if self.is_sorted { items.sorted().collect() } else { items.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_go_outward_from_zero() {
        for (range, expected) in [
            (-2..=4, vec![0, 1, -1, 2, -2, 3, 4]),
            (-3..=1, vec![0, 1, -1, -2, -3]),
            (5..=7, vec![5, 6, 7]),
            (-7..=-5, vec![-5, -6, -7]),
        ] {
            let integers = Integers(range);
            let ranks = 0..=integers.last_rank();
            assert_eq!(ranks.map(|it| integers.with_rank(it)).collect_vec(), expected);
        }
        assert_eq!(Integers(i64::MIN..=i64::MAX).with_rank(u64::MAX), i64::MIN);
    }

    #[test]
    fn each_shape_lists_as_many_different_values_as_it_counts() {
        for (is_sorted, is_distinct) in [false, true].into_iter().cartesian_product([false, true]) {
            let shape = Shape { lengths: 0..=5, is_sorted, is_distinct };
            let domain = Domain::Lists { items: Integers(-1..=2), shape };
            let all = domain.smallest_first().map(|it| it.input).collect_vec();
            assert_eq!(all.len() as u64, domain.count());
            assert!(all.iter().all_unique());
            let mut random = Random::default();
            assert!((0..200).all(|_| all.contains(&domain.random(&mut random).input)));
        }
    }
}
