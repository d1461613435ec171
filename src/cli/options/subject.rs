//! What a view is of, and the options that only one kind of subject takes.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::Args;

use super::part::{PART, ViewArgs, option_for};
use super::puzzle::RuleArgs;
use super::style::Destination;
use super::{OutputArg, numbers};
use crate::cli::files::input;
use crate::cli::loaded::Loaded;
use crate::hanoi::{Hanoi, View};
use crate::recorded::{self, Recorded, Recording};
use crate::run::{Mark, Style};

#[derive(Clone)]
pub(in crate::cli) enum Source {
    Disks(u32),
    /// `-` is standard input.
    Recording(PathBuf),
}

impl Source {
    /// Whatever is no number, but could be a file's name, is a file.
    pub(in crate::cli) fn parse(text: &str) -> Result<Self, String> {
        let path = Path::new(text);
        let has_a_type = path
            .extension()
            .is_some_and(|ending| ending.to_string_lossy().starts_with(char::is_alphabetic));
        match numbers::disks(text) {
            Err(_) if text == "-" || has_a_type || path.exists() => {
                Ok(Self::Recording(path.into()))
            }
            disks => disks.map(Self::Disks),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Source::Disks(disks) => disks.fmt(formatter),
            Source::Recording(path) => path.display().fmt(formatter),
        }
    }
}

#[derive(Args)]
pub(in crate::cli) struct SubjectArgs {
    /// How many disks (1 to 64, or 0 with --base-case 0), or a recording (- is standard input)
    #[arg(value_name = "N|FILE", value_parser = Source::parse, allow_negative_numbers = true)]
    pub(in crate::cli) source: Source,
    #[command(flatten)]
    rules: RuleArgs,
    /// Show only the calls of these functions
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = PART)]
    function: Vec<String>,
    /// Leave these parameters out of every label
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = PART)]
    hide: Vec<String>,
}

/// What a command asks of its subject.
pub(in crate::cli) struct Request<'a> {
    pub(in crate::cli) style: Style,
    pub(in crate::cli) destination: Destination,
    pub(in crate::cli) output: Option<&'a OutputArg>,
    pub(in crate::cli) view: ViewArgs,
    /// Whether long rows of calls are shown whole.
    pub(in crate::cli) is_unabridged: bool,
}

impl<'a> Request<'a> {
    pub(in crate::cli) fn new(
        style: Style,
        destination: Destination,
        output: Option<&'a OutputArg>,
    ) -> Self {
        Self { style, destination, output, view: ViewArgs::default(), is_unabridged: false }
    }
}

impl SubjectArgs {
    pub(in crate::cli) fn is_hanoi(&self) -> bool {
        matches!(self.source, Source::Disks(_))
    }

    pub(in crate::cli) fn load(&self, request: Request) -> anyhow::Result<Loaded> {
        match &self.source {
            Source::Disks(disks) => self.hanoi(*disks, request),
            Source::Recording(path) => {
                self.check_file_options(path, &request)?;
                let (recording, hints) = read(path).with_context(|| name_of(path))?;
                self.recorded(recording, hints, request)
            }
        }
    }

    fn hanoi(&self, disks: u32, Request { view, style, .. }: Request) -> anyhow::Result<Loaded> {
        if let Some(option) = first_given([
            ("--function", !self.function.is_empty()),
            ("--hide", !self.hide.is_empty()),
        ]) {
            bail!(
                "{option} applies to a recording; for the built-in Hanoi, word the calls with --call-text"
            );
        }
        let puzzle = self.rules.puzzle(disks)?;
        let (view, option) = (view.view(&puzzle)?, option_for(style.at));
        Ok(Loaded::hanoi(Hanoi::new(puzzle, view, style).context(option)?))
    }

    /// All that can be refused before the file is opened.
    fn check_file_options(&self, path: &Path, request: &Request) -> anyhow::Result<()> {
        let Request { style, view, .. } = request;
        ensure!(
            request.destination.takes_files,
            "a marker shows only the built-in Hanoi; give it a number of disks"
        );
        ensure!(
            !matches!(style.at, Some(Mark::Move(_))),
            "--at picks a move of the built-in Hanoi; pick a call with --at-call"
        );
        let about_hanoi = self.rules.rod_options().into_iter().chain([
            ("--base-case", self.rules.base_case.is_some()),
            ("--moves", view.moves.is_some()),
            ("--call-text", style.call_text.is_some()),
            ("--move-text", style.move_text.is_some()),
        ]);
        if let Some(option) = first_given(about_hanoi) {
            bail!("{option} applies only to the built-in Hanoi; drop it");
        }
        view.max_depth
            .map(|depth| View::all().with_max_depth(depth))
            .transpose()
            .context("--max-depth")?;
        request.output.map_or(Ok(()), |output| output.spare(path, "the file that is to be shown"))
    }

    fn recorded(
        &self,
        mut recording: Recording,
        hints: Vec<String>,
        request: Request,
    ) -> anyhow::Result<Loaded> {
        let trimmed =
            |names: &[String]| names.iter().map(|name| name.trim().into()).collect::<Vec<_>>();
        if !self.function.is_empty() {
            recording = recording.only_functions(&trimmed(&self.function)).context("--function")?;
        }
        if !self.hide.is_empty() {
            recording = recording.without_parameters(&trimmed(&self.hide)).context("--hide")?;
        }
        if let Some(depth) = request.view.max_depth {
            recording = recording.folded_at(depth);
        }
        let outcome = recording.outcome();
        let subject =
            Recorded::new(recording, request.style, request.is_unabridged).context("--at-call")?;
        Ok(Loaded::recorded(subject, outcome, hints))
    }
}

fn first_given(options: impl IntoIterator<Item = (&'static str, bool)>) -> Option<&'static str> {
    options.into_iter().find_map(|(option, is_given)| is_given.then_some(option))
}

fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

fn read(path: &Path) -> anyhow::Result<(Recording, Vec<String>)> {
    let bytes = input::read_named(path, recorded::MOST_BYTES, "record a smaller run")?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let (recording, mut hints) = recorded::read(&text)?;
    hints.extend(is_damaged.then(|| {
        "some bytes are not UTF-8, and show as \u{fffd}; save it in that encoding".into()
    }));
    Ok((recording, hints.iter().map(|hint| format!("{}: {hint}", name_of(path))).collect()))
}
