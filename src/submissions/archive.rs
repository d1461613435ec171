//! Unpacking a zip file that anyone may have made.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use zip::ZipArchive;

use crate::text::grouped;

const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: u64 = 100_000;
const MOST_LINK_BYTES: u64 = 4096;

/// How much has been taken of what one archive, or one student, may have.
#[derive(Default)]
pub(super) struct Allowance {
    bytes: u64,
    files: u64,
}

impl Allowance {
    pub(super) fn take_file(&mut self, bytes: u64) -> anyhow::Result<()> {
        (self.bytes, self.files) = (self.bytes.saturating_add(bytes), self.files + 1);
        ensure!(self.bytes <= MOST_BYTES, "it holds more than {} GiB", MOST_BYTES >> 30);
        ensure!(self.files <= MOST_FILES, "it holds more than {} files", grouped(MOST_FILES));
        Ok(())
    }
}

pub(crate) fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The zip file that a path such as `class.zip/ann/main.py` leads into.
pub(crate) fn archive_around(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|it| is_archive(it) && it.is_file())
}

/// Whether this is an archive, such as a jar, that has a file of this name.
pub(super) fn lists(archive: &Path, name: &str) -> bool {
    let opened = File::open(archive).ok().and_then(|it| ZipArchive::new(BufReader::new(it)).ok());
    opened.is_some_and(|archive| archive.index_for_name(name).is_some())
}

/// Nothing is written until the whole listing is known to be allowed.
pub(super) fn unpack(
    archive: &Path,
    folder: &Path,
    allowance: &mut Allowance,
) -> anyhow::Result<()> {
    let damaged = |error: &dyn std::fmt::Display| {
        anyhow!("it is damaged, or is no zip file that we can read ({error})")
    };
    let mut archive =
        ZipArchive::new(BufReader::new(File::open(archive)?)).map_err(|it| damaged(&it))?;
    let mut names = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|it| damaged(&it))?;
        ensure!(!entry.encrypted(), "it has a password");
        allowance.take_file(entry.size())?;
        // macOS writes UTF-8 without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => with_slashes(&entry.name().map_err(|it| damaged(&it))?),
        };
        names.push(enclosed(&name).with_context(|| format!("its path '{name}' leads outside it"))?);
    }
    let mut links = Vec::new();
    for (index, name) in names.into_iter().enumerate() {
        let mut entry = archive.by_index(index).map_err(|it| damaged(&it))?;
        let (path, size) = (folder.join(&name), entry.size());
        let written = if entry.is_dir() {
            fs::create_dir_all(&path)
        } else if entry.is_symlink() {
            read_link(&mut entry, &path).map(|target| links.push((target, path)))
        } else {
            write_file(&mut entry, size, &path)
        };
        written.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                anyhow!("two of its files are named '{}'", name.display())
            }
            _ => damaged(&error),
        })?;
    }
    // Links come last, so that nothing is written through one.
    links.iter().try_for_each(|(target, path)| make_link(target, path)).map_err(|it| damaged(&it))
}

/// Some programs on Windows separate folders with a backslash. But in an encoding such as Shift-JIS,
/// the same byte can be the second half of a character.
fn with_slashes(name: &str) -> String {
    let before = std::iter::once('/').chain(name.chars());
    let characters = name.chars().zip(before).map(|(own, before)| match own {
        '\\' if before.is_ascii() => '/',
        '\\' => '＼',
        _ => own,
    });
    characters.collect()
}

/// Dropbox lists the archive's own root, as `/`.
fn enclosed(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(if name == "/" { "" } else { name });
    let is_plain = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
    path.components().all(is_plain).then_some(path)
}

/// The listing may understate a size.
fn write_file(entry: &mut impl Read, size: u64, path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    let written = io::copy(&mut entry.take(size + 1), &mut File::create_new(path)?)?;
    if written == size {
        Ok(())
    } else {
        Err(io::Error::other("a file has another size than is listed"))
    }
}

fn read_link(entry: &mut impl Read, path: &Path) -> io::Result<String> {
    fs::create_dir_all(path.with_file_name(""))?;
    io::read_to_string(entry.take(MOST_LINK_BYTES))
}

#[cfg(unix)]
fn make_link(target: &str, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// As Windows itself unpacks one.
#[cfg(not(unix))]
fn make_link(target: &str, path: &Path) -> io::Result<()> {
    fs::write(path, target)
}
