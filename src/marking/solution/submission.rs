//! Marking one submission: running its tests, and then looking for the cause of the first fault.

use super::answer::{Answer, Argument};
use super::first_wrong;
use super::marked::{Finding, Marked, TestResult, Verdict};
use super::model::{Model, Test};
use crate::marking::submissions::{
    Failure, HandedIn, Runnable, Runner, Submission, TestEnding, TestRuns,
};
use crate::recording::log::Cost;
use crate::recording::subject::runaway;
use crate::text::{count, grouped};

/// A right answer gets a note if it makes more than so many times the model's calls.
const MOST_CALLS_FACTOR: u64 = 3;
const MOST_TESTS_SEARCHED: usize = 3;
const CHANGES_INPUT: &str = "It changes an argument that the model leaves as it was.";
const WANTS_INPUT: &str = "it asks for input that the model does not; run it yourself";

/// For each test that finishes: its cost, and whether anything recursed. It has none if it was too slow to count.
type Costs = Vec<(usize, Option<(Cost, bool)>)>;

impl Model<'_> {
    pub(crate) fn mark(
        &self,
        runner: &Runner,
        Submission { student, shown, work }: &Submission,
    ) -> Marked {
        let marked = match work {
            HandedIn::Program(program) if program.language() == Some(self.language) => {
                self.mark_program(runner, program)
            }
            HandedIn::Program(_) | HandedIn::Other(_) => {
                self.with_no_run(Finding::CannotTell(format!(
                    "it is no program in the model's language, which is {}",
                    self.language.title()
                )))
            }
            HandedIn::Unreadable(cause) => self.with_no_run(Finding::CannotTell(cause.clone())),
        };
        Marked { file: shown.clone(), student: student.clone(), ..marked }
    }

    fn with_no_run(&self, finding: Finding) -> Marked {
        Marked {
            tests: self.tests.iter().map(|test| test.result(None, finding.clone())).collect(),
            ..Marked::default()
        }
    }

    fn mark_program(&self, runner: &Runner, program: &Runnable) -> Marked {
        let mut runs = TestRuns::new(runner, program);
        let (mut marked, mut costs) = (Marked::default(), Costs::new());
        let mut changes_input = false;
        for (index, test) in self.tests.iter().enumerate() {
            let (got, finding) = match runs.run(index, test.aspects.printed) {
                TestEnding::Finished(mut reply) => {
                    costs.push((index, reply.cost));
                    marked.add_notes(reply.notes.drain(..).map(|note| note + "."));
                    let answer = Answer::of(reply);
                    changes_input |= test.is_changed_needlessly(&answer);
                    test.judge(&answer)
                }
                TestEnding::Failed(failure) => (None, Finding::Failed(failure)),
                TestEnding::Refused(failure) => (None, Finding::Refused(failure)),
                TestEnding::WantsInput => (None, Finding::CannotTell(WANTS_INPUT.into())),
                TestEnding::CannotTell(reason) => (None, Finding::CannotTell(reason)),
            };
            let excuse =
                matches!(finding, Finding::Wrong(_)).then(|| runs.excuse_for_wrong_answer(index));
            let finding = excuse.flatten().map_or(finding, Finding::CannotTell);
            marked.tests.push(test.result(got, finding));
        }
        self.weigh(&mut marked, &costs);
        marked.add_notes(
            (changes_input && marked.verdict() == Verdict::Right).then(|| CHANGES_INPUT.into()),
        );
        self.look_for_the_cause(&mut marked, &mut runs, program);
        marked
    }

    fn weigh(&self, marked: &mut Marked, costs: &Costs) {
        let known: Option<Vec<(Cost, bool)>> = costs.iter().map(|(_, cost)| *cost).collect();
        let known = known.filter(|_| !costs.is_empty());
        // The largest cost is not known if a test has not finished, as in a recursion that never ends.
        marked.cost = known.as_ref().filter(|all| all.len() == self.tests.len()).map(|all| {
            all.iter().fold((0, 0), |most, (cost, _)| {
                (cost.calls.max(most.0), cost.max_depth.max(most.1))
            })
        });
        // A recorder has a note wherever a call may be missing.
        let is_surely_iterative = known.is_some() && marked.notes.is_empty();
        let has_recursed = costs.iter().any(|(_, cost)| cost.is_some_and(|(_, recurses)| recurses));
        marked.is_recursive = (has_recursed || is_surely_iterative).then_some(has_recursed);
        if marked.verdict() != Verdict::Right {
            return;
        }
        marked.add_notes(
            (marked.is_recursive == Some(false))
                .then(|| "The answers are right, but it uses no recursion.".into()),
        );
        let extravagance = costs.iter().find_map(|&(index, cost)| {
            let (name, right) = (self.tests[index].name(), self.tests[index].calls?);
            match cost.map(|(cost, _)| cost.calls) {
                Some(own) if own <= MOST_CALLS_FACTOR * right.max(1) => None,
                Some(own) => Some(format!("On {name} it makes {}, where the model makes {}.", count(own, "call"), grouped(right))),
                None => Some(format!("On {name} it takes too long for its calls to be counted, where the model makes {}.", count(right, "call"))),
            }
        });
        marked.add_notes(extravagance);
    }

    fn look_for_the_cause(&self, marked: &mut Marked, runs: &mut TestRuns, program: &Runnable) {
        let wrong = (0..self.tests.len())
            .filter(|&it| matches!(marked.tests[it].finding, Finding::Wrong(_)));
        marked.first_wrong = wrong
            .take(MOST_TESTS_SEARCHED)
            .find_map(|it| Some((it, first_wrong::find(self, it, &runs.record(it, &[])?)?)));
        let mut file = None;
        let mut failed = marked.tests.iter_mut().enumerate().filter_map(|(index, test)| {
            match &mut test.finding {
                Finding::Failed(failure) => Some((index, failure)),
                _ => None,
            }
        });
        if let Some((index, failure)) = failed.next() {
            let recording = runs.record(index, &[]);
            file = recording
                .as_ref()
                .and_then(|it| it.calls.last()?.start.file.as_deref().map(Into::into));
            marked.runaway = recording.as_ref().and_then(runaway);
            marked.is_recursive = recording
                .as_ref()
                .filter(|it| it.is_recursive())
                .map(|_| true)
                .or(marked.is_recursive);
            failure.line = failure.line.or(recording.as_ref().and_then(|it| it.last_line()));
            // A wrong result, such as a forgotten one, is often what the caller then fails on.
            let before_it = recording.and_then(|it| first_wrong::find(self, index, &it));
            marked.first_wrong = before_it.map(|it| (index, it)).or(marked.first_wrong.take());
        }
        if let Some((_, first_wrong)) =
            marked.first_wrong.as_ref().filter(|_| marked.runaway.is_none())
        {
            file.clone_from(&first_wrong.file);
        }
        marked.source_line = marked.line().and_then(|line| program.line(file.as_deref(), line));
    }
}

impl Test {
    fn result(&self, got: Option<String>, finding: Finding) -> TestResult {
        TestResult {
            expression: self.expression.clone(),
            expected: self.expected.summary(&self.aspects),
            got,
            finding,
        }
    }

    /// The object of a method does not count, since it may well keep a memo.
    fn is_changed_needlessly(&self, answer: &Answer) -> bool {
        let is_spared = |argument| {
            argument != Argument::Receiver && !self.aspects.arguments.contains(&argument)
        };
        !self.aspects.leniency.ignores_arguments && answer.changed_arguments().any(is_spared)
    }

    fn judge(&self, outcome: &Answer) -> (Option<String>, Finding) {
        if self.aspects.result && !outcome.has_returned {
            return (
                None,
                Finding::Failed(Failure {
                    cause: "it ends the program before the call has returned".into(),
                    line: None,
                }),
            );
        }
        let finding = match outcome.mistake(&self.expected, &self.aspects) {
            Ok(mistake) => mistake.map_or(Finding::Passed, Finding::Wrong),
            Err(reason) => Finding::CannotTell(format!(
                "{} cannot be marked, since {reason}; mark it by hand",
                self.name()
            )),
        };
        (Some(outcome.summary(&self.aspects)), finding)
    }
}

impl Marked {
    fn add_notes(&mut self, notes: impl IntoIterator<Item = String>) {
        for note in notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
    }
}
