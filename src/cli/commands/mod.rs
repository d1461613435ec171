//! The commands, and their help.

mod check;
mod embed;
mod growth;
mod manual;
mod moves;
mod output_command;
mod slides;
mod stack;
mod step;
#[cfg(test)]
mod step_tests;
mod timeline;
mod trace;

use clap::{Parser, Subcommand};

use super::Status;
use super::files::output;
pub(super) use output_command::OutputCommand;

/// Trace a recursion: the Tower of Hanoi, or your own Python, Java, C or C++
#[derive(Parser)]
#[command(
    name = "hanoi-trace",
    bin_name = "hanoi-trace",
    version,
    override_usage = "hanoi-trace <N|FILE> [OPTIONS]\n       hanoi-trace <COMMAND> ...",
    before_help = "Examples:
  hanoi-trace 3                       the calls for 3 disks, short for 'trace 3'
  hanoi-trace fib.py -e 'fib(5)'      the calls of your own program, unchanged
  hanoi-trace 4 -o tree.png           a picture; or .svg, .pdf, .dot, .json
  hanoi-trace slides 4 -o hanoi.html  the run, step by step, in a browser",
    after_help = "'hanoi-trace <COMMAND> -h' sums up a command, and --help explains each option.
Exit status: 0 for success, 1 if a check or a program fails, 2 for an error."
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Output(Box<OutputCommand>),
    /// Step through the run in the terminal
    Step(Box<step::Args>),
    /// Refresh the marked blocks in course notes
    Embed(embed::Args),
    /// Mark students' work, and explain what is wrong with it
    Check(Box<check::Args>),
    /// Print a script that completes commands and options in a shell
    #[command(before_help = "Example:\n  source <(hanoi-trace completions bash)")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(before_help = "Example:\n  hanoi-trace man | man -l -")]
    Man,
}

impl Command {
    /// `parse` is for the commands in notes.
    pub(super) fn run(self, parse: embed::Parser) -> anyhow::Result<Status> {
        let print = |text: String| output::print(&text, false).map(|()| Status::Success);
        match self {
            Command::Output(command) => command.run(),
            Command::Step(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Embed(args) => args.run(parse),
            Command::Completions { shell } => print(manual::completions(shell)?),
            Command::Man => print(manual::page()?),
        }
    }
}
