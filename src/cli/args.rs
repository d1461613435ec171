//! The options that several commands share, so that each means the same everywhere.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::format::Format;
use super::numbers::{self, Window};
use crate::move_number;
use crate::puzzle::{BaseCase, Puzzle, Rod};
use crate::trace::View;
use crate::words::list;

pub(super) const PUZZLE: &str = "Puzzle";
pub(super) const PART: &str = "Part of the run";

#[derive(Args)]
pub(super) struct PuzzleArgs {
    /// How many disks: 1 to 64, or 0 with --base-case 0
    #[arg(value_name = "N", value_parser = numbers::disks, allow_negative_numbers = true)]
    disks: u32,
    /// The rods' names, left to right [default: A,B,C]
    #[arg(long, value_name = "A,B,C", allow_hyphen_values = true, help_heading = PUZZLE)]
    rods: Option<String>,
    /// The rod that the tower starts on [default: the first]
    #[arg(long, value_name = "ROD", allow_negative_numbers = true, help_heading = PUZZLE)]
    from: Option<String>,
    /// The rod that the tower must reach [default: the last]
    #[arg(long, value_name = "ROD", allow_negative_numbers = true, help_heading = PUZZLE)]
    to: Option<String>,
    /// Where the recursion stops
    #[arg(long, value_name = "1|0", default_value = "1", hide_possible_values = true, help_heading = PUZZLE)]
    #[arg(value_parser = PossibleValuesParser::new(["1", "0"]).map(base_case))]
    base_case: BaseCase,
}

fn base_case(digit: String) -> BaseCase {
    if digit == "0" { BaseCase::Zero } else { BaseCase::One }
}

impl PuzzleArgs {
    /// The options about rods, and whether each was given.
    pub(super) fn rod_options(&self) -> [(&'static str, bool); 3] {
        [
            ("--rods", self.rods.is_some()),
            ("--from", self.from.is_some()),
            ("--to", self.to.is_some()),
        ]
    }

    pub(super) fn puzzle(&self) -> anyhow::Result<Puzzle> {
        let mut puzzle = Puzzle::with_base_case(self.disks, self.base_case).map_err(|error| {
            if self.disks == 0 { anyhow!("{error} (--base-case 0)") } else { error.into() }
        })?;
        if let Some(rods) = &self.rods {
            let names: Vec<&str> = rods.split(',').collect();
            let Ok(names) = names[..].try_into() else {
                bail!(
                    "--rods needs three names, not {}; put commas between them, as in --rods A,B,C",
                    names.len()
                );
            };
            puzzle = puzzle.with_names(names).context("--rods")?;
        }
        let find = |option: &str, name: &Option<String>, default: Rod| match name {
            None => Ok(default),
            Some(name) => puzzle.rod_named(name.trim()).ok_or_else(|| {
                anyhow!(
                    "{option}: no rod is named '{name}'; choose {}, or rename the rods with --rods",
                    list(puzzle.names(), "or")
                )
            }),
        };
        let (from, to) =
            (find("--from", &self.from, Rod::Left)?, find("--to", &self.to, Rod::Right)?);
        puzzle.with_route(from, to).map_err(|error| anyhow!("{error} with --to"))
    }
}

#[derive(Args)]
pub(super) struct ViewArgs {
    /// Fold the calls at depth D
    #[arg(long, value_name = "D", value_parser = numbers::depth, allow_negative_numbers = true, help_heading = PART)]
    max_depth: Option<u32>,
    /// Fold what lies outside moves A to B; A.., ..B and K work too
    #[arg(long, value_name = "A..B", value_parser = numbers::window, allow_hyphen_values = true, help_heading = PART)]
    pub(super) moves: Option<Window>,
}

impl ViewArgs {
    pub(super) fn view(&self, puzzle: &Puzzle) -> anyhow::Result<View> {
        let view = view_of(self.moves, puzzle)?;
        match self.max_depth {
            Some(depth) => view.with_max_depth(depth).context("--max-depth"),
            None => Ok(view),
        }
    }
}

pub(super) fn view_of(window: Option<Window>, puzzle: &Puzzle) -> anyhow::Result<View> {
    let Some(Window { first, last }) = window else { return Ok(View::all()) };
    let first = puzzle.check_move(first.unwrap_or(1)).context("--moves")?;
    let last =
        puzzle.check_move(last.unwrap_or(puzzle.totals().moves().into())).context("--moves")?;
    View::all().with_moves(first..=last).context("--moves")
}

#[derive(Args)]
pub(super) struct AtArg {
    /// The move at which to show the stack, such as 5, 1,000,000 or 2^63
    #[arg(long, value_name = "K", value_parser = move_number::parse, allow_negative_numbers = true, help_heading = PART)]
    pub(super) at: Option<u128>,
}

impl AtArg {
    pub(super) fn move_in(&self, puzzle: &Puzzle) -> anyhow::Result<Option<u64>> {
        self.at.map(|number| puzzle.check_move(number)).transpose().context("--at")
    }
}

#[derive(Args)]
pub(super) struct OutputArg {
    /// Write to a file; without -f, its extension sets the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArg {
    /// `-o -` is standard output, as in most programs.
    pub(super) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub(super) fn format(
        &self,
        asked: Option<Format>,
        formats: &[Format],
    ) -> anyhow::Result<Format> {
        Format::choose(asked, self.path(), formats)
    }
}
