//! Marking one submission: running each task's tests, and then looking for the cause of the first fault.

use itertools::Itertools;

use super::broken_rule::Rule;
use super::case_id::CaseId;
use super::case_runs::CaseRuns;
use super::evidence::Evidence;
use super::exhibit::{Exhibit, FaultyRun};
use super::first_wrong;
use super::marked::{Finding, MarkedTask, TestResult};
use super::model::Model;
use crate::assignment::Task;
use crate::marking::Verdict;
use crate::present::runaway;
use crate::submissions::{HandedIn, Runnable, Runner, TestRuns};

const MOST_TESTS_SEARCHED: usize = 3;

impl Model<'_> {
    /// Gives what is found in each task.
    pub(crate) fn mark(&self, runner: &Runner, work: &HandedIn) -> Vec<MarkedTask> {
        self.mark_with_exhibits(runner, work).into_iter().map(|(marked, _)| marked).collect()
    }

    pub(super) fn mark_with_exhibits(
        &self,
        runner: &Runner,
        work: &HandedIn,
    ) -> Vec<(MarkedTask, Exhibit)> {
        let cause = match work {
            HandedIn::Program(program) if program.language() == Some(self.language) => {
                let program = &program.unread();
                let mut runs = self.runs_of(runner, program);
                let tasks = 0..self.assignment.tasks.len();
                return tasks.map(|task| self.mark_task(task, program, &mut runs)).collect();
            }
            HandedIn::Program(_) | HandedIn::Other(_) => {
                format!(
                    "it is no program in the model's language, which is {}",
                    self.language.title()
                )
            }
            HandedIn::Unreadable(cause) => cause.clone(),
        };
        let result =
            |test| self.result(CaseId { test, case: 0 }, None, Finding::CannotTell(cause.clone()));
        let with_no_run = |task: &Task| MarkedTask {
            tests: task.tests.clone().map(result).collect(),
            ..MarkedTask::default()
        };
        self.assignment.tasks.iter().map(|task| (with_no_run(task), Exhibit::default())).collect()
    }

    pub(super) fn runs_of<'a>(&self, runner: &'a Runner, program: &'a Runnable) -> TestRuns<'a> {
        let mut runs = TestRuns::new(runner, program);
        if self.reads_to_end_of_input {
            runs.allow_end_of_input();
        }
        runs
    }

    fn mark_task(
        &self,
        index: usize,
        program: &Runnable,
        runs: &mut TestRuns,
    ) -> (MarkedTask, Exhibit) {
        let task = &self.assignment.tasks[index];
        let mut case_runs = CaseRuns::new(self, runs);
        let tests = task.tests.clone().map(|test| case_runs.result_of(test)).collect();
        let CaseRuns { evidence, notes, remarks, .. } = case_runs;
        let mut marked =
            MarkedTask { tests, notes: Vec::from_iter(notes), ..MarkedTask::default() };
        let knows_all_calls = !evidence.costs.is_empty() && !evidence.may_lack_calls;
        marked.is_recursive =
            (evidence.has_recursed() || knows_all_calls).then(|| evidence.has_recursed());
        marked.cost = largest_cost(&marked.tests, &evidence);
        let mut exhibit = Exhibit::default();
        if [Verdict::Wrong, Verdict::Failed].contains(&marked.verdict()) {
            exhibit.run = match marked.tests.iter().position(TestResult::has_failed) {
                Some(test) => self.explain_failure(test, &mut marked, runs),
                None => self.explain_wrong_answer(&mut marked, runs),
            };
            exhibit.faulty_line = marked.place().and_then(|place| {
                let case = self.case(marked.tests[place.test].case).0;
                Some((runs.source_named(case, place.file)?, place.line))
            });
            marked.source_line = exhibit.faulty_line.as_ref().and_then(|(file, line)| {
                Some(file.text.lines().nth(line.checked_sub(1)? as usize)?.trim().into())
            });
        }
        self.apply_rules(task, &evidence, program, &mut marked);
        // A rule does not say in which file it is broken.
        if let [only] = program.own_sources()[..] {
            let lines = marked.broken_rules.iter().filter_map(|rule| rule.line);
            exhibit.lines_against_rules = lines.map(|line| (only.clone(), line)).collect();
        }
        if marked.verdict() == Verdict::Right {
            let on_recursion = self.remark_on_recursion(index, &evidence);
            marked.notes.extend(on_recursion.filter(|_| knows_all_calls));
            marked.notes.extend(
                marked.tests.iter().find_map(|it| self.remark_on_calls(it.case, &evidence)),
            );
            marked.notes.extend(remarks.into_iter().map(String::from));
        }
        (marked, exhibit)
    }

    fn apply_rules(
        &self,
        task: &Task,
        evidence: &Evidence,
        program: &Runnable,
        marked: &mut MarkedTask,
    ) {
        match self.broken_rules(task, evidence, program) {
            Ok(broken) => marked.broken_rules = broken,
            Err(reason) if marked.tests_passed() > 0 => marked.doubt_on_rules = Some(reason),
            Err(_) => {}
        }
        // A run that has crashed is not counted, but its recording may show a recursion.
        let has_recursed = marked.is_recursive == Some(true);
        marked.broken_rules.retain(|it| !(has_recursed && it.rule == Rule::Recursive));
    }

    fn explain_wrong_answer(
        &self,
        marked: &mut MarkedTask,
        runs: &mut TestRuns,
    ) -> Option<FaultyRun> {
        let is_searched =
            |it: &TestResult| matches!(it.finding, Finding::Wrong(_)) && it.can_be_traced;
        let searched = marked.tests.iter().positions(is_searched).take(MOST_TESTS_SEARCHED);
        let mut first_run = None;
        for test in searched.collect_vec() {
            let case = marked.tests[test].case;
            let Some(recording) = runs.record(self.case(case).0, &[]) else { continue };
            if let Some(blamed) = first_wrong::in_wrong_answer(self, case, &recording) {
                let call = blamed.index;
                marked.first_wrong = Some((test, blamed));
                return Some(FaultyRun { test, recording, call });
            }
            first_run.get_or_insert(FaultyRun { test, recording, call: 0 });
        }
        first_run
    }

    fn explain_failure(
        &self,
        test: usize,
        marked: &mut MarkedTask,
        runs: &mut TestRuns,
    ) -> Option<FaultyRun> {
        let TestResult { finding: Finding::Failed(failure), case, .. } = &mut marked.tests[test]
        else {
            return None;
        };
        let case = *case;
        let recording = runs.record(self.case(case).0, &[])?;
        failure.line = failure.line.or(recording.last_line());
        marked.is_recursive = recording.is_recursive().then_some(true).or(marked.is_recursive);
        marked.runaway = runaway(&recording);
        let mut call = 0;
        let crashed = first_wrong::crashed_call(&recording);
        if let Some(crashed) = crashed.filter(|_| marked.runaway.is_none()) {
            marked.crash = Some((test, first_wrong::stack_of(&recording, Some(crashed.index))));
            let blamed = first_wrong::in_crash(self, case, &recording, crashed);
            call = blamed.as_ref().map_or(crashed.index, |it| it.index);
            marked.first_wrong = blamed.map(|blamed| (test, blamed));
        }
        Some(FaultyRun { test, recording, call })
    }
}

/// It is not known if a test has not finished, as in a recursion that never ends.
fn largest_cost(tests: &[TestResult], evidence: &Evidence) -> Option<(u64, u32)> {
    tests.iter().try_fold((0, 0), |(calls, depth), test| {
        let cost = evidence.cost_of(test.case)??;
        Some((cost.calls.max(calls), cost.max_depth.max(depth)))
    })
}
