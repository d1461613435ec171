//! `stack`: the stack at one moment.

use crate::cli::job::Job;
use crate::cli::loaded::{Alternative, advise};
use crate::cli::options::OutputArg;
use crate::cli::options::exercise::ExerciseArgs;
use crate::cli::options::format::{Formats, with_figures};
use crate::cli::options::lines::VisitArgs;
use crate::cli::options::look::PictureArgs;
use crate::cli::options::part::MomentArgs;
use crate::cli::options::style::{
    AsciiArg, CallTextArg, ColorArg, Destination, MoveTextArg, StandaloneArg, StyleOption,
};
use crate::cli::options::subject::{Request, SubjectArgs};
use crate::view::Format::{Json, Text};
use crate::view::{self, Format};

static FORMATS: Formats = Formats::new(|| with_figures(&[Text, Json]));

const BY_MOMENT: Alternative = ("--at-call 3", "an earlier moment, with fewer frames");

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace stack 4                       the deepest stack
  hanoi-trace stack 4 --at 11 -o stack.png  a picture of it at move 11
  hanoi-trace stack fib.py --at-call 4      your own, as call 4 starts
  hanoi-trace stack fib.py --at-line 5      as line 5 is about to run")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) subject: SubjectArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(&FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    pub(super) output: OutputArg,
    #[command(flatten)]
    moment: MomentArgs,
    #[command(flatten)]
    visit: VisitArgs,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    move_text: MoveTextArg,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    exercise: ExerciseArgs,
    #[command(flatten)]
    standalone: StandaloneArg,
    #[command(flatten)]
    ascii: AsciiArg,
    #[command(flatten)]
    color: ColorArg,
}

impl Args {
    pub(super) fn job(&self, destination: Destination) -> anyhow::Result<Job> {
        let format = self.output.format(self.format, &FORMATS)?;
        let options: [&dyn StyleOption; 7] = [
            &self.call_text,
            &self.move_text,
            &self.standalone,
            &self.ascii,
            &self.color,
            &self.picture,
            &self.exercise,
        ];
        let mut style = destination.style(format, &FORMATS, &self.output, &options)?;
        style.at = self.moment.mark();
        if let Some(exercise) = &mut style.exercise {
            // Each depth has only one call here, so a blank's width would hint at its answer.
            exercise.sizes_blanks_by_depth = false;
        }
        let loaded = self.subject.load(Request {
            lines: self.visit.lines(),
            ..Request::new(style, destination, Some(&self.output))
        })?;
        if let (Some(hanoi), None) = (&loaded.hanoi, self.moment.mark()) {
            hanoi.puzzle.check_move(1u64)?;
        }
        let printout = view::stack(loaded.subject.clone(), format).map_err(|error| {
            match self.exercise.paper {
                Some(_) => advise(error, None, &[BY_MOMENT]),
                None => error.into(),
            }
        })?;
        Ok(loaded.job(format, &self.output, printout))
    }
}
