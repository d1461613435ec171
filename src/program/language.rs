//! What a language must provide, and the programs that are written in one.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::LANGUAGES;
use crate::text::list;

pub(super) struct Language {
    /// As a recording gives it.
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// Gets the program ready to run under the recorder, as `docs/recorders.md` describes.
    pub(super) build: fn(&Build) -> anyhow::Result<Built>,
    /// What to do if the recorder does not start.
    pub(super) needs: &'static str,
}

pub(super) struct Build<'a> {
    pub(super) program: &'a Program,
    /// Each may be run in place of the main part.
    pub(super) expressions: &'a [String],
    /// An empty folder for all that is written.
    pub(super) scratch: &'a Path,
}

pub(super) struct Built {
    /// Gives the command for one run, without the program's own arguments.
    pub(super) launch: Box<dyn Fn() -> Command>,
    /// On what cannot be traced.
    pub(super) notes: Vec<String>,
}

/// A source file in one of the languages.
#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) path: PathBuf,
    /// Where it runs, if not in our own working directory.
    pub(crate) runs_in: Option<Whereabouts>,
    pub(super) language: &'static Language,
}

#[derive(Clone)]
pub(crate) struct Whereabouts {
    pub(crate) folder: PathBuf,
    /// The program's path from there.
    pub(crate) path: PathBuf,
}

impl Program {
    pub(crate) fn at(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        let language =
            LANGUAGES.iter().find(|it| it.extensions.iter().any(|own| extension == *own));
        Some(Self { path: path.into(), runs_in: None, language: language? })
    }

    /// For launching it: its path from the folder in which it runs. Building uses `path`.
    pub(super) fn own_path(&self) -> &Path {
        self.runs_in.as_ref().map_or(&self.path, |it| &it.path)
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
