//! A source file in one of the languages that can be traced.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use crate::source::Language;
use crate::text::list;

const MOST_SOURCE_BYTES: u64 = 4 << 20;

#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) path: PathBuf,
    /// Where it runs, if not in our own working directory.
    pub(crate) runs_in: Option<WorkingDirectory>,
    pub(crate) language: Language,
}

#[derive(Clone)]
pub(crate) struct WorkingDirectory {
    pub(crate) folder: PathBuf,
    /// The program's path from there.
    pub(crate) path: PathBuf,
}

impl Program {
    pub(crate) fn at(path: &Path) -> Option<Self> {
        Some(Self { path: path.into(), runs_in: None, language: Language::of_file(path)? })
    }

    /// Its path from the folder in which it runs.
    pub(super) fn own_path(&self) -> &Path {
        self.runs_in.as_ref().map_or(&self.path, |it| &it.path)
    }

    /// The folder in which it is built and run.
    pub(crate) fn working_directory(&self) -> PathBuf {
        Path::new(".").join(self.runs_in.as_ref().map_or(Path::new(""), |it| &it.folder))
    }

    pub(crate) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// `.py or .c`
    pub(crate) fn extensions() -> String {
        list(Language::ALL.map(|language| format!(".{}", language.table().extensions[0])), "or")
    }
}

pub(crate) fn read_source(path: &Path) -> anyhow::Result<Vec<u8>> {
    let unreadable = |error| anyhow!("cannot read it: {error}; check the name and the permissions");
    let found = fs::metadata(path).map_err(unreadable)?;
    ensure!(found.is_file(), "it is not a file; name the program's source file");
    ensure!(
        found.len() <= MOST_SOURCE_BYTES,
        "it is over the limit of {} MiB; trace a smaller program",
        MOST_SOURCE_BYTES >> 20
    );
    fs::read(path).map_err(unreadable)
}

/// For showing it, with plain line ends however it was saved. A compiler gets the bytes.
pub(crate) fn source_text(path: &Path) -> anyhow::Result<String> {
    Ok(decoded_source(&read_source(path)?, encoding_rs::UTF_8))
}

pub(crate) fn decoded_source(bytes: &[u8], encoding: &'static encoding_rs::Encoding) -> String {
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
