//! What a confined process may touch, as it is handed to the launcher.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::program::tools::{entries, variable};

const FILE: &str = "policy";

/// A folder stands for all that is below it.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Policy {
    pub(super) readable: Vec<PathBuf>,
    pub(super) writable: Vec<PathBuf>,
    /// Folders whose names may be listed, though only some of their files may be read.
    pub(super) listable: Vec<PathBuf>,
    /// The tests hold Landlock at an earlier version with this.
    pub(super) most_landlock_version: Option<i32>,
}

pub(super) fn most_landlock_version() -> Option<i32> {
    variable("HANOI_TRACE_LANDLOCK")?.to_str()?.parse().ok()
}

impl Policy {
    /// Makes a file or folder readable, without the excluded paths that lie below it.
    pub(super) fn grant_except(&mut self, path: PathBuf, excluded: &HashSet<PathBuf>) {
        if !excluded.iter().any(|it| it.starts_with(&path)) {
            self.readable.push(path);
        } else if !excluded.contains(&path) {
            for entry in entries(&path).filter(|entry| !entry.is_symlink()) {
                self.grant_except(entry, excluded);
            }
        }
    }

    pub(super) fn write(&self, folder: &Path) -> anyhow::Result<()> {
        Ok(fs::write(folder.join(FILE), serde_json::to_vec(self)?)?)
    }

    #[cfg(any(target_os = "linux", target_os = "macos"))]
    pub(super) fn read(folder: &Path) -> anyhow::Result<Self> {
        Ok(serde_json::from_slice(&fs::read(folder.join(FILE))?)?)
    }
}
