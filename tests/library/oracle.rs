//! The moves of the puzzle from the bits of their numbers, with no recursion.

use hanoi_trace::{Puzzle, Rod};

/// The disk, source and destination of move `k`.
pub(crate) fn nth_move(puzzle: &Puzzle, k: u64) -> (u32, Rod, Rod) {
    // The bit rule takes the tower from place 0 to place 2 if n is odd, and to place 1 if even.
    let places = match puzzle.disks() % 2 {
        1 => [puzzle.from(), puzzle.aux(), puzzle.to()],
        _ => [puzzle.from(), puzzle.to(), puzzle.aux()],
    };
    let k = u128::from(k);
    let place = |bits: u128| places[(bits % 3) as usize];
    (k.trailing_zeros() + 1, place(k & (k - 1)), place((k | (k - 1)) + 1))
}

/// The disks on a rod after move `k`, bottom first: each is where its latest move left it.
pub(crate) fn disks_after(puzzle: &Puzzle, k: u64, rod: Rod) -> Vec<u32> {
    let rod_of = |disk: u32| match k.checked_sub(1 << (disk - 1)) {
        None => puzzle.from(),
        Some(since_first) => nth_move(puzzle, k - (u128::from(since_first) % (1 << disk)) as u64).2,
    };
    (1..=puzzle.disks()).rev().filter(|&disk| rod_of(disk) == rod).collect()
}
