//! `check`: marking a Tower of Hanoi, or any exercise against a model solution.

mod class;
mod delivery;
mod feedback;
mod hanoi;
mod homework;
mod input;
mod memory;
mod options;
mod report_file;
mod solution;
mod subject;
mod trial;

use std::path::PathBuf;

use delivery::Delivery;
pub(in crate::cli) use options::Args;
use options::FORMATS;
use subject::Subject;

use crate::cli::Status;
use crate::cli::options::style::Destination;
use crate::program::Workshop;
use crate::submissions::archive_around;
use crate::view::Format;

impl Args {
    /// A student's work may be named inside a zip file.
    fn files_on_disk(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| archive_around(file).unwrap_or(file).into()).collect()
    }

    /// `secrets` are the marker's own files. No submission may read them, or write what this command writes.
    fn workshop(&self, secrets: &[PathBuf]) -> anyhow::Result<Workshop> {
        let private = self.files_on_disk().into_iter().chain(self.gradebook.clone());
        let private: Vec<PathBuf> = private.chain(secrets.iter().cloned()).collect();
        let report = self.output.path().unwrap_or("/dev/stdout".as_ref()).into();
        let results: Vec<PathBuf> = [report].into_iter().chain(self.feedback.clone()).collect();
        Workshop::for_marking(&private, &results, !self.no_sandbox)
    }

    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let for_gradebook = self.gradebook.as_ref().map(|_| Format::Csv);
        let format = self.output.format(self.format.or(for_gradebook), FORMATS)?;
        let style = Destination::terminal().style(
            format,
            FORMATS,
            &self.output,
            &[&self.call_text, &self.ascii, &self.color],
        )?;
        self.files_on_disk().iter().try_for_each(|file| {
            self.output.refuse_to_overwrite(file, "one of the files to check")
        })?;
        if let Some(path) = self.output.path() {
            report_file::refuse_a_students_file(path, &self.files)?;
        }
        let subject = Subject::of(self)?;
        subject.check_options(self, format)?;
        let delivery = Delivery { args: self, format, style: &style };
        match subject {
            Subject::Disks(disks) => hanoi::mark(disks, &delivery),
            Subject::Model(model) => solution::mark_expressions(model, &delivery),
            Subject::Assignment(path) => solution::mark_assignment(path, &delivery),
            Subject::Handout(path) => solution::mark_handout(path, &delivery),
        }
    }
}
