//! A program that is built, and ready to be run any number of times.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use tempfile::TempDir;

use super::compile_error::CompileError;
use super::file::{Language, Program, read_source, source_text};
use super::process::{ChildProcesses, Exit, Output, Watch};
use super::toolchain::{Build, Built, cannot_run};
use super::workshop::Workshop;
use crate::recording::log::{RunInfo, Survey, capture};
use crate::recording::model::{
    MOST_BYTES, MOST_CALLS, MOST_DEPTH, MOST_OUTPUT, Outcome, Recording, Stop,
};

const USUAL_TIMEOUT: Duration = Duration::from_secs(10);
/// After so many calls, a function that has not recursed is logged no more.
const MOST_HELPER_CALLS: usize = 10_000;
/// A recorder does not know which frames are shown, so it stops a little past each limit.
const SLACK: usize = 100;
/// A recorder makes the log longer as it needs. Python cannot do that on macOS, where only what is
/// written takes room anyway.
const FIRST_LOG_BYTES: u64 = if cfg!(target_os = "macos") { MOST_BYTES } else { 1 << 20 };

#[derive(Clone)]
pub(crate) struct Settings {
    /// What may be run in place of the program's main part.
    pub(crate) expressions: Vec<String>,
    /// The functions to show, if they are not to be found unaided.
    pub(crate) functions: Vec<String>,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) input: Input,
}

#[derive(Clone)]
pub(crate) enum Input {
    /// Our own standard input.
    Shared,
    Given(String),
    /// As `Given`, but the program's errors are dropped.
    Apart(String),
}

pub(crate) struct Session {
    program: Program,
    settings: Settings,
    built: Built,
    scratch: TempDir,
}

/// What a run gives, and what its recorder has to tell whoever typed the command.
pub(crate) struct Hinted<T> {
    pub(crate) result: T,
    pub(crate) hints: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Record,
    Count,
}

/// What a run leaves behind.
struct Remains {
    log: String,
    output: Vec<u8>,
    exit: Exit,
}

impl Session {
    pub(crate) fn new(
        workshop: &Workshop,
        program: &Program,
        settings: Settings,
    ) -> anyhow::Result<Self> {
        read_source(&program.path)?;
        let scratch = workshop.new_folder()?;
        let build = Build { program, expressions: &settings.expressions, scratch: scratch.path() };
        let built = workshop.toolchain(program.language)?.build(&build)?;
        Ok(Self { program: program.clone(), settings, built, scratch })
    }

    /// The user's files that the compiler has read.
    pub(crate) fn compiled_files(&self) -> &[PathBuf] {
        &self.built.sources
    }

    /// Runs the first expression, or else the main part. The recording has no sources yet.
    pub(crate) fn record(&self) -> anyhow::Result<Hinted<Recording>> {
        let remains = self.run(0, Mode::Record)?;
        let survey = self.survey(&remains)?;
        let (outcome, reason) = remains.verdict(&survey);
        if outcome == Outcome::Finished {
            survey.check_choice(&self.settings.functions).context("--function")?;
        }
        let run = RunInfo {
            language: self.program.language.name(),
            main_file: &self.program.file_name(),
            output: &remains.output,
            outcome,
            reason,
        };
        Ok(Hinted { result: capture(&survey, run), hints: survey.hints })
    }

    /// The log that counts the calls of one of the expressions, or why that did not finish.
    pub(crate) fn count(&self, expression: usize) -> anyhow::Result<Hinted<Result<String, Stop>>> {
        let remains = self.run(expression, Mode::Count)?;
        let survey = self.survey(&remains)?;
        let (_, reason) = remains.verdict(&survey);
        let hints = [survey.hints, survey.notes].concat();
        Ok(Hinted { result: reason.map_or(Ok(remains.log), Err), hints })
    }

    /// Adds the program's own file, and those that hold the recording's calls.
    pub(crate) fn add_sources(&self, recording: &mut Recording) -> anyhow::Result<()> {
        let (path, own_name) = (&self.program.path, self.program.file_name());
        let files = recording.calls.iter().filter_map(|call| call.start.file.as_deref());
        let others: BTreeSet<&str> = files.filter(|name| *name != own_name).collect();
        // Python looks for modules beside the file that a link names.
        let is_python = self.program.language == Language::Python;
        let beside = if is_python { fs::canonicalize(path)? } else { path.clone() };
        // One that cannot be read only leaves its calls without a line to mark.
        let others = others.into_iter().filter_map(|name| {
            Some((name.to_string(), source_text(&beside.with_file_name(name)).ok()?))
        });
        let own = (own_name.clone(), source_text(path)?);
        recording.header.sources = [own].into_iter().chain(others).collect();
        Ok(())
    }

    fn survey<'a>(&self, remains: &'a Remains) -> anyhow::Result<Survey<'a>> {
        let mut survey = Survey::of(&remains.log, &self.settings.functions);
        match survey.refusal {
            Some((message, Some(line))) => bail!(CompileError {
                message: message.into(),
                file: Some(self.program.own_path().display().to_string()),
                line: Some(line),
                report: format!("line {line}: {message}"),
            }),
            Some((message, None)) => bail!(CompileError::without_place(message.into())),
            None => {}
        }
        // With a function that is left untraced, the recorder may have nothing to start it.
        let may_be_absent =
            !self.built.notes.is_empty() || matches!(remains.exit, Exit::Stopped(_));
        let needs = self.program.language.needs();
        ensure!(survey.has_started || may_be_absent, "the recorder did not start; {needs}");
        survey.notes.extend_from_slice(&self.built.notes);
        Ok(survey)
    }

    fn run(&self, expression: usize, mode: Mode) -> anyhow::Result<Remains> {
        let [log_path, output_path] = ["log", "output"].map(|name| self.scratch.path().join(name));
        let (log, mut printed) = (new_file(&log_path)?, new_file(&output_path)?);
        log.set_len(FIRST_LOG_BYTES)?;
        let (output, stdout) = Output::collected_in(printed.try_clone()?)?;

        let mut command = (self.built.launch)();
        command.args(&self.settings.arguments).current_dir(self.program.working_directory());
        command.env("HANOI_TRACE_LOG", &log_path).env("HANOI_TRACE_OUTPUT", &output_path);
        self.instruct_recorder(&mut command, expression, mode);
        command.stdout(if mode == Mode::Count { Stdio::null() } else { stdout });
        let input = &self.settings.input;
        if let Input::Given(text) | Input::Apart(text) = input {
            let path = self.scratch.path().join("input");
            fs::write(&path, text)?;
            command.stdin(File::open(path)?);
        }
        if let Input::Apart(_) = input {
            command.stderr(Stdio::null());
        }

        let is_attended = matches!(input, Input::Shared) && io::stdin().is_terminal();
        let watch = Watch {
            output,
            timeout: self.settings.timeout.or((!is_attended).then_some(USUAL_TIMEOUT)),
            echo: is_attended.then(|| File::open(&output_path)).transpose()?,
        };
        let processes = ChildProcesses::start(&mut command, self.scratch.path(), is_attended)
            .with_context(|| cannot_run(&command, self.program.language))?;
        let exit = watch.until_exit(processes)?;

        let mut output = Vec::new();
        printed.rewind()?;
        printed.take(MOST_OUTPUT as u64 + 1).read_to_end(&mut output)?;
        Ok(Remains { log: read_log(log)?, output, exit })
    }

    fn instruct_recorder(&self, command: &mut Command, expression: usize, mode: Mode) {
        let Settings { expressions, functions, .. } = &self.settings;
        let names = functions.iter().filter_map(|name| name.rsplit(['.', ':']).next());
        let (calls, depth) = (MOST_CALLS + SLACK, MOST_DEPTH as usize + SLACK);
        let number = if expressions.is_empty() { String::new() } else { expression.to_string() };
        command
            .env("HANOI_TRACE_MODE", if mode == Mode::Count { "count" } else { "record" })
            .env("HANOI_TRACE_FUNCTIONS", names.collect::<Vec<_>>().join(" "))
            .env("HANOI_TRACE_LIMITS", format!("{calls} {depth} {MOST_HELPER_CALLS} {MOST_BYTES}"))
            .env("HANOI_TRACE_EVAL", expressions.get(expression).map_or("", String::as_str))
            .env("HANOI_TRACE_EVAL_NUMBER", number);
    }
}

impl Remains {
    fn verdict(&self, survey: &Survey) -> (Outcome, Option<Stop>) {
        let is_full = self.log.len() as u64 > MOST_BYTES - (1 << 20);
        match (&self.exit, survey.limit.clone().or(is_full.then_some(Stop::LogIsFull))) {
            (Exit::Stopped(stop), _) => (Outcome::Stopped, Some(stop.clone())),
            (_, Some(limit)) => (Outcome::Stopped, Some(limit)),
            (Exit::Ended(status), _) if status.success() => (Outcome::Finished, None),
            (Exit::Ended(status), _) => {
                (Outcome::Failed, survey.failure.clone().or(Some(failure_of(*status))))
            }
        }
    }
}

fn failure_of(status: ExitStatus) -> Stop {
    match status.code() {
        Some(code) => Stop::ExitStatus(code),
        None => Stop::Signal(status.to_string().replace("signal:", "signal")),
    }
}

fn new_file(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(true).open(path)
}

/// It ends at its first zero byte.
fn read_log(log: File) -> io::Result<String> {
    let mut written = Vec::new();
    BufReader::with_capacity(1 << 16, log.take(MOST_BYTES)).read_until(0, &mut written)?;
    Ok(String::from_utf8(written)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()))
}
