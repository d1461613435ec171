//! `stack`: the stack and the rods at one move.

use super::args::{
    AsciiArg, CallTextArg, ColorArg, MoveTextArg, OutputArg, PART, PuzzleArgs, move_at,
};
use super::format::Format::{self, Json, Text};
use super::job::{Job, Medium};
use super::numbers;
use crate::print::Printout;
use crate::render::{json, stack};
use crate::trace::Moment;

const FORMATS: &[Format] = &[Text, Json];
const WORDED: &[Format] = &[Text];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace stack 4 --at 11
  hanoi-trace stack 64 --at 1,000,000 -f json")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    /// The move to stop at, such as 5, 1,000,000 or 2^63 [default: 1]
    #[arg(long, value_name = "K", value_parser = numbers::move_number, allow_negative_numbers = true, help_heading = PART)]
    at: Option<u128>,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    move_text: MoveTextArg,
    #[command(flatten)]
    ascii: AsciiArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, medium: Medium) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, FORMATS)?;
        format.check_options(&[
            ("--call-text", self.call_text.call_text.is_some(), WORDED),
            ("--move-text", self.move_text.move_text.is_some(), WORDED),
            ("--ascii", self.ascii.ascii, &[Text]),
        ])?;
        let puzzle = self.puzzle.puzzle()?;
        let moment = Moment::at(&puzzle, move_at(self.at, &puzzle)?.unwrap_or(1))?;
        let mut style = self.call_text.apply(self.move_text.apply(medium.style(
            format,
            &self.color,
            &self.output,
        )?)?)?;
        style.ascii |= self.ascii.ascii;

        let description = stack::describe(&puzzle, &moment);
        let printout = match format {
            Json => Printout::new(description, move |out| json::write_stack(&puzzle, &moment, out)),
            _ => Printout::of_text(description, stack::text(&puzzle, &moment, &style)),
        };
        Ok(Job::new(&self.output, &style, printout))
    }
}
