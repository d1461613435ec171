//! `slides`: the run, step by step, as an HTML page, a Beamer deck or SVG pages.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::args::{OutputArg, PART, PuzzleArgs, ViewArgs};
use super::format::Format::{self, Beamer, Html, Svg};
use super::job::{BY_DEPTH, BY_MOVES, Job, Way, advise};
use super::page_folder;
use super::style::{CallTextArg, Medium, MoveTextArg};
use crate::figure::tikz;
use crate::limit::Limit;
use crate::print::Printout;
use crate::puzzle::Puzzle;
use crate::render::Style;
use crate::slides::pages::{self, Every, Pages};
use crate::slides::{Recording, beamer, player};

const FORMATS: &[Format] = &[Html, Beamer, Svg];
const WAYS: &[Way] = &[BY_DEPTH, BY_MOVES, ("step N", "every step of any run, in the terminal")];
const TOO_SMALL: &str = "the tree is too large to read on these pages; try --max-depth or --moves";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace slides 4 -o hanoi.html
  hanoi-trace slides 3 --every event -o deck.tex
  hanoi-trace slides 4 --moves 8..11 -f svg -o frames/")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The output format; for svg, -o names a folder [default: html]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    #[command(flatten)]
    view: ViewArgs,
    /// What gets a page of beamer or svg [default: move]
    #[arg(long, value_name = "move|event", hide_possible_values = true, help_heading = PART)]
    #[arg(value_parser = PossibleValuesParser::new(["move", "event"]).map(every))]
    every: Option<Every>,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    move_text: MoveTextArg,
}

fn every(word: String) -> Every {
    if word == "event" { Every::Event } else { Every::Move }
}

impl Args {
    pub(super) fn run(&self, medium: Medium) -> anyhow::Result<()> {
        if self.format()? != Svg {
            let job = self.job(medium)?;
            let floods_terminal =
                job.output.is_none() && job.format == Html && io::stdout().is_terminal();
            ensure!(
                !floods_terminal,
                "the player is a page for a browser; save it with -o hanoi.html"
            );
            return job.deliver();
        }
        let (puzzle, style) = self.puzzle_and_style(Svg, medium)?;
        let folder = self.output.path().filter(|path| !Svg.suits(path));
        let folder = folder
            .context("svg slides are many files; name a folder for them, as in -o frames/")?;
        let pages = self.pages(&puzzle, &style, Svg)?;
        page_folder::write(folder, pages.svg_documents())?;
        if !pages.is_readable() {
            super::hint(TOO_SMALL);
        }
        Ok(())
    }

    /// The two formats that make one file.
    pub(super) fn job(&self, medium: Medium) -> anyhow::Result<Job> {
        let format = self.format()?;
        ensure!(
            format != Svg,
            "svg slides are a folder of files; use -o hanoi.html for the player"
        );
        let (puzzle, style) = self.puzzle_and_style(format, medium)?;
        let printout = if format == Html {
            let recording = self.record(&puzzle, &style, player::LIMIT)?;
            Printout::of_text(recording.description(), player::page(&recording)?)
        } else {
            let pages = self.pages(&puzzle, &style, format)?;
            let deck = beamer::deck(&pages).map_err(|error| advise(error, &puzzle, WAYS))?;
            Printout::of_latex(String::new(), deck).hint_unless(pages.is_readable(), TOO_SMALL)
        };
        Ok(Job::new(format, &self.output, &style, printout))
    }

    fn format(&self) -> anyhow::Result<Format> {
        let is_folder = |path: &Path| {
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
        };
        self.output.format(
            self.format.or(self.output.path().is_some_and(is_folder).then_some(Svg)),
            FORMATS,
        )
    }

    fn puzzle_and_style(&self, format: Format, medium: Medium) -> anyhow::Result<(Puzzle, Style)> {
        format.check_options(FORMATS, &[("--every", self.every.is_some(), &[Beamer, Svg])])?;
        Ok((
            self.puzzle.puzzle()?,
            medium.style(format, FORMATS, &self.output, &[&self.call_text, &self.move_text])?,
        ))
    }

    fn record(&self, puzzle: &Puzzle, style: &Style, limit: Limit) -> anyhow::Result<Recording> {
        let view = self.view.view(puzzle)?;
        let recording = limit
            .check(view.shown(puzzle).calls)
            .and_then(|()| Recording::new(puzzle, &view, style));
        recording.map_err(|error| advise(error, puzzle, WAYS))
    }

    fn pages(&self, puzzle: &Puzzle, style: &Style, format: Format) -> anyhow::Result<Pages> {
        let recording = self.record(puzzle, style, Limit { output: "one page", ..tikz::LIMIT })?;
        let limit = if format == Beamer { beamer::LIMIT } else { pages::SVG_LIMIT };
        Pages::new(recording, self.every.unwrap_or_default(), limit)
            .map_err(|error| advise(error, puzzle, WAYS))
    }
}
