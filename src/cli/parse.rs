//! Turns arguments into a command. A bare `hanoi-trace 3` means `trace 3`.

use std::ffi::OsString;

use anyhow::{anyhow, bail};
use clap::builder::StyledStr;
use clap::error::ErrorKind::{DisplayHelp, MissingRequiredArgument};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use super::commands::{Cli, Command, OutputCommand};
use super::options::source::SubjectArgument;
use super::{help, unexpected};
use crate::text::list;

pub(super) enum Parsed {
    Run(Box<Command>),
    /// The answer to `--help` or `--version`.
    Help(StyledStr),
}

/// `arguments` leaves out the program's name.
pub(super) fn parse(mut arguments: Vec<OsString>) -> anyhow::Result<Parsed> {
    let error = match attempt(&arguments) {
        Err(error) if error.use_stderr() => error,
        settled => return answer(settled),
    };
    let Some(first) = arguments.first().map(|first| first.to_string_lossy().into_owned()) else {
        bail!("say how many disks, as in 'hanoi-trace 3'; 'hanoi-trace --help' lists the commands");
    };
    if is_command(&first) {
        return answer(Err(error));
    }
    if first.starts_with(char::is_alphabetic) && SubjectArgument::parse(&first).is_err() {
        let commands = Cli::command();
        let commands = list(commands.get_subcommands().map(clap::Command::get_name), "or");
        let guess = match error.get(ContextKind::SuggestedSubcommand) {
            Some(ContextValue::Strings(near)) => {
                near.last().map(|name| format!(" (did you mean '{name}'?)"))
            }
            _ => None,
        };
        bail!(
            "'{first}' is not a number of disks, a file or a command\n\
             Write the number in digits, as in 'hanoi-trace 3', or name a command{}:\n  {commands}",
            guess.unwrap_or_default()
        );
    }
    let as_trace = attempt(&[&["trace".into()], &arguments[..]].concat());
    let late_command =
        arguments.iter().position(|argument| is_command(&argument.to_string_lossy()));
    match (as_trace, late_command) {
        // As in `hanoi-trace --color never moves 3`.
        (Err(_), Some(position)) => {
            arguments[..=position].rotate_right(1);
            answer(attempt(&arguments))
        }
        (as_trace, _) => answer(as_trace),
    }
}

/// For the markers in notes. Gives `None` for any command but those that show something.
pub(super) fn parse_output_command(
    arguments: Vec<OsString>,
) -> anyhow::Result<Option<OutputCommand>> {
    let Parsed::Run(command) = parse(arguments)? else { return Ok(None) };
    Ok(if let Command::Output(command) = *command { Some(*command) } else { None })
}

fn attempt(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    let mut words = [&["hanoi-trace".into()], arguments].concat();
    let parsed = Cli::try_parse_from(&words);
    if parsed.as_ref().is_err_and(|error| error.kind() == DisplayHelp) {
        let is_brief = arguments.iter().any(|word| word == "-h");
        help::laid_out(Cli::command(), is_brief).try_get_matches_from(&words)?;
    }
    let lacks_subject = parsed.as_ref().is_err_and(|error| error.kind() == MissingRequiredArgument);
    match words[..words.len() - 1].iter().position(|word| word == "--") {
        // As in `trace -- 3`: what follows is a program's arguments only from the subject on.
        Some(dashes) if lacks_subject => {
            words.swap(dashes, dashes + 1);
            Cli::try_parse_from(words).or(parsed)
        }
        _ => parsed,
    }
}

fn is_command(word: &str) -> bool {
    word == "help" || Cli::command().find_subcommand(word).is_some()
}

fn answer(parsed: Result<Cli, clap::Error>) -> anyhow::Result<Parsed> {
    match parsed {
        Ok(cli) => Ok(Parsed::Run(Box::new(cli.command))),
        Err(help) if !help.use_stderr() => Ok(Parsed::Help(help.render())),
        Err(error) => Err(unexpected::advice(&error).unwrap_or_else(|| {
            let message = error.render().to_string();
            anyhow!("{}", message.strip_prefix("error: ").unwrap_or(&message))
        })),
    }
}
