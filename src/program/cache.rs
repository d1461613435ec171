//! Keeping a compiled recorder between runs.
//!
//! An entry is a zip file that is named after all that went into it, so a stale one is never
//! found. Its checksums show damage. It is put in place by a rename and used from a private copy,
//! so two runs can share it. If it cannot be read or written, the run only takes longer.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use etcetera::BaseStrategy;
use ignore::WalkBuilder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Files that the program carries, each with its path and its text.
pub(super) type EmbeddedFiles = &'static [(&'static str, &'static str)];

/// The [`EmbeddedFiles`] that lie in some folders, whose paths start at the calling file.
macro_rules! sources {
    ($($folder:literal: $($name:literal),+ $(,)?);+) => {
        &[$($(($name, include_str!(concat!($folder, $name)))),+),+]
    };
}
pub(super) use sources;

/// Fills a new folder with the sources and with what `compile` makes of them there.
pub(super) fn compiled(
    folder: &Path,
    sources: EmbeddedFiles,
    tool: &Path,
    options: impl Hash,
    compile: impl FnOnce() -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let entry = entry_for((sources, options), tool);
    if entry.as_ref().is_some_and(|entry| restore(entry, folder).is_ok()) {
        return Ok(());
    }
    // A damaged entry may have been unpacked in part.
    let _ = fs::remove_dir_all(folder);
    for (name, text) in sources {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    compile()?;
    let _ = entry.map(|entry| store(folder, &entry));
    Ok(())
}

fn entry_for(inputs: impl Hash, tool: &Path) -> Option<PathBuf> {
    let installed = fs::metadata(tool).ok()?;
    let mut hasher = DefaultHasher::new();
    (inputs, fs::canonicalize(tool).ok()?, installed.len(), installed.modified().ok()?)
        .hash(&mut hasher);
    let caches = etcetera::choose_base_strategy().ok()?.cache_dir();
    Some(caches.join("hanoi-trace").join(format!("{:016x}.zip", hasher.finish())))
}

fn restore(entry: &Path, folder: &Path) -> anyhow::Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(fs::read(entry)?))?;
    archive.extract(folder)?;
    // The checksums cover the files, but not their names.
    anyhow::ensure!(archive.comment() == names_of(&files_in(folder)?).as_bytes());
    Ok(())
}

fn store(folder: &Path, entry: &Path) -> anyhow::Result<()> {
    let caches = entry.parent().context("an entry has a folder")?;
    fs::create_dir_all(caches)?;
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let names = files_in(folder)?;
    for name in &names {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        archive.start_file_from_path(name, stored)?;
        std::io::copy(&mut File::open(folder.join(name))?, &mut archive)?;
    }
    archive.set_comment(names_of(&names))?;
    let mut staged = tempfile::NamedTempFile::new_in(caches)?;
    staged.write_all(archive.finish()?.get_ref())?;
    staged.persist(entry)?;
    Ok(())
}

/// Their paths from the folder, in order.
fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut names = Vec::new();
    for entry in WalkBuilder::new(folder).standard_filters(false).build() {
        let path = entry?.into_path();
        if path.is_file() {
            names.push(path.strip_prefix(folder)?.to_path_buf());
        }
    }
    names.sort();
    Ok(names)
}

fn names_of(files: &[PathBuf]) -> String {
    format!("{files:?}")
}
