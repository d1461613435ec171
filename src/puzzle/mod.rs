//! The puzzle and its rules. Nothing here knows how to solve it.

mod moves;
mod rods;
mod totals;

pub use moves::{Move, Rod};
pub use rods::{IllegalMove, Rods};
pub use totals::Totals;
pub(crate) use totals::{calls_for, moves_for};

use crate::error::{Error, invalid};
use crate::text::{Accent, Label, check_user_text, grouped};

/// The most disks whose move numbers all fit in a `u64`.
pub(crate) const MAX_DISKS: u32 = 64;
const MAX_NAME_LENGTH: usize = 32;

/// Where the recursion stops. Both forms make the same moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BaseCase {
    /// Stop at n = 0 and do nothing: 2^(n+1) − 1 calls, n + 1 deep.
    Zero = 0,
    /// Stop at n = 1 and move disk 1: 2^n − 1 calls, n deep.
    #[default]
    One = 1,
}

/// A tower of disks, three named rods, and the rod that the tower must reach.
///
/// ```
/// use hanoi_trace::{Puzzle, Rod};
///
/// let puzzle = Puzzle::new(3)?.with_names(["L", "M", "R"])?.with_route(Rod::Left, Rod::Middle)?;
/// assert_eq!(puzzle.name(puzzle.aux()), "R");
/// assert_eq!(puzzle.totals().moves(), 7);
/// # Ok::<(), hanoi_trace::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    disks: u32,
    base_case: BaseCase,
    names: [String; 3],
    from: Rod,
    to: Rod,
}

impl Puzzle {
    /// 1 to 64 disks that go from rod A to rod C, with base case 1.
    pub fn new(disks: u32) -> Result<Self, Error> {
        Self::with_base_case(disks, BaseCase::One)
    }

    /// Like [`Puzzle::new`], with either base case. [`BaseCase::Zero`] also allows 0 disks.
    pub fn with_base_case(disks: u32, base_case: BaseCase) -> Result<Self, Error> {
        if disks > MAX_DISKS {
            return Err(invalid!("{disks} disks are too many; choose from 1 to {MAX_DISKS}"));
        }
        if disks < base_case as u32 {
            return Err(invalid!(
                "with 0 disks and base case 1 the recursion would never stop: n goes 0, -1, -2 \
                 and never meets 1; take at least 1 disk, or base case 0"
            ));
        }
        let names = ["A", "B", "C"].map(String::from);
        Ok(Self { disks, base_case, names, from: Rod::Left, to: Rod::Right })
    }

    /// Names the rods, left to right: three different names of 1 to 32 characters each, with no
    /// control characters. Spaces around a name are dropped.
    pub fn with_names(self, names: [&str; 3]) -> Result<Self, Error> {
        let names = names.map(|name| name.trim_matches(' '));
        for (index, name) in names.iter().enumerate() {
            check_user_text(&format!("the name of rod {}", index + 1), name, MAX_NAME_LENGTH)?;
            if names[..index].contains(name) {
                return Err(invalid!("two rods are named '{name}'; give each its own name"));
            }
        }
        Ok(Self { names: names.map(String::from), ..self })
    }

    /// Sets the rod that the tower starts on and the one that it must reach.
    pub fn with_route(self, from: Rod, to: Rod) -> Result<Self, Error> {
        if from == to {
            let name = self.name(from);
            return Err(invalid!(
                "rod '{name}' is both the start and the target; choose another target"
            ));
        }
        Ok(Self { from, to, ..self })
    }

    /// How many disks the tower has.
    pub fn disks(&self) -> u32 {
        self.disks
    }

    /// Where the recursion stops.
    pub fn base_case(&self) -> BaseCase {
        self.base_case
    }

    /// The rod that the tower starts on.
    pub fn from(&self) -> Rod {
        self.from
    }

    /// The rod that the tower must reach.
    pub fn to(&self) -> Rod {
        self.to
    }

    /// The spare rod.
    pub fn aux(&self) -> Rod {
        self.from.third(self.to)
    }

    /// What a rod is called.
    pub fn name(&self, rod: Rod) -> &str {
        &self.names[rod as usize]
    }

    /// The size of the whole run, worked out without running it.
    pub fn totals(&self) -> Totals {
        Totals::new(self.disks, self.base_case)
    }

    pub(crate) fn names(&self) -> [&str; 3] {
        Rod::ALL.map(|rod| self.name(rod))
    }

    /// A rod's name, in the colour that it keeps wherever it appears.
    pub(crate) fn label(&self, rod: Rod) -> Label {
        Label::accented(Accent::ALL[rod as usize], self.name(rod))
    }

    pub(crate) fn rod_named(&self, name: &str) -> Option<Rod> {
        Rod::ALL.into_iter().find(|&rod| self.name(rod) == name)
    }

    /// Checks that the run has a move with this number.
    pub(crate) fn check_move(&self, number: impl Into<u128>) -> Result<u64, Error> {
        let (number, last) = (number.into(), self.totals().moves());
        match u64::try_from(number) {
            Ok(number) if (1..=last).contains(&number) => Ok(number),
            _ if last == 0 => Err(invalid!("0 disks take no moves; take at least 1 disk")),
            _ => Err(invalid!(
                "there is no move {} in this run; choose from 1 to {}",
                grouped(number),
                grouped(last)
            )),
        }
    }
}
