//! Running the tests of `-e` on a program that is built once, so that only the program decides how they end.
//!
//! A test runs with its calls counted. If it does not finish, the recorder may be the cause, so it runs
//! again with no recorder. If that run finishes, a third one, which has more time, fetches the values.

use anyhow::{Context, bail};

use super::Runnable;
use super::attempt::{Failure, Runner, does_not_compile};
use super::outline::Outline;
use super::private_copy::PrivateCopy;
use crate::program::{
    CompileError, Hinted, Input, Reply, Session, Tested, USUAL_TIMEOUT, Untraced,
};
use crate::recording::model::{Recording, Stop};

/// The recorder makes a compiled program at most about so many times slower.
const MOST_SLOWDOWN: u32 = 30;
/// A probe puts all the input into a pipe at once.
const MOST_PROBED_BYTES: usize = 4096;

pub(crate) struct TestRuns<'a> {
    runner: &'a Runner<'a>,
    runnable: &'a Runnable,
    /// The inner error is one of which we cannot tell whose it is.
    traced: Result<BuiltCopy<'a>, Result<Failure, String>>,
    /// It is built once a test has not finished.
    plain: Option<BuiltCopy<'a>>,
}

struct BuiltCopy<'a> {
    session: Session<'a>,
    copy: PrivateCopy,
}

pub(crate) enum TestEnding {
    Finished(Reply),
    /// The student's own fault ends the test.
    Failed(Failure),
    /// The student's own fault keeps the test from starting.
    Refused(Failure),
    WantsInput,
    /// The cause may be ours. The text says why.
    CannotTell(String),
}

impl<'a> TestRuns<'a> {
    pub(crate) fn new(runner: &'a Runner<'a>, runnable: &'a Runnable) -> Self {
        let traced = match BuiltCopy::new(runner, runnable, true) {
            Ok(built) => built.map_err(Ok),
            Err(error) => Err(Err(format!("{error:#}"))),
        };
        Self { runner, runnable, traced, plain: None }
    }

    pub(crate) fn run(&mut self, test: usize, keeps_output: bool) -> TestEnding {
        let ending = self.try_to_run(test, keeps_output);
        match ending.unwrap_or_else(|error| TestEnding::CannotTell(format!("{error:#}"))) {
            TestEnding::Failed(failure) => self
                .excuse_for_wrong_answer(test)
                .map_or(TestEnding::Failed(failure), TestEnding::CannotTell),
            ending => ending,
        }
    }

    /// Why an answer that differs from the model's may not be the student's fault.
    pub(crate) fn excuse_for_wrong_answer(&self, test: usize) -> Option<String> {
        let name = self.runner.settings.expressions.get(test)?;
        let variable = self.runnable.set_up_by_main(name)?;
        Some(format!(
            "{name} does not pass, but it uses {variable}, which is set up by the program's main part, and a test does not run that; mark it by hand"
        ))
    }

    /// Under `-e`, a module that is missing is only hinted at, and the failure comes later.
    fn excused(&self, Failure { cause, line }: &Failure, hints: &[String]) -> Option<TestEnding> {
        let excuse = self.runnable.excuse_for(cause, *line);
        excuse
            .or_else(|| self.runnable.excuse_for(&hints.join(" "), None))
            .map(TestEnding::CannotTell)
    }

    /// An error that has no line lies in a test, which most often names a function that is not there.
    fn refusal(
        &self,
        failure: Failure,
        hints: &[String],
        functions: &[Option<String>],
    ) -> TestEnding {
        let program = self.runnable;
        let missing =
            functions.iter().flatten().find(|it| failure.line.is_none() && !program.defines(it));
        let cause = match missing.map(|name| (name, program.function_named_like(name))) {
            Some((name, Some(own))) => {
                format!("it has no function named {name}, but one named {own}")
            }
            Some((name, None)) => format!("it has no function named {name}"),
            None => failure.cause.clone(),
        };
        self.excused(&failure, hints).unwrap_or(TestEnding::Refused(Failure { cause, ..failure }))
    }

    fn try_to_run(&mut self, test: usize, keeps_output: bool) -> anyhow::Result<TestEnding> {
        let functions = &self.runner.tested_functions;
        let traced = match &self.traced {
            Ok(traced) => traced,
            Err(Ok(failure)) => return Ok(self.refusal(failure.clone(), &[], functions)),
            Err(Err(cause)) => bail!("{cause}"),
        };
        let most_output = keeps_output.then_some(self.runner.most_output);
        let Hinted { result, hints } = traced.session.test(test, true, most_output)?;
        let (traced_stop, line) = match result {
            Tested::Finished(reply) => return Ok(TestEnding::Finished(reply)),
            Tested::Refused(error) => {
                let function = functions.get(test..=test).unwrap_or_default();
                return Ok(self.refusal(does_not_compile(&error, &traced.copy), &hints, function));
            }
            Tested::Unfinished(stop, line) => (stop, line),
            Tested::WantedMoreInput => return Ok(TestEnding::WantsInput),
        };
        let stop = match (self.plain()?.run_untraced(test, most_output)?, traced_stop) {
            (Untraced::Finished(output), _) if self.runner.settings.expressions.is_empty() => {
                let output = String::from_utf8_lossy(&output).into();
                return Ok(TestEnding::Finished(Reply { output, ..Reply::default() }));
            }
            (Untraced::Finished(_), _) => {
                return self.run_patiently(test, most_output).map(TestEnding::Finished);
            }
            (Untraced::WantedMoreInput, _) => return Ok(TestEnding::WantsInput),
            (Untraced::Stopped(stop @ (Stop::Starved | Stop::Interrupted)), _) => {
                bail!(stop.cause())
            }
            // The recorder knows more of a failure than its exit status tells.
            (Untraced::Failed(_), known @ (Stop::Raised(_) | Stop::Crashed(..))) => known,
            (Untraced::Failed(stop) | Untraced::Stopped(stop), _) => stop,
        };
        let traced = self.traced.as_ref().ok().context("it is not built")?;
        let failure = Failure { cause: traced.copy.without_place(&stop.cause()), line };
        Ok(self.excused(&failure, &hints).unwrap_or(TestEnding::Failed(failure)))
    }

    /// It shows the calls of these functions, or else those that recurse. It has the main file's source.
    pub(crate) fn record(&mut self, test: usize, functions: &[String]) -> Option<Recording> {
        let BuiltCopy { session, copy } = self.traced.as_mut().ok()?;
        (session.settings.functions, session.settings.records_data) = (functions.into(), true);
        let recorded = session.record(test);
        (session.settings.functions, session.settings.records_data) = (Vec::new(), false);
        let mut recording = recorded.ok()?.result;
        // A submission can name any file in its log, so only the one that it handed in is read.
        let source = Outline::of(&self.runnable.files[self.runnable.main]).text;
        recording.header.sources = vec![(copy.program.file_name(), source)];
        Some(recording)
    }

    fn plain(&mut self) -> anyhow::Result<&Session<'a>> {
        let built = match self.plain.take() {
            Some(built) => built,
            None => BuiltCopy::new(self.runner, self.runnable, false)?
                .map_err(|failure| anyhow::anyhow!(failure.cause))?,
        };
        Ok(&self.plain.insert(built).session)
    }

    fn run_patiently(&mut self, test: usize, most_output: Option<u64>) -> anyhow::Result<Reply> {
        let session = &mut self.traced.as_mut().ok().context("it is not built")?.session;
        let usual = self.runner.settings.timeout;
        session.settings.timeout =
            Some(usual.unwrap_or(USUAL_TIMEOUT).saturating_mul(MOST_SLOWDOWN));
        let tested = session.test(test, false, most_output);
        session.settings.timeout = usual;
        match tested?.result {
            Tested::Finished(reply) => Ok(reply),
            _ => bail!(
                "it finishes by itself, but not while its result is being read; look for a variable that has no value, or an index that is out of range"
            ),
        }
    }
}

impl<'a> BuiltCopy<'a> {
    fn new(
        runner: &Runner<'a>,
        runnable: &Runnable,
        is_traced: bool,
    ) -> anyhow::Result<Result<Self, Failure>> {
        let (copy, input) = (PrivateCopy::of(runnable, runner.workshop)?, runner.input.clone());
        let input = if is_traced || input.len() > MOST_PROBED_BYTES {
            Input::Given(input)
        } else {
            Input::Probed(input)
        };
        match Session::new(
            runner.workshop,
            &copy.program,
            runner.settings_for(&copy, input, is_traced),
        ) {
            Ok(session) => Ok(Ok(Self { session, copy })),
            Err(error) => Ok(Err(does_not_compile(&error.downcast::<CompileError>()?, &copy))),
        }
    }
}
