//! The commands, and their help.

use clap::{Parser, Subcommand};

use super::job::Job;
use super::style::Medium;
use super::{growth, moves, slides, stack, step, timeline, trace};

/// Trace the recursive Tower of Hanoi: 2^n - 1 calls, but only n frames of stack
#[derive(Parser)]
#[command(
    name = "hanoi-trace",
    bin_name = "hanoi-trace",
    version,
    override_usage = "hanoi-trace <N> [OPTIONS]\n       hanoi-trace <COMMAND> ...",
    after_help = "Examples:
  hanoi-trace 3                    the calls for 3 disks (short for 'trace 3')
  hanoi-trace 4 --at 11 -o a.svg   a figure of the tree, with the stack at move 11
  hanoi-trace 4 -o calls.dot       the call graph, for Graphviz
  hanoi-trace 4 -f json            the call tree as JSON
  hanoi-trace 64 --max-depth 3     the top of a run of 585 billion years
  hanoi-trace stack 64 --at 2^63   its stack, halfway through

'hanoi-trace <COMMAND> --help' lists a command's options.
Exit status: 0 for success, 2 for an error."
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Show(Box<Show>),
    /// Step through the run in the terminal
    Step(Box<step::Args>),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  source <(hanoi-trace completions bash)")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  hanoi-trace man | man -l -")]
    Man,
}

/// The commands that turn a puzzle into one output.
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
