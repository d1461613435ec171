//! A program that is built, and ready to be run any number of times.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use tempfile::TempDir;

use super::family::Family;
use super::language::{Build, Built, Program, Whereabouts};
use super::process::{Exit, Watch};
use super::tools::{DoesNotCompile, cannot_run};
use crate::interrupt::Delay;
use crate::recording::log::{Circumstances, Cost, SMALLER_CALL, Survey, capture};
use crate::recording::model::{
    MOST_BYTES, MOST_CALLS, MOST_DEPTH, MOST_OUTPUT, Outcome, Recording,
};

const USUAL_TIMEOUT: Duration = Duration::from_secs(10);
const MOST_SOURCE_BYTES: u64 = 4 << 20;
/// After so many calls, a function that has not recursed is logged no more.
const MOST_HELPER_CALLS: usize = 10_000;
/// A recorder does not know which frames are shown, so it stops a little past each limit.
const SLACK: usize = 100;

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
    /// As `Given`, but the program runs in a scratch folder, and its errors are dropped.
    Apart(String),
}

pub(crate) struct Session {
    program: Program,
    settings: Settings,
    built: Built,
    scratch: TempDir,
    /// Last, so that it outlives the folder.
    _delay: Delay,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Record,
    Count,
}

impl Session {
    pub(crate) fn new(program: &Program, settings: Settings) -> anyhow::Result<Self> {
        source_text(&program.path)?;
        let _delay = Delay::for_a_program()?;
        let scratch = tempfile::Builder::new()
            .prefix("hanoi-trace-")
            .tempdir()
            .context("cannot make a scratch folder; set TMPDIR to a folder that can be written")?;
        let mut program = program.clone();
        if let Input::Given(text) | Input::Apart(text) = &settings.input {
            fs::write(scratch.path().join("input"), text)?;
        }
        if let Input::Apart(_) = &settings.input {
            let folder = scratch.path().join("folder");
            fs::create_dir(&folder)?;
            program.runs_in =
                Some(Whereabouts { folder, path: std::path::absolute(&program.path)? });
        }
        let build = Build {
            program: &program,
            expressions: &settings.expressions,
            scratch: scratch.path(),
        };
        let built = (program.language.build)(&build)?;
        Ok(Self { program, settings, built, scratch, _delay })
    }

    /// Runs the first expression, or else the main part.
    pub(crate) fn record(&self) -> anyhow::Result<Recording> {
        let (log, exit) = self.run(0, Mode::Record)?;
        let survey = self.survey(&log, &exit)?;
        let (mut outcome, mut reason) = exit.verdict(survey.failure);
        if log.len() as u64 > MOST_BYTES - (1 << 20) {
            let most = MOST_BYTES >> 20;
            outcome = Outcome::Stopped;
            reason = Some(format!("its calls fill the limit of {most} MiB; {SMALLER_CALL}"));
        }
        if outcome == Outcome::Finished {
            survey.check_choice(&self.settings.functions).context("--function")?;
        }
        let mut output = Vec::new();
        let file = File::open(self.scratch.path().join("output"))?;
        file.take(MOST_OUTPUT as u64 + 1).read_to_end(&mut output)?;
        let (language, sources) = (self.program.language.name, self.sources(&survey)?);
        Ok(capture(&survey, Circumstances { language, sources, output: &output, outcome, reason }))
    }

    /// What one of the expressions costs, or why it did not finish.
    pub(crate) fn count(&self, expression: usize) -> anyhow::Result<Result<Cost, String>> {
        let (log, exit) = self.run(expression, Mode::Count)?;
        let survey = self.survey(&log, &exit)?;
        Ok(exit.verdict(survey.failure).1.map_or_else(|| Ok(survey.cost()), Err))
    }

    fn survey<'a>(&self, log: &'a str, exit: &Exit) -> anyhow::Result<Survey<'a>> {
        let mut survey = Survey::of(log);
        if let Some(refusal) = survey.refusal {
            bail!(DoesNotCompile(refusal.into()));
        }
        let has_run = survey.has_started || !matches!(exit, Exit::Ended(_));
        ensure!(has_run, "the recorder did not start; {}", self.program.language.needs);
        survey.notes.extend_from_slice(&self.built.notes);
        survey.choose(&self.settings.functions);
        Ok(survey)
    }

    /// The log, and how the program ended.
    fn run(&self, expression: usize, mode: Mode) -> anyhow::Result<(String, Exit)> {
        let [log, output] = ["log", "output"].map(|name| self.scratch.path().join(name));
        // The recorder maps all of it, but only what it writes takes room.
        File::create(&log)?.set_len(MOST_BYTES)?;
        let Settings { expressions, functions, arguments, timeout, input } = &self.settings;
        let names = functions.iter().filter_map(|name| name.rsplit(['.', ':']).next());
        let limits = [MOST_CALLS + SLACK, MOST_DEPTH as usize + SLACK, MOST_HELPER_CALLS];

        let mut command = (self.built.launch)();
        command
            .args(arguments)
            .env("HANOI_TRACE_LOG", &log)
            .env("HANOI_TRACE_MODE", if mode == Mode::Count { "count" } else { "record" })
            .env("HANOI_TRACE_FUNCTIONS", names.collect::<Vec<_>>().join(" "))
            .env("HANOI_TRACE_LIMITS", limits.map(|limit| limit.to_string()).join(" "))
            .env("HANOI_TRACE_EVAL", expressions.get(expression).map_or("", String::as_str))
            .env(
                "HANOI_TRACE_EVAL_NUMBER",
                if expressions.is_empty() { String::new() } else { expression.to_string() },
            )
            .stdout(File::create(&output)?)
            .stdin(match input {
                Input::Shared => Stdio::inherit(),
                Input::Given(_) | Input::Apart(_) => {
                    File::open(self.scratch.path().join("input"))?.into()
                }
            })
            .stderr(if let Input::Apart(_) = input { Stdio::null() } else { Stdio::inherit() });
        if let Some(Whereabouts { folder, .. }) = &self.program.runs_in {
            command.current_dir(Path::new(".").join(folder));
        }
        if mode == Mode::Count {
            command.stdout(Stdio::null());
        }

        let is_attended = matches!(input, Input::Shared) && io::stdin().is_terminal();
        let watch = Watch {
            output: File::open(&output)?,
            timeout: timeout.or((!is_attended).then_some(USUAL_TIMEOUT)),
            echoes: is_attended,
        };
        let family = Family::start(&mut command, &log, is_attended)
            .with_context(|| cannot_run(&command, self.program.language))?;
        let exit = watch.until_exit(family)?;
        let mut written = Vec::new();
        BufReader::with_capacity(1 << 16, File::open(&log)?).read_until(0, &mut written)?;
        let log = String::from_utf8(written)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        Ok((log, exit))
    }

    fn sources(&self, survey: &Survey) -> anyhow::Result<Vec<(String, String)>> {
        let path = &self.program.path;
        let own_name = self.program.file_name();
        let others: BTreeSet<&str> = survey.files().filter(|name| *name != own_name).collect();
        let real = fs::canonicalize(path)?;
        // One that cannot be read only leaves its calls without a line to mark.
        let others = others.into_iter().filter_map(|name| {
            Some((name.to_string(), source_text(&real.with_file_name(name)).ok()?))
        });
        Ok([(own_name, source_text(path)?)].into_iter().chain(others).collect())
    }
}

/// With plain line ends, however it was saved.
fn source_text(path: &Path) -> anyhow::Result<String> {
    let unreadable =
        |error| anyhow::anyhow!("cannot read it: {error}; check the name and the permissions");
    let found = fs::metadata(path).map_err(unreadable)?;
    ensure!(found.is_file(), "it is not a file; name the program's source file");
    let most = MOST_SOURCE_BYTES >> 20;
    ensure!(
        found.len() <= MOST_SOURCE_BYTES,
        "it is over the limit of {most} MiB; trace a smaller program"
    );
    let bytes = fs::read(path).map_err(unreadable)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}
