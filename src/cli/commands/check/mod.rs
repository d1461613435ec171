//! `check`: marking a Tower of Hanoi, or any exercise against a model solution.

mod class;
mod delivery;
mod hanoi;
mod input;
mod options;
mod report_file;
mod solution;

use std::path::PathBuf;

use anyhow::bail;
use delivery::Delivery;
pub(in crate::cli) use options::Args;
use options::FORMATS;

use crate::cli::Status;
use crate::cli::options::source::Source;
use crate::cli::options::style::Destination;
use crate::marking::submissions::archive_around;

impl Args {
    /// A student's work may be named inside a zip file.
    fn files_on_disk(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| archive_around(file).unwrap_or(file).into()).collect()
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
        match &self.subject {
            &Source::Disks(disks) => hanoi::mark(disks, &delivery),
            Source::Program(model) => solution::mark(model, &delivery),
            Source::Recording(path) => bail!(
                "'{}' is neither a number of disks nor a model solution; put one of those first, as in: check 4 out.txt",
                path.display()
            ),
        }
    }
}
