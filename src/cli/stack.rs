//! `stack`: the stack and the rods at one move.

use super::args::{AtArg, OutputArg, PuzzleArgs};
use super::format::Format::{self, Json, Svg, Text, Tikz};
use super::job::Job;
use super::style::{
    AsciiArg, CallTextArg, ColorArg, Medium, MoveTextArg, StandaloneArg, StyleOption,
};
use crate::figure;
use crate::print::Printout;
use crate::render::{json, stack};
use crate::trace::Moment;

const FORMATS: &[Format] = &[Text, Json, Svg, Tikz];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace stack 4 --at 11 -o stack.svg
  hanoi-trace stack 64 --at 1,000,000 -f json")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    #[command(flatten)]
    at: AtArg,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    move_text: MoveTextArg,
    #[command(flatten)]
    standalone: StandaloneArg,
    #[command(flatten)]
    ascii: AsciiArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, medium: Medium) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, FORMATS)?;
        let options: [&dyn StyleOption; 5] =
            [&self.call_text, &self.move_text, &self.standalone, &self.ascii, &self.color];
        let style = medium.style(format, FORMATS, &self.output, &options)?;
        let puzzle = self.puzzle.puzzle()?;
        let moment = Moment::at(&puzzle, self.at.move_in(&puzzle)?.unwrap_or(1))?;

        let description = stack::describe(&puzzle, &moment);
        let printout = match format {
            Text => Printout::of_text(description, stack::text(&puzzle, &moment, &style)),
            Json => Printout::new(description, move |out| json::write_stack(&puzzle, &moment, out)),
            _ => format.print_figure(figure::stack::figure(&puzzle, &moment, &style), &style)?,
        };
        Ok(Job::new(format, &self.output, &style, printout))
    }
}
