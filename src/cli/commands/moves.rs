//! `moves`: the move list.

use crate::cli::job::Job;
use crate::cli::loaded::{BY_MOVES, check_stream};
use crate::cli::options::OutputArg;
use crate::cli::options::numbers::{self, Window};
use crate::cli::options::part::{PART, ViewArgs};
use crate::cli::options::puzzle::RuleArgs;
use crate::cli::options::style::{ColorArg, Destination, LOOK, MoveTextArg};
use crate::hanoi::{json, move_list};
use crate::text::count;
use crate::view::Format::{self, Json, Text};
use crate::view::Printout;

const FORMATS: &[Format] = &[Text, Json];

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace moves 4                    all 15 moves
  hanoi-trace moves 64 --moves 2^64-3..  the last three of a huge run
  hanoi-trace moves 4 --move-text 'Move {disk} From {from} To {to}' --total")]
pub(in crate::cli) struct Args {
    /// How many disks: 1 to 64, or 0 with --base-case 0
    #[arg(value_name = "N", value_parser = numbers::disks, allow_negative_numbers = true)]
    disks: u32,
    #[command(flatten)]
    rules: RuleArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    pub(super) output: OutputArg,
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
    pub(super) fn job(&self, destination: Destination) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, FORMATS)?;
        format.check_options(FORMATS, &[("--total", self.total, &[Text])])?;
        let puzzle = self.rules.puzzle(self.disks)?;
        let view = ViewArgs { moves: self.moves, max_depth: None }.view(&puzzle)?;
        let style =
            destination.style(format, FORMATS, &self.output, &[&self.move_text, &self.color])?;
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
