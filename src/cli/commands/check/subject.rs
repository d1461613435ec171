//! What `check` marks the students on, and which options suit that.

use std::path::Path;

use anyhow::{bail, ensure};

use super::options::Args;
use crate::cli::options::refuse_given;
use crate::cli::options::source::SubjectArgument;
use crate::program::Program;
use crate::view::Format;

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Disks(u32),
    Model(&'a Program),
    Assignment(&'a Path),
    Handout(&'a Path),
}

impl<'a> Subject<'a> {
    pub(super) fn of(args: &'a Args) -> anyhow::Result<Self> {
        let ends_in =
            |path: &Path, end| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
        Ok(match &args.subject {
            &SubjectArgument::Disks(disks) => Self::Disks(disks),
            SubjectArgument::Program(model) => Self::Model(model),
            SubjectArgument::Recording(path) if ends_in(path, "toml") => Self::Assignment(path),
            SubjectArgument::Recording(path) if ends_in(path, "json") => Self::Handout(path),
            SubjectArgument::Recording(path) => bail!(
                "'{}' is no assignment, model solution or number of disks; put one of those first, as in: check 4 out.txt",
                path.display()
            ),
        })
    }

    /// Refuses each option that would be ignored.
    pub(super) fn check_options(self, args: &Args, format: Format) -> anyhow::Result<()> {
        let with_points = [
            ("--gradebook", args.gradebook.is_some()),
            ("-f gradescope", format == Format::Gradescope),
        ];
        let feedback = [("--feedback", args.feedback.is_some())];
        if !matches!(self, Self::Assignment(_)) {
            let options = with_points.into_iter().chain([("--handout", args.handout.is_some())]);
            refuse_given(options, "applies only to an assignment's .toml file")?;
        }
        ensure!(
            !args.files.is_empty() || matches!(self, Self::Assignment(_)) && !args.run,
            "there is nothing to check; name the students' work, as in: check {} --run class.zip",
            args.subject
        );
        if args.files.is_empty() {
            refuse_given(
                with_points.into_iter().chain(feedback),
                "needs the students' work after --run",
            )?;
        }
        ensure!(
            args.gradebook.is_none() || format == Format::Csv,
            "--gradebook writes CSV; name the filled file as in -o filled.csv"
        );
        if let Self::Disks(_) | Self::Model(_) = self {
            return refuse_given(feedback, "applies only to an assignment");
        }
        let in_the_file = [
            ("-e", !args.program.eval.is_empty()),
            ("--any-order", args.any_order),
            ("--ignore-arguments", args.ignore_arguments),
        ];
        refuse_given(
            in_the_file,
            "does not apply to an assignment, whose file says that for each task",
        )
    }
}
