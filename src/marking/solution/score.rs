//! The points that a submission gets for one task.

use super::explain;
use super::marked::{Finding, MarkedTask, TestResult};
use crate::assignment::Task;
use crate::marking::{Verdict, points};

pub(super) struct Score {
    pub(super) verdict: Verdict,
    /// An unreadable task has none, which is not the same as 0.
    pub(super) points: Option<f64>,
    pub(super) message: String,
}

impl Score {
    pub(super) fn of(task: &Task, marked: &MarkedTask) -> Self {
        let doubt_on = |test: &TestResult| match &test.finding {
            Finding::CannotTell(reason) => Some(reason.clone()),
            _ => None,
        };
        let has_a_fault = marked.tests.iter().any(|it| !it.has_passed() && doubt_on(it).is_none());
        let gets_nothing =
            !marked.broken_rules.is_empty() || has_a_fault && !task.gives_partial_credit;
        let doubt = marked.tests.iter().find_map(doubt_on).or(marked.doubt_on_rules.clone());
        if let Some(message) = doubt.filter(|_| !gets_nothing) {
            return Self { verdict: Verdict::Unreadable, points: None, message };
        }
        let passed = if gets_nothing { 0 } else { marked.tests_passed() };
        let points = match passed == marked.tests.len() {
            true => task.points,
            false => task.points * passed as f64 / marked.tests.len() as f64,
        };
        Self { verdict: marked.verdict(), points: Some(points), message: explain::message(marked) }
    }
}

/// `2.5 of 3 points`
pub(super) fn out_of(score: Option<f64>, most: f64) -> String {
    let noun = if most == 1.0 { "point" } else { "points" };
    score.map_or("no score".into(), |score| format!("{} of {} {noun}", points(score), points(most)))
}
