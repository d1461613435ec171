//! The layout of the help. It starts with examples, and `-h` only names the options of each group.

use clap::{Arg, Command};
use indexmap::IndexMap;

const LAYOUT: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";
const COLUMNS: usize = 80;

pub(super) fn laid_out(command: Command, is_brief: bool) -> Command {
    let command = if is_brief { brief(command) } else { command };
    command.help_template(LAYOUT).mut_subcommands(|command| laid_out(command, is_brief))
}

fn brief(command: Command) -> Command {
    let mut groups: IndexMap<&str, Vec<String>> = IndexMap::new();
    for option in command.get_arguments() {
        let Some(heading) = option.get_help_heading() else { continue };
        groups.entry(heading).or_default().push(name(option));
    }
    let Some(indent) = groups.keys().map(|heading| heading.len() + 4).max() else {
        return command;
    };
    let mut text = "More options, which --help explains:".to_string();
    for (heading, names) in &groups {
        let lines = crate::text::wrapped(names.iter().map(String::as_str), COLUMNS - indent);
        let line_break = format!("\n{:indent$}", "");
        text += &format!("\n{:indent$}{}", format!("  {heading}"), lines.join(&line_break));
    }
    text.extend(command.get_after_help().map(|notes| format!("\n\n{notes}")));
    command.after_help(text).mut_args(|option| {
        let is_in_a_group = option.get_help_heading().is_some();
        option.hide(is_in_a_group)
    })
}

fn name(option: &Arg) -> String {
    match (option.get_short(), option.get_long()) {
        (Some(letter), _) => format!("-{letter}"),
        (None, Some(word)) => format!("--{word}"),
        (None, None) => "-- ARGS".into(),
    }
}
