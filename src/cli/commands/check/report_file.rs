//! Saving a report without losing what the file held before, such as marks that were added by hand.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::cli::files::output;
use crate::cli::hint;
use crate::program::Program;
use crate::submissions::is_archive;
use crate::submissions::report_names;
use crate::view::Printout;

/// Excel reads a file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// In `check 3 -o class/*.txt` the report's name is forgotten, and the shell puts the first student's
/// file in its place. That student would get no mark.
pub(super) fn refuse_a_students_file(path: &Path, files: &[PathBuf]) -> anyhow::Result<()> {
    let arguments: Vec<PathBuf> = wild::args_os().map(PathBuf::from).collect();
    let is_before_the_files =
        arguments.windows(2).any(|pair| pair[0] == path && files.first() == Some(&pair[1]));
    let in_order = |path: &Path| path.to_string_lossy().to_lowercase();
    let may_come_from_one_pattern = |file: &PathBuf| {
        file.extension() == path.extension()
            && (file.parent() == path.parent() || file.file_name() == path.file_name())
            && (path < file || in_order(path) < in_order(file))
    };
    let is_work = Program::at(path).is_some()
        || is_archive(path)
        || is_before_the_files && files.iter().all(may_come_from_one_pattern);
    ensure!(
        !(is_work && path.is_file()),
        "'{}' may be a student's work; give the report's name after -o, at the end of the command",
        path.display()
    );
    Ok(())
}

pub(super) fn save(mut printout: Printout, is_for_excel: bool, path: &Path) -> anyhow::Result<()> {
    let hints = std::mem::take(&mut printout.hints);
    let mut report = Vec::from(if is_for_excel { BYTE_ORDER_MARK } else { "" });
    printout.write(&mut report)?;
    save_bytes(&report, path)?;
    hints.iter().for_each(|it| hint(it));
    Ok(())
}

pub(super) fn save_bytes(report: &[u8], path: &Path) -> anyhow::Result<()> {
    output::check_replaceable(path)?;
    let kept = keep_if_different(path, report).with_context(|| {
        format!(
            "cannot keep a copy of '{}', so it is left as it was; write somewhere else",
            path.display()
        )
    })?;
    if let Err(error) = output::write_file(path, |out| out.write_all(report)) {
        // The old file is still in its place, so a copy that cannot be removed does no harm.
        let _ = kept.map(fs::remove_file);
        return Err(error);
    }
    if let Some(kept) = kept {
        hint(&format!("the earlier '{}' is kept as '{}'", path.display(), kept.display()));
    }
    Ok(())
}

/// Gives the name of the copy, if one is needed.
fn keep_if_different(path: &Path, report: &[u8]) -> anyhow::Result<Option<PathBuf>> {
    // A file that the shell has opened for us is added to, and not replaced.
    if !path.is_file() || path.starts_with("/dev/fd") {
        return Ok(None);
    }
    let old = fs::read(path)?;
    if old.is_empty() || old == report {
        return Ok(None);
    }
    let name = free_numbered_name(path)?;
    let mut copy = File::create_new(&name)?;
    copy.set_permissions(fs::metadata(path)?.permissions())?;
    copy.write_all(&old)?;
    copy.sync_all()?;
    Ok(Some(name))
}

pub(super) fn free_numbered_name(path: &Path) -> anyhow::Result<PathBuf> {
    let mut names = (1..=u32::MAX).map(|number| report_names::numbered(path, number));
    names.find(|it| it.symlink_metadata().is_err()).context("no name is free")
}
