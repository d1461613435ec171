//! What one student is told about their work. It holds nothing of the model's source or of a classmate.

mod comments;
mod page;
mod player;
mod words;

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::marked::MarkedTask;
use super::model::Model;
use crate::submissions::{FeedbackForm, HandedIn, Runner, Submission};
use words::Feedback;

impl Model<'_> {
    /// Gives what is found in each task, and the content of the student's file.
    pub(crate) fn mark_with_feedback(
        &self,
        runner: &Runner,
        submission: &Submission,
        form: FeedbackForm,
    ) -> anyhow::Result<(Vec<MarkedTask>, Vec<u8>)> {
        let (tasks, exhibits): (Vec<MarkedTask>, Vec<_>) =
            self.mark_with_exhibits(runner, &submission.work).into_iter().unzip();
        let feedback = Feedback::of(self.assignment, &submission.student, &tasks, exhibits);
        let content = match form {
            FeedbackForm::Page => page::html(feedback).into_bytes(),
            FeedbackForm::ZippedPage(name) => {
                let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
                archive.start_file(name, SimpleFileOptions::default())?;
                archive.write_all(page::html(feedback).as_bytes())?;
                archive.finish()?.into_inner()
            }
            FeedbackForm::SourceWithComments(language) => {
                let source = match &submission.work {
                    HandedIn::Program(program) => Some(program.unread().main_source().clone()),
                    HandedIn::Other(_) | HandedIn::Unreadable(_) => None,
                };
                comments::added_to(source.as_deref(), &feedback, language).into_bytes()
            }
        };
        Ok((tasks, content))
    }
}
