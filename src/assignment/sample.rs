//! Choosing the combinations of values that a test is run with.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;

use super::domain::{Domain, Input, Random, Ranked};

/// With fewer than so many combinations for each case, random ones would too often be repeats.
const LISTED_PER_CASE: u64 = 4;

pub(super) fn combination_count<'a>(domains: impl Iterator<Item = &'a Domain>) -> u64 {
    domains.map(Domain::count).fold(1, u64::saturating_mul)
}

/// Gives all the combinations if there are at most `most`. Otherwise half are the smallest, and the
/// rest are spread over the others, up to the largest. The smallest come first.
pub(super) fn combinations(domains: &[&Domain], most: usize) -> Vec<Vec<Input>> {
    let (count, small) = (combination_count(domains.iter().copied()), most / 2);
    let mut chosen = if count <= most as u64 {
        smallest(domains, count as usize)
    } else if count <= LISTED_PER_CASE * most as u64 {
        let all = smallest(domains, count as usize);
        let (others, wanted) = (all.len() - small, most - small);
        let spread = (1..=wanted).map(|step| small + step * others / wanted - 1);
        (0..small).chain(spread).map(|place| all[place].clone()).collect()
    } else {
        let (mut chosen, mut random) =
            (IndexSet::<_>::from_iter(smallest(domains, small)), Random::default());
        chosen.insert(domains.iter().map(|it| it.largest(&mut random)).collect());
        while chosen.len() < most {
            chosen.insert(domains.iter().map(|it| it.random(&mut random)).collect());
        }
        Vec::from_iter(chosen)
    };
    chosen.sort_by_cached_key(|combination| {
        (
            total_size(combination.iter()),
            combination.iter().map(|it| (it.size, it.ranks.clone())).collect_vec(),
        )
    });
    chosen.into_iter().map(|it| it.into_iter().map(|value| value.input).collect()).collect()
}

/// A combination is looked at only once a smaller neighbour has been taken, so few are ever made.
fn smallest(domains: &[&Domain], count: usize) -> Vec<Vec<Ranked>> {
    let values: Vec<Vec<Ranked>> =
        domains.iter().map(|it| it.smallest_first().take(count).collect()).collect();
    let values_at = |places: &[usize]| -> Option<Vec<&Ranked>> {
        places.iter().zip(&values).map(|(&place, values)| values.get(place)).collect()
    };
    let (mut found, mut frontier) = (Vec::new(), BTreeSet::from([(0, vec![0; domains.len()])]));
    while let Some((_, places)) = frontier.pop_first().filter(|_| found.len() < count) {
        found.extend(values_at(&places).map(|it| it.into_iter().cloned().collect()));
        for grown in 0..places.len() {
            let mut next = places.clone();
            next[grown] += 1;
            frontier.extend(values_at(&next).map(|it| (total_size(it.into_iter()), next)));
        }
    }
    found
}

fn total_size<'a>(values: impl Iterator<Item = &'a Ranked>) -> u128 {
    values.map(|value| u128::from(value.size)).sum()
}

#[cfg(test)]
mod tests {
    use super::super::domain::Integers;
    use super::*;

    fn numbers(ends: &[i64], most: usize) -> Vec<Vec<i64>> {
        let domains = ends.iter().map(|&end| Domain::Integers(Integers(0..=end))).collect_vec();
        let number = |input| if let Input::Integer(number) = input { number } else { -1 };
        let chosen = combinations(&domains.iter().collect_vec(), most);
        chosen.into_iter().map(|it| it.into_iter().map(number).collect()).collect()
    }

    #[test]
    fn few_combinations_all_run_smallest_first() {
        assert_eq!(numbers(&[1, 2], 6), [[0, 0], [0, 1], [1, 0], [0, 2], [1, 1], [1, 2]]);
    }

    #[test]
    fn a_sample_has_the_smallest_half_and_the_largest() {
        for end in [100, 150, 399, 400, 1_000_000_000, i64::MAX] {
            let chosen = numbers(&[end], 100).concat();
            assert_eq!(chosen[..50], Vec::from_iter(0..50));
            assert_eq!((chosen.len(), chosen[99]), (100, end));
            assert!(chosen.is_sorted_by(|one, next| one < next));
        }
        assert_eq!(numbers(&[9, 1_000], 1), [[9, 1_000]]);
    }
}
