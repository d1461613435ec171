//! A program that is built, and ready to be run any number of times.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use tempfile::TempDir;

use super::case::{self, Case};
use super::compile_error::CompileError;
use super::counted_lines::{self};
use super::file::{Program, read_source, source_text};
use super::isolation::Isolation;
use super::process::Exit;
use super::reply::{Replies, Reply};
pub(crate) use super::run::Input;
use super::run::{ProgramRun, RunOutput, failure_of};
use super::settings::{RecorderMode, Settings, Start};
use super::toolchain::{Build, Built};
use super::workshop::Workshop;
use crate::recording::log::{RunInfo, Survey, capture, finished_cases};
use crate::recording::model::{MOST_BYTES, MOST_OUTPUT, Outcome, Recording, Stop};
use crate::source::{Language, ParseCache, SourceFile};

pub(crate) struct Session<'a> {
    program: Program,
    /// `functions`, `records_data`, `input` and `timeout` may be changed between runs.
    pub(crate) settings: Settings,
    pub(crate) start: Start,
    /// If they have generated values, the next run makes these in turn.
    pub(crate) cases: Vec<Case>,
    isolation: Isolation<'a>,
    built: Built,
    parse_cache: ParseCache,
    scratch: TempDir,
}

/// What a run gives, and what its recorder has to tell whoever typed the command.
pub(crate) struct WithHints<T> {
    pub(crate) result: T,
    pub(crate) hints: Vec<String>,
}

pub(crate) enum Tested {
    Finished(Reply),
    Unfinished(Unfinished),
    Refused(CompileError),
    WantedMoreInput,
}

pub(crate) struct Unfinished {
    pub(crate) stop: Stop,
    /// The line at which it failed.
    pub(crate) line: Option<u32>,
    /// Why the failure may not be the program's own fault.
    pub(crate) doubt: Option<String>,
    /// Whether it has used up a stack that is far larger than the language's usual one.
    pub(crate) has_overflowed: bool,
}

/// A recorded run, with what a marker needs to know of it besides.
pub(crate) struct Observed {
    pub(crate) recording: Recording,
    /// As in a [`Reply`].
    pub(crate) counts_every_call: bool,
    /// Why its failure may not be the program's own fault.
    pub(crate) doubt: Option<String>,
}

/// How a run with no recorder ends.
pub(crate) enum Untraced {
    /// With what it printed.
    Finished(Vec<u8>),
    Failed(Stop),
    /// We ended it.
    Stopped(Stop),
    WantedMoreInput,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        workshop: &'a Workshop,
        program: &Program,
        settings: Settings,
    ) -> anyhow::Result<Self> {
        read_source(&program.path)?;
        let parse_cache = ParseCache::default();
        let work = counted_lines::find(&settings.work, program, &parse_cache)?;
        let (toolchain, isolation) = workshop.toolchain(program.language)?;
        let scratch = workshop.new_folder()?;
        let for_build = scratch.path().join("build");
        fs::create_dir(&for_build)?;
        let built = toolchain.build(&Build {
            program,
            expressions: &settings.expressions,
            is_traced: settings.is_traced,
            is_tested: !settings.tested.is_empty(),
            work: &work,
            has_lines: settings.lines.is_some(),
            parse_cache: &parse_cache,
            scratch: &for_build,
            home: settings.home.as_deref(),
            helpers: &settings.helpers,
            most_memory: settings.most_memory,
            isolation,
            launcher_folder: scratch.path(),
        })?;
        Ok(Self {
            program: program.clone(),
            settings,
            start: Start::default(),
            cases: Vec::new(),
            isolation,
            built,
            parse_cache,
            scratch,
        })
    }

    /// The user's files that the compiler has read.
    pub(crate) fn compiled_files(&self) -> &[PathBuf] {
        &self.built.sources
    }

    /// Runs one of the expressions, or else the main part. The recording has no sources yet.
    pub(crate) fn record(&self, expression: usize) -> anyhow::Result<WithHints<Recording>> {
        let WithHints { result, hints } = self.observe(expression)?;
        Ok(WithHints { result: result.recording, hints })
    }

    pub(crate) fn observe(&self, expression: usize) -> anyhow::Result<WithHints<Observed>> {
        let ran = self.run(expression, RecorderMode::Record, Some(MOST_OUTPUT as u64))?;
        let survey = self.survey(&ran)?;
        let (outcome, reason) = verdict(&ran, &survey);
        if outcome == Outcome::Finished {
            survey.check_choice(&self.settings.functions).context("--function")?;
        }
        let run = RunInfo {
            language: self.program.language.name(),
            main_file: &self.program.file_name(),
            output: &ran.output,
            counts_work: !self.settings.work.is_empty(),
            outcome,
            reason,
        };
        let recording = capture(&survey, run);
        let result = Observed {
            counts_every_call: !survey.misses_calls && !recording.ending.lacks_calls,
            doubt: survey.doubt.map(Into::into),
            recording,
        };
        Ok(WithHints { result, hints: survey.hints })
    }

    /// The log that counts the calls of one of the expressions, or why that did not finish.
    pub(crate) fn count(
        &self,
        expression: usize,
    ) -> anyhow::Result<WithHints<Result<String, Stop>>> {
        let ran = self.run(expression, RecorderMode::Count, None)?;
        let survey = self.survey(&ran)?;
        let (_, reason) = verdict(&ran, &survey);
        let hints = survey.hints.into_iter().chain(survey.notes).collect();
        Ok(WithHints { result: reason.map_or(Ok(ran.log), Err), hints })
    }

    /// Runs a test. It is quicker if it need not count its calls. Without `most_output`, what it prints is dropped.
    pub(crate) fn test(
        &self,
        expression: usize,
        counts_calls: bool,
        most_output: Option<u64>,
    ) -> anyhow::Result<WithHints<Tested>> {
        let ran = self.run(
            expression,
            if counts_calls { RecorderMode::Count } else { RecorderMode::Off },
            most_output,
        )?;
        let mut survey = self.survey_of_test(&ran);
        let hints = std::mem::take(&mut survey.hints);
        let survey = match self.checked(survey, &ran) {
            Ok(survey) => survey,
            Err(error) => {
                return Ok(WithHints { result: Tested::Refused(error.downcast()?), hints });
            }
        };
        let result = match verdict(&ran, &survey) {
            (Outcome::Finished, _) => {
                let replies = Replies::new(&survey, self.program.language, counts_calls);
                Tested::Finished(replies.of(&ran.log, &ran.output))
            }
            (_, Some(stop)) => Tested::Unfinished(Unfinished {
                stop,
                line: survey.failing_line,
                doubt: survey.doubt.map(Into::into),
                has_overflowed: survey.has_overflowed,
            }),
            (_, None) => Tested::WantedMoreInput,
        };
        Ok(WithHints { result, hints })
    }

    /// Runs all of `cases` in one process. Gives the replies of those that finish, and what ends it early.
    pub(crate) fn test_together(
        &self,
        most_output: Option<u64>,
    ) -> anyhow::Result<(Vec<Reply>, Option<Stop>)> {
        let first = self.cases.first().map_or(0, |case| case.expression);
        let ran = self.run(first, RecorderMode::Count, most_output)?;
        let survey = self.checked(self.survey_of_test(&ran), &ran)?;
        let (replies, mut done) = (Replies::new(&survey, self.program.language, true), 0);
        let reply = |(log, printed): (&str, usize)| {
            let span = std::mem::replace(&mut done, printed)..printed;
            let output = if most_output.is_some() { ran.output.get(span)? } else { &[] };
            Some(replies.of(log, output))
        };
        let finished = finished_cases(&ran.log).take(self.cases.len()).map_while(reply);
        Ok((finished.collect(), verdict(&ran, &survey).1))
    }

    /// For a session that is not traced.
    pub(crate) fn run_untraced(
        &self,
        expression: usize,
        most_output: Option<u64>,
    ) -> anyhow::Result<Untraced> {
        let RunOutput { exit, output, .. } =
            self.run(expression, RecorderMode::Off, most_output)?;
        Ok(match exit {
            Exit::Ended(status) if status.success() => Untraced::Finished(output),
            Exit::Ended(status) => Untraced::Failed(failure_of(status)),
            Exit::Stopped(stop) => Untraced::Stopped(stop),
            Exit::WantedMoreInput => Untraced::WantedMoreInput,
        })
    }

    /// Adds the program's own file, and those that hold the recording's calls.
    pub(crate) fn add_sources(&self, recording: &mut Recording) -> anyhow::Result<()> {
        let (path, own_name) = (&self.program.path, self.program.file_name());
        let others: BTreeSet<&str> = recording.files().filter(|name| *name != own_name).collect();
        // Python looks for modules beside the file that a link names.
        let is_python = self.program.language == Language::Python;
        let beside = if is_python { fs::canonicalize(path)? } else { path.clone() };
        // One that cannot be read only leaves its calls without a line to mark.
        let others = others.into_iter().filter_map(|name| {
            Some(SourceFile::new(name, source_text(&beside.with_file_name(name)).ok()?))
        });
        let own = SourceFile::new(&own_name, source_text(path)?);
        recording.header.sources = [own].into_iter().chain(others).collect();
        recording.header.sources.iter().for_each(|file| file.reuse_parse(&self.parse_cache));
        Ok(())
    }

    fn survey<'log>(&self, ran: &'log RunOutput) -> anyhow::Result<Survey<'log>> {
        self.checked(Survey::of(&ran.log, &self.settings.functions), ran)
    }

    /// The course's helpers are no part of what a submission does.
    fn survey_of_test<'log>(&self, ran: &'log RunOutput) -> Survey<'log> {
        let mut survey = Survey::of(&ran.log, &[]);
        survey.leave_out(|file| {
            self.settings.helpers.contains(&self.program.path.with_file_name(file))
        });
        survey
    }

    /// Fails if the program could not be run.
    fn checked<'log>(
        &self,
        mut survey: Survey<'log>,
        ran: &RunOutput,
    ) -> anyhow::Result<Survey<'log>> {
        match survey.refusal {
            Some((message, Some(line))) => bail!(CompileError {
                message: message.into(),
                file: Some(self.program.own_path().display().to_string()),
                line: Some(line),
                is_in_expression: false,
                report: format!("line {line}: {message}"),
            }),
            Some((message, None)) => bail!(CompileError::without_place(message.into())),
            None => {}
        }
        let may_be_absent =
            self.built.gaps.has_untraced_function || matches!(ran.exit, Exit::Stopped(_));
        let needs = self.program.language.table().needs;
        ensure!(survey.has_started || may_be_absent, "the recorder did not start; {needs}");
        survey.notes.extend(self.built.gaps.notes.iter().cloned());
        survey.misses_calls |= self.built.gaps.misses_calls;
        Ok(survey)
    }

    fn run(
        &self,
        expression: usize,
        mode: RecorderMode,
        most_output: Option<u64>,
    ) -> anyhow::Result<RunOutput> {
        let Settings { arguments, timeout, input, home, most_memory, .. } = &self.settings;
        let mut command = (self.built.launch)(self.start);
        command.args(arguments).current_dir(self.program.working_directory());
        self.settings.instruct_recorder(&mut command, mode, expression);
        if let Some(cases) = case::file_for(&self.cases) {
            let path = self.scratch.path().join("cases");
            fs::write(&path, cases)?;
            command.env("HANOI_TRACE_CASES", path);
        }
        let run = ProgramRun {
            language: self.program.language,
            isolation: self.isolation,
            scratch: self.scratch.path(),
            home: home.as_deref(),
            input,
            timeout: *timeout,
            most_memory: *most_memory,
            most_output,
        };
        run.of(command)
    }
}

fn verdict(ran: &RunOutput, survey: &Survey) -> (Outcome, Option<Stop>) {
    let is_full = ran.log.len() as u64 > MOST_BYTES - (1 << 20);
    match (&ran.exit, survey.limit.clone().or(is_full.then_some(Stop::LogIsFull))) {
        (Exit::Stopped(stop), _) => (Outcome::Stopped, Some(stop.clone())),
        (Exit::WantedMoreInput, _) => (Outcome::Stopped, None),
        (_, Some(limit)) => (Outcome::Stopped, Some(limit)),
        (Exit::Ended(status), _) if status.success() => (Outcome::Finished, None),
        (Exit::Ended(status), _) => {
            (Outcome::Failed, survey.failure.clone().or(Some(failure_of(*status))))
        }
    }
}
