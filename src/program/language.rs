//! The languages that can be traced. Each is a folder with its recorder, and a line here.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use super::python;
use crate::text::list;

const LANGUAGES: &[Language] = &[python::PYTHON];

pub(super) struct Language {
    /// As a recording gives it.
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// Gets the program ready to run under the recorder, which writes `recorded::log`.
    pub(super) build: fn(&Build) -> anyhow::Result<Launcher>,
    /// What to do if the recorder does not start.
    pub(super) needs: &'static str,
}

pub(super) struct Build<'a> {
    pub(super) program: &'a Program,
    /// An empty folder for all that is written.
    pub(super) scratch: &'a Path,
}

/// Gives the command for one run, without the program's own arguments.
pub(super) type Launcher = Box<dyn Fn() -> Command>;

/// A source file in one of the languages.
#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) path: PathBuf,
    /// A folder to run it in, in place of ours, and its path from there.
    pub(crate) runs_in: Option<(PathBuf, PathBuf)>,
    pub(super) language: &'static Language,
}

impl Program {
    pub(crate) fn at(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        let language =
            LANGUAGES.iter().find(|it| it.extensions.iter().any(|own| extension == *own));
        Some(Self { path: path.into(), runs_in: None, language: language? })
    }

    /// Its path from the folder in which it runs.
    pub(super) fn own_path(&self) -> &Path {
        self.runs_in.as_ref().map_or(&self.path, |(_, path)| path)
    }

    pub(crate) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub(crate) fn language_name(&self) -> &'static str {
        self.language.name
    }

    /// `.py or .c`
    pub(crate) fn extensions() -> String {
        list(LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])), "or")
    }
}

/// The tool that an environment variable names, or else the first of `usual` that is installed.
pub(super) fn find_tool(variable: &str, usual: &[&str], needs: &str) -> anyhow::Result<PathBuf> {
    match std::env::var_os(variable).filter(|name: &OsString| !name.is_empty()) {
        Some(name) => which::which(&name).ok().with_context(|| {
            format!("{variable} names '{}', which cannot be run; {needs}", name.display())
        }),
        None => usual
            .iter()
            .find_map(|name| which::which(name).ok())
            .with_context(|| format!("there is no {} on the path; {needs}", list(usual, "or"))),
    }
}
