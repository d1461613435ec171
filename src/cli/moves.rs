//! `moves`: the move list.

use super::args::{OutputArg, PART, PuzzleArgs, view_of};
use super::format::Format::{self, Json, Text};
use super::job::{BY_MOVES, Job, check_stream};
use super::numbers::{self, Window};
use super::style::{ColorArg, LOOK, Medium, MoveTextArg};
use crate::print::Printout;
use crate::render::{json, move_list};
use crate::words::count;

const FORMATS: &[Format] = &[Text, Json];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace moves 4 --move-text 'Move {disk} From {from} To {to}' --total
  hanoi-trace moves 2 --rods 1,2,3 --to 2
  hanoi-trace moves 64 --moves 2^64-3..")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    /// List only moves A to B; A.., ..B and K work too
    #[arg(long, value_name = "A..B", value_parser = numbers::window, allow_hyphen_values = true, help_heading = PART)]
    moves: Option<Window>,
    /// Lift the limit of 2^24 moves
    #[arg(long, help_heading = PART)]
    pub(super) no_limit: bool,
    #[command(flatten)]
    move_text: MoveTextArg,
    /// End with the whole run's count, as 'total = 15'
    #[arg(long, help_heading = LOOK)]
    total: bool,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, medium: Medium) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, FORMATS)?;
        format.check_options(FORMATS, &[("--total", self.total, &[Text])])?;
        let puzzle = self.puzzle.puzzle()?;
        let view = view_of(self.moves, &puzzle)?;
        let style = medium.style(format, FORMATS, &self.output, &[&self.move_text, &self.color])?;
        if !self.no_limit {
            let (first, last) = view.moves().into_inner();
            check_stream(
                (last.min(puzzle.totals().moves()) - (first - 1)).into(),
                &puzzle,
                &[BY_MOVES],
            )?;
        }
        let description =
            format!("The moves of the Tower of Hanoi with {}.", count(puzzle.disks(), "disk"));
        let (list_style, total) = (style.clone(), self.total);
        let printout = Printout::new(description, move |out| match format {
            Json => json::write_moves(&puzzle, &view, out),
            _ => move_list::write(&puzzle, &view, &list_style, total, out),
        });
        Ok(Job::new(format, &self.output, &style, printout))
    }
}
