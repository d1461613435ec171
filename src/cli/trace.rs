//! `trace`: the call tree.

use std::borrow::Cow;

use super::args::{
    AsciiArg, CallTextArg, ColorArg, LOOK, MoveTextArg, OutputArg, PART, PuzzleArgs, ViewArgs,
    move_at,
};
use super::format::Format::{self, Dot, Json, Jsonl, Text};
use super::job::{BY_DEPTH, BY_MOVES, Job, Medium, advise, check_stream};
use super::numbers;
use crate::print;
use crate::trace::CallTree;

const FORMATS: &[Format] = &[Text, Json, Jsonl, Dot];
const WORDED: &[Format] = &[Text, Dot];
const STREAMED: &[Format] = &[Text, Jsonl];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace trace 3 --returns --base-case 0
  hanoi-trace trace 3 --rods L,M,R --call-text 'solve({from}, {aux}, {to})'
  hanoi-trace trace 64 --moves 2^63
  hanoi-trace trace 4 -f dot | dot -Tpng -o calls.png")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    #[command(flatten)]
    view: ViewArgs,
    /// Mark the stack at move K
    #[arg(long, value_name = "K", value_parser = numbers::move_number, allow_negative_numbers = true, help_heading = PART)]
    at: Option<u128>,
    /// Lift the limit of 2^24 moves on text and jsonl
    #[arg(long, help_heading = PART)]
    no_limit: bool,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    move_text: MoveTextArg,
    /// Give each return a line of the text
    #[arg(long, help_heading = LOOK)]
    returns: bool,
    #[command(flatten)]
    ascii: AsciiArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, medium: Medium) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, FORMATS)?;
        format.check_options(&[
            ("--at", self.at.is_some(), WORDED),
            ("--no-limit", self.no_limit, STREAMED),
            ("--call-text", self.call_text.call_text.is_some(), WORDED),
            ("--move-text", self.move_text.move_text.is_some(), WORDED),
            ("--returns", self.returns, &[Text]),
            ("--ascii", self.ascii.ascii, &[Text]),
        ])?;
        let puzzle = self.puzzle.puzzle()?;
        let view = self.view.view(&puzzle)?;
        let mut style = self.call_text.apply(self.move_text.apply(medium.style(
            format,
            &self.color,
            &self.output,
        )?)?)?;
        style.at = move_at(self.at, &puzzle)?;
        style.returns = self.returns;
        style.ascii |= self.ascii.ascii;

        let ways = [BY_DEPTH, BY_MOVES];
        if STREAMED.contains(&format) && !self.no_limit {
            check_stream(view.shown(&puzzle).moves, &puzzle, &ways)?;
        }
        let tree_format = match format {
            Json => print::Format::Json,
            Jsonl => print::Format::Jsonl,
            Dot => print::Format::Dot,
            _ => print::Format::Text,
        };
        let record = || CallTree::record(&puzzle, &view).map(Cow::Owned);
        let printout = print::trace(&puzzle, &view, tree_format, &style, record);
        Ok(Job::new(&self.output, &style, printout.map_err(|error| advise(error, &puzzle, &ways))?))
    }
}
