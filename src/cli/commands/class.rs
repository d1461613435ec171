//! Going through a class's files: finding the programs in a folder, and running many at once.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use ignore::WalkBuilder;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::interrupt;
use crate::program::Program;

/// At any depth, in the order of their names. Hidden files are left out.
pub(super) fn programs_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let walk = WalkBuilder::new(folder)
        .standard_filters(false)
        .hidden(true)
        .sort_by_file_name(Ord::cmp)
        .build();
    let entries: Vec<_> = walk
        .collect::<Result<_, _>>()
        .with_context(|| format!("cannot look through '{}'", folder.display()))?;
    let files = entries.into_iter().map(ignore::DirEntry::into_path).filter(|path| path.is_file());
    let programs: Vec<PathBuf> = files.filter(|path| Program::at(path).is_some()).collect();
    ensure!(
        !programs.is_empty(),
        "'{}' holds no {} file; name the files themselves",
        folder.display(),
        Program::extensions()
    );
    Ok(programs)
}

/// One worker for each core. The results keep their order, and a terminal shows the time left.
pub(super) fn in_parallel<T: Send>(
    files: &[PathBuf],
    work: impl Fn(&Path) -> T + Sync,
) -> anyhow::Result<Vec<T>> {
    let style = ProgressStyle::with_template("{bar:30} marked {pos} of {len}, {eta} left")?;
    let progress = ProgressBar::new(files.len() as u64).with_style(style);
    let results = files.par_iter().with_max_len(1).map(|file| {
        let result = (!interrupt::has_happened()).then(|| work(file));
        progress.inc(1);
        result
    });
    let results: Option<Vec<T>> = results.collect();
    progress.finish_and_clear();
    results.filter(|_| !interrupt::has_happened()).context("interrupted; nothing is marked")
}
