//! A task's result, divided among its tests for a system that lists them one by one.
//!
//! A student may read the visible tests before the hidden ones, so none of them tells of a hidden one.
//! Only the rules are judged over the whole task.

use super::explain;
use super::marked::{Finding, MarkedTask, TestResult};
use super::score::Score;
use crate::assignment::{Assignment, Task};
use crate::marking::Verdict;
use crate::marking::report::TestReport;
use crate::text::Label;

const ALL_OR_NOTHING: &str =
    "This test passes, but the task gives points only if all its tests do.";

pub(super) fn of_task(
    assignment: &Assignment,
    task: &Task,
    marked: &MarkedTask,
    score: &Score,
) -> Vec<TestReport> {
    let tests = &assignment.tests[task.tests.clone()];
    // Otherwise a visible test's score would show whether the hidden ones pass.
    let only_hidden_count = !task.gives_partial_credit && tests.iter().any(|it| it.is_hidden);
    let counts = |index: usize| tests[index].is_hidden || !only_hidden_count;
    let share = task.points / (0..tests.len()).filter(|&it| counts(it)).count() as f64;
    let report = |(index, result): (usize, &TestResult)| {
        let (test, verdict) = (&tests[index], verdict_of(result, marked));
        let out_of = if counts(index) { share } else { 0.0 };
        let is_earned = verdict == Verdict::Right && score.points != Some(0.0);
        let mut lines = lines_on(index, marked);
        if verdict == Verdict::Right && !is_earned && out_of > 0.0 && score.points.is_some() {
            lines.push(ALL_OR_NOTHING.into());
        }
        let what = test.code.as_deref().filter(|_| !test.is_hidden).map(explain::shortened);
        TestReport {
            name: format!("{}, test {}: {}", task.name, index + 1, what.unwrap_or("hidden".into())),
            is_hidden: test.is_hidden,
            verdict,
            score: score.points.map(|_| if is_earned { out_of } else { 0.0 }),
            out_of,
            lines,
        }
    };
    marked.tests.iter().enumerate().map(report).collect()
}

fn verdict_of(test: &TestResult, marked: &MarkedTask) -> Verdict {
    match test.finding {
        _ if !marked.broken_rules.is_empty() => Verdict::Wrong,
        Finding::Passed if marked.doubt_on_rules.is_some() => Verdict::Unreadable,
        _ => test.verdict(),
    }
}

fn lines_on(index: usize, marked: &MarkedTask) -> Vec<String> {
    let test = &marked.tests[index];
    let mut lines = Vec::new();
    if !test.has_passed() {
        lines.push(format!("The test runs {}.", explain::name_of(test)));
        lines.extend(explain::sentences_on(test));
    }
    let cause = explain::cause_of(marked).filter(|(its, _)| *its == index);
    lines.extend(cause.iter().flat_map(|(_, cause)| cause).map(Label::plain));
    if marked.place().is_some_and(|place| place.test == index) {
        lines.extend(explain::quoted_line(marked).iter().map(Label::plain));
    }
    lines.extend(explain::sentences_on_rules(marked));
    lines
}
