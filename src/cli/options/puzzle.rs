//! The options that set up the built-in Hanoi.

use anyhow::{Context, anyhow, bail};
use clap::Args;

use super::one_of;
use crate::puzzle::{BaseCase, Puzzle, Rod};
use crate::text::list;

const PUZZLE: &str = "Puzzle";

#[derive(Args)]
pub(in crate::cli) struct RuleArgs {
    /// The rods' names, left to right [default: A,B,C]
    #[arg(long, value_name = "A,B,C", allow_hyphen_values = true, help_heading = PUZZLE)]
    rods: Option<String>,
    /// The rod that the tower starts on [default: the first]
    #[arg(long, value_name = "ROD", allow_negative_numbers = true, help_heading = PUZZLE)]
    from: Option<String>,
    /// The rod that the tower must reach [default: the last]
    #[arg(long, value_name = "ROD", allow_negative_numbers = true, help_heading = PUZZLE)]
    to: Option<String>,
    /// Where the recursion stops [default: 1]
    #[arg(long, value_name = "1|0", hide_possible_values = true, help_heading = PUZZLE)]
    #[arg(value_parser = one_of([("1", BaseCase::One), ("0", BaseCase::Zero)]))]
    base_case: Option<BaseCase>,
}

impl RuleArgs {
    /// Each option, and whether it was given.
    pub(in crate::cli) fn options(&self) -> impl Iterator<Item = (&'static str, bool)> {
        self.rod_options().into_iter().chain([self.base_case_option()])
    }

    pub(in crate::cli) fn base_case_option(&self) -> (&'static str, bool) {
        ("--base-case", self.base_case.is_some())
    }

    /// The options about rods, and whether each was given.
    pub(in crate::cli) fn rod_options(&self) -> [(&'static str, bool); 3] {
        [
            ("--rods", self.rods.is_some()),
            ("--from", self.from.is_some()),
            ("--to", self.to.is_some()),
        ]
    }

    pub(in crate::cli) fn puzzle(&self, disks: u32) -> anyhow::Result<Puzzle> {
        let base_case = self.base_case.unwrap_or_default();
        let mut puzzle = Puzzle::with_base_case(disks, base_case).map_err(|error| {
            if disks == 0 { anyhow!("{error} (--base-case 0)") } else { error.into() }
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
