//! The commands that turn a subject into one output. These are the ones that notes can hold.

use std::path::Path;

use clap::Subcommand;

use super::{growth, moves, slides, stack, timeline, trace};
use crate::cli::Status;
use crate::cli::files::read_files;
use crate::cli::job::Job;
use crate::cli::options::source::SubjectArgument;
use crate::cli::options::style::Destination;

#[derive(Subcommand)]
pub(in crate::cli) enum OutputCommand {
    /// Show the call tree (the default command)
    Trace(trace::Args),
    /// List the moves
    Moves(moves::Args),
    /// Show the stack at one moment: the deepest, or one that you pick
    Stack(stack::Args),
    /// Show the depth of the stack over time
    Timeline(timeline::Args),
    /// Show how calls, depth and work grow with the size of the input
    Growth(growth::Args),
    /// Make slides of the run, step by step
    Slides(slides::Args),
}

impl OutputCommand {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        self.output().into_iter().for_each(read_files::plan_to_replace);
        match self {
            OutputCommand::Slides(args) => args.run(Destination::terminal()),
            _ => self.job(Destination::terminal())?.deliver(),
        }
    }

    /// The file that `-o` names.
    pub(super) fn output(&self) -> Option<&Path> {
        let (OutputCommand::Trace(trace::Args { output, .. })
        | OutputCommand::Moves(moves::Args { output, .. })
        | OutputCommand::Stack(stack::Args { output, .. })
        | OutputCommand::Timeline(timeline::Args { output, .. })
        | OutputCommand::Growth(growth::Args { output, .. })
        | OutputCommand::Slides(slides::Args { output, .. })) = self;
        output.path()
    }

    pub(super) fn source_mut(&mut self) -> Option<&mut SubjectArgument> {
        match self {
            OutputCommand::Trace(trace::Args { subject, .. })
            | OutputCommand::Stack(stack::Args { subject, .. })
            | OutputCommand::Timeline(timeline::Args { subject, .. })
            | OutputCommand::Slides(slides::Args { subject, .. }) => Some(&mut subject.source),
            OutputCommand::Growth(args) => Some(&mut args.source),
            OutputCommand::Moves(_) => None,
        }
    }

    pub(super) fn job(&self, destination: Destination) -> anyhow::Result<Job> {
        match self {
            OutputCommand::Trace(args) => args.job(destination),
            OutputCommand::Moves(args) => args.job(destination),
            OutputCommand::Stack(args) => args.job(destination),
            OutputCommand::Timeline(args) => args.job(destination),
            OutputCommand::Growth(args) => args.job(destination),
            OutputCommand::Slides(args) => args.job(destination),
        }
    }
}
