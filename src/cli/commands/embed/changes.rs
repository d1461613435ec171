//! The files that are stale: to show as a diff, or to replace.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use similar::TextDiff;

use super::marker::MOST_FILE_MEBIBYTES;
use crate::cli::files::input;
use crate::cli::files::output::{Staged, explain};
use crate::notes::{Content, may_be_ours};
use crate::text::{count, printable};

/// A figure's diff can be thousands of lines of coordinates.
const MOST_DIFF_LINES: usize = 200;

#[derive(Default)]
pub(super) struct FileChanges(Vec<Change>);

struct Change {
    /// As the user knows it.
    name: String,
    path: PathBuf,
    old: Option<Vec<u8>>,
    new: Vec<u8>,
}

impl FileChanges {
    /// Does nothing if the file is fresh.
    pub(super) fn add(&mut self, name: &Path, path: &Path, old: Option<Vec<u8>>, new: Vec<u8>) {
        if old.as_ref() != Some(&new) {
            self.0.push(Change {
                name: printable(&name.to_string_lossy()),
                path: path.into(),
                old,
                new,
            });
        }
    }

    /// A file is ours to replace if a block already includes it, and it has our signature.
    pub(super) fn add_figure(
        &mut self,
        name: &Path,
        path: &Path,
        Content { format, bytes: new, .. }: Content,
        is_included: bool,
    ) -> anyhow::Result<()> {
        let read = || {
            input::read_file(
                path,
                (2 * MOST_FILE_MEBIBYTES as u64) << 20,
                "it is no figure of ours, so choose another name",
            )
            .with_context(|| name.display().to_string())
        };
        let old = path.exists().then(read).transpose()?;
        // Git on Windows checks figures out with other line ends, which does not make them stale.
        let as_text = old.as_deref().and_then(|old| str::from_utf8(old).ok());
        if as_text.is_some_and(|old| old.replace("\r\n", "\n").as_bytes() == new) {
            return Ok(());
        }
        if let Some(old) = old.as_ref().filter(|old| !old.is_empty() && **old != new) {
            let name = name.display();
            ensure!(
                may_be_ours(format, old),
                "'{name}' was not made by hanoi-trace, and would be lost; choose another name, or delete the file"
            );
            ensure!(
                is_included,
                "'{name}' exists, but no block includes it yet, so it may be your own; choose another name, or delete the file"
            );
        }
        self.add(name, path, old, new);
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn diff(&self) -> String {
        self.0.iter().flat_map(Change::diff).map(|line| line + "\n").collect()
    }

    /// Writes every file beside its place before replacing the first. Gives a line for each.
    pub(super) fn apply(&self) -> anyhow::Result<String> {
        // New files come last, so that no folder is made if an old file cannot be replaced.
        let (old, new): (Vec<&Change>, Vec<&Change>) =
            self.0.iter().partition(|change| change.old.is_some());
        let mut staged = Vec::new();
        for change in old.into_iter().chain(new) {
            let stage = || {
                change.path.parent().map_or(Ok(()), fs::create_dir_all)?;
                Staged::new(&change.path, |out| out.write_all(&change.new))
            };
            staged.push((stage().map_err(|error| explain(change.name.as_ref(), error))?, change));
        }
        for Change { name, path, old, .. } in &self.0 {
            ensure!(
                fs::read(path).ok() == *old,
                "{name} has changed since it was read, so nothing is written; run this again"
            );
        }
        for (file, change) in staged {
            file.commit().map_err(|error| explain(change.name.as_ref(), error))?;
        }
        Ok(self.0.iter().map(|change| format!("wrote {}\n", change.name)).collect())
    }
}

impl Change {
    fn diff(&self) -> Vec<String> {
        let Self { name, old, new, .. } = self;
        let state = if old.is_some() { "stale" } else { "missing" };
        let (Ok(old), Ok(new)) =
            (str::from_utf8(old.as_deref().unwrap_or_default()), str::from_utf8(new))
        else {
            return vec![
                format!("--- {name} ({state})"),
                format!("+++ {name} (fresh, and not text)"),
            ];
        };
        let (old, new) = (old.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
        let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&old, &new);
        let old_name = format!("{name} ({state})");
        let diff = diff
            .unified_diff()
            .context_radius(2)
            .header(&old_name, &format!("{name} (fresh)"))
            .to_string();
        let safe = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        let mut lines: Vec<String> = diff.lines().take(MOST_DIFF_LINES).map(safe).collect();
        let left_out = diff.lines().count() - lines.len();
        lines.extend(
            (left_out > 0).then(|| format!("... and {} more", count(left_out as u64, "line"))),
        );
        lines
    }
}
