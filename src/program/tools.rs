//! Finding a language's tools.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::source::Language;
use crate::text::list;

/// One that is empty counts as not set.
pub(super) fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// The first of these that is installed.
pub(super) fn find_tool(usual: &[&str], language: Language) -> anyhow::Result<PathBuf> {
    let found = usual.iter().find_map(|name| locate(name.as_ref()));
    found.with_context(|| {
        format!("there is no {} on the path; {}", list(usual, "or"), language.table().needs)
    })
}

pub(super) fn tool_named_by(
    variable: &str,
    name: &OsStr,
    language: Language,
) -> anyhow::Result<PathBuf> {
    locate(name).with_context(|| {
        format!(
            "{variable} names '{}', which cannot be run; {}",
            name.display(),
            language.table().needs
        )
    })
}

/// Its path is absolute, since it may be run in another folder.
pub(super) fn locate(name: &OsStr) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// The entries of a list such as `CLASSPATH`, which then mean the same in any folder.
pub(super) fn absolute_entries(list: &OsStr) -> Vec<PathBuf> {
    let entries = std::env::split_paths(list);
    entries.filter_map(|entry| std::path::absolute(PathBuf::from(".").join(entry)).ok()).collect()
}

/// The paths in a folder. One that cannot be read has none.
pub(super) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
