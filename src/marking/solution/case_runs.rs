//! Finding the smallest case of a test that a submission does not pass.
//!
//! The cases run together in one process, which is quick. Any case that does not pass there runs again
//! alone, and that run decides.

use indexmap::IndexSet;
use itertools::Itertools;

use super::answer::Answer;
use super::case_id::CaseId;
use super::evidence::Evidence;
use super::examiner::{largest_first, name_of};
use super::marked::{Finding, TestResult};
use super::model::Model;
use crate::program::Reply;
use crate::submissions::{Failure, SharedRun, TestEnding, TestRuns};

const WANTS_INPUT: &str = "it asks for input that the model does not; run it yourself";
const KEEPS_STATE: &str = "It keeps something between calls, so its answer depends on the calls before it. Each case was therefore run alone.";

pub(super) struct CaseRuns<'a, 'model, 'runs> {
    model: &'a Model<'model>,
    runs: &'a mut TestRuns<'runs>,
    pub(super) evidence: Evidence,
    pub(super) notes: IndexSet<String>,
    /// Those that apply if all the tests pass.
    pub(super) remarks: IndexSet<&'static str>,
}

/// What is known of a case from a process that it has shared.
#[derive(Clone)]
enum SharedRunOutcome {
    NotRun,
    Passed(Box<TestResult>),
    /// It has given another answer than the model's, or has failed after other cases.
    Differed,
    /// The process has ended during this case, for a cause that other cases have no part in.
    Unfinished,
}

impl<'a, 'model, 'runs> CaseRuns<'a, 'model, 'runs> {
    pub(super) fn new(model: &'a Model<'model>, runs: &'a mut TestRuns<'runs>) -> Self {
        let (evidence, notes, remarks) = Default::default();
        Self { model, runs, evidence, notes, remarks }
    }

    /// Gives that of the smallest case that does not pass, or else that of the largest.
    pub(super) fn result_of(&mut self, test: usize) -> TestResult {
        let count = self.model.tests[test].cases.len();
        self.runs.make_room_for(self.model.tests[test].max_depth);
        let mut known = vec![SharedRunOutcome::NotRun; count];
        let (mut may_share, mut case) = (true, 0);
        loop {
            while may_share && matches!(known[case], SharedRunOutcome::NotRun) {
                may_share = self.run_together(test, &mut known[case..], case);
            }
            let result = match &known[case] {
                SharedRunOutcome::Passed(result) => (**result).clone(),
                _ => self.run_alone(CaseId { test, case }),
            };
            if result.has_passed() && matches!(known[case], SharedRunOutcome::Differed) {
                // What has passed beside other cases may then fail alone.
                let has_run_alike = !self.runs.starts_in_main(&self.model.tests[test].cases[case]);
                self.notes.extend(has_run_alike.then(|| KEEPS_STATE.into()));
                (known, may_share, case) = (vec![SharedRunOutcome::NotRun; count], false, 0);
            } else if result.has_passed() && case + 1 < count {
                case += 1;
            } else {
                self.evidence.may_lack_calls |= matches!(result.finding, Finding::CannotTell(_));
                return result;
            }
        }
    }

    /// Runs those that have not run yet. `known` starts at the case `first`. Gives false if a shared
    /// process is of no more use.
    fn run_together(&mut self, test: usize, known: &mut [SharedRunOutcome], first: usize) -> bool {
        let (cases, aspects) = (self.model.tests[test].cases, &self.model.tests[test].aspects);
        let pending =
            known.iter().positions(|it| matches!(it, SharedRunOutcome::NotRun)).collect_vec();
        if pending.len() < 2 {
            return false;
        }
        let is_the_first_run = pending.len() == cases.len();
        let order = if is_the_first_run { largest_first(pending.into_iter()) } else { pending };
        let SharedRun { replies, has_failed } = self.runs.run_together(
            &order.iter().map(|it| &cases[first + it]).collect_vec(),
            aspects.printed,
        );
        let finished = replies.len();
        for (&place, reply) in order.iter().zip(replies) {
            let result = self.judge(CaseId { test, case: first + place }, reply);
            known[place] = if result.has_passed() {
                SharedRunOutcome::Passed(result.into())
            } else {
                SharedRunOutcome::Differed
            };
        }
        if let Some(&place) = order.get(finished) {
            known[place] = if has_failed && finished > 0 {
                SharedRunOutcome::Differed
            } else {
                SharedRunOutcome::Unfinished
            };
        }
        is_the_first_run || finished > 0
    }

    fn run_alone(&mut self, id: CaseId) -> TestResult {
        let case = self.model.case(id).0;
        let finding = match self.runs.run(case, self.model.tests[id.test].aspects.printed) {
            TestEnding::Finished(reply) => {
                let result = self.judge(id, reply);
                let is_wrong = matches!(result.finding, Finding::Wrong(_));
                return match is_wrong.then(|| self.runs.excuse_for_wrong_answer(case)).flatten() {
                    Some(excuse) => TestResult { finding: Finding::CannotTell(excuse), ..result },
                    None => result,
                };
            }
            TestEnding::Failed(failure) => Finding::Failed(failure),
            TestEnding::Refused(failure) => Finding::Refused(failure),
            TestEnding::WantsInput => Finding::CannotTell(WANTS_INPUT.into()),
            TestEnding::CannotTell(reason) => Finding::CannotTell(reason),
        };
        self.model.result(id, None, finding)
    }

    fn judge(&mut self, id: CaseId, mut reply: Reply) -> TestResult {
        let ((case, expected), aspects) = (self.model.case(id), &self.model.tests[id.test].aspects);
        self.evidence.add(id, &reply, self.runs.main_file_of(case));
        self.notes.extend(reply.notes.drain(..).map(|note| note + "."));
        let answer = Answer::of(reply);
        if !case.runs_the_whole_program() && !answer.has_returned {
            let cause = "it ends the program before the call has returned".into();
            return self.model.result(
                id,
                None,
                Finding::Failed(Failure { cause, line: None, file: None }),
            );
        }
        self.remarks.extend(answer.remark(&expected.answer, aspects));
        let finding = match answer.mistake(&expected.answer, aspects) {
            Ok(mistake) => mistake.map_or(Finding::Passed, Finding::Wrong),
            Err(reason) => Finding::CannotTell(format!(
                "{} cannot be marked, since {reason}; mark it by hand",
                name_of(case)
            )),
        };
        let is_misleading =
            answer.yields() || aspects.arguments.iter().any(|&it| answer.takes_a_copy_of(it));
        TestResult {
            can_be_traced: !is_misleading,
            ..self.model.result(id, Some(aspects.summary(&answer)), finding)
        }
    }
}

impl Model<'_> {
    pub(super) fn result(&self, id: CaseId, got: Option<String>, finding: Finding) -> TestResult {
        let (case, expected) = self.case(id);
        TestResult {
            case: id,
            expression: (!case.runs_the_whole_program()).then(|| case.code.clone()),
            expected: self.tests[id.test].aspects.summary(&expected.answer),
            got,
            finding,
            can_be_traced: true,
        }
    }
}
