//! The right answer, from the one solver.

use super::Pair;
use crate::hanoi::{View, each_move};
use crate::puzzle::{Puzzle, Rod};

/// The first `most` moves of the optimal list, or all if there are fewer.
pub(super) fn start(puzzle: &Puzzle, most: usize) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let _ = each_move(puzzle, &View::all(), |made| {
        pairs.push((made.from, made.to));
        if pairs.len() < most { Ok(()) } else { Err(()) }
    });
    pairs.truncate(most);
    pairs
}

pub(super) fn is_whole(puzzle: &Puzzle, pairs: &[Pair]) -> bool {
    pairs.len() as u64 == puzzle.totals().moves() && pairs == start(puzzle, pairs.len())
}

/// The puzzle, of any size and between any two rods, to which this is the optimal list.
pub(super) fn puzzle_solved_by(pairs: &[Pair]) -> Option<Puzzle> {
    let sized = Puzzle::new((pairs.len() + 1).ilog2()).ok()?;
    let routes = Rod::ALL.into_iter().flat_map(|from| Rod::ALL.map(|to| (from, to)));
    routes
        .filter_map(|(from, to)| sized.clone().with_route(from, to).ok())
        .find(|puzzle| is_whole(puzzle, pairs))
}

pub(super) fn common_length(one: &[Pair], other: &[Pair]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}
