//! Running a class's programs, many at once.

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::options::Args;
use crate::interrupt;
use crate::marking::report::Row;
use crate::submissions::{Class, HandedIn, Ignored, ProgramSearch, Runner, Submission};

/// Everyone's rows and what is nobody's, once the toolchains and the helpers are known to work.
pub(super) fn submissions(
    args: &Args,
    wanted: &ProgramSearch,
    runner: &Runner,
) -> anyhow::Result<(Vec<Submission>, Vec<Ignored>)> {
    let workshop = runner.workshop;
    let Class { students, ignored, copies } =
        Class::of(&args.files, args.one_student, wanted, workshop)?;
    workshop.keep_from_submissions(copies);
    let found = in_parallel(&students, "opened", |it| it.submissions(wanted, workshop))?;
    let submissions: Vec<Submission> = found.into_iter().flatten().collect();
    let languages = submissions.iter().filter_map(|submission| match &submission.work {
        HandedIn::Program(program) => program.language(),
        _ => None,
    });
    let proven = workshop
        .prove_helpers(&languages.collect())
        .and_then(|()| runner.prove_toolchains(&submissions));
    unless_interrupted(Some(proven))??;
    Ok((submissions, ignored))
}

/// Gives a row for each submission, with what `mark` finds of it.
pub(super) fn rows<Findings: Send>(
    submissions: &[Submission],
    mark: impl Fn(&Submission) -> Findings + Sync,
) -> anyhow::Result<Vec<Row<Findings>>> {
    in_parallel(submissions, "marked", |submission| row(submission, mark(submission)))
}

pub(super) fn row<Findings>(submission: &Submission, findings: Findings) -> Row<Findings> {
    Row { file: submission.shown.clone(), student: submission.student.clone(), findings }
}

/// One worker for each core. The results keep their order, and a terminal shows the time left.
pub(super) fn in_parallel<Item: Sync, Done: Send>(
    items: &[Item],
    verb: &str,
    work: impl Fn(&Item) -> Done + Sync,
) -> anyhow::Result<Vec<Done>> {
    let style = ProgressStyle::with_template(&format!(
        "{{bar:30}} {verb} {{pos}} of {{len}}, {{eta}} left"
    ))?;
    let progress = ProgressBar::new(items.len() as u64).with_style(style);
    progress.tick();
    let results = items.par_iter().with_max_len(1).map(|item| {
        let result = (!interrupt::has_happened()).then(|| work(item));
        progress.inc(1);
        result
    });
    let results = results.collect();
    progress.finish_and_clear();
    unless_interrupted(results)
}

fn unless_interrupted<T>(result: Option<T>) -> anyhow::Result<T> {
    result.filter(|_| !interrupt::has_happened()).context("interrupted; nothing is marked")
}
