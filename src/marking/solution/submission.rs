//! Marking one submission: running its tests, and then looking for the cause of the first fault.

use std::collections::HashSet;

use super::answer::Answer;
use super::first_wrong;
use super::marked::{Finding, Marked, TestResult};
use super::model::{Model, Test};
use crate::marking::Verdict;
use crate::marking::submissions::{Failure, HandedIn, Runnable, Runner, TestEnding, TestRuns};
use crate::present::runaway;
use crate::program::Reply;
use crate::recording::log::Cost;

const MOST_TESTS_SEARCHED: usize = 3;
const WANTS_INPUT: &str = "it asks for input that the model does not; run it yourself";

/// What the tests that finish have shown, beyond whether they pass.
#[derive(Default)]
struct Evidence {
    /// One for each such test. It is missing if the calls took too long to count.
    costs: Vec<Option<Cost>>,
    may_lack_calls: bool,
    functions_with_recursion: HashSet<String>,
    /// Those that apply if all the tests pass.
    remarks: Vec<String>,
    /// The tests whose answer a recording would show in another way, so that no call can be blamed.
    misleading_tests: HashSet<usize>,
}

impl Model<'_> {
    pub(crate) fn mark(&self, runner: &Runner, work: &HandedIn) -> Marked {
        match work {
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
        }
    }

    fn with_no_run(&self, finding: Finding) -> Marked {
        Marked {
            tests: self.tests.iter().map(|test| test.result(None, finding.clone())).collect(),
            ..Marked::default()
        }
    }

    fn mark_program(&self, runner: &Runner, program: &Runnable) -> Marked {
        let mut runs = TestRuns::new(runner, program);
        if self.reads_to_end_of_input {
            runs.allow_end_of_input();
        }
        let (mut marked, mut evidence) = (Marked::default(), Evidence::default());
        for (index, test) in self.tests.iter().enumerate() {
            runs.make_room_for(test.max_depth);
            let (got, finding) = match runs.run(index, test.aspects.printed) {
                TestEnding::Finished(mut reply) => {
                    marked.add_notes(reply.notes.drain(..).map(|note| note + "."));
                    test.judge(&evidence.add(index, test, reply))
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
        let costs: Option<Vec<Cost>> = evidence.costs.iter().copied().collect();
        // The largest cost is not known if a test has not finished, as in a recursion that never ends.
        marked.cost = costs.filter(|all| all.len() == self.tests.len()).map(|all| {
            all.iter().fold((0, 0), |most, it| (it.calls.max(most.0), it.max_depth.max(most.1)))
        });
        let has_recursed = !evidence.functions_with_recursion.is_empty();
        let knows_all_calls = !evidence.costs.is_empty() && !evidence.may_lack_calls;
        marked.is_recursive = (has_recursed || knows_all_calls).then_some(has_recursed);
        match marked.verdict() {
            Verdict::Right => {
                let on_recursion = self.remark_on_recursion(&evidence.functions_with_recursion);
                marked.add_notes(on_recursion.filter(|_| knows_all_calls));
                let mut costs = self.tests.iter().zip(evidence.costs);
                marked.add_notes(
                    costs.find_map(|(test, cost)| test.remark_on_calls(cost.map(|it| it.calls))),
                );
                marked.add_notes(evidence.remarks);
            }
            Verdict::Wrong | Verdict::Failed => {
                match marked.tests.iter().position(TestResult::has_failed) {
                    Some(test) => self.explain_failure(test, &mut marked, &mut runs),
                    None => self.explain_wrong_answer(&mut marked, &mut runs, &evidence),
                }
                marked.source_line =
                    marked.place().and_then(|it| runs.source_line(it.test, it.file, it.line));
            }
            _ => {}
        }
        marked
    }

    fn explain_wrong_answer(&self, marked: &mut Marked, runs: &mut TestRuns, evidence: &Evidence) {
        let is_searched = |test: &usize| {
            matches!(marked.tests[*test].finding, Finding::Wrong(_))
                && !evidence.misleading_tests.contains(test)
        };
        let mut searched = (0..self.tests.len()).filter(is_searched).take(MOST_TESTS_SEARCHED);
        marked.first_wrong = searched.find_map(|test| {
            Some((test, first_wrong::in_wrong_answer(self, test, &runs.record(test, &[])?)?))
        });
    }

    fn explain_failure(&self, test: usize, marked: &mut Marked, runs: &mut TestRuns) {
        let Finding::Failed(failure) = &mut marked.tests[test].finding else { return };
        let Some(recording) = runs.record(test, &[]) else { return };
        failure.line = failure.line.or(recording.last_line());
        marked.is_recursive = recording.is_recursive().then_some(true).or(marked.is_recursive);
        marked.runaway = runaway(&recording);
        let crashed = first_wrong::crashed_call(&recording);
        if let Some(crashed) = crashed.filter(|_| marked.runaway.is_none()) {
            marked.crash = Some((test, first_wrong::stack_of(&recording, Some(crashed.index))));
            let blamed = first_wrong::in_crash(self, test, &recording, crashed);
            marked.first_wrong = blamed.map(|blamed| (test, blamed));
        }
    }
}

impl Evidence {
    fn add(&mut self, index: usize, test: &Test, mut reply: Reply) -> Answer {
        self.costs.push(reply.cost.map(|(cost, _)| cost));
        self.may_lack_calls |= reply.cost.is_none() || !reply.counts_every_call;
        self.functions_with_recursion.extend(reply.functions_with_recursion.drain());
        let answer = Answer::of(reply);
        self.remarks.extend(test.remark_on(&answer).map(Into::into));
        if answer.yields() || test.aspects.arguments.iter().any(|&it| answer.takes_a_copy_of(it)) {
            self.misleading_tests.insert(index);
        }
        answer
    }
}

impl Test {
    fn result(&self, got: Option<String>, finding: Finding) -> TestResult {
        TestResult {
            expression: self.expression.clone(),
            expected: self.aspects.summary(&self.expected),
            got,
            finding,
        }
    }

    fn judge(&self, outcome: &Answer) -> (Option<String>, Finding) {
        if self.expression.is_some() && !outcome.has_returned {
            return (
                None,
                Finding::Failed(Failure {
                    cause: "it ends the program before the call has returned".into(),
                    line: None,
                    file: None,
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
        (Some(self.aspects.summary(outcome)), finding)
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
