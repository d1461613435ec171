//! Loading what a view is of, as the options say. Those for another kind of subject are refused.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use clap::Args;

use super::lines::Lines;
use super::part::{FunctionArg, PART, ViewArgs, option_for, trimmed};
use super::program::{PROGRAM, ProgramArgs};
use super::puzzle::RuleArgs;
use super::source::SubjectArgument;
use super::style::{Destination, wording_to_read};
use super::{OutputArg, numbers, refuse_given};
use crate::analysis::ranges;
use crate::cli::Fault;
use crate::cli::files::{input, read_files};
use crate::cli::get_recording::{name_of, read, record};
use crate::cli::loaded::{BY_EXPRESSION, LoadedSubject};
use crate::hanoi::{Hanoi, View};
use crate::marking;
use crate::model::{Mark, Style};
use crate::present::RecordedSubject;
use crate::present::Sources;
use crate::program::{Input, Program, Settings, WithHints, WorkLine};
use crate::recording::model::root::Root;
use crate::recording::model::{Outcome, Recording};
use crate::text::typed_number;

#[derive(Args)]
pub(in crate::cli) struct SubjectArgs {
    /// How many disks (1 to 64, or 0 with --base-case 0), a program to run, or a recording (- is standard input)
    #[arg(value_name = "N|FILE", value_parser = SubjectArgument::parse, allow_negative_numbers = true)]
    pub(in crate::cli) source: SubjectArgument,
    #[command(flatten)]
    rules: RuleArgs,
    /// Show the rods beside a program that prints the moves for N disks
    #[arg(long, value_name = "N", value_parser = numbers::disks, allow_negative_numbers = true, help_heading = PROGRAM)]
    pub(in crate::cli) disks: Option<u32>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    function: FunctionArg,
    /// Leave these parameters and variables out of every view
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = PART)]
    hide: Vec<String>,
    /// Show only call K and the calls below it; last is the last root call
    #[arg(long, value_name = "K|last", value_parser = root, allow_negative_numbers = true, help_heading = PART)]
    root: Option<Root>,
}

/// What a command asks of its subject.
pub(in crate::cli) struct Request<'a> {
    pub(in crate::cli) style: Style,
    pub(in crate::cli) destination: Destination,
    pub(in crate::cli) output: Option<&'a OutputArg>,
    pub(in crate::cli) view: ViewArgs,
    /// Whether long rows of calls are shown whole.
    pub(in crate::cli) is_unabridged: bool,
    /// Whether the view has anything to say of a run that makes no call.
    pub(in crate::cli) shows_output_alone: bool,
    pub(in crate::cli) sources: Sources,
    /// Whether the view needs a program's variables, if only to tell its calls apart.
    pub(in crate::cli) shows_data: bool,
    pub(in crate::cli) work: Vec<WorkLine>,
    pub(in crate::cli) lines: Lines<'a>,
}

impl<'a> Request<'a> {
    pub(in crate::cli) fn new(
        style: Style,
        destination: Destination,
        output: Option<&'a OutputArg>,
    ) -> Self {
        Self {
            style,
            destination,
            output,
            view: ViewArgs::default(),
            is_unabridged: false,
            shows_output_alone: false,
            sources: Sources::Excerpts,
            shows_data: true,
            work: Vec::new(),
            lines: Lines::Dropped,
        }
    }

    /// A marker's `-o` starts from the notes' folder, so `embed` checks that itself.
    fn refuse_to_overwrite(&self, input: &Path, what: &str) -> anyhow::Result<()> {
        read_files::note(input);
        let output = self.output.filter(|_| !self.destination.is_notes);
        output.map_or(Ok(()), |output| output.refuse_to_overwrite(input, what))
    }
}

impl SubjectArgs {
    pub(in crate::cli) fn is_hanoi(&self) -> bool {
        matches!(self.source, SubjectArgument::Disks(_))
    }

    pub(in crate::cli) fn hides_variables(&self) -> bool {
        !self.hide.is_empty()
    }

    pub(in crate::cli) fn load(&self, request: Request) -> anyhow::Result<LoadedSubject> {
        refuse_given(
            [(
                "--work",
                !request.work.is_empty() && !matches!(self.source, SubjectArgument::Program(_)),
            )],
            "counts while a program runs, so it applies only to one; a recording keeps the counts that it was made with",
        )?;
        match &self.source {
            SubjectArgument::Disks(disks) => {
                let by_lines = request.lines.option().map(|option| (option, true));
                refuse_given(by_lines, "applies only to a program, or to its recording")?;
                self.hanoi(*disks, request)
            }
            SubjectArgument::Program(program) => {
                self.check_file_options(&program.path, &request)?;
                self.program(program, request)
            }
            SubjectArgument::Recording(path) => {
                self.check_file_options(path, &request)?;
                self.refuse_program_options()?;
                let (mut recording, hints) = read(path).with_context(|| name_of(path))?;
                if let Some(option) = request.lines.option().filter(|_| !recording.has_lines()) {
                    bail!("{option}: this recording has no lines; save it with --every line");
                }
                let names = self.function.names();
                if !names.is_empty() {
                    recording = recording.only_functions(&names).context("--function")?;
                }
                self.recorded(recording, hints, request)
            }
        }
    }

    fn refuse_program_options(&self) -> anyhow::Result<()> {
        let reason = format!("applies only to a program, a {} file", Program::extensions());
        refuse_given(self.program.options(), &reason)
    }

    fn hanoi(
        &self,
        disks: u32,
        Request { view, style, .. }: Request,
    ) -> anyhow::Result<LoadedSubject> {
        self.refuse_program_options()?;
        refuse_given(
            [self.function.option(), ("--hide", !self.hide.is_empty())],
            "does not apply to the built-in Hanoi, whose calls are worded by --call-text",
        )?;
        refuse_given(
            [("--root", self.root.is_some())],
            "does not apply to the built-in Hanoi; pick a part of it with --moves",
        )?;
        let style = match style.typed_call_text.clone() {
            Some(template) => style.with_call_text(&template).context("--call-text")?,
            None => style,
        };
        refuse_given([("--disks", self.disks.is_some())], "is for a program that prints moves")?;
        let puzzle = self.rules.puzzle(disks)?;
        let (shown, option) = (view.view(&puzzle)?, option_for(style.at));
        Ok(LoadedSubject::hanoi(Hanoi::new(puzzle, shown, style).context(option)?, view.max_depth))
    }

    /// All that can be refused before the file is opened.
    fn check_file_options(&self, path: &Path, request: &Request) -> anyhow::Result<()> {
        let Request { style, view, .. } = request;
        ensure!(
            self.disks.is_some() || !matches!(style.at, Some(Mark::Move(_))),
            "--at picks a move of Hanoi; pick a call with --at-call, or give --disks"
        );
        let about_moves = self
            .rules
            .rod_options()
            .into_iter()
            .chain([("--move-text", style.move_text.is_some())]);
        refuse_given(
            about_moves.filter(|_| self.disks.is_none()),
            "applies only to the built-in Hanoi, or with --disks",
        )?;
        refuse_given(
            [("--moves", view.moves.is_some()), self.rules.base_case_option()],
            "applies only to the built-in Hanoi",
        )?;
        refuse_given(
            [("--root", self.root.is_some() && self.disks.is_some())],
            "would leave out the earlier moves, which the rods of --disks need",
        )?;
        self.disks.map(|disks| self.rules.puzzle(disks)).transpose().context("--disks")?;
        wording_to_read(style.move_text.clone())?;
        view.max_depth
            .map(|depth| View::all().with_max_depth(depth))
            .transpose()
            .context("--max-depth")?;
        request.refuse_to_overwrite(path, "the file that is to be shown")
    }

    fn program(&self, program: &Program, request: Request) -> anyhow::Result<LoadedSubject> {
        let input = match self.disks {
            _ if !request.destination.is_notes && input::is_connected() => Input::Shared,
            disks => Input::Given(disks.map(|disks| format!("{disks}\n")).unwrap_or_default()),
        };
        if let Input::Shared = input {
            request.refuse_to_overwrite(Path::new("-"), "the program's input")?;
        }
        for file in self.program.named_files(program) {
            request.refuse_to_overwrite(&file, "a file that the program is given")?;
        }
        let settings = self.program.for_one_run(self.disks, self.function.names(), input)?;
        let lines = request.lines.option().map(|_| self.root.unwrap_or(Root::Number(0)));
        let (records_data, work) = (request.shows_data, request.work.clone());
        let settings = Settings { records_data, work, lines, ..settings };
        let WithHints { result: recording, mut hints } =
            read_files::while_watching(|| record(program, settings))
                .with_context(|| name_of(&program.path))?;
        if !recording.has_calls() {
            let no_call = format!("{} calls none of its own functions", self.source);
            let advice = format!("{no_call}; name a call with -e, as in -e 'fib(5)'");
            match (recording.outcome(), request.shows_output_alone && request.style.at.is_none()) {
                (Outcome::Finished, true) => hints.push(advice),
                (Outcome::Finished, false) => bail!(advice),
                (_, true) => {}
                (_, false) => {
                    let reason = recording.reason().map(ToString::to_string).unwrap_or_default();
                    return Err(Fault(format!("{no_call}, and did not finish: {reason}")).into());
                }
            }
        }
        let mut loaded = self.recorded(recording, hints, request)?;
        loaded.parts.push(BY_EXPRESSION);
        Ok(loaded)
    }

    fn recorded(
        &self,
        mut recording: Recording,
        mut hints: Vec<String>,
        request: Request,
    ) -> anyhow::Result<LoadedSubject> {
        let is_by_lines = recording.has_lines();
        if let Some(root) = self.root.filter(|_| recording.has_calls()) {
            let call = recording.find_root(root).context("--root")?;
            let ranges = ranges::ends_in(&recording, call);
            recording = recording.below(call, ranges);
        }
        if !self.hide.is_empty() && recording.has_calls() {
            recording = recording.without_variables(&trimmed(&self.hide)).context("--hide")?;
        }
        let by_lines = match request.lines {
            Lines::Needed(_) => Some(recording.clone()),
            Lines::KeptIfThere if is_by_lines => Some(recording.clone()),
            Lines::KeptIfThere | Lines::Dropped => None,
        };
        if is_by_lines {
            recording = recording.without_lines();
        }
        if let Some(depth) = request.view.max_depth {
            recording = recording.folded_at(depth);
        }
        let outcome = recording.outcome();
        // Standard output shows this itself.
        if outcome != Outcome::Finished
            && request.output.and_then(OutputArg::path).is_some()
            && !request.destination.is_notes
        {
            let reason = recording.reason().map(|reason| format!(": {reason}"));
            hints.push(format!("the run did not finish{}", reason.unwrap_or_default()));
        }
        let puzzle = self.disks.map(|disks| self.rules.puzzle(disks)).transpose()?;
        let played = puzzle.map(|puzzle| {
            marking::hanoi::play(recording.output(), &puzzle, request.style.move_text.as_ref())
        });
        let played = match played.transpose().map_err(|cause| {
            format!("--disks: the program's output cannot be read as moves: {cause}")
        }) {
            // A run that fails before its first move is still worth seeing.
            Err(_) if outcome != Outcome::Finished => {
                hints.push("the rods are left out, since no moves can be read from what was printed until then".into());
                None
            }
            played => played.map_err(anyhow::Error::msg)?,
        };
        let option = option_for(request.style.at);
        let subject = RecordedSubject::new(
            recording,
            played,
            request.style,
            request.is_unabridged,
            request.sources,
        )
        .context(option)?;
        let mut subject = subject.with_call_text().context("--call-text")?;
        if let Some(by_lines) = by_lines {
            let visit = if let Lines::Needed(visit) = request.lines { visit } else { None };
            subject = subject.with_lines(by_lines, visit).context("--at-line")?;
        }
        Ok(LoadedSubject::recorded(subject, outcome, hints, request.view.max_depth))
    }
}

fn root(text: &str) -> Result<Root, String> {
    match text {
        "last" => Ok(Root::Last),
        _ if text.starts_with(char::is_alphabetic) => Err(
            "give a call's number, or the word last; to choose a function by name, use --function"
                .into(),
        ),
        _ => typed_number::of_call(text)
            .map(Root::Number)
            .map_err(|problem| format!("{problem}, or the word last")),
    }
}
