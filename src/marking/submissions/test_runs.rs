//! Running the tests of `-e` on a program that is built once, so that only the program decides how they end.
//!
//! A test runs with its calls counted. If it does not finish, the recorder may be the cause, so it runs
//! again with no recorder. If that run finishes, a third one, which has more time, fetches the values.

use anyhow::bail;

use super::Runnable;
use super::attempt::{Failure, Runner, does_not_compile, files_used};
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
    traced: BuiltCopy<'a>,
    /// It is built once a test has not finished.
    plain: Option<BuiltCopy<'a>>,
}

struct BuiltCopy<'a> {
    session: Session<'a>,
    copy: PrivateCopy,
}

pub(crate) enum TestEnding {
    Finished(Reply),
    /// With what its recorder says of how it was loaded.
    Failed(Failure, Vec<String>),
    /// The test cannot even start.
    Refused(Failure, Vec<String>),
    WantsInput,
}

impl<'a> TestRuns<'a> {
    /// The inner error is the student's.
    pub(crate) fn new(
        runner: &'a Runner<'a>,
        runnable: &'a Runnable,
    ) -> anyhow::Result<Result<Self, Failure>> {
        Ok(BuiltCopy::new(runner, runnable, true)?.map(|traced| Self {
            runner,
            runnable,
            traced,
            plain: None,
        }))
    }

    /// The names of the files beside it that it used, if it may use any.
    pub(crate) fn files_used(&self) -> Option<String> {
        files_used(self.runnable, &self.traced.copy, &self.traced.session)
    }

    /// An error means that we cannot tell.
    pub(crate) fn run(&mut self, test: usize, keeps_output: bool) -> anyhow::Result<TestEnding> {
        let most_output = keeps_output.then_some(self.runner.most_output);
        let Hinted { result, hints } = self.traced.session.test(test, true, most_output)?;
        let (traced_stop, line) = match result {
            Tested::Finished(reply) => return Ok(TestEnding::Finished(reply)),
            Tested::Refused(error) => {
                return Ok(TestEnding::Refused(does_not_compile(&error, &self.traced.copy), hints));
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
        Ok(TestEnding::Failed(
            Failure { cause: self.traced.copy.without_place(&stop.cause()), line },
            hints,
        ))
    }

    /// It shows the calls of these functions, or else those that recurse. It has the main file's source.
    pub(crate) fn record(&mut self, test: usize, functions: &[String]) -> Option<Recording> {
        let session = &mut self.traced.session;
        (session.settings.functions, session.settings.records_data) = (functions.into(), true);
        let recorded = session.record(test);
        (session.settings.functions, session.settings.records_data) = (Vec::new(), false);
        let mut recording = recorded.ok()?.result;
        // A submission can name any file in its log, so only the one that it handed in is read.
        let source = Outline::of(&self.runnable.files[self.runnable.main]).text;
        recording.header.sources = vec![(self.traced.copy.program.file_name(), source)];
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
        let (session, usual) = (&mut self.traced.session, self.runner.settings.timeout);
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
