//! Telling when a file holds more than one run.

use super::{MoveList, Printed, legal_moves};
use crate::marking::hanoi::{Pair, optimal};
use crate::puzzle::Puzzle;

/// A second run starts from a fresh tower, so replaying it after the first would be unjust.
pub(super) fn check_single_run(list: &MoveList, printed: &Printed) -> Result<(), String> {
    let (pairs, puzzle, run) = (&list.pairs, printed.puzzle, printed.expected);
    let Some(run) = usize::try_from(run).ok().filter(|&run| run.saturating_add(3) <= pairs.len())
    else {
        return Ok(());
    };
    if legal_moves(pairs, puzzle) == pairs.len() || optimal::puzzle_solved_by(pairs).is_some() {
        return Ok(());
    }
    let by_titles = || {
        let titles = list.skipped.iter().map(|line| line.moves_before);
        let mut breaks: Vec<usize> = [0].into_iter().chain(titles).chain([pairs.len()]).collect();
        breaks.dedup();
        (run > 1 && breaks.windows(2).any(|ends| ends[1] - ends[0] == run)).then(|| breaks[1])
    };
    let by_repetition = || {
        let is_run = |chunk| optimal::is_whole(puzzle, chunk);
        let repeats = pairs.chunks(run).all(|chunk| chunk == &pairs[..run])
            || pairs.chunks(run).take(2).any(is_run);
        (run > 1 && pairs.len().is_multiple_of(run) && repeats).then_some(run)
    };
    let second = by_titles().or_else(by_repetition);
    let Some(second) = second.or_else(|| second_of_optimal_runs(pairs, puzzle)) else {
        return Ok(());
    };
    let line = printed.place(list.offsets[second]).line;
    Err(format!(
        "it seems to hold more than one run, the second from line {line}; keep one run in each file"
    ))
}

/// Where the second run starts, if the list is optimal runs of any sizes, one after another.
fn second_of_optimal_runs(pairs: &[Pair], puzzle: &Puzzle) -> Option<usize> {
    // A run for n disks is the start of the run for n + 2, so two lists hold every size.
    let longest = |disks: u32| {
        let sized = Puzzle::new(disks).ok()?.with_route(puzzle.from(), puzzle.to()).ok()?;
        Some(optimal::start(&sized, pairs.len()))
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
