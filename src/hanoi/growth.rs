//! How the cost grows with the number of disks. The depth and the stack are seen in real runs. So
//! are the calls on the way to the first move; the rest are folded, and added by their formula.

use std::hint::black_box;

use super::{Event, View, observe};
use crate::puzzle::{Puzzle, Totals};

/// What one run cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GrowthRow {
    pub(crate) disks: u32,
    pub(crate) totals: Totals,
    /// The native stack that the run used. It depends on the compiler and its settings.
    pub(crate) stack_bytes: usize,
}

/// Runs the solver on 1 disk, 2 disks and so on, up to the puzzle's number.
pub(crate) fn costs(puzzle: &Puzzle) -> Vec<GrowthRow> {
    let smaller = (1..=puzzle.disks())
        .filter_map(|disks| Puzzle::with_base_case(disks, puzzle.base_case()).ok());
    smaller.map(|puzzle| cost(&puzzle)).collect()
}

/// The calls that lead to move 1 reach the bottom of the recursion, so the rest can be folded.
fn cost(puzzle: &Puzzle) -> GrowthRow {
    let mut totals = Totals { moves: 0, calls: 0, max_depth: 0 };
    let (mut depth, mut stack_bytes) = (0, 0);
    let base = stack_address();
    let observer: &mut dyn FnMut(Event) = &mut |event| match event {
        Event::Call(_) => {
            depth += 1;
            totals.calls += 1;
            totals.max_depth = totals.max_depth.max(depth);
            stack_bytes = stack_bytes.max(base.abs_diff(stack_address()));
        }
        Event::Move(_) => totals.moves += 1,
        Event::Return(_) => depth -= 1,
        Event::Folded(frame) => {
            totals.calls += frame.calls();
            totals.moves += frame.moves_after() - frame.moves_before();
        }
    };
    // Hidden from the optimiser, the observer cannot be inlined and swell the solver's frames.
    observe(puzzle, &View::around(0), black_box(observer));
    GrowthRow { disks: puzzle.disks(), totals, stack_bytes }
}

/// The address of a fresh local, which tells how far the native stack has grown.
#[inline(never)]
fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(black_box(&local)).addr()
}
