//! A student's own Hanoi: the moves that a run prints, on the rods.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Scene;
use crate::puzzle::{Move, Puzzle, Rod, Rods};
use crate::text::grouped;

/// The moves in some output, played until one breaks a rule.
#[derive(Clone)]
pub(crate) struct Played {
    pub(crate) puzzle: Puzzle,
    /// Each move's rods, and where in the output it starts.
    pub(crate) printed: Vec<((Rod, Rod), usize)>,
    /// The legal moves, each with the rods after it.
    pub(crate) legal: Vec<(Move, Rods)>,
    /// Why the move after those is illegal.
    pub(crate) broken: Option<String>,
    /// What is odd about a move, by its index.
    pub(crate) doubts: BTreeMap<usize, String>,
    /// What `check` says of the output, as a sentence.
    pub(crate) verdict: String,
}

impl Played {
    pub(crate) fn moves_within(&self, bytes: usize) -> usize {
        self.printed.partition_point(|&(_, offset)| offset < bytes)
    }

    /// After an illegal move the rods stay as they were.
    pub(crate) fn rods_after(&self, moves: usize) -> Rods {
        let last = self.legal[..moves.min(self.legal.len())].last();
        last.map_or_else(|| Rods::new(&self.puzzle), |(_, rods)| rods.clone())
    }

    pub(crate) fn scene(&self, moves: usize, has_just_moved: bool) -> Scene<'_> {
        let last =
            moves.checked_sub(1).and_then(|last| self.legal.get(last)).filter(|_| has_just_moved);
        Scene::Rods {
            puzzle: &self.puzzle,
            rods: self.rods_after(moves),
            moved: last.map(|&(made, _)| made),
        }
    }

    /// If one of the first `moves` is illegal.
    pub(crate) fn fault(&self, moves: usize) -> Option<String> {
        let rule = self.broken.as_ref().filter(|_| moves > self.legal.len())?;
        Some(format!("Move {} breaks a rule: {rule}. The rods stop there.", self.illegal_number()))
    }

    fn illegal_number(&self) -> String {
        grouped(self.legal.len() as u64 + 1)
    }

    /// Returns the remark for a step that makes the moves with these indices.
    pub(crate) fn remark_on(&self, moves: Range<usize>) -> Option<String> {
        if self.fault(moves.start).is_some() {
            let number = self.illegal_number();
            return (!moves.is_empty())
                .then(|| format!("The rods have stopped, since move {number} breaks a rule."));
        }
        let fault = self.fault(moves.end);
        let doubt = self.doubts.range(moves).next().map(|(_, doubt)| doubt.clone());
        doubt.into_iter().chain(fault).reduce(|doubt, fault| format!("{doubt} {fault}"))
    }

    /// Returns the remarks for a view of the whole run.
    pub(crate) fn remarks(&self) -> Vec<String> {
        self.doubts.values().next().cloned().into_iter().chain(self.fault(usize::MAX)).collect()
    }

    pub(crate) fn counter(&self, moves: usize) -> String {
        let state = if moves > self.legal.len() { ", illegal" } else { "" };
        format!("move {} of {}{state}", grouped(moves as u64), grouped(self.printed.len() as u64))
    }
}
