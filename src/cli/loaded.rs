//! A subject that is ready to be shown, and what to suggest if it is too large.

use std::rc::Rc;

use anyhow::anyhow;

use super::Status;
use super::job::Job;
use super::options::OutputArg;
use crate::error::Error;
use crate::hanoi::Hanoi;
use crate::limit::Limit;
use crate::model::Subject;
use crate::present::RecordedSubject;
use crate::puzzle::Puzzle;
use crate::recording::model::Outcome;
use crate::text::{count, duration};
use crate::view::{Format, Printout};

/// Something else to type, and what it shows.
pub(super) type Alternative = (&'static str, &'static str);

const TOP_OF_THE_TREE: &str = "the top of the tree, with the rest folded";
pub(super) const BY_MOVES: Alternative = ("--moves 1..7", "a few moves, from anywhere in the run");
const BY_ROOT: Alternative = ("--root 2", "one call, and the calls below it");
const BY_FUNCTION: Alternative = ("--function NAME", "only the calls of one function");
pub(super) const BY_EXPRESSION: Alternative = ("-e 'f(4)'", "a smaller call");
const NO_LIMIT: Alternative = ("--no-limit", "all of it, for as long as you let it run");

const STREAM_LIMIT: Limit = Limit { output: "one listing", most: 1 << 24, unit: "move" };

pub(super) struct LoadedSubject {
    pub(super) subject: Rc<dyn Subject>,
    /// The same subject, if it is the built-in one.
    pub(super) hanoi: Option<Rc<Hanoi>>,
    /// The ways to see a part of it.
    pub(super) parts: Vec<Alternative>,
    pub(super) status: Status,
    pub(super) hints: Vec<String>,
}

impl LoadedSubject {
    pub(super) fn hanoi(hanoi: Hanoi, max_depth: Option<u32>) -> Self {
        let hanoi = Rc::new(hanoi);
        let parts =
            by_depth(hanoi.puzzle.disks(), max_depth).into_iter().chain([BY_MOVES]).collect();
        Self {
            subject: hanoi.clone(),
            hanoi: Some(hanoi),
            parts,
            status: Status::Success,
            hints: Vec::new(),
        }
    }

    pub(super) fn recorded(
        subject: RecordedSubject,
        outcome: Outcome,
        hints: Vec<String>,
        max_depth: Option<u32>,
    ) -> Self {
        let status = if outcome == Outcome::Finished { Status::Success } else { Status::Fault };
        let less_deep = by_depth(subject.max_depth, max_depth);
        Self {
            subject: Rc::new(subject),
            hanoi: None,
            parts: less_deep.into_iter().chain([BY_ROOT, BY_FUNCTION]).collect(),
            status,
            hints,
        }
    }

    /// The names of the options that show a part.
    pub(super) fn part_options(&self) -> impl Iterator<Item = &'static str> {
        self.parts.iter().filter_map(|(typed, _)| typed.split(' ').next())
    }

    /// Adds the ways to see a part, and `more`, to an error of size.
    pub(super) fn advise(&self, error: Error, more: &[Alternative]) -> anyhow::Error {
        advise(error, self.hanoi.as_ref().map(|hanoi| &hanoi.puzzle), &[&self.parts, more].concat())
    }

    pub(super) fn job(self, format: Format, output: &OutputArg, mut printout: Printout) -> Job {
        printout.hints.extend(self.hints);
        Job { status: self.status, ..Job::new(format, output, self.subject.style(), printout) }
    }
}

/// A depth that shows less than is shown now.
fn by_depth(whole: u32, asked_for: Option<u32>) -> Option<Alternative> {
    match asked_for.map_or(whole, |depth| depth.min(whole)) {
        ..=2 => None,
        3 => Some(("--max-depth 2", TOP_OF_THE_TREE)),
        _ => Some(("--max-depth 3", TOP_OF_THE_TREE)),
    }
}

/// Refuses a stream of more moves than anyone would read.
pub(super) fn check_stream(
    moves: u128,
    puzzle: &Puzzle,
    parts: &[Alternative],
) -> anyhow::Result<()> {
    STREAM_LIMIT
        .check(moves)
        .map_err(|error| advise(error, Some(puzzle), &[parts, &[NO_LIMIT]].concat()))
}

/// Makes a lesson of an output that is too large: how long the run is, and how to see a part.
pub(super) fn advise(
    error: Error,
    puzzle: Option<&Puzzle>,
    alternatives: &[Alternative],
) -> anyhow::Error {
    let Error::TooLarge(cause) = error else { return error.into() };
    let length = puzzle.map(|puzzle| {
        let (disks, moves) = (count(puzzle.disks(), "disk"), puzzle.totals().moves());
        format!(
            "\n{disks} take {}: {} at one move a second.",
            count(moves, "move"),
            duration(moves)
        )
    });
    let lines: String =
        alternatives.iter().map(|(typed, shows)| format!("\n  {typed:15} {shows}")).collect();
    anyhow!("{cause}{}\nAsk for one of these:{lines}", length.unwrap_or_default())
}
