//! Printing or saving the report on a class.

use super::options::Args;
use super::report_file;
use crate::cli::job::Job;
use crate::cli::{Status, hint};
use crate::marking::Verdict;
use crate::marking::report::{Exercise, Report};
use crate::model::Style;
use crate::view::Format;

pub(super) struct Delivery<'a> {
    pub(super) args: &'a Args,
    pub(super) format: Format,
    pub(super) style: &'a Style,
}

impl Delivery<'_> {
    /// Gives the exit status, which follows from the worst verdict.
    pub(super) fn deliver(&self, report: Report<impl Exercise>) -> anyhow::Result<Status> {
        let Self { args, format, style } = *self;
        let status = match report.verdicts().max() {
            None | Some(Verdict::Optimal | Verdict::Right) => Status::Success,
            Some(Verdict::Unreadable) => Status::Error,
            Some(_) => Status::Fault,
        };
        let tally = report.tally(style.pen());
        let printout = report.printout(format, style.pen())?;
        let Some(path) = args.output.path() else {
            Job::new(format, &args.output, style, printout).deliver()?;
            return Ok(status);
        };
        report_file::save(printout, format, path)?;
        if !matches!(status, Status::Success) {
            tally.lines().for_each(hint);
        }
        Ok(status)
    }
}
