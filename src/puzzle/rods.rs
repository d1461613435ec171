//! Where every disk is, and the three rules for changing that.

use super::{Puzzle, Rod, moves_for};

/// The disks on the three rods. Only legal moves change them.
///
/// ```
/// use hanoi_trace::{IllegalMove, Puzzle, Rod, Rods};
///
/// let mut rods = Rods::new(&Puzzle::new(3)?);
/// assert_eq!(rods.move_top(Rod::Left, Rod::Right), Ok(1));
/// let refusal = rods.move_top(Rod::Left, Rod::Right);
/// assert!(matches!(refusal, Err(IllegalMove::LargerOnSmaller { disk: 2, smaller: 1, .. })));
/// assert_eq!(rods.disks(Rod::Left), [3, 2]);
/// # Ok::<(), hanoi_trace::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rods {
    /// Bit d − 1 is set where disk d lies. A rod's disks are always in order, so a set is enough.
    sets: [u64; 3],
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Rule 1, one disk moves at a time: there is none to take.
    #[error("a move takes one disk to another rod, but the rod it starts from is empty")]
    EmptyRod,
    /// Rule 1, one disk moves at a time: it would stay where it is.
    #[error("a move takes one disk to another rod, but this one ends where it starts")]
    SameRod,
    /// Rule 2: only the top disk of a rod may move.
    #[error("only the top disk of a rod may move, and that is disk {top}, not disk {disk}")]
    #[non_exhaustive]
    NotOnTop {
        /// The disk that was asked for.
        disk: u32,
        /// The disk on top of the rod.
        top: u32,
    },
    /// Rule 3: no disk may lie on a smaller one.
    #[error("no disk may lie on a smaller one, but disk {disk} would land on disk {smaller}")]
    #[non_exhaustive]
    LargerOnSmaller {
        /// The disk that would move.
        disk: u32,
        /// The disk that it would land on.
        smaller: u32,
    },
}

impl Rods {
    /// The rods before the first move.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut sets = [0; 3];
        sets[puzzle.from() as usize] = tower(puzzle.disks());
        Self { sets }
    }

    /// The disks on a rod, bottom first.
    pub fn disks(&self, rod: Rod) -> Vec<u32> {
        (1..=u64::BITS).rev().filter(|&disk| self.sets[rod as usize] & bit(disk) != 0).collect()
    }

    /// Moves the top disk of `from`, and says which disk that was.
    pub fn move_top(&mut self, from: Rod, to: Rod) -> Result<u32, IllegalMove> {
        let disk = self.top(from).ok_or(IllegalMove::EmptyRod)?;
        self.move_disk(disk, from, to).map(|()| disk)
    }

    /// Moves the given disk, which must be on top of `from`.
    pub fn move_disk(&mut self, disk: u32, from: Rod, to: Rod) -> Result<(), IllegalMove> {
        let top = self.top(from).ok_or(IllegalMove::EmptyRod)?;
        if from == to {
            return Err(IllegalMove::SameRod);
        }
        if disk != top {
            return Err(IllegalMove::NotOnTop { disk, top });
        }
        if let Some(smaller) = self.top(to).filter(|&below| below < disk) {
            return Err(IllegalMove::LargerOnSmaller { disk, smaller });
        }
        self.carry(bit(disk), from, to);
        Ok(())
    }

    /// The net effect of a whole call: disks 1 to `n` change rods together.
    pub(crate) fn move_tower(&mut self, n: u32, from: Rod, to: Rod) {
        self.carry(tower(n), from, to);
    }

    fn top(&self, rod: Rod) -> Option<u32> {
        let set = self.sets[rod as usize];
        (set != 0).then(|| set.trailing_zeros() + 1)
    }

    fn carry(&mut self, disks: u64, from: Rod, to: Rod) {
        self.sets[from as usize] &= !disks;
        self.sets[to as usize] |= disks;
    }
}

fn bit(disk: u32) -> u64 {
    1 << (disk - 1)
}

/// The set of disks 1 to `n`: n one-bits, the same number as their moves.
fn tower(n: u32) -> u64 {
    moves_for(n)
}
