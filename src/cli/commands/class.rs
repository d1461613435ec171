//! Going through a class's files: finding the programs in a folder, and running many at once.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, ensure};
use ignore::WalkBuilder;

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

/// One worker for each core. The results keep their order, and a terminal is told how many are done.
pub(super) fn in_parallel<T: Send>(
    files: &[PathBuf],
    work: impl Fn(&Path) -> T + Sync,
) -> anyhow::Result<Vec<T>> {
    let (next, (sender, done)) = (AtomicUsize::new(0), mpsc::channel());
    let mut results = Vec::new();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            let indices = std::iter::repeat_with(move || next.fetch_add(1, Ordering::Relaxed));
            let mut indices =
                indices.take_while(|&index| index < files.len() && !interrupt::has_happened());
            scope.spawn(move || {
                indices.try_for_each(|index| sender.send((index, work(&files[index])))).is_ok()
            });
        }
        drop(sender);
        let show =
            |progress: String| io::stderr().is_terminal().then(|| eprint!("\r{progress:30}\r"));
        for result in done {
            results.push(result);
            show(format!("marked {} of {}", results.len(), files.len()));
        }
        show(String::new());
    });
    ensure!(!interrupt::has_happened(), "interrupted; nothing is marked");
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
