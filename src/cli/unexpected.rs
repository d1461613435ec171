//! What to type in place of an argument that clap can only call "unexpected".

use anyhow::anyhow;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, CommandFactory};

use super::commands::Cli;
use crate::text::list;
use crate::view::Format;

const STANDS_ALONE: &str = "the number of disks stands alone, as in 'hanoi-trace 3'";

/// `None` where clap's own message will do.
pub(super) fn advice(error: &clap::Error) -> Option<anyhow::Error> {
    let usage = error.get(ContextKind::Usage).map(ToString::to_string).unwrap_or_default();
    if error.kind() == ErrorKind::MissingRequiredArgument && usage.contains("--disks") {
        return Some(anyhow!(
            "--disks applies only to a program; for the built-in Hanoi, {STANDS_ALONE}"
        ));
    }
    if error.kind() != ErrorKind::UnknownArgument {
        return None;
    }
    let argument = error.get(ContextKind::InvalidArg)?.to_string();
    if !argument.starts_with('-') {
        return Some(anyhow!(
            "'{argument}' belongs to no option; name one before it, as in --at 11 or -o tree.svg, \
             join a list with commas, as in --rods A,B,C, and quote text that has spaces"
        ));
    }
    let cli = Cli::command();
    let is_it = |option: &Arg| {
        option.get_long().is_some_and(|long| argument == format!("--{long}"))
            || option.get_short().is_some_and(|short| argument == format!("-{short}"))
    };
    let owners = cli.get_subcommands().filter(|command| command.get_arguments().any(is_it));
    let owners = list(owners.map(|command| format!("'{}'", command.get_name())), "and");
    if !owners.is_empty() {
        return Some(anyhow!("{argument} does not apply to this command; it applies to {owners}"));
    }

    let name = argument.trim_start_matches('-');
    let options = cli.get_subcommands().flat_map(clap::Command::get_arguments);
    let longer = options.filter_map(Arg::get_long).find(|long| long.ends_with(&format!("-{name}")));
    let fix = if Format::named(&name.to_lowercase()).is_some() {
        format!("choose a format with -f {}", name.to_lowercase())
    } else if name == "n" {
        STANDS_ALONE.into()
    } else if let Some(longer) = longer {
        format!("did you mean --{longer}?")
    } else if let Some(similar) = error.get(ContextKind::SuggestedArg) {
        format!("did you mean {similar}?")
    } else {
        "--help lists the options".into()
    };
    Some(anyhow!("there is no option {argument}; {fix}"))
}
