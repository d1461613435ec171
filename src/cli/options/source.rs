//! The first argument of a view: a number of disks, a program or a recording.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::numbers;
use crate::program::{Program, WorkingDirectory};

#[derive(Clone)]
pub(in crate::cli) enum SubjectArgument {
    Disks(u32),
    Program(Program),
    /// `-` is standard input.
    Recording(PathBuf),
}

impl SubjectArgument {
    /// Whatever is no number, but could be a file's name, is a file.
    pub(in crate::cli) fn parse(text: &str) -> Result<Self, String> {
        let path = Path::new(text);
        let has_a_type = path
            .extension()
            .is_some_and(|ending| ending.to_string_lossy().starts_with(char::is_alphabetic));
        match numbers::disks(text) {
            Err(_) if text == "-" || has_a_type || path.exists() => {
                Ok(Program::at(path).map_or_else(|| Self::Recording(path.into()), Self::Program))
            }
            disks => disks.map(Self::Disks),
        }
    }

    /// Takes a file's path as starting in this folder, where a program then runs. Gives the new path.
    pub(in crate::cli) fn move_into(&mut self, folder: PathBuf) -> anyhow::Result<Option<&Path>> {
        let path = match self {
            SubjectArgument::Disks(_) => return Ok(None),
            SubjectArgument::Program(program) => {
                program.runs_in =
                    Some(WorkingDirectory { folder: folder.clone(), path: program.path.clone() });
                &mut program.path
            }
            SubjectArgument::Recording(path) => path,
        };
        ensure!(
            !path.has_root() && path != "-",
            "'{}' is no path from the notes' folder; name a file from there",
            path.display()
        );
        *path = folder.join(&path);
        Ok(Some(path))
    }
}

impl fmt::Display for SubjectArgument {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SubjectArgument::Disks(disks) => disks.fmt(formatter),
            SubjectArgument::Program(Program { path, .. }) | SubjectArgument::Recording(path) => {
                path.display().fmt(formatter)
            }
        }
    }
}
