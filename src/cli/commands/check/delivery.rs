//! Printing or saving the report on a class.

use super::options::Args;
use super::report_file;
use crate::cli::job::Job;
use crate::cli::{Status, hint};
use crate::marking::Verdict;
use crate::marking::report::{Exercise, Report};
use crate::model::Style;
use crate::view::{Format, Printout};

pub(super) struct Delivery<'a> {
    pub(super) args: &'a Args,
    pub(super) format: Format,
    pub(super) style: &'a Style,
}

impl Delivery<'_> {
    /// Gives the exit status, which follows from the worst verdict.
    pub(super) fn deliver(&self, report: Report<impl Exercise>) -> anyhow::Result<Status> {
        let status = match report.verdicts().max() {
            None | Some(Verdict::Optimal | Verdict::Right) => Status::Success,
            Some(Verdict::Unreadable) => Status::Error,
            Some(_) => Status::Fault,
        };
        let tally = report.tally(self.style.pen());
        self.write(report.printout(self.format, self.style.pen())?)?;
        if self.args.output.path().is_some() && !matches!(status, Status::Success) {
            tally.lines().for_each(hint);
        }
        Ok(status)
    }

    pub(super) fn write(&self, printout: Printout) -> anyhow::Result<()> {
        match self.args.output.path() {
            Some(path) => report_file::save(printout, self.format, path),
            None => {
                Job::new(self.format, &self.args.output, self.style, printout).deliver().map(drop)
            }
        }
    }
}
