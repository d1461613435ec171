//! The `hanoi-trace` program: arguments in, results out, one file per command.

mod commands;
mod files;
mod get_recording;
mod help;
mod job;
mod loaded;
mod options;
mod parse;
mod python_package;
mod unexpected;

use std::io::{self, Write};
use std::process::ExitCode;

use owo_colors::OwoColorize;

use crate::text::printable;
use files::output;
use parse::Parsed;

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// A check found a fault, or the run that is shown did not finish.
    Fault = 1,
    Error = 2,
}

/// An error that is the traced program's, and leaves nothing to show.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Fault(String);

/// Runs the `hanoi-trace` program on this process's arguments, and gives its exit status.
pub fn run_cli() -> ExitCode {
    if crate::program::serve_as_helper(&std::env::args_os().skip(1).collect::<Vec<_>>()) {
        return ExitCode::SUCCESS;
    }
    let status = run().unwrap_or_else(|error| {
        tell("error:".red().bold(), &format!("{error:#}"));
        if error.is::<Fault>() { Status::Fault } else { Status::Error }
    });
    ExitCode::from(status as u8)
}

fn run() -> anyhow::Result<Status> {
    if std::env::args_os().nth(1).is_some_and(|first| first == python_package::ARGUMENT) {
        return python_package::answer().map(|()| Status::Success);
    }
    // On Windows, wildcards are left to each program.
    match parse::parse(wild::args_os().skip(1).collect())? {
        Parsed::Help(help) => {
            let color = output::stdout_takes_color();
            let text = if color { help.ansi().to_string() } else { help.to_string() };
            output::print(&text, color).map(|()| Status::Success)
        }
        Parsed::Run(command) => command.run(parse::parse_output_command),
    }
}

fn sum_up_marks(summary: &str) {
    tell("marked:".bold(), summary);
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
