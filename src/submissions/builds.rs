//! Building a submission for its tests as few times as possible.
//!
//! The tests that start at one file share a build. If a test does not compile in it, the tests of each
//! function get a build of their own, and then each test does.

use std::collections::HashMap;
use std::time::Duration;

use super::Runnable;
use super::attempt::{Failure, Runner, does_not_compile};
use super::excuses;
use super::private_copy::PrivateCopy;
use crate::program::{Case, CompileError, Input, Session, Settings, Start};

pub(super) struct Builds<'a> {
    runner: &'a Runner<'a>,
    runnable: &'a Runnable,
    /// For each test, the index of the file at which it starts.
    files: Vec<usize>,
    built: HashMap<Batch, Result<BuiltCopy<'a>, Unbuilt>>,
}

/// What one build is made of.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Batch {
    file: usize,
    tests: Vec<usize>,
    is_traced: bool,
}

pub(super) struct BuiltCopy<'a> {
    pub(super) session: Session<'a>,
    pub(super) copy: PrivateCopy,
    tests: Vec<usize>,
    has_run: bool,
}

#[derive(Clone)]
pub(super) enum Unbuilt {
    /// The program itself does not compile.
    Program(Failure),
    /// The program compiles, but a test does not compile with it.
    Test(Failure),
    CannotTell(String),
}

impl<'a> Builds<'a> {
    pub(super) fn new(runner: &'a Runner<'a>, runnable: &'a Runnable) -> Self {
        let file_of = |test| match runner.function_of(test) {
            Some(function) => runnable.starting_at_definition_of(function).main,
            None => runnable.main,
        };
        let files = (0..runner.test_count()).map(file_of).collect();
        Self { runner, runnable, files, built: HashMap::new() }
    }

    /// The index of the file at which this test starts.
    pub(super) fn file_of(&self, test: usize) -> usize {
        self.files[test]
    }

    /// Makes the tests of this test's function start at another file.
    pub(super) fn move_to(&mut self, test: usize, file: usize) {
        for other in self.runner.tests_like(test) {
            self.files[other] = file;
        }
    }

    pub(super) fn traced(&mut self, test: usize) -> Result<&mut BuiltCopy<'a>, Unbuilt> {
        let batch = self.batch_for(test);
        self.build(batch)
    }

    pub(super) fn plain(&mut self, test: usize) -> Result<&mut BuiltCopy<'a>, Unbuilt> {
        let batch = Batch { is_traced: false, ..self.batch_for(test) };
        self.build(batch)
    }

    /// The largest batch with this test in which no other test is at fault.
    fn batch_for(&mut self, test: usize) -> Batch {
        let file = self.files[test];
        let batch = |tests: Vec<usize>| Batch { file, tests, is_traced: true };
        if let Some((known, _)) = self.built.iter().find(|(it, built)| {
            it.file == file && it.is_traced && it.tests.contains(&test) && built.is_ok()
        }) {
            return known.clone();
        }
        let is_defined =
            |test| self.runner.function_of(test).is_none_or(|name| self.runnable.defines(name));
        let of_the_function = batch(self.runner.tests_like(test));
        if !is_defined(test) {
            return of_the_function;
        }
        let of_the_file =
            (0..self.files.len()).filter(|&it| self.files[it] == file && is_defined(it));
        for larger in [batch(of_the_file.collect()), of_the_function] {
            if !matches!(self.build(larger.clone()), Err(Unbuilt::Test(_))) {
                return larger;
            }
        }
        batch(vec![test])
    }

    fn build(&mut self, batch: Batch) -> Result<&mut BuiltCopy<'a>, Unbuilt> {
        let (runner, runnable) = (self.runner, self.runnable);
        let built = self.built.entry(batch).or_insert_with_key(|batch| {
            BuiltCopy::new(runner, runnable, batch)
                .unwrap_or_else(|error| Err(Unbuilt::CannotTell(format!("{error:#}"))))
        });
        built.as_mut().map_err(|unbuilt| unbuilt.clone())
    }
}

impl<'a> BuiltCopy<'a> {
    fn new(
        runner: &Runner<'a>,
        runnable: &Runnable,
        Batch { file, tests, is_traced }: &Batch,
    ) -> anyhow::Result<Result<Self, Unbuilt>> {
        let started = Runnable { main: *file, ..runnable.clone() };
        let copy = PrivateCopy::of(&started, runner.workshop)?;
        let all = runner.settings_for(&copy, Input::Given(runner.input.clone()), *is_traced);
        let settings = Settings {
            expressions: chosen(&all.expressions, tests),
            tested: chosen(&all.tested, tests),
            ..all
        };
        let error: CompileError = match Session::new(runner.workshop, &copy.program, settings) {
            Ok(session) => {
                return Ok(Ok(Self { session, copy, tests: tests.clone(), has_run: false }));
            }
            Err(error) => error.downcast()?,
        };
        let failure = does_not_compile(&error, &copy, runnable);
        Ok(Err(match excuses::for_compile_error(&started, &error) {
            Some(excuse) => Unbuilt::CannotTell(excuse),
            None if error.is_in_expression => Unbuilt::Test(failure),
            None => Unbuilt::Program(failure),
        }))
    }

    /// Gets ready for one run, with fresh files. It takes the cases up to the first that this build
    /// lacks. Gives the number that the session has for the first one's expression.
    pub(super) fn prepare(
        &mut self,
        cases: &[&Case],
        start: Start,
        timeout: Duration,
    ) -> anyhow::Result<usize> {
        if std::mem::replace(&mut self.has_run, true) {
            self.copy.refresh()?;
        }
        let renumbered = |&case: &&Case| {
            Some(Case {
                expression: self.tests.binary_search(&case.expression).ok()?,
                ..case.clone()
            })
        };
        self.session.cases = cases.iter().map_while(renumbered).collect();
        self.session.start = start;
        self.session.settings.timeout = Some(timeout);
        Ok(self.session.cases.first().map_or(0, |case| case.expression))
    }
}

fn chosen<T: Clone>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().filter_map(|&index| items.get(index).cloned()).collect()
}
