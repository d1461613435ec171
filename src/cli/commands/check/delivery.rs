//! Printing or saving the report on a class.

use super::options::Args;
use super::report_file;
use crate::cli::job::Job;
use crate::cli::{Status, sum_up_marks};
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
    pub(super) fn deliver(&self, report: Report<impl Exercise>) -> anyhow::Result<Status> {
        self.deliver_as(report, |report| report.printout(self.format, self.style.pen()))
    }

    /// Gives the exit status, which follows from the worst verdict.
    pub(super) fn deliver_as<E: Exercise>(
        &self,
        report: Report<E>,
        printout_of: impl FnOnce(Report<E>) -> anyhow::Result<Printout>,
    ) -> anyhow::Result<Status> {
        let status = match report.verdicts().max() {
            None | Some(Verdict::Optimal | Verdict::Right) => Status::Success,
            Some(Verdict::Unreadable) => Status::Error,
            Some(_) => Status::Fault,
        };
        let tally = report.tally(self.style.pen());
        self.write(printout_of(report)?)?;
        if self.args.output.path().is_some() && !matches!(status, Status::Success) {
            sum_up_marks(&tally);
        }
        Ok(status)
    }

    pub(super) fn write(&self, printout: Printout) -> anyhow::Result<()> {
        match self.args.output.path() {
            Some(path) => {
                // A gradebook keeps the encoding that it came with.
                let is_a_new_table = self.format == Format::Csv && self.args.gradebook.is_none();
                report_file::save(printout, is_a_new_table, path)
            }
            None => {
                Job::new(self.format, &self.args.output, self.style, printout).deliver().map(drop)
            }
        }
    }
}
