//! What is found of one submission in one task.

use super::broken_rule::BrokenRule;
use super::case_id::CaseId;
use super::first_wrong::FirstWrong;
use super::mistake::{Mistake, MistakeKind};
use crate::marking::Verdict;
use crate::submissions::Failure;

#[derive(Default)]
pub(crate) struct MarkedTask {
    /// One for each of the task's.
    pub(super) tests: Vec<TestResult>,
    /// The most calls and the greatest depth in any test, if those of all that finished are known.
    pub(super) cost: Option<(u64, u32)>,
    pub(super) is_recursive: Option<bool>,
    /// With the index of its test.
    pub(super) first_wrong: Option<(usize, FirstWrong)>,
    /// How the arguments of its first failing test fail to approach a base case.
    pub(super) runaway: Option<String>,
    /// The stack at which its first failing test crashes, with the index of that test.
    pub(super) crash: Option<(usize, Vec<String>)>,
    /// The text of the line to look at.
    pub(super) source_line: Option<String>,
    pub(super) notes: Vec<String>,
    pub(super) broken_rules: Vec<BrokenRule>,
    /// Why it cannot be told whether it keeps the rules.
    pub(super) doubt_on_rules: Option<String>,
}

/// A line of the submission, as one test names it.
pub(super) struct Place<'a> {
    pub(super) test: usize,
    pub(super) file: Option<&'a str>,
    pub(super) line: u32,
}

#[derive(Clone)]
pub(super) struct TestResult {
    /// The smallest case that does not pass, or else the largest.
    pub(super) case: CaseId,
    pub(super) expression: Option<String>,
    pub(super) expected: String,
    /// It is missing if the test did not finish.
    pub(super) got: Option<String>,
    pub(super) finding: Finding,
    /// It is false if a recording would show the answer in another way, so that no call can be blamed.
    pub(super) can_be_traced: bool,
}

#[derive(Clone)]
pub(super) enum Finding {
    Passed,
    Wrong(Mistake),
    Failed(Failure),
    /// No test can start.
    Refused(Failure),
    CannotTell(String),
}

impl MarkedTask {
    /// Whether it would be right if the exercise did not ask for a change in place.
    pub(crate) fn is_wrong_only_in_arguments(&self) -> bool {
        let has_the_result = |test: &TestResult| match &test.finding {
            Finding::Wrong(mistake) => mistake.kind == MistakeKind::ArgumentBesideResult,
            other => matches!(other, Finding::Passed),
        };
        self.tests_passed() < self.tests.len() && self.tests.iter().all(has_the_result)
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.broken_rules.is_empty() {
            self.deciding_test().map_or(Verdict::Right, TestResult::verdict)
        } else {
            Verdict::Wrong
        }
    }

    pub(super) fn deciding_test(&self) -> Option<&TestResult> {
        self.deciding_index().map(|index| &self.tests[index])
    }

    /// A fault that is surely the student's comes before a test of which we cannot tell.
    fn deciding_index(&self) -> Option<usize> {
        let rank = |(index, test): &(usize, &TestResult)| match test.finding {
            Finding::Failed(_) | Finding::Refused(_) => 0,
            Finding::Wrong(_) if self.first_wrong.as_ref().is_some_and(|(its, _)| its == index) => {
                1
            }
            Finding::Wrong(_) => 2,
            Finding::CannotTell(_) => 3,
            Finding::Passed => 4,
        };
        self.tests.iter().enumerate().min_by_key(rank).map(|(index, _)| index)
    }

    /// Where to look first.
    pub(super) fn place(&self) -> Option<Place<'_>> {
        let test = self.deciding_index()?;
        let (test, file, line) = match (&self.tests[test].finding, &self.first_wrong) {
            (Finding::Refused(failure), _) | (Finding::Failed(failure), None) => {
                (test, &failure.file, failure.line)
            }
            (_, Some((test, first_wrong))) => (*test, &first_wrong.file, first_wrong.line),
            (_, None) => return None,
        };
        Some(Place { test, file: file.as_deref(), line: line? })
    }

    pub(super) fn line(&self) -> Option<u32> {
        self.place().map(|place| place.line)
    }

    pub(super) fn tests_passed(&self) -> usize {
        self.tests.iter().filter(|test| test.has_passed()).count()
    }
}

impl TestResult {
    pub(super) fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Passed => Verdict::Right,
            Finding::Wrong(_) => Verdict::Wrong,
            Finding::Failed(_) | Finding::Refused(_) => Verdict::Failed,
            Finding::CannotTell(_) => Verdict::Unreadable,
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(self.finding, Finding::Failed(_) | Finding::Refused(_))
    }

    pub(super) fn has_passed(&self) -> bool {
        matches!(self.finding, Finding::Passed)
    }
}
