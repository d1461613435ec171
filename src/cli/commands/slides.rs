//! `slides`: the run, step by step, as an HTML page, a deck, an animation or a folder of pages.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::cli::Status;
use crate::cli::files::page_folder;
use crate::cli::job::Job;
use crate::cli::loaded::LoadedSubject;
use crate::cli::options::lines::Lines;
use crate::cli::options::look::PictureArgs;
use crate::cli::options::part::{PART, ViewArgs};
use crate::cli::options::style::{CallTextArg, Destination, LOOK, MoveTextArg};
use crate::cli::options::subject::{Request, SubjectArgs};
use crate::cli::options::{OutputArg, numbers};
use crate::error::Error;
use crate::model::Theme;
use crate::slides::chosen_steps::{Every, Pages};
use crate::slides::{beamer, decks, player};
use crate::text::list;
use crate::view::Format::{self, Beamer, Gif, Html, Pdf, Png, Svg};

const FORMATS: &[Format] = &[Html, Beamer, Pdf, Gif, Svg, Png];
/// These make a file for each page.
const IN_A_FOLDER: &[Format] = &[Svg, Png];

#[derive(clap::Args)]
#[command(before_help = "Examples:
  hanoi-trace slides 4 -o hanoi.html             a player, in one offline page
  hanoi-trace slides fib.py -o deck.pdf          a deck of your own program
  hanoi-trace slides 3 --delay 0.5 -o run.gif    a picture that moves
  hanoi-trace slides 3 -f png -o frames/         pages for PowerPoint
  hanoi-trace slides 3 --fragment -o frames.tex  frames for your Beamer deck")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) subject: SubjectArgs,
    /// The output format; for svg and png, -o names a folder [default: html]
    #[arg(short, long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    pub(super) output: OutputArg,
    #[command(flatten)]
    view: ViewArgs,
    /// Make a slide for each move, event or line [default: move for Hanoi, else event]. The player takes only line
    #[arg(long, value_name = "move|event|line", hide_possible_values = true, help_heading = PART)]
    every: Option<Every>,
    #[command(flatten)]
    call_text: CallTextArg,
    #[command(flatten)]
    move_text: MoveTextArg,
    #[command(flatten)]
    picture: PictureArgs,
    /// How long a GIF shows each page [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = delay, allow_negative_numbers = true, help_heading = LOOK)]
    delay: Option<u16>,
    /// Write Beamer frames to \input into your own deck
    #[arg(long, help_heading = LOOK)]
    fragment: bool,
    /// Put the player itself into course notes; only for a marker of embed
    #[arg(long, help_heading = LOOK)]
    pub(super) inline: bool,
}

/// In hundredths of a second. Browsers slow down a GIF that is faster than the least.
fn delay(text: &str) -> Result<u16, &'static str> {
    let allowed = Duration::from_millis(20)..=Duration::from_secs(600);
    let time = numbers::seconds(text).ok().filter(|time| allowed.contains(time));
    time.map(|time| (time.as_secs_f64() * 100.0).round() as u16).ok_or("give 0.02 to 600 seconds")
}

impl Args {
    pub(super) fn run(&self, destination: Destination) -> anyhow::Result<Status> {
        let format = self.format()?;
        let floods_terminal =
            self.output.path().is_none() && format == Html && io::stdout().is_terminal();
        ensure!(!floods_terminal, "the player is a page for a browser; save it with -o hanoi.html");
        if !IN_A_FOLDER.contains(&format) {
            return self.job(destination)?.deliver();
        }
        let folder = self.output.path().filter(|path| !format.suits(path)).with_context(|| {
            format!("{format} slides are many files; name a folder for them, as in -o frames/")
        })?;
        let loaded = self.load(format, destination)?;
        let pages = self.pages(&loaded, format).map_err(|error| advise(&loaded, error))?;
        let too_small = (!pages.is_legible()).then(|| too_small(&loaded));
        let files = decks::files(pages, format).map_err(|error| advise(&loaded, error))?;
        let hints: Vec<String> = files.iter().flat_map(|file| file.hints.clone()).collect();
        page_folder::write(folder, format, files)?;
        too_small.iter().chain(&hints).chain(&loaded.hints).for_each(|hint| crate::cli::hint(hint));
        Ok(loaded.status)
    }

    /// The formats that make one file.
    pub(super) fn job(&self, destination: Destination) -> anyhow::Result<Job> {
        let format = self.format()?;
        ensure!(
            !IN_A_FOLDER.contains(&format),
            "{format} slides are a folder of files; use -o hanoi.html for the player"
        );
        let loaded = self.load(format, destination)?;
        let deck = || {
            let pages = self.pages(&loaded, format)?;
            let is_legible = pages.is_legible();
            let deck = match format {
                Beamer if self.fragment => beamer::frames(pages),
                Beamer => beamer::deck(pages),
                Gif => decks::gif(pages, self.delay.unwrap_or(100)),
                _ => decks::pdf(pages),
            };
            deck.map(|deck| deck.legible_if(is_legible))
        };
        let printout = if format == Html { player::page(&*loaded.subject) } else { deck() };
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

    fn load(&self, format: Format, destination: Destination) -> anyhow::Result<LoadedSubject> {
        let scopes = [
            (
                "--every",
                self.every.is_some_and(|it| it != Every::Line),
                &[Beamer, Pdf, Gif, Svg, Png][..],
            ),
            ("--delay", self.delay.is_some(), &[Gif]),
            ("--inline", self.inline, &[Html]),
            ("--fragment", self.fragment, &[Beamer]),
        ];
        format.check_options(FORMATS, &scopes)?;
        ensure!(destination.is_notes || !self.inline, "--inline is for a marker in notes; drop it");
        let style = destination.style(
            format,
            FORMATS,
            &self.output,
            &[&self.call_text, &self.move_text, &self.picture],
        )?;
        ensure!(
            style.title.is_none() || self.fragment || [Html, Pdf].contains(&format),
            "these slides are headed by their steps, so drop --title; it applies only to the player, a PDF, or --fragment"
        );
        ensure!(
            format != Html || style.theme != Some(Theme::Print),
            "the player is for a screen; choose --theme light or dark"
        );
        ensure!(
            self.has_moves() || self.every != Some(Every::Move),
            "only a Tower of Hanoi has moves; add --disks if this program is one, or drop --every to get a slide for each event"
        );
        self.subject.load(Request {
            view: self.view,
            lines: Lines::Dropped.or_needed_if(self.every == Some(Every::Line)),
            ..Request::new(style, destination, Some(&self.output))
        })
    }

    fn has_moves(&self) -> bool {
        self.subject.is_hanoi() || self.subject.disks.is_some()
    }

    fn pages<'a>(&self, loaded: &'a LoadedSubject, format: Format) -> Result<Pages<'a>, Error> {
        let usual = if self.has_moves() { Every::Move } else { Every::Event };
        Pages::new(&*loaded.subject, self.every.unwrap_or(usual), decks::limit(format))
    }
}

fn advise(loaded: &LoadedSubject, error: Error) -> anyhow::Error {
    let stepper = if loaded.hanoi.is_some() { "step N" } else { "step FILE" };
    loaded.advise(error, &[(stepper, "every step of any run, in the terminal")])
}

fn too_small(loaded: &LoadedSubject) -> String {
    format!(
        "the tree is too large to read on these pages; try {}",
        list(loaded.part_options(), "or")
    )
}
