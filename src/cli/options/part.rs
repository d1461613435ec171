//! The options that pick a part of a run, or a moment.

use anyhow::Context;
use clap::Args;

use super::numbers::{self, Window};
use crate::hanoi::View;
use crate::model::Mark;
use crate::puzzle::Puzzle;
use crate::text::typed_number;

pub(in crate::cli) const PART: &str = "Part of the run";

#[derive(Args, Clone, Copy, Default)]
pub(in crate::cli) struct ViewArgs {
    /// Show the calls down to depth D, and only count the deeper ones
    #[arg(long, value_name = "D", value_parser = numbers::depth, allow_negative_numbers = true, help_heading = PART)]
    pub(in crate::cli) max_depth: Option<u32>,
    /// Show only moves A to B. You can also write A.., ..B or a single move
    #[arg(long, value_name = "A..B", value_parser = numbers::window, allow_hyphen_values = true, help_heading = PART)]
    pub(in crate::cli) moves: Option<Window>,
}

impl ViewArgs {
    pub(in crate::cli) fn view(&self, puzzle: &Puzzle) -> anyhow::Result<View> {
        let mut view = View::all();
        if let Some(Window { first, last }) = self.moves {
            let first = puzzle.check_move(first.unwrap_or(1)).context("--moves")?;
            let last = puzzle
                .check_move(last.unwrap_or(puzzle.totals().moves().into()))
                .context("--moves")?;
            view = view.with_moves(first..=last).context("--moves")?;
        }
        match self.max_depth {
            Some(depth) => view.with_max_depth(depth).context("--max-depth"),
            None => Ok(view),
        }
    }
}

#[derive(Args)]
pub(in crate::cli) struct FunctionArg {
    /// Show the calls of these functions, recursive or not
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = PART)]
    function: Vec<String>,
}

impl FunctionArg {
    pub(in crate::cli) fn option(&self) -> (&'static str, bool) {
        ("--function", !self.function.is_empty())
    }

    pub(in crate::cli) fn names(&self) -> Vec<String> {
        trimmed(&self.function)
    }
}

pub(super) fn trimmed(names: &[String]) -> Vec<String> {
    names.iter().map(|name| name.trim().into()).collect()
}

#[derive(Args)]
pub(in crate::cli) struct MomentArgs {
    /// The move at which to show the stack, such as 5, 1,000,000 or 2^63
    #[arg(long, value_name = "K", value_parser = typed_number::of_move, allow_negative_numbers = true, help_heading = PART)]
    at: Option<u128>,
    /// Show the stack as call K starts; calls are numbered from 1
    #[arg(long, value_name = "K", value_parser = typed_number::of_call, allow_negative_numbers = true, help_heading = PART)]
    #[arg(conflicts_with = "at")]
    at_call: Option<u128>,
    /// Show the stack as call K returns
    #[arg(long, value_name = "K", value_parser = typed_number::of_call, allow_negative_numbers = true, help_heading = PART)]
    #[arg(conflicts_with_all = ["at", "at_call"])]
    at_return: Option<u128>,
}

impl MomentArgs {
    pub(in crate::cli) fn mark(&self) -> Option<Mark> {
        self.at
            .map(Mark::Move)
            .or(self.at_call.map(Mark::Call))
            .or(self.at_return.map(Mark::Return))
    }
}

/// The option that gives a mark.
pub(in crate::cli) fn option_for(mark: Option<Mark>) -> &'static str {
    match mark {
        Some(Mark::Call(_)) => "--at-call",
        Some(Mark::Return(_)) => "--at-return",
        Some(Mark::Move(_)) | None => "--at",
    }
}
