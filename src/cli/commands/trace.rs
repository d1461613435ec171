//! `trace`: the call tree.

use anyhow::bail;

use crate::cli::job::Job;
use crate::cli::loaded::{Alternative, BY_MOVES, LoadedSubject, advise, check_stream};
use crate::cli::options::exercise::ExerciseArgs;
use crate::cli::options::format::{DRAWN, Formats, OptionScope, WORDED};
use crate::cli::options::lines::{EveryLineArg, Lines};
use crate::cli::options::look::PictureArgs;
use crate::cli::options::part::{MomentArgs, PART, ViewArgs, option_for};
use crate::cli::options::program::WorkArg;
use crate::cli::options::style::{
    AsciiArg, CallTextArg, ColorArg, Destination, LOOK, MoveTextArg, StandaloneArg, StyleOption,
};
use crate::cli::options::subject::{Request, SubjectArgs};
use crate::cli::options::{OutputArg, one_of};
use crate::limit::Limit;
use crate::model::{Direction, Room};
use crate::text::list;
use crate::view::Format::{self, Json, Jsonl, Text};
use crate::view::{self, Printout};

static FORMATS: Formats = Formats::new(|| [&[Text, Json, Jsonl], &DRAWN[..]].concat());
const STREAMED: &[Format] = &[Text, Jsonl];
/// Refuses at once what would fill memory long before it reached the limits in bytes.
const CALLS_IN_NOTES: Limit = Limit { output: "notes", most: 1 << 16, unit: "call" };
const COMPACT: Alternative = ("--compact", "smaller boxes");
const FEWER_BLANKS: Alternative = ("--blank KIND", "only one kind of blank on each sheet");
const MERGED: Alternative = ("--merged", "each distinct call once, with how often it is made");

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace 3                             the calls for 3 disks
  hanoi-trace fib.py -e 'fib(5)'            the calls of your own program
  hanoi-trace 4 --at 11 -o tree.png         a picture, marked at move 11
  hanoi-trace fib.py --merged -o fib.svg    how often each call is made
  hanoi-trace 3 --blank moves -o sheet.pdf  a worksheet
  hanoi-trace 64 --max-depth 3              the top of a huge run")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) subject: SubjectArgs,
    /// The output format [default: text]
    #[arg(short, long, value_parser = Format::parser(&FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    pub(super) output: OutputArg,
    #[command(flatten)]
    work: WorkArg,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    moment: MomentArgs,
    #[command(flatten)]
    every_line: EveryLineArg,
    /// Draw each distinct call once, with how often it is made
    #[arg(long, help_heading = PART)]
    merged: bool,
    /// Print more than 2^24 moves, and omit no calls from a long chain or row
    #[arg(long, help_heading = PART)]
    pub(super) no_limit: bool,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    move_text: MoveTextArg,
    /// Add a line to the text for each return
    #[arg(long, help_heading = LOOK)]
    returns: bool,
    /// Draw small nodes
    #[arg(long, help_heading = LOOK)]
    compact: bool,
    /// Which way a drawn tree grows [default: down]
    #[arg(long, value_name = "down|right", hide_possible_values = true, help_heading = LOOK)]
    #[arg(value_parser = one_of([("down", Direction::Down), ("right", Direction::Right)]))]
    direction: Option<Direction>,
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
        self.check_options(format)?;
        let options: [&dyn StyleOption; 7] = [
            &self.call_text,
            &self.move_text,
            &self.standalone,
            &self.ascii,
            &self.color,
            &self.picture,
            &self.exercise,
        ];
        let mut style = destination
            .style(format, &FORMATS, &self.output, &options)?
            .with_returns(self.returns)
            .with_compact(self.compact)
            .with_direction(self.direction.unwrap_or_default());
        style.at = self.moment.mark();
        style.may_turn = self.direction.is_none();
        let is_saved_whole = format == Jsonl && self.view.max_depth.is_none();
        let lines = if is_saved_whole { Lines::KeptIfThere } else { Lines::Dropped };
        let mut loaded = self.subject.load(Request {
            lines: lines.or_needed_if(self.every_line.is_given()),
            view: self.view,
            is_unabridged: self.no_limit,
            work: self.work.work.clone(),
            shows_data: format != Json || self.merged || self.subject.hides_variables(),
            shows_output_alone: !DRAWN.contains(&format),
            ..Request::new(style, destination, Some(&self.output))
        })?;
        let printout = if self.merged {
            loaded.parts.retain(|&part| part != BY_MOVES);
            merged(&loaded, format)?
        } else {
            self.tree(&loaded, format, destination)?
        };
        Ok(loaded.job(format, &self.output, printout))
    }

    fn tree(
        &self,
        loaded: &LoadedSubject,
        format: Format,
        destination: Destination,
    ) -> anyhow::Result<Printout> {
        let smaller_boxes =
            [(!self.compact, COMPACT), (self.exercise.blank.len() > 1, FEWER_BLANKS)];
        let smaller_boxes =
            smaller_boxes.into_iter().filter_map(|(helps, option)| helps.then_some(option));
        let for_paper: Vec<Alternative> =
            loaded.parts.iter().copied().chain(smaller_boxes).collect();
        let advise = |error| match self.exercise.paper {
            Some(_) => advise(error, None, &for_paper),
            None => loaded.advise(error, if DRAWN.contains(&format) { &[MERGED] } else { &[] }),
        };
        if destination.is_notes {
            CALLS_IN_NOTES.check(loaded.subject.size(Room::Line)).map_err(advise)?;
        }
        if let Some(hanoi) =
            loaded.hanoi.as_ref().filter(|_| STREAMED.contains(&format) && !self.no_limit)
        {
            check_stream(hanoi.view.shown(&hanoi.puzzle).moves, &hanoi.puzzle, &loaded.parts)?;
        }
        let compact = (!self.compact).then_some("--compact");
        let smaller = compact.into_iter().chain(loaded.part_options()).chain(["--merged"]);
        Ok(view::trace(loaded.subject.clone(), format)
            .map_err(advise)?
            .if_illegible(&too_large(smaller)))
    }

    fn check_options(&self, format: Format) -> anyhow::Result<()> {
        let mark = self.moment.mark();
        let scopes: [OptionScope; _] = [
            (option_for(mark), mark.is_some(), &WORDED),
            ("--merged", self.merged, &DRAWN),
            ("--no-limit", self.no_limit, if self.subject.is_hanoi() { STREAMED } else { &WORDED }),
            ("--every", self.every_line.is_given(), &[Jsonl]),
            ("--returns", self.returns, &[Text]),
            ("--compact", self.compact, &DRAWN),
            ("--direction", self.direction.is_some(), &DRAWN),
        ];
        format.check_options(&FORMATS, &scopes)?;
        if self.every_line.is_given() && self.view.max_depth.is_some() {
            bail!("a recording by lines is not folded; give --max-depth when you show it");
        }
        let about_moves = [
            (option_for(mark), mark.is_some()),
            ("--moves", self.view.moves.is_some()),
            ("--move-text", self.move_text.move_text.is_some()),
            ("--blank", !self.exercise.blank.is_empty()),
            ("--paper", self.exercise.paper.is_some()),
            self.work.option(),
        ];
        if let Some((option, _)) = about_moves.iter().find(|(_, given)| *given && self.merged) {
            bail!(
                "{option} applies to the call tree; a node of --merged stands for many calls, so drop one of the two"
            );
        }
        Ok(())
    }
}

fn merged(loaded: &LoadedSubject, format: Format) -> anyhow::Result<Printout> {
    let printout =
        view::merged(&*loaded.subject, format).map_err(|error| loaded.advise(error, &[]))?;
    Ok(printout.if_illegible(&too_large(loaded.part_options().chain(["--direction"]))))
}

fn too_large<'a>(options: impl Iterator<Item = &'a str>) -> String {
    format!("this picture is too large to read on a page; try {}", list(options, "or"))
}
