//! A fresh copy of a submission's files, for one run.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempDir;

use super::Runnable;
use crate::program::{Program, WorkingDirectory, Workshop};

pub(super) struct PrivateCopy {
    home: TempDir,
    pub(super) program: Program,
}

impl PrivateCopy {
    pub(super) fn of(runnable: &Runnable, workshop: &Workshop) -> anyhow::Result<Self> {
        let home = workshop.new_folder()?;
        let root = root_in(home.path());
        for file in runnable.files.iter() {
            copy(&file.location, &root.join(&file.name))
                .with_context(|| format!("cannot copy {}", file.name.display()))?;
        }
        let path = root.join(&runnable.files[runnable.main].name);
        let mut program = Program::at(&path).context("it is no program")?;
        let folder = path.with_file_name("");
        program.runs_in = Some(WorkingDirectory { folder, path: program.file_name().into() });
        Ok(Self { home, program })
    }

    pub(super) fn home(&self) -> &Path {
        self.home.path()
    }

    /// The copy's place differs in each run, and a row must not.
    pub(super) fn without_place(&self, message: &str) -> String {
        let mut places =
            vec![self.program.path.with_file_name(""), root_in(self.home()), self.home().into()];
        places.splice(
            ..0,
            places.iter().filter_map(|it| fs::canonicalize(it).ok()).collect::<Vec<_>>(),
        );
        let prefixes = places.iter().map(|place| place.join("").display().to_string());
        prefixes.fold(message.into(), |message: String, prefix| message.replace(&prefix, ""))
    }
}

fn root_in(home: &Path) -> PathBuf {
    home.join("files")
}

/// The copy may be written, whatever the original's permissions are.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.with_file_name(""))?;
    io::copy(&mut File::open(from)?, &mut File::create(to)?).map(drop)
}
