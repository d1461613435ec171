//! `completions` and `man`, both made from the definitions of the arguments.

use clap::CommandFactory;
use clap_mangen::Man;

use super::Cli;

pub(super) fn completions(shell: clap_complete::Shell) -> anyhow::Result<String> {
    // The options of `trace` also follow a bare `hanoi-trace 3`.
    let cli = Cli::command();
    let trace_options =
        cli.find_subcommand("trace").into_iter().flat_map(clap::Command::get_arguments);
    let trace_options: Vec<_> =
        trace_options.filter(|option| !option.is_positional()).cloned().collect();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli.args(trace_options), "hanoi-trace", &mut script);
    // For bash, clap_complete spells the hyphen in our name in two ways, so no case would match.
    Ok(String::from_utf8(script)?.replace("hanoi__subcmd__trace", "hanoi__trace"))
}

/// One page for everything. clap_mangen would refer to a further page for each command.
pub(super) fn page() -> anyhow::Result<String> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let top = Man::new(cli.clone());
    let mut page = Vec::new();
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    let mut page = String::from_utf8(page)? + ".SH DESCRIPTION\n" + &examples(&cli);
    for command in cli.get_subcommands() {
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        let subsections = String::from_utf8(sections)?.replace("\n.SH ", "\n.SS ");
        page += &format!(
            ".SH {}\n{subsections}{}",
            command.get_name().to_uppercase(),
            examples(command)
        );
    }
    Ok(page)
}

/// The texts around a command's help, with its columns and its ASCII kept.
fn examples(command: &clap::Command) -> String {
    let text = [command.get_before_help(), command.get_after_help()].into_iter().flatten();
    let text = text.map(ToString::to_string).collect::<Vec<_>>().join("\n\n");
    let escaped =
        text.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq").replace('^', r"\(ha");
    format!(".PP\n.nf\n{escaped}\n.fi\n")
}
