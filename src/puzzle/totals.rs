//! Exact counts, from the closed forms that `docs/algorithm.md` proves.

use super::BaseCase;

/// The size of a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    pub(crate) moves: u64,
    pub(crate) calls: u128,
    pub(crate) max_depth: u32,
}

impl Totals {
    pub(super) fn new(disks: u32, base_case: BaseCase) -> Self {
        Self {
            moves: moves_for(disks),
            calls: calls_for(disks, base_case),
            max_depth: levels(disks, base_case),
        }
    }

    /// How many moves the run makes: 2^n − 1.
    pub fn moves(self) -> u64 {
        self.moves
    }

    /// How many calls it makes, the first one included.
    pub fn calls(self) -> u128 {
        self.calls
    }

    /// The most frames that are ever on the stack at once.
    pub fn max_depth(self) -> u32 {
        self.max_depth
    }
}

/// 2^n − 1, which is n one-bits.
pub(crate) fn moves_for(disks: u32) -> u64 {
    u64::MAX.unbounded_shr(u64::BITS - disks)
}

/// The calls form a full binary tree.
pub(crate) fn calls_for(disks: u32, base_case: BaseCase) -> u128 {
    (1 << levels(disks, base_case)) - 1
}

fn levels(disks: u32, base_case: BaseCase) -> u32 {
    disks + 1 - base_case as u32
}
