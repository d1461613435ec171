//! The `hanoi-trace` program: arguments in, results out, one file per command.

mod args;
mod check;
mod command;
mod embed;
mod format;
mod growth;
mod input;
mod job;
mod manual;
mod moves;
mod numbers;
mod output;
mod page_folder;
mod parse;
mod show;
mod slides;
mod stack;
mod step;
mod style;
mod timeline;
mod trace;
mod unexpected;

use std::io::{self, Write};
use std::process::ExitCode;

use owo_colors::OwoColorize;

use crate::check::Verdict;
use crate::words::printable;
use command::Command;
use parse::Request;

const EXIT_FAULT: u8 = 1;
const EXIT_ERROR: u8 = 2;

/// Runs the `hanoi-trace` program on this process's arguments, and gives its exit status.
pub fn run_cli() -> ExitCode {
    run().unwrap_or_else(|error| {
        tell("error:".red().bold(), &format!("{error:#}"));
        ExitCode::from(EXIT_ERROR)
    })
}

fn run() -> anyhow::Result<ExitCode> {
    match parse::parse(std::env::args_os().skip(1).collect())? {
        Request::Help(help) => {
            let color = output::stdout_takes_color();
            let text = if color { help.ansi().to_string() } else { help.to_string() };
            output::print(&text, color)?;
        }
        Request::Run(command) => match *command {
            Command::Show(show) => show.run()?,
            Command::Step(args) => args.run()?,
            Command::Check(args) => {
                return Ok(ExitCode::from(match args.run()? {
                    Verdict::Optimal => 0,
                    Verdict::Unreadable => EXIT_ERROR,
                    _ => EXIT_FAULT,
                }));
            }
            Command::Embed(args) => {
                return Ok(ExitCode::from(if args.run(parse::parse_show)? {
                    0
                } else {
                    EXIT_FAULT
                }));
            }
            Command::Completions { shell } => output::print(&manual::completions(shell)?, false)?,
            Command::Man => output::print(&manual::page()?, false)?,
        },
    }
    Ok(ExitCode::SUCCESS)
}

fn hint(message: &str) {
    tell("hint:".bold(), message);
}

/// Messages quote arguments and file names, which may hold anything.
fn tell(kind: impl std::fmt::Display, message: &str) {
    let lines: Vec<String> = message.trim_end().split('\n').map(printable).collect();
    // If standard error is broken too, there is nowhere left to say so.
    let _: io::Result<()> = writeln!(anstream::stderr(), "{kind} {}", lines.join("\n"));
}
