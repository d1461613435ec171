//! The commands that turn a puzzle into one output. These are the ones that notes can hold.

use clap::Subcommand;

use super::job::Job;
use super::style::Medium;
use super::{growth, moves, slides, stack, timeline, trace};

#[derive(Subcommand)]
pub(super) enum Show {
    /// Show the call tree (the default command)
    Trace(trace::Args),
    /// List the moves
    Moves(moves::Args),
    /// Show the stack and the rods at one move: the first, or --at K
    Stack(stack::Args),
    /// Show the depth of the stack over time
    Timeline(timeline::Args),
    /// Set moves and calls against depth, for 1 to N disks
    Growth(growth::Args),
    /// Make slides of the run, step by step
    Slides(slides::Args),
}

impl Show {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        match self {
            Show::Slides(args) => args.run(Medium::terminal()),
            _ => self.job(Medium::terminal())?.deliver(),
        }
    }

    pub(super) fn job(&self, medium: Medium) -> anyhow::Result<Job> {
        match self {
            Show::Trace(args) => args.job(medium),
            Show::Moves(args) => args.job(medium),
            Show::Stack(args) => args.job(medium),
            Show::Timeline(args) => args.job(medium),
            Show::Growth(args) => args.job(medium),
            Show::Slides(args) => args.job(medium),
        }
    }
}
