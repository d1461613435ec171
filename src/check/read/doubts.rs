//! Reasons to distrust a reading. Each gives an error that names the cause and what settles it.

use super::pattern::Pattern;
use super::slots::Names;
use super::{MoveList, Place, STATE_THE_WORDING, Skipped, legal_moves, unknown_rod};
use crate::check::{Pair, mistakes, optimal};
use crate::puzzle::Puzzle;

/// A line that ends as a move does may be a title, or a move after a prompt. It is a title if the
/// list without it has the right length, and stays legal at least as long as the `longer` one.
pub(super) fn is_run_without_titles(
    list: &MoveList,
    longer: Option<&MoveList>,
    puzzle: &Puzzle,
) -> bool {
    list.pairs.len() as u64 == puzzle.totals().moves()
        && longer.is_none_or(|longer| {
            legal_moves(&list.pairs, puzzle) >= legal_moves(&longer.pairs, puzzle)
        })
}

/// A line that would be a move but for a rod's name must not be passed over.
pub(super) fn no_unknown_rod(
    list: &MoveList,
    pattern: &Pattern,
    text: &str,
    puzzle: &Puzzle,
) -> Result<(), String> {
    list.skipped.iter().try_for_each(|skipped| {
        let line = text[skipped.offset..].split(['\n', '\r']).next().unwrap_or_default();
        pattern
            .stranger_in(line)
            .map_or(Ok(()), |name| Err(unknown_rod(name, text, skipped.offset, puzzle)))
    })
}

/// Skipped lines that name rods may be moves in another shape.
pub(super) fn no_move_skipped(
    list: &MoveList,
    text: &str,
    puzzle: &Puzzle,
    names: &Names,
) -> Result<(), String> {
    let (read, expected) = (list.pairs.len(), puzzle.totals().moves());
    let is_suspect = |line: &&Skipped| match (names.are_numbers, read as u64 == expected) {
        (false, false) => line.rods >= 1,
        (false, true) => line.rods == 2,
        (true, false) => line.rods >= 2,
        (true, true) => false,
    };
    let among_moves =
        list.skipped.iter().filter(|line| (1..read).contains(&line.moves_before)).find(is_suspect);

    // Before and after the moves such lines are mostly titles, unless just their moves are missing.
    let at_edge = |moves_before: usize| {
        list.skipped.iter().filter(move |line| line.moves_before == moves_before && line.rods >= 2)
    };
    let (before, after) = (at_edge(0).count(), at_edge(read).count());
    let missing = usize::try_from(expected.saturating_sub(read as u64)).unwrap_or(usize::MAX);
    let completes_run = || {
        let right = optimal::start(puzzle, read + missing);
        let leading = [missing.min(before), missing.saturating_sub(after)]
            .into_iter()
            .find(|&leading| right[leading..].starts_with(&list.pairs))?;
        if leading > 0 { at_edge(0).next_back() } else { at_edge(read).next() }
    };
    // A wrong list completes no run, but its first or last move may share a line with other words.
    let with_more_words = || {
        let mut lines = at_edge(0).chain(at_edge(read)).filter(|line| line.holds_a_move);
        (lines.clone().count() == missing).then(|| lines.next())?
    };
    let at_edges = || completes_run().or_else(with_more_words);
    match among_moves.or_else(|| (1..=before + after).contains(&missing).then(at_edges)?) {
        Some(line) => {
            let [first, other] =
                [list.offsets[0], line.offset].map(|offset| Place::of(text, offset));
            Err(format!(
                "{other} may be a move too, in another shape than {first}; {STATE_THE_WORDING}"
            ))
        }
        None => Ok(()),
    }
}

/// Nothing in `C <- A` says which rod is the source, but such a list starts on an empty rod.
pub(super) fn source_comes_first(
    list: &MoveList,
    text: &str,
    puzzle: &Puzzle,
) -> Result<(), String> {
    let right = optimal::start(puzzle, list.pairs.len());
    let agreements = list.pairs.iter().zip(&right).filter(|(pair, right)| pair == right).count();
    let (from, to) = list.pairs[0];
    let may_be_backwards =
        from != puzzle.from() && to == puzzle.from() && 2 * agreements <= list.pairs.len();
    let is_known = |pairs: &[Pair]| {
        optimal::puzzle_solved_by(pairs).is_some() || !mistakes::matching(puzzle, pairs).is_empty()
    };
    let is_explained = || {
        is_known(&list.pairs)
            && !is_known(&list.pairs.iter().map(|&(from, to)| (to, from)).collect::<Vec<_>>())
    };
    if may_be_backwards && !is_explained() {
        let place = Place::of(text, list.offsets[0]);
        return Err(format!(
            "the destination may come first in {place}; state the wording with --move-text, as in 'to {{to}} from {{from}}'"
        ));
    }
    Ok(())
}

/// A second run starts from a fresh tower, so replaying it after the first would be unjust.
pub(super) fn one_run_only(list: &MoveList, text: &str, puzzle: &Puzzle) -> Result<(), String> {
    let (pairs, run) = (&list.pairs, puzzle.totals().moves());
    let Some(run) = usize::try_from(run).ok().filter(|&run| run.saturating_add(3) <= pairs.len())
    else {
        return Ok(());
    };
    if legal_moves(pairs, puzzle) == pairs.len() || optimal::puzzle_solved_by(pairs).is_some() {
        return Ok(());
    }
    let by_titles = || {
        let mut breaks: Vec<usize> = [0]
            .into_iter()
            .chain(list.skipped.iter().map(|line| line.moves_before))
            .chain([pairs.len()])
            .collect();
        breaks.dedup();
        (run > 1 && breaks.windows(2).any(|ends| ends[1] - ends[0] == run)).then(|| breaks[1])
    };
    let by_repetition = || {
        let is_run = |chunk| optimal::is_whole(puzzle, chunk);
        let repeats = pairs.chunks(run).all(|chunk| chunk == &pairs[..run])
            || pairs.chunks(run).take(2).any(is_run);
        (run > 1 && pairs.len().is_multiple_of(run) && repeats).then_some(run)
    };
    match by_titles().or_else(by_repetition).or_else(|| second_of_optimal_runs(pairs, puzzle)) {
        Some(second) => {
            let line = Place::of(text, list.offsets[second]).line;
            Err(format!(
                "it seems to hold more than one run, the second from line {line}; keep one run in each file"
            ))
        }
        None => Ok(()),
    }
}

/// Where the second run starts, if the list is optimal runs of any sizes, one after another.
fn second_of_optimal_runs(pairs: &[Pair], puzzle: &Puzzle) -> Option<usize> {
    // A run for n disks is the start of the run for n + 2, so two lists hold every size.
    let longest = |disks: u32| {
        Some(optimal::start(
            &Puzzle::new(disks).ok()?.with_route(puzzle.from(), puzzle.to()).ok()?,
            pairs.len(),
        ))
    };
    let by_parity = [longest(64)?, longest(63)?];
    let (mut rest, mut sizes) = (pairs, Vec::new());
    while !rest.is_empty() {
        let disks = (0..2).map(|parity| {
            let disks = (optimal::common_length(rest, &by_parity[parity as usize]) + 1).ilog2();
            disks.saturating_sub((disks + parity) % 2)
        });
        let disks = disks.max().filter(|&disks| disks > 0)?;
        sizes.push(disks);
        rest = &rest[(1 << disks) - 1..];
    }
    (sizes.iter().filter(|&&disks| disks > 1).count() > 1).then(|| (1 << sizes[0]) - 1)
}
