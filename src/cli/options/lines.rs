//! The options that ask for steps by lines.

use std::num::NonZeroUsize;

use clap::Args;

use super::part::PART;
use crate::present::Visit;
use crate::program::WorkLine;

/// What a command makes of the lines of a run.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Lines<'a> {
    Dropped,
    /// A saved recording that is saved again loses nothing.
    KeptIfThere,
    Needed(Option<Visit<'a>>),
}

#[derive(Args)]
pub(in crate::cli) struct EveryLineArg {
    /// Have a step before each statement of a program, and enter its helpers
    #[arg(long, value_name = "line", value_parser = ["line"], hide_possible_values = true, help_heading = PART)]
    every: Option<String>,
}

#[derive(Args)]
pub(in crate::cli) struct VisitArgs {
    /// Show the stack as this line is about to run
    #[arg(long, value_name = "[FILE:]LINE", help_heading = PART)]
    #[arg(conflicts_with_all = ["at", "at_call", "at_return"])]
    at_line: Option<WorkLine>,
    /// Take the Kth time that the line of --at-line runs [default: 1]
    #[arg(long, value_name = "K", value_parser = visit, requires = "at_line", help_heading = PART)]
    #[arg(allow_negative_numbers = true)]
    visit: Option<NonZeroUsize>,
}

fn visit(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.replace([',', '_'], "").parse().map_err(|_| "give a number from 1 up")
}

impl EveryLineArg {
    pub(in crate::cli) fn is_given(&self) -> bool {
        self.every.is_some()
    }
}

impl VisitArgs {
    pub(in crate::cli) fn lines(&self) -> Lines<'_> {
        let Some(WorkLine { file, line }) = &self.at_line else { return Lines::Dropped };
        Lines::Needed(Some(Visit {
            file: file.as_deref(),
            line: u32::try_from(*line).unwrap_or(u32::MAX),
            number: self.visit.map_or(1, NonZeroUsize::get),
        }))
    }
}

impl Lines<'_> {
    pub(in crate::cli) fn or_needed_if(self, is_needed: bool) -> Self {
        if is_needed && self.option().is_none() { Self::Needed(None) } else { self }
    }

    /// The option that needs them, if one does.
    pub(in crate::cli) fn option(self) -> Option<&'static str> {
        match self {
            Self::Dropped | Self::KeptIfThere => None,
            Self::Needed(None) => Some("--every line"),
            Self::Needed(Some(_)) => Some("--at-line"),
        }
    }
}
