//! A folder of numbered pages, shared with files that are not ours.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::output::{Staged, check_replaceable, explain};
use crate::notes::may_be_ours;
use crate::view::{Format, Printout};

/// Replaces the pages of any earlier run, and touches nothing else.
pub(in crate::cli) fn write(
    folder: &Path,
    format: Format,
    pages: Vec<Printout>,
) -> anyhow::Result<()> {
    ensure!(
        !folder.components().as_path().is_file(),
        "'{}' is a file; name a folder for the pages",
        folder.display()
    );
    if !folder.is_dir() {
        fs::create_dir(folder).map_err(|error| explain(folder, error))?;
    }
    let mut staged = Vec::new();
    for (number, page) in pages.into_iter().enumerate() {
        let path = page_path(folder, number, format);
        let is_free = !path.exists() || is_our_page(&path, format);
        ensure!(
            is_free,
            "'{}' was not made by hanoi-trace; move it, or name another folder",
            path.display()
        );
        check_replaceable(&path)?;
        staged.push(
            Staged::new(&path, |out| page.write(out)).map_err(|error| explain(&path, error))?,
        );
    }
    let count = staged.len();
    let replace = || {
        staged.into_iter().try_for_each(Staged::commit)?;
        remove_pages_from(count, folder, format)
    };
    replace().map_err(|error| explain(folder, error))
}

/// Page 0 is the start, so that page k of a whole run shows move k.
fn page_path(folder: &Path, number: usize, format: Format) -> PathBuf {
    folder.join(format!("page-{number:03}.{format}"))
}

fn remove_pages_from(first_stale: usize, folder: &Path, format: Format) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let number =
            path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix("page-")?.parse().ok());
        if number.is_some_and(|number| {
            number >= first_stale && path == page_path(folder, number, format)
        }) && is_our_page(&path, format)
        {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

/// Each format has our signature within its first bytes.
fn is_our_page(path: &Path, format: Format) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && fs::File::open(path).and_then(|file| file.take(80).read_to_end(&mut start)).is_ok()
        && may_be_ours(format, &start)
}
