//! The one word that sums up a submission.

use std::fmt;

/// These are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// The tower arrives in the fewest moves.
    Optimal,
    /// Every test agrees with the model.
    Right,
    /// The moves are legal, and the tower arrives, but in more moves than it needs.
    Solved,
    /// The moves are legal, but the tower is not on the target.
    Unsolved,
    Illegal,
    /// A test differs from the model.
    Wrong,
    /// The program does not compile, crashes or never ends.
    Failed,
    /// We cannot tell.
    Unreadable,
}

impl Verdict {
    pub(crate) fn is_a_pass(self) -> bool {
        matches!(self, Verdict::Optimal | Verdict::Right)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Verdict::Optimal => "optimal",
            Verdict::Right => "right",
            Verdict::Solved => "solved",
            Verdict::Unsolved => "unsolved",
            Verdict::Illegal => "illegal",
            Verdict::Wrong => "wrong",
            Verdict::Failed => "failed",
            Verdict::Unreadable => "unreadable",
        })
    }
}
