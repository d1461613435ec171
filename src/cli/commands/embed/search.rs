//! Finding the notes in a folder.

use std::path::{Path, PathBuf};

use anyhow::Context;
use ignore::WalkBuilder;

use super::NOTES_LIMIT;
use crate::cli::files::input;
use crate::notes::{has_any_marker, host_of};

/// The files that have a marker, in order. What is hidden or ignored by git is left out, since a
/// built site holds copies of the markers. A file that cannot be read gets a hint.
pub(super) fn notes_in(folder: &Path, hints: &mut Vec<String>) -> anyhow::Result<Vec<PathBuf>> {
    let mut walk = WalkBuilder::new(folder);
    walk.require_git(false).parents(false).git_global(false).sort_by_file_name(Ord::cmp);
    let mut found = Vec::new();
    for entry in walk.build() {
        let path = entry
            .with_context(|| format!("cannot look through '{}'", folder.display()))?
            .into_path();
        let path = path.strip_prefix(".").unwrap_or(&path);
        if host_of(path).is_none() || !path.is_file() {
            continue;
        }
        match input::read_file(path, NOTES_LIMIT, "split it if it has markers") {
            // Without its zero bytes, UTF-16 shows its markers too, and is then refused by name.
            Ok(bytes) if has_any_marker(&String::from_utf8_lossy(&bytes).replace('\0', "")) => {
                found.push(path.into())
            }
            Ok(_) => {}
            Err(error) => hints.push(format!("{} is passed over: {error}", path.display())),
        }
    }
    Ok(found)
}
