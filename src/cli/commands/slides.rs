//! `slides`: the run, step by step, as an HTML page, a Beamer deck or SVG pages.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::Status;
use crate::cli::files::page_folder;
use crate::cli::job::Job;
use crate::cli::loaded::Loaded;
use crate::cli::options::OutputArg;
use crate::cli::options::part::{PART, ViewArgs};
use crate::cli::options::style::{CallTextArg, Destination, MoveTextArg};
use crate::cli::options::subject::{Request, SubjectArgs};
use crate::error::Error;
use crate::limit::Limit;
use crate::print::Format::{self, Beamer, Html, Svg};
use crate::print::Printout;
use crate::slides::pages::{self, Every, Pages};
use crate::slides::{beamer, player};
use crate::text::list;

const FORMATS: &[Format] = &[Html, Beamer, Svg];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi-trace slides 4 -o hanoi.html
  hanoi-trace slides 3 --every event -o deck.tex
  hanoi-trace slides 4 --moves 8..11 -f svg -o frames/")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// The output format; for svg, -o names a folder [default: html]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArg,
    #[command(flatten)]
    view: ViewArgs,
    /// What gets a page of beamer or svg [default: move for Hanoi, else event]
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
    pub(super) fn run(&self, destination: Destination) -> anyhow::Result<Status> {
        let format = self.format()?;
        let floods_terminal =
            self.output.path().is_none() && format == Html && io::stdout().is_terminal();
        ensure!(!floods_terminal, "the player is a page for a browser; save it with -o hanoi.html");
        if format != Svg {
            return self.job(destination)?.deliver();
        }
        let folder = self.output.path().filter(|path| !Svg.suits(path));
        let folder = folder
            .context("svg slides are many files; name a folder for them, as in -o frames/")?;
        let loaded = self.load(Svg, destination)?;
        let pages = self.pages(&loaded, pages::SVG_LIMIT)?;
        let too_small = (!pages.is_legible()).then(|| too_small(&loaded));
        page_folder::write(folder, pages.svg_documents())?;
        too_small.iter().chain(&loaded.hints).for_each(|hint| crate::cli::hint(hint));
        Ok(loaded.status)
    }

    /// The two formats that make one file.
    pub(super) fn job(&self, destination: Destination) -> anyhow::Result<Job> {
        let format = self.format()?;
        ensure!(
            format != Svg,
            "svg slides are a folder of files; use -o hanoi.html for the player"
        );
        let loaded = self.load(format, destination)?;
        let printout = if format == Html {
            player::page(&*loaded.subject)
        } else {
            let pages = self.pages(&loaded, beamer::LIMIT)?;
            let is_legible = pages.is_legible();
            beamer::deck(pages)
                .map(|deck| Printout::of_latex(String::new(), deck).legible_if(is_legible))
        };
        let printout =
            printout.map_err(|error| advise(&loaded, error))?.if_illegible(&too_small(&loaded));
        Ok(loaded.job(format, &self.output, printout))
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

    fn load(&self, format: Format, destination: Destination) -> anyhow::Result<Loaded> {
        format.check_options(FORMATS, &[("--every", self.every.is_some(), &[Beamer, Svg])])?;
        let style = destination.style(
            format,
            FORMATS,
            &self.output,
            &[&self.call_text, &self.move_text],
        )?;
        ensure!(
            self.subject.is_hanoi() || self.every != Some(Every::Move),
            "only the built-in Hanoi has moves; drop --every, and each event gets a page"
        );
        self.subject.load(Request {
            view: self.view,
            ..Request::new(style, destination, Some(&self.output))
        })
    }

    fn pages<'a>(&self, loaded: &'a Loaded, limit: Limit) -> anyhow::Result<Pages<'a>> {
        let usual = if loaded.hanoi.is_some() { Every::Move } else { Every::Event };
        Pages::new(&*loaded.subject, self.every.unwrap_or(usual), limit)
            .map_err(|error| advise(loaded, error))
    }
}

fn advise(loaded: &Loaded, error: Error) -> anyhow::Error {
    let stepper = if loaded.hanoi.is_some() { "step N" } else { "step FILE" };
    loaded.advise(error, &[(stepper, "every step of any run, in the terminal")])
}

fn too_small(loaded: &Loaded) -> String {
    format!(
        "the tree is too large to read on these pages; try {}",
        list(loaded.part_options(), "or")
    )
}
