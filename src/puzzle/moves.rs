//! A rod's place, and a move between two rods.

/// One of the three rods, by its place. [`Puzzle::name`](crate::Puzzle::name) gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rod {
    /// The first rod: A, unless renamed.
    Left,
    /// The second rod: B, unless renamed.
    Middle,
    /// The third rod: C, unless renamed.
    Right,
}

impl Rod {
    /// The rods, left to right.
    pub const ALL: [Rod; 3] = [Rod::Left, Rod::Middle, Rod::Right];

    /// The rod that is neither of two different rods.
    pub(crate) fn third(self, other: Rod) -> Rod {
        Rod::ALL[3 - self as usize - other as usize]
    }
}

/// One disk going from one rod to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) number: u64,
    pub(crate) disk: u32,
    pub(crate) from: Rod,
    pub(crate) to: Rod,
}

impl Move {
    /// The move's place in the run, counted from 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// The disk that moves. Disk 1 is the smallest.
    pub fn disk(self) -> u32 {
        self.disk
    }

    /// The rod that the disk leaves.
    pub fn from(self) -> Rod {
        self.from
    }

    /// The rod that the disk lands on.
    pub fn to(self) -> Rod {
        self.to
    }
}
