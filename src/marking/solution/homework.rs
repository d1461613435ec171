//! The report on a whole assignment, with a score for each task.

use itertools::Itertools;
use serde::Serialize;

use super::explain;
use super::marked::{Finding, MarkedTask};
use super::report::{TestJson, WrongCallJson};
use super::score::{Score, out_of};
use super::test_reports;
use crate::assignment::{Assignment, Task};
use crate::marking::gradebook::Mark;
use crate::marking::report::{
    Column, Exercise, Explanation, Row, Summary, TestReport, verdict_counts,
};
use crate::marking::{Verdict, points};
use crate::model::table::TableEntry;
use crate::text::{Label, count, label};

/// A task's summary lists only the commonest faults.
const MOST_GROUPS: usize = 10;

pub(crate) struct HomeworkExercise<'a>(pub(crate) &'a Assignment);

#[derive(Serialize)]
struct ClassJson<'a> {
    version: u32,
    problem: &'a str,
    title: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden_tests: Option<usize>,
}

#[derive(Serialize)]
struct StudentJson<'a> {
    score: Option<f64>,
    out_of: f64,
    tasks: Vec<TaskJson<'a>>,
}

#[derive(Serialize)]
struct TaskJson<'a> {
    name: &'a str,
    verdict: String,
    score: Option<f64>,
    out_of: f64,
    message: String,
    notes: &'a [String],
    broken_rules: Vec<&'static str>,
    first_wrong: Option<WrongCallJson<'a>>,
    tests: Vec<HomeworkTestJson<'a>>,
}

#[derive(Serialize)]
struct HomeworkTestJson<'a> {
    #[serde(flatten)]
    test: TestJson<'a>,
    hidden: bool,
}

impl<'a> HomeworkExercise<'a> {
    pub(super) fn scores<'m>(
        &self,
        tasks: &'m [MarkedTask],
    ) -> impl Iterator<Item = (&'a Task, &'m MarkedTask, Score)> {
        // The visible tests alone earn no points.
        let gives_points = self.0.withheld_tests.is_none();
        self.0.tasks.iter().zip(tasks).map(move |(task, marked)| {
            let score = Score::of(task, marked);
            (task, marked, Score { points: score.points.filter(|_| gives_points), ..score })
        })
    }

    /// `4 of 5 points`. With a handout, it counts the tests.
    pub(super) fn standing(&self, tasks: &[MarkedTask]) -> String {
        let Some(hidden) = self.0.withheld_tests else {
            return out_of(self.total(tasks), self.0.points());
        };
        let passed: usize = tasks.iter().map(MarkedTask::tests_passed).sum();
        let verb = if hidden == 1 { "remains" } else { "remain" };
        format!(
            "it passes {passed} of {}, and {} {verb}",
            count(self.0.tests.len() as u64, "visible test"),
            count(hidden as u64, "hidden test")
        )
    }

    pub(crate) fn mark_for_gradebook<'r>(&self, row: &'r Row<Vec<MarkedTask>>) -> Mark<'r> {
        let comment = self.summary(&row.findings).message;
        Mark { student: &row.student, score: self.total(&row.findings), comment }
    }

    fn total(&self, tasks: &[MarkedTask]) -> Option<f64> {
        self.scores(tasks).map(|(.., score)| score.points).sum()
    }

    /// What keeps the student from full marks. A cause that holds for every task is given once.
    fn faults(&self, tasks: &[MarkedTask]) -> Vec<String> {
        let faulty =
            self.scores(tasks).filter(|(.., score)| score.verdict != Verdict::Right).collect_vec();
        match faulty.iter().map(|(.., score)| &score.message).all_equal_value() {
            Ok(cause) if faulty.len() == tasks.len() && tasks.len() > 1 => {
                vec![format!("In every task, {cause}")]
            }
            _ => faulty
                .iter()
                .map(|(task, _, score)| format!("In {}, {}", task.name, score.message))
                .collect(),
        }
    }

    fn task_lines(&self, index: usize, rows: &[Row<Vec<MarkedTask>>]) -> Vec<Label> {
        let (task, marks) = (&self.0.tasks[index], rows.iter().map(|row| &row.findings[index]));
        let verdicts = marks.clone().map(|marked| Score::of(task, marked).verdict);
        let groups = marks.filter_map(fault_in_short).counts().into_iter();
        let groups = groups
            .sorted_by(|one, other| other.1.cmp(&one.1).then(one.0.cmp(&other.0)))
            .collect_vec();
        let (listed, others) = groups.split_at(groups.len().min(MOST_GROUPS));
        let others: usize = others.iter().map(|(_, students)| students).sum();
        let others = (others > 0).then(|| ("other faults".into(), others));
        let line = |(fault, students): &(String, usize)| {
            label!["  ", count(*students as u64, "student"), ": ", fault]
        };
        let heading = label![task.name, ": ", verdict_counts(verdicts)];
        [heading].into_iter().chain(listed.iter().chain(&others).map(line)).collect()
    }
}

impl Exercise for HomeworkExercise<'_> {
    type Findings = Vec<MarkedTask>;

    const HAS_ONE_ROW_PER_STUDENT: bool = true;

    fn summary(&self, tasks: &Vec<MarkedTask>) -> Summary {
        let heading = self.standing(tasks);
        let notes = self.scores(tasks).flat_map(|(task, marked, _)| {
            marked.notes.iter().map(move |note| format!("{}: {note}", task.name))
        });
        Summary {
            verdict: self
                .scores(tasks)
                .map(|(.., score)| score.verdict)
                .max()
                .unwrap_or(Verdict::Right),
            message: explain::joined([heading].into_iter().chain(self.faults(tasks))),
            notes: notes.collect(),
            run: None,
        }
    }

    fn one_line(&self, tasks: &Vec<MarkedTask>) -> Label {
        let Summary { message, notes, .. } = self.summary(tasks);
        label![explain::joined([message].into_iter().chain(notes))]
    }

    fn explanation(&self, tasks: &Vec<MarkedTask>) -> Explanation {
        let mut paragraphs = vec![Vec::new()];
        for (task, marked, score) in self.scores(tasks) {
            let Explanation { headline, paragraphs: details } = explain::explanation(marked);
            let verdict = score.verdict.to_string();
            let points = self
                .0
                .withheld_tests
                .is_none()
                .then(|| out_of(score.points, task.points) + ", since ");
            let mut lines =
                vec![label![task.name, ": ", verdict, ": ", points.unwrap_or_default(), headline]];
            let details = details.iter().flatten().map(|line| label!["  ", line]);
            lines.extend(
                details.filter(|_| score.verdict != Verdict::Right || !marked.notes.is_empty()),
            );
            paragraphs.push(lines);
        }
        Explanation { headline: label![self.standing(tasks)], paragraphs }
    }

    fn class_lines(&self, rows: &[Row<Vec<MarkedTask>>]) -> Vec<Label> {
        (0..self.0.tasks.len()).flat_map(|task| self.task_lines(task, rows)).collect()
    }

    fn tests(&self, tasks: &Vec<MarkedTask>) -> Vec<TestReport> {
        let of_task = |(task, marked, score)| test_reports::of_task(self.0, task, marked, &score);
        self.scores(tasks).flat_map(of_task).collect()
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let own =
            ["score", "out_of"].into_iter().chain(self.0.tasks.iter().map(|it| it.name.as_str()));
        let identity = [Column::Student, Column::Id, Column::Late];
        identity.into_iter().chain(own.map(Column::Own)).chain([Column::Message]).collect()
    }

    fn cells(&self, tasks: &Vec<MarkedTask>) -> Vec<TableEntry> {
        let scores = self.scores(tasks).map(|(.., score)| score.points);
        let all = [self.total(tasks), Some(self.0.points())].into_iter().chain(scores);
        all.map(|score| TableEntry::words_if_any(score.map(points))).collect()
    }

    fn class_keys<'a>(&'a self, _: &'a [Row<Vec<MarkedTask>>]) -> impl Serialize {
        ClassJson {
            version: 1,
            problem: "assignment",
            title: &self.0.title,
            hidden_tests: self.0.withheld_tests,
        }
    }

    fn row_keys<'a>(&'a self, tasks: &'a Vec<MarkedTask>) -> impl Serialize {
        let task = |(task, marked, score): (&'a Task, &'a MarkedTask, Score)| {
            let tests = marked.tests.iter().map(|test| HomeworkTestJson {
                test: TestJson::of(test),
                hidden: self.0.tests[test.case.test].is_hidden,
            });
            TaskJson {
                name: &task.name,
                verdict: score.verdict.to_string(),
                score: score.points,
                out_of: task.points,
                message: score.message,
                notes: &marked.notes,
                broken_rules: marked.broken_rules.iter().map(|it| it.rule.key()).collect(),
                first_wrong: WrongCallJson::of(marked),
                tests: tests.collect(),
            }
        };
        StudentJson {
            score: self.total(tasks),
            out_of: self.0.points(),
            tasks: self.scores(tasks).map(task).collect(),
        }
    }
}

/// Students who have the same fault get the same words.
fn fault_in_short(marked: &MarkedTask) -> Option<String> {
    let test = marked.deciding_test()?;
    Some(match (&marked.first_wrong, marked.broken_rules.first(), &test.finding) {
        (Some((_, wrong)), ..) => {
            format!("`{}` {}", explain::shortened(&wrong.call), wrong.mistake.did)
        }
        (_, Some(broken), _) => format!("the rule {} is broken", broken.rule.key()),
        (.., Finding::Wrong(mistake)) => format!("`{}` {}", explain::name_of(test), mistake.did),
        (.., Finding::Failed(failure)) => {
            format!("`{}` fails: {}", explain::name_of(test), failure.cause)
        }
        (.., Finding::Refused(failure)) => failure.cause.clone(),
        (.., Finding::Passed | Finding::CannotTell(_)) => return None,
    })
}
