//! The shared options for wording and look, and the formats that each applies to.

use anyhow::{Context, ensure};
use clap::{Args, ColorChoice};

use super::OutputArg;
use super::format::{OptionScope, WORDED};
use crate::cli::files::output;
use crate::model::Style;
use crate::text::{MoveField, Template};
use crate::view::Format::{self, Text, Tikz};

pub(in crate::cli) const LOOK: &str = "Wording and look";

pub(in crate::cli) trait StyleOption {
    fn scopes(&self) -> Vec<OptionScope<'static>>;
    fn apply(&self, style: Style) -> anyhow::Result<Style>;
}

/// What the place that takes the output can show.
#[derive(Clone, Copy, Debug)]
pub(in crate::cli) struct Destination {
    pub(in crate::cli) takes_color: bool,
    pub(in crate::cli) needs_ascii: bool,
    pub(in crate::cli) is_notes: bool,
}

impl Destination {
    pub(in crate::cli) fn terminal() -> Self {
        Self { takes_color: output::stdout_takes_color(), needs_ascii: false, is_notes: false }
    }

    /// The style that the options give. `formats` are all those of the command.
    pub(in crate::cli) fn style(
        self,
        format: Format,
        formats: &[Format],
        output: &OutputArg,
        options: &[&dyn StyleOption],
    ) -> anyhow::Result<Style> {
        options.iter().try_for_each(|option| format.check_options(formats, &option.scopes()))?;
        let color = self.takes_color && format == Text && output.path().is_none();
        let style = Style::new().with_color(color).with_ascii(self.needs_ascii && format == Text);
        apply(options, Style { is_drawn: format != Text, ..style })
    }
}

/// Checks a --move-text by which moves are to be read.
pub(in crate::cli) fn wording_to_read(
    wording: Option<Template<MoveField>>,
) -> anyhow::Result<Option<Template<MoveField>>> {
    ensure!(
        wording.as_ref().is_none_or(|it| it.has(MoveField::From) && it.has(MoveField::To)),
        "--move-text: a move cannot be replayed without both its rods; use {{from}} and {{to}}"
    );
    Ok(wording)
}

pub(in crate::cli) fn apply(options: &[&dyn StyleOption], style: Style) -> anyhow::Result<Style> {
    options.iter().try_fold(style, |style, option| option.apply(style))
}

#[derive(Args)]
pub(in crate::cli) struct CallTextArg {
    // clap turns `{n}` into a line break. A style reset inside it prevents that, and never shows.
    #[arg(
        help = "Label calls with this text. It can hold {n\x1b[0m} {from} {to} {aux} {depth}, or a program's parameters in braces"
    )]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    call_text: Option<String>,
}

impl StyleOption for CallTextArg {
    fn scopes(&self) -> Vec<OptionScope<'static>> {
        vec![("--call-text", self.call_text.is_some(), &WORDED)]
    }

    fn apply(&self, style: Style) -> anyhow::Result<Style> {
        Ok(Style { typed_call_text: self.call_text.clone(), ..style })
    }
}

#[derive(Args)]
pub(in crate::cli) struct MoveTextArg {
    /// Word moves with this text. It can hold {number} {disk} {from} {to}. With --disks, it says how the program prints them
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    pub(in crate::cli) move_text: Option<String>,
}

impl StyleOption for MoveTextArg {
    fn scopes(&self) -> Vec<OptionScope<'static>> {
        vec![("--move-text", self.move_text.is_some(), &WORDED)]
    }

    fn apply(&self, style: Style) -> anyhow::Result<Style> {
        let Some(template) = &self.move_text else { return Ok(style) };
        style.with_move_text(template).context("--move-text")
    }
}

#[derive(Args)]
pub(in crate::cli) struct StandaloneArg {
    /// Write TikZ as a whole document, not a fragment to \input
    #[arg(long, help_heading = LOOK)]
    standalone: bool,
}

impl StyleOption for StandaloneArg {
    fn scopes(&self) -> Vec<OptionScope<'static>> {
        vec![("--standalone", self.standalone, &[Tikz])]
    }

    fn apply(&self, style: Style) -> anyhow::Result<Style> {
        Ok(style.with_standalone(self.standalone))
    }
}

#[derive(Args)]
pub(in crate::cli) struct AsciiArg {
    /// Draw with ASCII only
    #[arg(long, help_heading = LOOK)]
    ascii: bool,
}

impl StyleOption for AsciiArg {
    fn scopes(&self) -> Vec<OptionScope<'static>> {
        vec![("--ascii", self.ascii, &[Text])]
    }

    fn apply(&self, style: Style) -> anyhow::Result<Style> {
        Ok(if self.ascii { style.with_ascii(true) } else { style })
    }
}

#[derive(Args)]
pub(in crate::cli) struct ColorArg {
    /// When to use colour; auto respects NO_COLOR and pipes [default: auto]
    #[arg(long, value_name = "auto|always|never", hide_possible_values = true, help_heading = LOOK)]
    color: Option<ColorChoice>,
}

impl StyleOption for ColorArg {
    fn scopes(&self) -> Vec<OptionScope<'static>> {
        vec![("--color", self.color.is_some(), &[Text])]
    }

    fn apply(&self, style: Style) -> anyhow::Result<Style> {
        Ok(match self.color.unwrap_or_default() {
            ColorChoice::Auto => style,
            choice => style.with_color(choice == ColorChoice::Always),
        })
    }
}
