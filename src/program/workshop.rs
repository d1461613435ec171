//! The scratch folder in which programs are built, with the toolchains that they share.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, anyhow};
use tempfile::TempDir;

use super::file::Language;
use super::process::guardian::{Guardian, SCRATCH_PREFIX};
use super::toolchain::Toolchain;
use super::{c, java, python};
use crate::interrupt::Delay;

type Prepared = Result<Box<dyn Toolchain>, String>;

/// Its fields are dropped in this order, so that the folder goes before a signal has its effect.
pub(crate) struct Workshop {
    toolchains: [OnceLock<Prepared>; Language::ALL.len()],
    scratch: TempDir,
    _guardian: Guardian,
    _delay: Delay,
}

impl Workshop {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let _delay = Delay::for_a_program()?;
        let scratch = tempfile::Builder::new()
            .prefix(SCRATCH_PREFIX)
            .tempdir()
            .context("cannot make a scratch folder; set TMPDIR to a folder that can be written")?;
        let _guardian = Guardian::over(scratch.path());
        Ok(Self { toolchains: Default::default(), scratch, _guardian, _delay })
    }

    pub(crate) fn new_folder(&self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("run-").tempdir_in(self.scratch.path())
    }

    /// It is set up when it is first needed.
    pub(super) fn toolchain(&self, language: Language) -> anyhow::Result<&dyn Toolchain> {
        let prepared = self.toolchains[language as usize].get_or_init(|| {
            prepare(language, &self.scratch.path().join(language.name()))
                .map_err(|error| format!("{error:#}"))
        });
        prepared.as_deref().map_err(|cause| anyhow!("{cause}"))
    }
}

fn prepare(language: Language, folder: &Path) -> anyhow::Result<Box<dyn Toolchain>> {
    Ok(match language {
        Language::Python => Box::new(python::Python::prepare(folder)?),
        Language::Java => Box::new(java::Jdk::prepare(folder)?),
        Language::C | Language::Cpp => Box::new(c::Tools::prepare(language, folder)?),
    })
}
