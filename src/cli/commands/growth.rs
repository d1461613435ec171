//! `growth`: moves, calls and depth for 1 to N disks.

use anyhow::ensure;

use crate::cli::job::Job;
use crate::cli::options::OutputArg;
use crate::cli::options::puzzle::PuzzleArgs;
use crate::cli::options::style::{ColorArg, Destination, StandaloneArg};
use crate::figure;
use crate::hanoi::{growth, growth_views, json};
use crate::print::Format::{self, Csv, Json, Svg, Text, Tikz};
use crate::print::Printout;

const FORMATS: &[Format] = &[Text, Csv, Json, Svg, Tikz];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace growth 64
  hanoi-trace growth 10 --measure
  hanoi-trace growth 10 -o growth.svg")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    /// Add the bytes of native stack that each run used; they depend on the build
    #[arg(long)]
    pub(super) measure: bool,
    #[command(flatten)]
    standalone: StandaloneArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, destination: Destination) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, FORMATS)?;
        let style =
            destination.style(format, FORMATS, &self.output, &[&self.standalone, &self.color])?;
        format.check_options(
            FORMATS,
            &self.puzzle.rules.rod_options().map(|(option, given)| (option, given, &[Json][..])),
        )?;
        let puzzle = self.puzzle.puzzle()?;
        ensure!(puzzle.disks() > 0, "growth runs from 1 disk to N; take at least 1 disk");

        let (costs, measured) = (growth::costs(&puzzle), self.measure);
        let description = growth_views::describe(&costs);
        let printout = match format {
            Text => Printout::of_text(description, growth_views::text(&costs, measured, &style)),
            // A remark inside the file would trip up whatever reads it.
            Csv => Printout::of_text(description, growth_views::csv(&costs, measured))
                .hint_unless(!measured, growth_views::BUILD_NOTE),
            Json => Printout::new(description, move |out| {
                json::write_growth(&puzzle, &costs, measured, out)
            }),
            drawn => Printout::of_figure(
                figure::growth::figure(&growth_views::chart(&costs, measured)),
                drawn,
                &style,
            )?,
        };
        Ok(Job::new(format, &self.output, &style, printout))
    }
}
