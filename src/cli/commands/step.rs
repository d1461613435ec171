//! `step`: the interactive stepper.

use std::io::{self, IsTerminal};

use anyhow::{Context, ensure};

use crate::cli::Status;
use crate::cli::options::lines::{EveryLineArg, VisitArgs};
use crate::cli::options::part::MomentArgs;
use crate::cli::options::style::{self, AsciiArg, CallTextArg, ColorArg, Destination, MoveTextArg};
use crate::cli::options::subject::{Request, SubjectArgs};
use crate::model::Style;
use crate::present::Sources;
use crate::stepper::{self, Stepper};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace step 4                   from the start
  hanoi-trace step fib.py -e 'fib(5)'  your own code, call by call
  hanoi-trace step fib.py --every line  and line by line
  hanoi-trace step mine.py --disks 3   a student's Hanoi, with its rods")]
#[command(after_help = "Right and Left step, ? lists the other keys, and q quits.")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    moment: MomentArgs,
    #[command(flatten)]
    visit: VisitArgs,
    #[command(flatten)]
    every_line: EveryLineArg,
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
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let plain = Style::new().with_color(Destination::terminal().takes_color);
        let mut style =
            style::apply(&[&self.call_text, &self.move_text, &self.ascii, &self.color], plain)?;
        style.at = self.moment.mark();
        let request = Request {
            sources: Sources::Whole,
            lines: self.visit.lines().or_needed_if(self.every_line.is_given()),
            ..Request::new(style, Destination::terminal(), None)
        };
        // No program runs in vain. Keys come from the terminal itself when a file takes the input.
        let needs_terminal = format!(
            "step needs a terminal for its keys and its screen; for a pipe or a file, use 'hanoi-trace trace {}'",
            self.subject.source
        );
        let is_hanoi = self.subject.is_hanoi();
        ensure!(is_hanoi || io::stdout().is_terminal(), needs_terminal);
        let loaded = self.subject.load(request)?;
        ensure!(
            !is_hanoi || io::stdin().is_terminal() && io::stdout().is_terminal(),
            needs_terminal
        );
        stepper::run(Stepper::new(loaded.subject)).context("the terminal failed")?;
        loaded.hints.iter().for_each(|hint| crate::cli::hint(hint));
        Ok(loaded.status)
    }
}
