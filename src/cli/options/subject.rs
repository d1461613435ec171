//! What a view is of, and the options that only one kind of subject takes.

use anyhow::Context;
use clap::Args;

use super::numbers;
use super::part::{ViewArgs, option_for};
use super::puzzle::RuleArgs;
use crate::cli::loaded::Loaded;
use crate::hanoi::Hanoi;
use crate::run::Style;

#[derive(Args)]
pub(in crate::cli) struct SubjectArgs {
    /// How many disks: 1 to 64, or 0 with --base-case 0
    #[arg(value_name = "N", value_parser = numbers::disks, allow_negative_numbers = true)]
    pub(in crate::cli) disks: u32,
    #[command(flatten)]
    rules: RuleArgs,
}

impl SubjectArgs {
    pub(in crate::cli) fn load(&self, view: ViewArgs, style: Style) -> anyhow::Result<Loaded> {
        let puzzle = self.rules.puzzle(self.disks)?;
        let (view, option) = (view.view(&puzzle)?, option_for(style.at));
        Ok(Loaded::hanoi(Hanoi::new(puzzle, view, style).context(option)?))
    }
}
