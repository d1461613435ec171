//! Running a submission so that only the program itself decides the result.
//!
//! It runs traced first. If that run does not finish, the recorder's limits or its cost may be the
//! cause, so the program runs again with no recorder, and that run decides.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use rayon::prelude::*;

use super::private_copy::PrivateCopy;
use super::{HandedIn, Runnable, Submission, excuses};
use crate::program::{
    CompileError, Input, Language, Observed, Session, Settings, Start, USUAL_TIMEOUT, Untraced,
    Workshop,
};
use crate::recording::model::{Outcome, Recording, Stop};

const WANTS_MORE: &str =
    "it asks for more input than the number of disks; run it yourself, or use -e";
/// The plain run gets the whole timeout, and both runs must fit into twice that.
const SHARE_FOR_TRACING: f64 = 0.75;

#[derive(Clone)]
pub(crate) struct Runner<'a> {
    pub(crate) workshop: &'a Workshop,
    pub(crate) settings: Settings,
    /// For each test, the outermost of the model's own functions that it calls.
    pub(crate) tested_functions: Vec<Option<String>>,
    /// All that a program gets on its standard input.
    pub(crate) input: String,
    /// The most that a run with no recorder may print.
    pub(crate) most_output: u64,
}

pub(crate) enum Attempt {
    Traced(Box<Observed>),
    /// It finishes only with no recorder, and prints this.
    Untraced(Vec<u8>),
    /// With as much of the run as was recorded.
    Failed(Failure, Option<Box<Recording>>),
    /// We cannot tell, for this reason.
    Unreadable(String),
}

/// A fault of the student's.
#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) cause: String,
    pub(crate) line: Option<u32>,
    /// The file of that line, if the compiler has named it.
    pub(crate) file: Option<String>,
}

impl Runner<'_> {
    /// Fails if a toolchain that these submissions need is installed, but cannot run a right program.
    pub(crate) fn prove_toolchains(&self, submissions: &[Submission]) -> anyhow::Result<()> {
        let languages = submissions.iter().filter_map(|submission| match &submission.work {
            HandedIn::Program(runnable) => runnable.language(),
            _ => None,
        });
        languages.collect::<BTreeSet<_>>().into_par_iter().try_for_each(|language| {
            self.prove(language).map_err(|error| {
                let (name, advice) = (language.name(), self.workshop.advice_on_tools());
                anyhow!("a right program fails with the toolchain for {name}: {error:#}\nNobody is marked. {advice}")
            })
        })
    }

    fn prove(&self, language: Language) -> anyhow::Result<()> {
        let Some((name, text)) = self.workshop.echo_program(language) else { return Ok(()) };
        let folder = self.workshop.new_folder()?;
        fs::write(folder.path().join(name), text)?;
        let copy = PrivateCopy::of(&Runnable::at(&folder.path().join(name)), self.workshop)?;
        let settings = Settings {
            expressions: Vec::new(),
            tested: Vec::new(),
            timeout: None,
            ..self.settings_for(&copy, Input::Given("7\n".into()), true)
        };
        let recording = Session::new(self.workshop, &copy.program, settings)?.record(0)?.result;
        match (recording.reason(), recording.output().trim()) {
            (None, "7") => Ok(()),
            (None, output) => bail!("it prints '{output}', and not the 7 that it read"),
            (Some(reason), _) => bail!(reason.cause()),
        }
    }

    pub(crate) fn attempt(&self, runnable: &Runnable) -> Attempt {
        // A missing compiler, or a fault of ours, is not the student's.
        let attempt =
            self.decide(runnable).unwrap_or_else(|error| Attempt::Unreadable(format!("{error:#}")));
        let excuse = match &attempt {
            Attempt::Failed(Failure { cause, line, .. }, _) => runnable
                .excuse_for(cause, *line)
                .or_else(|| excuses::for_set_up(runnable, self.settings.expressions.first()?)),
            _ => None,
        };
        excuse.map_or(attempt, Attempt::Unreadable)
    }

    /// A program that meets the end of its input may go on with values of its own, and finish.
    pub(crate) fn excuse_for_odd_output(&self, runnable: &Runnable) -> Option<String> {
        let probed = self.run_untraced(runnable, Input::Probed(self.input.clone()));
        matches!(probed, Ok(Untraced::WantedMoreInput)).then(|| WANTS_MORE.into())
    }

    fn decide(&self, runnable: &Runnable) -> anyhow::Result<Attempt> {
        let copy = PrivateCopy::of(runnable, self.workshop)?;
        let traced = self.run_traced(runnable, &copy).map_err(anyhow::Error::downcast);
        let (recording, doubt) = match traced {
            Ok(observed) if observed.recording.outcome() == Outcome::Finished => {
                return Ok(Attempt::Traced(Box::new(observed)));
            }
            Ok(Observed { recording, doubt, .. }) => (Some(Box::new(recording)), doubt),
            Err(Ok(error)) => {
                let failure = does_not_compile(&error, &copy, runnable);
                let excuse = excuses::for_compile_error(runnable, &error);
                return Ok(excuse.map_or(Attempt::Failed(failure, None), Attempt::Unreadable));
            }
            Err(Err(_)) => (None, None),
        };

        // This run is an ordinary one, unless the program asks for more input.
        let probed = self.run_untraced(runnable, Input::Probed(self.input.clone()))?;
        let wants_more = matches!(probed, Untraced::WantedMoreInput);
        let ending = if wants_more {
            self.run_untraced(runnable, Input::Given(self.input.clone()))?
        } else {
            probed
        };
        let traced_reason = recording.as_ref().and_then(|recording| recording.reason());
        let stop = match (ending, traced_reason) {
            (Untraced::Finished(output), _) => return Ok(Attempt::Untraced(output)),
            (Untraced::Stopped(stop @ (Stop::Starved | Stop::Interrupted)), _) => {
                bail!(stop.cause())
            }
            (Untraced::WantedMoreInput, _) => bail!(WANTS_MORE),
            _ if wants_more => bail!(WANTS_MORE),
            // The recorder knows more of a failure than its exit status tells.
            (
                Untraced::Failed(_),
                Some(known @ (Stop::Raised(_) | Stop::Crashed(..) | Stop::TooDeep)),
            ) => known.clone(),
            (Untraced::Failed(stop) | Untraced::Stopped(stop), _) => stop,
        };
        let line = recording.as_ref().and_then(|recording| recording.last_line());
        let cause = copy.without_place(&stop.cause());
        Ok(match doubt {
            Some(doubt) => Attempt::Unreadable(
                runnable.excuse_for(&cause, line).unwrap_or(copy.without_place(&doubt)),
            ),
            None => Attempt::Failed(Failure { cause, line, file: None }, recording),
        })
    }

    /// If an expression raises an exception, it is tried again inside the program's own main part.
    fn run_traced(&self, runnable: &Runnable, copy: &PrivateCopy) -> anyhow::Result<Observed> {
        let settings = Settings {
            timeout: Some(self.timeout().mul_f64(SHARE_FOR_TRACING)),
            ..self.settings_for(copy, Input::Given(self.input.clone()), true)
        };
        let mut session = Session::new(self.workshop, &copy.program, settings)?;
        let loaded = session.observe(0)?.result;
        let has_raised = matches!(loaded.recording.reason(), Some(Stop::Raised(_)));
        if !has_raised || !self.can_start_in_main(runnable) {
            return Ok(loaded);
        }
        copy.refresh()?;
        session.start = Start { is_in_main: true, depth: None };
        let in_main = session.observe(0)?.result;
        Ok(if in_main.recording.outcome() == Outcome::Finished { in_main } else { loaded })
    }

    /// Only Python's recorder can run an expression inside the program's main part.
    pub(super) fn can_start_in_main(&self, runnable: &Runnable) -> bool {
        !self.settings.expressions.is_empty() && runnable.language() == Some(Language::Python)
    }

    pub(super) fn timeout(&self) -> Duration {
        self.settings.timeout.unwrap_or(USUAL_TIMEOUT)
    }

    /// With no expression, the whole program is the one test.
    pub(super) fn test_count(&self) -> usize {
        self.settings.expressions.len().max(1)
    }

    pub(super) fn function_of(&self, test: usize) -> Option<&str> {
        self.tested_functions.get(test)?.as_deref()
    }

    /// The tests of the same function, this one included.
    pub(super) fn tests_like(&self, test: usize) -> Vec<usize> {
        (0..self.test_count())
            .filter(|&it| self.function_of(it) == self.function_of(test))
            .collect()
    }

    fn run_untraced(&self, runnable: &Runnable, input: Input) -> anyhow::Result<Untraced> {
        let copy = PrivateCopy::of(runnable, self.workshop)?;
        let session =
            Session::new(self.workshop, &copy.program, self.settings_for(&copy, input, false));
        session?.run_untraced(0, Some(self.most_output)).context("it could not be run")
    }

    pub(super) fn settings_for(
        &self,
        copy: &PrivateCopy,
        input: Input,
        is_traced: bool,
    ) -> Settings {
        Settings {
            input,
            is_traced,
            home: Some(copy.home().into()),
            helpers: copy.helpers.clone(),
            ..self.settings.clone()
        }
    }
}

pub(super) fn does_not_compile(
    error: &CompileError,
    copy: &PrivateCopy,
    runnable: &Runnable,
) -> Failure {
    let elsewhere = error
        .file
        .as_ref()
        .filter(|file| error.line.is_some() && **file != runnable.files[runnable.main].file_name());
    let place = elsewhere.map(|file| format!(", in {file}")).unwrap_or_default();
    Failure {
        cause: copy.without_place(&format!("it cannot be run: {}{place}", error.message)),
        line: error.line,
        file: error.file.clone(),
    }
}
