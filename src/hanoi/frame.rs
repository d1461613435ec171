//! One call's arguments, and what follows from them.

use std::ops::RangeInclusive;

use crate::puzzle::{BaseCase, Move, Puzzle, Rod, calls_for, moves_for};

/// One call of the solver: `(n, from, to, aux, depth)`.
///
/// A frame also knows how many moves come before it, so it can account for all its moves
/// without making them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    n: u8,
    from: Rod,
    to: Rod,
    aux: Rod,
    depth: u8,
    base_case: BaseCase,
    moves_before: u64,
}

impl Frame {
    pub(crate) fn root(puzzle: &Puzzle) -> Self {
        Self {
            n: puzzle.disks() as u8,
            from: puzzle.from(),
            to: puzzle.to(),
            aux: puzzle.aux(),
            depth: 1,
            base_case: puzzle.base_case(),
            moves_before: 0,
        }
    }

    /// How many disks this call moves.
    pub fn n(self) -> u32 {
        self.n.into()
    }

    /// The rod that they start on.
    pub fn from(self) -> Rod {
        self.from
    }

    /// The rod that they end on.
    pub fn to(self) -> Rod {
        self.to
    }

    /// The spare rod.
    pub fn aux(self) -> Rod {
        self.aux
    }

    /// How many frames are on the stack, this one included. The root call has depth 1.
    pub fn depth(self) -> u32 {
        self.depth.into()
    }

    /// The numbers of all the moves made during this call. Empty for n = 0.
    pub fn moves(self) -> RangeInclusive<u64> {
        match self.n {
            0 => RangeInclusive::new(1, 0),
            _ => self.moves_before + 1..=self.moves_after(),
        }
    }

    /// How many calls this one stands for, itself included.
    pub fn calls(self) -> u128 {
        calls_for(self.n(), self.base_case)
    }

    pub(crate) fn is_base_case(self) -> bool {
        self.n == self.base_case as u8
    }

    /// Clears the way: n − 1 disks go to the spare rod.
    pub(crate) fn first_call(self) -> Self {
        Self { n: self.n - 1, to: self.aux, aux: self.to, depth: self.depth + 1, ..self }
    }

    /// Disk n goes to the target, after all the moves of the first recursive call.
    pub(crate) fn own_move(self) -> Move {
        let number = self.moves_before + (1 << (self.n - 1));
        Move { number, disk: self.n(), from: self.from, to: self.to }
    }

    /// Finishes the job: the n − 1 disks go from the spare rod onto disk n.
    pub(crate) fn second_call(self) -> Self {
        let moves_before = self.own_move().number;
        Self {
            n: self.n - 1,
            from: self.aux,
            aux: self.from,
            depth: self.depth + 1,
            moves_before,
            ..self
        }
    }

    pub(crate) fn moves_before(self) -> u64 {
        self.moves_before
    }

    /// How many moves of the run are made by the time this call returns.
    pub(crate) fn moves_after(self) -> u64 {
        self.moves_before + moves_for(self.n())
    }
}
