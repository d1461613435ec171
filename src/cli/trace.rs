//! `trace`: the call tree.

use std::borrow::Cow;

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::args::{AtArg, OutputArg, PART, PuzzleArgs, ViewArgs};
use super::format::Format::{self, Dot, Json, Jsonl, Mermaid, Svg, Text, Tikz};
use super::job::{BY_DEPTH, BY_MOVES, Job, Way, advise, check_stream};
use super::style::{
    AsciiArg, CallTextArg, ColorArg, LOOK, Medium, MoveTextArg, StandaloneArg, StyleOption, WORDED,
};
use crate::print;
use crate::render::{Direction, merged};
use crate::trace::CallTree;

const FORMATS: &[Format] = &[Text, Json, Jsonl, Dot, Mermaid, Svg, Tikz];
const STREAMED: &[Format] = &[Text, Jsonl];
const DRAWN: &[Format] = &[Dot, Mermaid, Svg, Tikz];
const MERGED: Way = ("--merged", "each distinct call once, with how often it is made");

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace trace 3 --returns --base-case 0
  hanoi-trace trace 3 --rods L,M,R --call-text 'solve({from}, {aux}, {to})'
  hanoi-trace trace 64 --moves 2^63
  hanoi-trace trace 4 --at 11 -o tree.svg
  hanoi-trace trace 6 --merged -f dot | dot -Tpng -o calls.png")]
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
    #[command(flatten)]
    at: AtArg,
    /// Draw each distinct call once, with how often it is made
    #[arg(long, help_heading = PART)]
    merged: bool,
    /// Lift the limit of 2^24 moves on text and jsonl
    #[arg(long, help_heading = PART)]
    pub(super) no_limit: bool,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    move_text: MoveTextArg,
    /// Give each return a line of the text
    #[arg(long, help_heading = LOOK)]
    returns: bool,
    /// Draw small nodes
    #[arg(long, help_heading = LOOK)]
    compact: bool,
    /// Which way a drawn tree grows [default: down]
    #[arg(long, value_name = "down|right", hide_possible_values = true, help_heading = LOOK)]
    #[arg(value_parser = PossibleValuesParser::new(["down", "right"]).map(direction))]
    direction: Option<Direction>,
    #[command(flatten)]
    standalone: StandaloneArg,
    #[command(flatten)]
    ascii: AsciiArg,
    #[command(flatten)]
    color: ColorArg,
}

fn direction(word: String) -> Direction {
    if word == "right" { Direction::Right } else { Direction::Down }
}

impl Args {
    pub(super) fn job(&self, medium: Medium) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, FORMATS)?;
        self.check_options(format)?;
        let options: [&dyn StyleOption; 5] =
            [&self.call_text, &self.move_text, &self.standalone, &self.ascii, &self.color];
        let mut style = medium.style(format, FORMATS, &self.output, &options)?;
        let puzzle = self.puzzle.puzzle()?;
        let view = self.view.view(&puzzle)?;
        style.at = self.at.move_in(&puzzle)?;
        style = style
            .with_returns(self.returns)
            .with_compact(self.compact)
            .with_direction(self.direction.unwrap_or_default());

        let ways: &[Way] = if DRAWN.contains(&format) {
            &[BY_DEPTH, BY_MOVES, MERGED]
        } else {
            &[BY_DEPTH, BY_MOVES]
        };
        if let Some(limit) = medium.call_limit.filter(|_| !self.merged) {
            limit.check(view.shown(&puzzle).calls).map_err(|error| advise(error, &puzzle, ways))?;
        }
        if STREAMED.contains(&format) && !self.no_limit {
            check_stream(view.shown(&puzzle).moves, &puzzle, ways)?;
        }
        let tree_format = match format {
            Json => print::Format::Json,
            Jsonl => print::Format::Jsonl,
            Dot => print::Format::Dot,
            Mermaid => print::Format::Mermaid,
            Svg => print::Format::Svg,
            Tikz => print::Format::Tikz,
            _ => print::Format::Text,
        };
        let printout = if self.merged {
            print::diagram(
                merged::diagram(&puzzle, &view, &style),
                tree_format,
                &style,
                "--max-depth or --direction",
            )
        } else {
            print::trace(&puzzle, &view, tree_format, &style, || {
                CallTree::record(&puzzle, &view).map(Cow::Owned)
            })
        };
        let printout = printout.map_err(|error| {
            advise(error, &puzzle, if self.merged { &[BY_DEPTH] } else { ways })
        })?;
        Ok(Job::new(format, &self.output, &style, printout))
    }

    fn check_options(&self, format: Format) -> anyhow::Result<()> {
        let scopes = [
            ("--at", self.at.at.is_some(), WORDED),
            ("--merged", self.merged, DRAWN),
            ("--no-limit", self.no_limit, STREAMED),
            ("--returns", self.returns, &[Text]),
            ("--compact", self.compact, DRAWN),
            ("--direction", self.direction.is_some(), DRAWN),
        ];
        format.check_options(FORMATS, &scopes)?;
        let about_moves = [
            ("--at", self.at.at.is_some()),
            ("--moves", self.view.moves.is_some()),
            ("--move-text", self.move_text.scope().1),
        ];
        if let Some((option, _)) = about_moves.iter().find(|(_, given)| *given && self.merged) {
            bail!(
                "{option} applies to the call tree; a node of --merged stands for many moves, so drop one of the two"
            );
        }
        Ok(())
    }
}
