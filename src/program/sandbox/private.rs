//! What no submission may read: the work that is being marked, and the marker's own files.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// All paths are real ones.
pub(in crate::program) struct ProtectedPaths {
    /// The files and folders that are being marked, and the scratch folder.
    pub(super) work: Vec<PathBuf>,
    pub(super) scratch: PathBuf,
    /// The files that we will write, and their folders.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub(super) results: Vec<PathBuf>,
    /// The work, and the marker's home and working directory, where helpers may lie among other files.
    pub(super) all: HashSet<PathBuf>,
    /// It is known once the download has been read.
    pub(in crate::program) secrets: OnceLock<Box<dyn Secrets>>,
}

impl ProtectedPaths {
    pub(in crate::program) fn new(work: &[PathBuf], results: &[PathBuf], scratch: &Path) -> Self {
        // A terminal, a pipe or a device is no file that could be replaced.
        let files = results.iter().filter(|it| !it.exists() || it.is_file() || it.is_dir());
        let files = files.filter_map(|it| fs::canonicalize(it).or(std::path::absolute(it)).ok());
        let results =
            real_paths(files.flat_map(|it| [it.parent().map(Into::into), Some(it)]).flatten());
        let markers = [std::env::home_dir(), Some(".".into())].into_iter().flatten();
        let work = real_paths(work.iter().cloned().chain([scratch.into()]));
        Self {
            all: work.iter().cloned().chain(real_paths(markers)).collect(),
            work,
            results,
            scratch: fs::canonicalize(scratch).unwrap_or(scratch.into()),
            secrets: OnceLock::new(),
        }
    }

    pub(in crate::program) fn is_work(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|real| self.work.contains(&real))
    }

    pub(super) fn is_any_below(&self, folder: &Path) -> bool {
        self.all.iter().any(|private| private.starts_with(folder))
    }
}

/// Knows the work that is being marked, wherever a copy of it lies.
pub(crate) trait Secrets: Send + Sync {
    /// `is_among_work` says that the folder being searched is not for helpers alone.
    fn secret_at(&self, path: &Path, is_among_work: bool) -> Option<Secret>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Secret {
    /// The rest of the class probably lies around it.
    PartOfClass,
    /// A single file that gives the answer away.
    Solution,
}

pub(super) fn real_paths(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    paths.filter_map(|path| fs::canonicalize(path).ok()).collect()
}
