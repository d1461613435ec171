//! The words of a student's feedback, which are the same in a page and in comments.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::assignment::{Assignment, Task};
use crate::marking::Verdict;
use crate::marking::solution::HomeworkExercise;
use crate::marking::solution::exhibit::{Exhibit, FaultyRun};
use crate::marking::solution::explain::{self, NO_BASE_CASE};
use crate::marking::solution::marked::{Finding, MarkedTask, TestResult};
use crate::marking::solution::score::{Score, out_of};
use crate::source::SourceFile;
use crate::submissions::StudentIdentity;
use crate::text::count;

/// The reason is for the marker, and may name a classmate's file.
const NOT_MARKED: &str = "This task could not be marked automatically, so it has no score here. That need not be your fault.";
pub(super) const ON_THE_MODEL: &str =
    "The model is the course's own solution, with which your program was compared.";

pub(super) struct Feedback {
    pub(super) title: String,
    pub(super) student: String,
    /// Such as `4 of 5 points`.
    pub(super) standing: String,
    pub(super) tasks: Vec<TaskFeedback>,
}

pub(super) struct TaskFeedback {
    pub(super) name: String,
    pub(super) verdict: Verdict,
    pub(super) standing: String,
    pub(super) sections: Vec<Section>,
    /// The student's file, with the lines to look at.
    pub(super) marked_lines: Option<(Arc<SourceFile>, BTreeSet<u32>)>,
    /// With the code of its case.
    pub(super) run: Option<(String, FaultyRun)>,
}

pub(super) struct Section {
    pub(super) heading: Option<String>,
    pub(super) code: Vec<String>,
    pub(super) sentences: Vec<String>,
}

impl Feedback {
    pub(super) fn of(
        assignment: &Assignment,
        student: &StudentIdentity,
        tasks: &[MarkedTask],
        exhibits: Vec<Exhibit>,
    ) -> Self {
        let homework = HomeworkExercise(assignment);
        let of_task =
            |((task, marked, score), exhibit)| TaskFeedback::of(task, marked, &score, exhibit);
        Self {
            title: assignment.title.clone(),
            student: student.name.clone(),
            standing: homework.standing(tasks),
            tasks: homework.scores(tasks).zip(exhibits).map(of_task).collect(),
        }
    }
}

impl TaskFeedback {
    fn of(task: &Task, marked: &MarkedTask, score: &Score, exhibit: Exhibit) -> Self {
        let tests = count(marked.tests.len() as u64, "test");
        let standing = match score.points {
            None if score.verdict != Verdict::Unreadable => {
                format!("{} of {tests} passed", marked.tests_passed())
            }
            points => out_of(points, task.points),
        };
        let mut sections = failing_cases(marked);
        sections.extend(cause(marked));
        let broken = marked.broken_rules.iter().map(|rule| rule.plain_sentence());
        sections.extend(Section::of_sentences("The rules", broken.collect()));
        sections.extend(Section::of_sentences("Notes", marked.notes.clone()));
        if score.verdict == Verdict::Unreadable {
            sections.insert(
                0,
                Section { heading: None, code: Vec::new(), sentences: vec![NOT_MARKED.into()] },
            );
        }
        Self {
            name: task.name.clone(),
            verdict: score.verdict,
            standing,
            sections,
            marked_lines: marked_lines(&exhibit),
            run: exhibit.run.map(|run| (explain::name_of(&marked.tests[run.test]), run)),
        }
    }
}

impl Section {
    fn of_sentences(heading: &str, sentences: Vec<String>) -> Option<Self> {
        (!sentences.is_empty()).then(|| Self {
            heading: Some(heading.into()),
            code: Vec::new(),
            sentences,
        })
    }
}

/// The smallest case of each test that does not pass. If no test can start, that is said once.
fn failing_cases(marked: &MarkedTask) -> Vec<Section> {
    let is_a_fault =
        |test: &&TestResult| matches!(test.verdict(), Verdict::Wrong | Verdict::Failed);
    let mut tests: Vec<&TestResult> = marked.tests.iter().filter(is_a_fault).collect();
    tests.dedup_by(|one, other| match (&one.finding, &other.finding) {
        (Finding::Refused(one), Finding::Refused(other)) => one.cause == other.cause,
        _ => one.expression == other.expression,
    });
    let heading = if tests.len() == 1 { "An input that fails" } else { "Inputs that fail" };
    let section = |(index, test): (usize, &TestResult)| Section {
        heading: (index == 0).then(|| heading.into()),
        code: vec![test.expression.clone().unwrap_or_default()],
        sentences: explain::sentences_on(test),
    };
    tests.into_iter().enumerate().map(section).collect()
}

fn cause(marked: &MarkedTask) -> Option<Section> {
    let (heading, stack, sentences) = match (&marked.runaway, &marked.first_wrong, &marked.crash) {
        (Some(runaway), ..) => (NO_BASE_CASE, Vec::new(), vec![runaway.clone()]),
        (_, Some((_, wrong)), _) => {
            let subject =
                if wrong.callers.is_empty() { "This call" } else { "The last of these calls" };
            ("The first call to go wrong", wrong.stack(), explain::blame_on(subject, wrong))
        }
        (.., Some((_, stack))) if stack.len() > 1 => {
            ("The call that fails", stack.clone(), vec!["The last of these calls fails.".into()])
        }
        _ => return None,
    };
    Some(Section { heading: Some(heading.into()), code: explain::indented(&stack), sentences })
}

fn marked_lines(exhibit: &Exhibit) -> Option<(Arc<SourceFile>, BTreeSet<u32>)> {
    let places: Vec<_> = exhibit.faulty_line.iter().chain(&exhibit.lines_against_rules).collect();
    let (file, _) = places.first()?;
    let in_that_file = places.iter().filter(|(other, _)| other.name == file.name);
    Some((Arc::clone(file), in_that_file.map(|(_, line)| *line).collect()))
}
