//! Judging a reading by the moves that it gives.

use itertools::Itertools;

use super::slots::OutputLine;
use super::{MoveList, Printed, STATE_THE_WORDING, legal_moves, rest_of_line};
use crate::marking::hanoi::{Pair, mistakes, optimal};
use crate::puzzle::Puzzle;

/// A line that ends as a move does may be a title, or a move after a prompt. It is a title if the
/// list without it has the right length, and stays legal at least as long as the `longer` one.
pub(super) fn is_run_without_titles(
    list: &MoveList,
    longer: Option<&MoveList>,
    puzzle: &Puzzle,
) -> bool {
    list.has_full_length(puzzle)
        && longer.is_none_or(|longer| {
            legal_moves(&list.pairs, puzzle) >= legal_moves(&longer.pairs, puzzle)
        })
}

/// Whether these moves could hardly come from a wrong reading.
pub(super) fn is_plausible(pairs: &[Pair], puzzle: &Puzzle) -> bool {
    legal_moves(pairs, puzzle) == pairs.len() || is_known(pairs, puzzle)
}

fn is_known(pairs: &[Pair], puzzle: &Puzzle) -> bool {
    optimal::puzzle_solved_by(pairs).is_some() || !mistakes::matching(puzzle, pairs).is_empty()
}

/// Nothing in `C <- A` says which rod is the source, but such a list starts on an empty rod.
pub(super) fn check_direction(list: &MoveList, printed: &Printed) -> Result<(), String> {
    let puzzle = printed.puzzle;
    let right = optimal::start(puzzle, list.pairs.len());
    let agreements = list.pairs.iter().zip(&right).filter(|(pair, right)| pair == right).count();
    let (from, to) = list.pairs[0];
    let may_be_backwards =
        from != puzzle.from() && to == puzzle.from() && 2 * agreements <= list.pairs.len();
    let backwards = || list.pairs.iter().map(|&(from, to)| (to, from)).collect::<Vec<_>>();
    let is_explained = || is_known(&list.pairs, puzzle) && !is_known(&backwards(), puzzle);
    let is_in_doubt = may_be_backwards && !is_explained() || points_backwards(list, printed);
    if is_in_doubt && !printed.reads_as_written {
        let place = printed.place(list.offsets[0]);
        return Err(format!("the destination may come first in {place}; {STATE_THE_WORDING}"));
    }
    Ok(())
}

/// Whether the first move says that its second rod is the source, as in `to A from C` or `A <- C`.
fn points_backwards(list: &MoveList, printed: &Printed) -> bool {
    let ((from, to), text) = (list.pairs[0], rest_of_line(printed.text, list.offsets[0]));
    let mut line = OutputLine::default();
    line.scan(text, &printed.names);
    let mut pairs = line.slots.iter().tuple_windows();
    let rods = pairs.find(|(one, other)| (one.rod, other.rod) == (Some(from), Some(to)));
    rods.is_some_and(|(one, other)| {
        let between = text[one.span().end..other.span().start].trim().to_lowercase();
        between.starts_with("from") || between.starts_with(['<', '←']) && !between.contains('>')
    })
}
