//! A command's result, checked and ready to write, and where it is to go.

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::args::OutputArg;
use super::format::Format;
use super::output;
use crate::error::Error;
use crate::print::{Printout, STREAM_LIMIT};
use crate::puzzle::Puzzle;
use crate::render::Style;
use crate::words::{count, duration};

pub(super) struct Job {
    pub(super) format: Format,
    pub(super) output: Option<PathBuf>,
    pub(super) style: Style,
    pub(super) printout: Printout<'static>,
}

impl Job {
    pub(super) fn new(
        format: Format,
        output: &OutputArg,
        style: &Style,
        printout: Printout<'static>,
    ) -> Self {
        Self {
            format,
            output: output.path().map(Path::to_path_buf),
            style: style.clone(),
            printout,
        }
    }

    pub(super) fn deliver(mut self) -> anyhow::Result<()> {
        let hints = std::mem::take(&mut self.printout.hints);
        match &self.output {
            Some(path) => output::write_file(path, |out| self.printout.write(out))?,
            None => output::write_stdout(self.style.color, |out| self.printout.write(out))?,
        }
        hints.iter().for_each(|hint| super::hint(hint));
        Ok(())
    }
}

/// Something else to type, and what it shows.
pub(super) type Way = (&'static str, &'static str);

pub(super) const BY_DEPTH: Way = ("--max-depth 3", "the top of the tree, with the rest folded");
pub(super) const BY_MOVES: Way = ("--moves 1..7", "a few moves, from anywhere in the run");
const NO_LIMIT: Way = ("--no-limit", "all of it, for as long as you let it run");

/// Refuses a stream of more moves than anyone would read.
pub(super) fn check_stream(moves: u128, puzzle: &Puzzle, ways: &[Way]) -> anyhow::Result<()> {
    STREAM_LIMIT.check(moves).map_err(|error| advise(error, puzzle, &[ways, &[NO_LIMIT]].concat()))
}

/// Makes a lesson of an output that is too large: how long the run is, and how to see a part.
pub(super) fn advise(error: Error, puzzle: &Puzzle, ways: &[Way]) -> anyhow::Error {
    let Error::TooLarge(cause) = error else { return error.into() };
    let moves = puzzle.totals().moves();
    let ways: String =
        ways.iter().map(|(typed, shows)| format!("\n  {typed:15} {shows}")).collect();
    anyhow!(
        "{cause}\n{} take {}: {} at one move a second.\nAsk for one of these:{ways}",
        count(puzzle.disks(), "disk"),
        count(moves, "move"),
        duration(moves)
    )
}
