//! Running the tests of `-e` on a program, so that only the program decides how they end.
//!
//! A test runs with its calls counted. If it does not finish, the recorder may be the cause, so it runs
//! again with no recorder. If that run finishes, a third one, which has more time, fetches the values.
//! Every run starts from fresh files.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, bail};

use super::attempt::{Failure, Runner, does_not_compile};
use super::builds::{Builds, BuiltCopy, Unbuilt};
use super::{Runnable, excuses};
use crate::program::{Case, Input, Reply, Start, Tested, Unfinished, Untraced, WithHints};
use crate::recording::model::{Recording, Stop};
use crate::source::SourceFile;

/// The recorder makes a compiled program at most about so many times slower.
const MOST_SLOWDOWN: u32 = 30;
/// The plain run gets the whole timeout. With these shares of it for the counted run and for the
/// recording, an endless test costs less than twice the timeout.
const SHARE_FOR_COUNTING: f64 = 0.5;
const SHARE_FOR_EXPLAINING: f64 = 0.2;
/// A process that runs several cases gets this much of the timeout, or more if a JVM could not start in it.
const SHARES_FOR_MANY: [f64; 2] = [0.1, 0.25];
const LEAST_TIME_FOR_MANY: Duration = Duration::from_millis(500);
/// A probe puts all the input into a pipe at once.
const MOST_PROBED_BYTES: usize = 4096;

pub(crate) struct TestRuns<'a> {
    runner: &'a Runner<'a>,
    runnable: &'a Runnable,
    builds: Builds<'a>,
    tests: Vec<TestState>,
    /// The depth that the model needs for the next test.
    depth: Option<u32>,
    may_read_to_the_end: bool,
    /// Those during which a process with several cases has run out of time.
    slow_cases: HashSet<Case>,
}

#[derive(Clone, Default)]
struct TestState {
    /// The one that runs next.
    case: Case,
    start: Start,
    is_out_of_time: bool,
}

/// What comes of several cases in one process.
#[derive(Default)]
pub(crate) struct SharedRun {
    /// Those of the cases that finish before the process ends.
    pub(crate) replies: Vec<Reply>,
    /// Whether the program fails in the next case. Otherwise it may only have run out of time.
    pub(crate) has_failed: bool,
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

impl Runner<'_> {
    /// Whether the program, in any test, asks for more than the input that it is given.
    pub(crate) fn asks_for_input(&self, runnable: &Runnable, tests: &[Vec<Case>]) -> bool {
        let mut runs = TestRuns::new(self, runnable);
        tests.iter().flat_map(|cases| cases.last()).any(|case| {
            let test = runs.select(case);
            matches!(runs.run_plainly(test, None), Ok(Untraced::WantedMoreInput))
        })
    }
}

impl<'a> TestRuns<'a> {
    pub(crate) fn new(runner: &'a Runner<'a>, runnable: &'a Runnable) -> Self {
        Self {
            runner,
            runnable,
            builds: Builds::new(runner, runnable),
            tests: vec![TestState::default(); runner.test_count()],
            depth: None,
            may_read_to_the_end: false,
            slow_cases: HashSet::new(),
        }
    }

    /// Gives the tests that run from now on a stack with room for the model's depth.
    pub(crate) fn make_room_for(&mut self, depth: u32) {
        self.depth = Some(depth);
    }

    /// The model reads to the end of its input, so meeting that end is no request for more.
    pub(crate) fn allow_end_of_input(&mut self) {
        self.may_read_to_the_end = true;
    }

    /// Runs several cases in one process.
    pub(crate) fn run_together(&mut self, cases: &[&Case], keeps_output: bool) -> SharedRun {
        let (start, timeout) =
            (Start { is_in_main: false, depth: self.depth }, self.time_for_many());
        let most_output = keeps_output.then_some(self.runner.most_output);
        let Some(Ok(built)) = cases.first().map(|it| self.builds.traced(it.expression)) else {
            return SharedRun::default();
        };
        // Whatever goes wrong here will go wrong again when the case runs alone, and is reported then.
        let ran = built
            .prepare(cases, start, timeout)
            .and_then(|_| built.session.test_together(most_output));
        let (replies, stop) = ran.unwrap_or_default();
        if matches!(stop, Some(Stop::TimedOut(_))) {
            self.slow_cases.extend(cases.get(replies.len()).copied().cloned());
        }
        let has_failed =
            matches!(stop, Some(Stop::Raised(_) | Stop::Crashed(..) | Stop::ExitStatus(_)));
        SharedRun { replies, has_failed }
    }

    fn time_for_many(&self) -> Duration {
        let [usual, most] = SHARES_FOR_MANY.map(|share| self.runner.timeout().mul_f64(share));
        LEAST_TIME_FOR_MANY.clamp(usual, most)
    }

    /// Gives the index of its expression.
    fn select(&mut self, case: &Case) -> usize {
        self.tests[case.expression].case = case.clone();
        case.expression
    }

    /// The file at which this case starts.
    pub(crate) fn main_file_of(&self, case: &Case) -> &'a Path {
        &self.runnable.files[self.builds.file_of(case.expression)].name
    }

    /// Runs one case in a fresh process.
    pub(crate) fn run(&mut self, case: &Case, keeps_output: bool) -> TestEnding {
        let test = self.select(case);
        self.tests[test].start.depth = self.depth;
        let most_output = keeps_output.then_some(self.runner.most_output);
        let (ending, own_file) = (self.ending_of(test, most_output), self.builds.file_of(test));
        if !matches!(ending, TestEnding::Refused(_)) || own_file == self.runnable.main {
            return ending;
        }
        // The test may need names that only the main file brings together.
        self.builds.move_to(test, self.runnable.main);
        match self.ending_of(test, most_output) {
            TestEnding::Refused(_) => {
                self.builds.move_to(test, own_file);
                ending
            }
            in_main_file => in_main_file,
        }
    }

    /// Whether this case has needed the program's main part, which cases that share a process never get.
    pub(crate) fn starts_in_main(&self, case: &Case) -> bool {
        self.tests[case.expression].start.is_in_main
    }

    /// Why an answer that differs from the model's may not be the student's fault.
    pub(crate) fn excuse_for_wrong_answer(&self, case: &Case) -> Option<String> {
        let test = case.expression;
        let for_set_up = if self.starts_in_main(case) { None } else { self.set_up(test) };
        let function = self.runner.function_of(test).unwrap_or("main");
        for_set_up.or_else(|| excuses::for_encoding(self.runnable, function))
    }

    /// It shows the calls of these functions, or else those that recurse. It has the source of the
    /// file at which the test starts.
    pub(crate) fn record(&mut self, case: &Case, functions: &[String]) -> Option<Recording> {
        let test = self.select(case);
        let share = if self.tests[test].is_out_of_time { SHARE_FOR_EXPLAINING } else { 1.0 };
        let source = self.runnable.outlines()[self.builds.file_of(test)].source.clone();
        let (BuiltCopy { session, .. }, number) =
            self.traced(test, self.runner.timeout().mul_f64(share)).ok()?;
        (session.settings.functions, session.settings.records_data) = (functions.into(), true);
        let recorded = session.record(number);
        (session.settings.functions, session.settings.records_data) = (Vec::new(), false);
        let mut recording = recorded.ok()?.result;
        // A submission can name any file in its log, so only the one that it handed in is read.
        recording.header.sources = vec![source];
        Some(recording)
    }

    /// A file that this case has named.
    pub(crate) fn source_named(&self, case: &Case, file: Option<&str>) -> Option<Arc<SourceFile>> {
        Runnable { main: self.builds.file_of(case.expression), ..self.runnable.clone() }
            .source_named(file)
    }

    fn set_up(&self, test: usize) -> Option<String> {
        excuses::for_set_up(
            self.runnable,
            Some(&self.tests[test].case.code).filter(|it| !it.is_empty())?,
        )
    }

    fn ending_of(&mut self, test: usize, most_output: Option<u64>) -> TestEnding {
        match self.builds.traced(test).err() {
            Some(Unbuilt::Program(failure)) => self.refusal(failure, &[]),
            Some(Unbuilt::Test(failure)) => self.refusal_of_test(test, failure, &[]),
            Some(Unbuilt::CannotTell(reason)) => TestEnding::CannotTell(reason),
            None => self
                .try_to_run(test, most_output)
                .unwrap_or_else(|error| TestEnding::CannotTell(format!("{error:#}"))),
        }
    }

    fn try_to_run(&mut self, test: usize, most_output: Option<u64>) -> anyhow::Result<TestEnding> {
        let WithHints { result, hints } = self.run_with_retry_in_main(test, most_output)?;
        let Unfinished { stop, line, doubt, has_overflowed } = match result {
            Tested::Finished(reply) => return Ok(TestEnding::Finished(reply)),
            Tested::Refused(error) => {
                let copy = &self.builds.traced(test).map_err(not_built)?.copy;
                let failure = does_not_compile(&error, copy, self.runnable);
                return Ok(match error.line {
                    Some(_) => self.refusal(failure, &hints),
                    None => self.refusal_of_test(test, failure, &hints),
                });
            }
            Tested::Unfinished(unfinished) => unfinished,
            Tested::WantedMoreInput => return Ok(TestEnding::WantsInput),
        };
        // The student's own stack is far smaller, so a plain run could only overflow too.
        let plain = if has_overflowed {
            Untraced::Failed(stop.clone())
        } else {
            self.run_plainly(test, most_output)?
        };
        let is_out_of_time = matches!(stop, Stop::TimedOut(_));
        let (stop, line) = match (plain, stop) {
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
            (Untraced::Failed(_), known @ (Stop::Raised(_) | Stop::Crashed(..))) => (known, line),
            (Untraced::Failed(stop) | Untraced::Stopped(stop), _) => (stop, None),
        };
        self.tests[test].is_out_of_time = is_out_of_time || matches!(stop, Stop::TimedOut(_));
        let copy = &self.builds.traced(test).map_err(not_built)?.copy;
        let failure = Failure { cause: copy.without_place(&stop.cause()), line, file: None };
        let doubt = doubt.map(|doubt| copy.without_place(&doubt));
        let excuse = self.excuse_for(&failure, &hints).or(doubt).or_else(|| self.set_up(test));
        Ok(excuse.map_or(TestEnding::Failed(failure), TestEnding::CannotTell))
    }

    /// If the test raises an exception, our way of loading may be the cause. So the program is started
    /// as the student starts it. That run decides if it gets as far as the test.
    fn run_with_retry_in_main(
        &mut self,
        test: usize,
        most_output: Option<u64>,
    ) -> anyhow::Result<WithHints<Tested>> {
        let has_raised = |it: &Tested| {
            matches!(it, Tested::Unfinished(Unfinished { stop: Stop::Raised(_), .. }))
        };
        self.tests[test].start.is_in_main = false;
        let loaded = self.run_counted(test, most_output)?;
        if !has_raised(&loaded.result) || !self.runner.can_start_in_main(self.runnable) {
            return Ok(loaded);
        }
        self.tests[test].start.is_in_main = true;
        let in_main = self.run_counted(test, most_output)?;
        let has_got_there =
            matches!(in_main.result, Tested::Finished(_)) || has_raised(&in_main.result);
        self.tests[test].start.is_in_main = has_got_there;
        Ok(if has_got_there { in_main } else { loaded })
    }

    fn run_counted(
        &mut self,
        test: usize,
        most_output: Option<u64>,
    ) -> anyhow::Result<WithHints<Tested>> {
        let timeout = match self.slow_cases.contains(&self.tests[test].case) {
            true => self.time_for_many(),
            false => self.runner.timeout().mul_f64(SHARE_FOR_COUNTING),
        };
        let (built, number) = self.traced(test, timeout)?;
        built.session.test(number, true, most_output)
    }

    fn run_plainly(&mut self, test: usize, most_output: Option<u64>) -> anyhow::Result<Untraced> {
        let built = self.builds.plain(test).map_err(not_built)?;
        let number = built.prepare(
            &[&self.tests[test].case],
            self.tests[test].start,
            self.runner.timeout(),
        )?;
        if !self.may_read_to_the_end && self.runner.input.len() <= MOST_PROBED_BYTES {
            built.session.settings.input = Input::Probed(self.runner.input.clone());
        }
        built.session.run_untraced(number, most_output)
    }

    fn run_patiently(&mut self, test: usize, most_output: Option<u64>) -> anyhow::Result<Reply> {
        let (built, number) =
            self.traced(test, self.runner.timeout().saturating_mul(MOST_SLOWDOWN))?;
        match built.session.test(number, false, most_output)?.result {
            Tested::Finished(reply) => Ok(reply),
            _ => bail!(
                "it finishes by itself, but not while its result is being read; look for a variable that has no value, or an index that is out of range"
            ),
        }
    }

    /// The traced build, ready for one run, and the number that it has for the test.
    fn traced(
        &mut self,
        test: usize,
        timeout: Duration,
    ) -> anyhow::Result<(&mut BuiltCopy<'a>, usize)> {
        let built = self.builds.traced(test).map_err(not_built)?;
        let number = built.prepare(&[&self.tests[test].case], self.tests[test].start, timeout)?;
        Ok((built, number))
    }

    /// Under `-e`, a module that is missing is only hinted at, and the failure comes later.
    fn excuse_for(
        &self,
        Failure { cause, line, .. }: &Failure,
        hints: &[String],
    ) -> Option<String> {
        let excuse = self.runnable.excuse_for(cause, *line);
        excuse.or_else(|| self.runnable.excuse_for(&hints.join(" "), None))
    }

    fn refusal(&self, failure: Failure, hints: &[String]) -> TestEnding {
        self.excuse_for(&failure, hints)
            .map_or(TestEnding::Refused(failure), TestEnding::CannotTell)
    }

    /// The program is sound, but the test cannot call it. Most often the function is not there.
    fn refusal_of_test(&self, test: usize, failure: Failure, hints: &[String]) -> TestEnding {
        let Some(name) = self.runner.function_of(test) else { return self.refusal(failure, hints) };
        let excuse = self.excuse_for(&failure, hints);
        if let Some(excuse) = excuse.or_else(|| excuses::for_refused_test(self.runnable, name)) {
            return TestEnding::CannotTell(excuse);
        }
        if self.runnable.defines(name) {
            return TestEnding::Refused(failure);
        }
        let cause = if let Some((file, line)) = self.runnable.broken_definition_of(name) {
            format!("its {name} cannot be read, since {file} has a syntax error at line {line}")
        } else if let Some(own) = self.runnable.function_named_like(name) {
            format!("it has no function named {name}, but one named {own}")
        } else {
            format!("it has no function named {name}")
        };
        TestEnding::Refused(Failure { cause, ..failure })
    }
}

fn not_built(unbuilt: Unbuilt) -> anyhow::Error {
    match unbuilt {
        Unbuilt::Program(failure) | Unbuilt::Test(failure) => anyhow!(failure.cause),
        Unbuilt::CannotTell(reason) => anyhow!(reason),
    }
}
