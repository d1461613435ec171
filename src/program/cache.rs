//! Keeping a compiled recorder between runs.
//!
//! An entry is a zip file that is named after all that went into it, so a stale one is never
//! found. Its checksums show damage. It is put in place by a rename and used from a private copy,
//! so two runs can share it. If it cannot be read or written, the run only takes longer.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use etcetera::BaseStrategy;
use ignore::WalkBuilder;
use include_dir::Dir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::source::Language;

/// A file that the program carries: its path in the recorder's folder, and its bytes.
pub(super) type EmbeddedFile = (PathBuf, &'static [u8]);

/// Returns the source files in and below an embedded folder, for unpacking them at `place`.
pub(super) fn sources_in(folder: &'static Dir, place: &str) -> Vec<EmbeddedFile> {
    // A developer's copy may also hold compiled Python, and an editor's own files.
    let own = folder.files().filter(|file| Language::of_file_or_header(file.path()).is_some());
    let own = own.map(|file| (Path::new(place).join(file.path()), file.contents()));
    own.chain(folder.dirs().flat_map(|inner| sources_in(inner, place))).collect()
}

/// Fills a new folder with the sources and with what `compile` makes of them there.
pub(super) fn compiled(
    folder: &Path,
    sources: &[EmbeddedFile],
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
        write_file(&folder.join(name), text)?;
    }
    compile()?;
    let _ = entry.map(|entry| store(folder, &entry));
    Ok(())
}

fn write_file(path: &Path, content: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    fs::write(path, content)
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
    let mut names = Vec::new();
    // The crate's own `extract` guards against links, which we never store, and takes longer than a short run.
    for index in 0..archive.len() {
        let mut file = archive.by_index(index)?;
        let name = file.enclosed_name().context("a file lies outside its folder")?;
        let mut content = Vec::new();
        file.read_to_end(&mut content)?;
        write_file(&folder.join(&name), &content)?;
        names.push(name);
    }
    // The checksums cover the files, but not their names.
    anyhow::ensure!(archive.comment() == format!("{names:?}").as_bytes());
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
    archive.set_comment(format!("{names:?}"))?;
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
