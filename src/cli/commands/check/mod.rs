//! `check`: marking a Tower of Hanoi, or any exercise against a model solution.

mod class;
mod delivery;
mod hanoi;
mod input;
mod options;
mod report_file;
mod solution;
mod trial;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use delivery::Delivery;
pub(in crate::cli) use options::Args;
use options::FORMATS;

use crate::cli::Status;
use crate::cli::options::source::Source;
use crate::cli::options::style::Destination;
use crate::submissions::archive_around;

impl Args {
    /// A student's work may be named inside a zip file.
    fn files_on_disk(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| archive_around(file).unwrap_or(file).into()).collect()
    }

    fn assignment_file(&self) -> Option<&Path> {
        let Source::Recording(path) = &self.subject else { return None };
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")).then_some(path)
    }

    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let format = self.output.format(self.format, FORMATS)?;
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
        let delivery = Delivery { args: self, format, style: &style };
        let assignment_file = self.assignment_file();
        ensure!(
            !self.files.is_empty() || assignment_file.is_some() && !self.run,
            "there is nothing to check; name the students' work, as in: check {} --run class.zip",
            self.subject
        );
        if let Some(path) = assignment_file {
            return solution::mark_assignment(path, &delivery);
        }
        match &self.subject {
            &Source::Disks(disks) => hanoi::mark(disks, &delivery),
            Source::Program(model) => solution::mark_expressions(model, &delivery),
            Source::Recording(path) => bail!(
                "'{}' is no assignment, model solution or number of disks; put one of those first, as in: check 4 out.txt",
                path.display()
            ),
        }
    }
}
