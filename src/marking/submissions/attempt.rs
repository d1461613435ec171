//! Running a submission so that only the program itself decides the result.
//!
//! It runs traced first. If that run does not finish, the recorder's limits or its cost may be the
//! cause, so the program runs again with no recorder, and that run decides.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, anyhow, bail};
use rayon::prelude::*;

use super::private_copy::PrivateCopy;
use super::{HandedIn, Runnable, Submission};
use crate::program::{
    CompileError, Input, Language, Observed, Session, Settings, Untraced, Workshop,
};
use crate::recording::model::{Outcome, Recording, Stop};

const WANTS_MORE: &str =
    "it asks for more input than the number of disks; run it yourself, or use -e";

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
            Attempt::Failed(Failure { cause, line }, _) => runnable.excuse_for(cause, *line),
            _ => None,
        };
        excuse.map_or(attempt, Attempt::Unreadable)
    }

    fn decide(&self, runnable: &Runnable) -> anyhow::Result<Attempt> {
        let copy = PrivateCopy::of(runnable, self.workshop)?;
        let settings = self.settings_for(&copy, Input::Given(self.input.clone()), true);
        let traced = Session::new(self.workshop, &copy.program, settings)
            .and_then(|session| Ok(Box::new(session.observe(0)?.result)));
        let recording = match traced.map_err(anyhow::Error::downcast::<CompileError>) {
            Ok(observed) if observed.recording.outcome() == Outcome::Finished => {
                return Ok(Attempt::Traced(observed));
            }
            Ok(observed) => Some(Box::new(observed.recording)),
            Err(Ok(error)) => return Ok(Attempt::Failed(does_not_compile(&error, &copy), None)),
            Err(Err(_)) => None,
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
        Ok(Attempt::Failed(Failure { cause: copy.without_place(&stop.cause()), line }, recording))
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
        Settings { input, is_traced, home: Some(copy.home().into()), ..self.settings.clone() }
    }
}

pub(super) fn does_not_compile(error: &CompileError, copy: &PrivateCopy) -> Failure {
    let elsewhere = error
        .file
        .as_ref()
        .filter(|file| error.line.is_some() && **file != copy.program.file_name());
    let place = elsewhere.map(|file| format!(", in {file}")).unwrap_or_default();
    Failure {
        cause: copy.without_place(&format!("it cannot be run: {}{place}", error.message)),
        line: error.line,
    }
}
