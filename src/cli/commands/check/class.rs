//! Running a class's programs, many at once.

use std::path::{Path, PathBuf};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::interrupt;
use crate::marking::submissions::{Runner, Submission, Wanted, students_in};

/// Everyone's rows, once the toolchains that they need are known to work.
pub(super) fn submissions(
    named: &[PathBuf],
    report: Option<&Path>,
    wanted: &Wanted,
    runner: &Runner,
) -> anyhow::Result<Vec<Submission>> {
    let students = students_in(named, report, runner.workshop)?;
    let found = in_parallel(&students, "opened", |it| it.submissions(wanted, runner.workshop))?;
    let submissions: Vec<Submission> = found.into_iter().flatten().collect();
    let proven = runner.prove_toolchains(&submissions);
    unless_interrupted(Some(submissions)).and_then(|submissions| proven.map(|()| submissions))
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
