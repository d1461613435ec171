//! Building a submission as its student may have built it, once the usual way has failed.
//!
//! A student's editor or makefile may name a folder of headers, or another version of the language.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::compiler::Compiler;
use super::project::path_from;
use crate::program::compile_error::CompileError;
use crate::program::toolchain::{Build, Built};
use crate::source::Language;

const MOST_HEADER_FOLDERS: usize = 50;

pub(super) fn build(
    build: &Build,
    usual: &Compiler,
    build_with: impl Fn(&Compiler) -> anyhow::Result<Built>,
) -> anyhow::Result<Built> {
    let mut built = build_with(usual);
    let Some(home) = build.home.filter(|_| file_at_fault(&built).is_some()) else { return built };
    let folders = header_folders(home, &build.program.working_directory());
    let compiler = usual.with_flags(folders.iter().map(|it| format!("-I{}", it.display())));
    if !folders.is_empty() {
        built = build_with(&compiler);
    }
    let Some(file) = file_at_fault(&built) else { return built };
    let unit = if Language::of_file(file).is_some() { file } else { build.program.own_path() };
    for other in compiler.for_other_standards() {
        if build.run_tool(other.for_checking(unit))?.succeeded {
            return build_with(&other);
        }
    }
    built
}

fn file_at_fault(built: &anyhow::Result<Built>) -> Option<&Path> {
    let error = built.as_ref().err()?.downcast_ref::<CompileError>()?;
    error.file.as_deref().map(Path::new)
}

/// The submission's folders that have a header in or below them, as paths from `start`, the nearest first.
fn header_folders(home: &Path, start: &Path) -> Vec<PathBuf> {
    let entries: Vec<_> =
        WalkBuilder::new(home).standard_filters(false).build().flatten().collect();
    let headers =
        entries.iter().map(|entry| entry.path()).filter(|it| Language::of_header(it).is_some());
    let folders: BTreeSet<&Path> =
        headers.flat_map(|it| it.ancestors().skip(1).take_while(|it| *it != home)).collect();
    let mut paths: Vec<PathBuf> =
        folders.into_iter().map(|folder| Path::new(".").join(path_from(start, folder))).collect();
    paths.sort_by_key(|path| path.components().count());
    paths.truncate(MOST_HEADER_FOLDERS);
    paths
}
