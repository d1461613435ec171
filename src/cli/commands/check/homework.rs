//! Marking a class on an assignment, and writing all that goes back to the course.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::class;
use super::delivery::Delivery;
use super::feedback::{self, Feedback};
use crate::assignment::Assignment;
use crate::cli::files::input;
use crate::cli::{Status, hint};
use crate::marking::gradebook::Gradebook;
use crate::marking::report::{Report, Row};
use crate::marking::solution::{HomeworkExercise, MarkedTask, Model, ModelExercise};
use crate::submissions::{Ignored, Runner, Submission};
use crate::text::{count, list, printable};
use crate::view::{Format, Printout};

const MOST_GRADEBOOK_BYTES: u64 = 64 << 20;
const MOST_NAMED: usize = 3;

/// What can be checked of the outputs is checked before anyone is marked.
pub(super) struct Outputs<'a> {
    assignment: &'a Assignment,
    delivery: &'a Delivery<'a>,
    gradebook: Option<Gradebook>,
}

impl<'a> Outputs<'a> {
    /// `course_files` are the assignment's own, none of which may be replaced.
    pub(super) fn new(
        assignment: &'a Assignment,
        course_files: &[PathBuf],
        delivery: &'a Delivery,
    ) -> anyhow::Result<Self> {
        let args = delivery.args;
        if let Some(place) = &args.feedback {
            feedback::check_place(place, args, course_files)?;
        }
        let gradebook = args.gradebook.as_ref().map(|path| {
            args.output.refuse_to_overwrite(path, "the gradebook's export")?;
            input::read_file(path, MOST_GRADEBOOK_BYTES, "export a smaller part of the gradebook")
                .and_then(|bytes| Gradebook::read(&bytes, assignment, args.column.as_deref()))
                .with_context(|| path.display().to_string())
        });
        Ok(Self { assignment, delivery, gradebook: gradebook.transpose()? })
    }

    pub(super) fn check_class(&self, submissions: &[Submission]) -> anyhow::Result<()> {
        ensure!(
            !submissions.is_empty(),
            "there is nothing to mark but the model; name the students' programs after --run"
        );
        ensure!(
            self.delivery.format != Format::Gradescope || submissions.len() == 1,
            "Gradescope takes one submission, but this is the work of {}, such as {}; if it is all one student's, add --one-student",
            count(submissions.len() as u64, "student"),
            list(submissions.iter().take(MOST_NAMED).map(|it| printable(&it.student.name)), "and")
        );
        match self.gradebook.as_ref().zip(self.delivery.args.gradebook.as_ref()) {
            Some((gradebook, path)) => {
                gradebook.check_class(submissions).with_context(|| path.display().to_string())
            }
            None => Ok(()),
        }
    }

    pub(super) fn mark(
        self,
        (submissions, ignored): (Vec<Submission>, Vec<Ignored>),
        model: &Model,
        runner: &Runner,
    ) -> anyhow::Result<Status> {
        let (rows, feedback) = match &self.delivery.args.feedback {
            Some(place) => {
                let (rows, feedback) = Feedback::while_marking(&submissions, model, runner)?;
                (rows, Some((feedback, place)))
            }
            None => (class::rows(&submissions, |it| model.mark(runner, &it.work))?, None),
        };
        let advice = self.advice_on_arguments(&rows);
        let status = self.deliver(rows, ignored)?;
        if let Some((feedback, place)) = feedback {
            feedback.save(place)?;
        }
        advice.iter().for_each(|it| hint(it));
        Ok(status)
    }

    fn deliver(
        self,
        rows: Vec<Row<Vec<MarkedTask>>>,
        ignored: Vec<Ignored>,
    ) -> anyhow::Result<Status> {
        if self.assignment.path.is_none() {
            let rows = rows.into_iter().flat_map(of_the_only_task).collect();
            return self.delivery.deliver(Report { exercise: ModelExercise, rows, ignored });
        }
        let report = Report { exercise: HomeworkExercise(self.assignment), rows, ignored };
        let Some(gradebook) = self.gradebook else { return self.delivery.deliver(report) };
        self.delivery.deliver_as(report, |Report { exercise, rows, ignored }| {
            let marks = rows.iter().map(|row| exercise.mark_for_gradebook(row)).collect_vec();
            let (filled, remarks) = gradebook.filled(&marks)?;
            let printout = Printout::new(String::new(), move |out| out.write_all(&filled));
            Ok(printout.with_hints(ignored.iter().map(Ignored::one_line).chain(remarks)))
        })
    }

    /// A student who has the handout cannot change the exercise.
    fn advice_on_arguments(&self, rows: &[Row<Vec<MarkedTask>>]) -> Option<String> {
        let applies =
            rows.iter().flat_map(|it| &it.findings).any(MarkedTask::is_wrong_only_in_arguments);
        let leniency = if self.assignment.path.is_some() {
            "ignore_arguments = true"
        } else {
            "--ignore-arguments"
        };
        (applies && self.assignment.withheld_tests.is_none()).then(|| {
            format!(
                "a submission returns the right results, but does not leave its arguments as the model does; \
                 if the exercise allows that, add {leniency}"
            )
        })
    }
}

fn of_the_only_task<Findings>(
    Row { file, student, mut findings }: Row<Vec<Findings>>,
) -> Option<Row<Findings>> {
    Some(Row { file, student, findings: findings.pop()? })
}
