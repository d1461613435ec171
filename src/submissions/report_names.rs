//! The numbered names under which earlier reports are kept, such as `marks.1.csv`.

use std::path::{Path, PathBuf};

pub(crate) fn numbered(report: &Path, number: u32) -> PathBuf {
    let mut name = report.file_stem().unwrap_or_default().to_os_string();
    name.push(format!(".{number}"));
    if let Some(extension) = report.extension() {
        name.push(".");
        name.push(extension);
    }
    report.with_file_name(name)
}

/// Whether the file is this report, or one of its numbered copies.
pub(crate) fn is_version_of(report: &Path, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let numbers = name.split('.').filter_map(|part| part.parse().ok());
    let mut versions = numbers.map(|number| numbered(report, number)).chain([report.into()]);
    file.is_file()
        && versions.any(|it| it.is_file() && same_file::is_same_file(it, file).unwrap_or(false))
}
