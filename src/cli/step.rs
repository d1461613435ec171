//! `step`: the interactive stepper.

use std::io::{self, IsTerminal};

use anyhow::{Context, ensure};

use super::args::{AtArg, PuzzleArgs};
use super::style::{self, AsciiArg, CallTextArg, ColorArg, Medium, MoveTextArg};
use crate::render::Style;
use crate::stepper::{self, Stepper};

#[derive(clap::Args)]
#[command(after_help = "Right and Left step, ? lists the other keys, and q quits.

Example:
  hanoi-trace step 64 --at 2^63")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    at: AtArg,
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
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let puzzle = self.puzzle.puzzle()?;
        let plain = Style::new().with_color(Medium::terminal().takes_color);
        let mut style =
            style::apply(&[&self.call_text, &self.move_text, &self.ascii, &self.color], plain)?;
        style.at = self.at.move_in(&puzzle)?;
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "step needs a terminal for its keys and its screen; for a pipe or a file, use 'hanoi-trace trace {}'",
            puzzle.disks()
        );
        stepper::run(Stepper::new(puzzle, style)).context("the terminal failed")
    }
}
