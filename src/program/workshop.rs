//! The scratch folder in which programs are built, with the toolchains that they share.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, anyhow};
use tempfile::TempDir;

use super::isolation::Isolation;
use super::process::guardian::{Guardian, SCRATCH_PREFIX};
use super::sandbox::{self, NO_SANDBOX_ADVICE, ProtectedPaths, Sandbox, Secrets};
use super::toolchain::{Setup, Toolchain};
use super::{c, java, python};
use crate::interrupt::Delay;
use crate::source::Language;

/// Its fields are dropped in this order, so that the folder goes before a signal has its effect.
pub(crate) struct Workshop {
    /// If it is for submissions.
    private: Option<ProtectedPaths>,
    is_confined: bool,
    by_language: [OnceLock<Result<LanguageTools, String>>; Language::ALL.len()],
    scratch: TempDir,
    _guardian: Guardian,
    _delay: Delay,
}

/// All that the programs of one language share.
struct LanguageTools {
    toolchain: Box<dyn Toolchain>,
    sandbox: Option<Sandbox>,
}

impl Workshop {
    /// For the user's own programs.
    pub(crate) fn new() -> anyhow::Result<Self> {
        let _delay = Delay::for_a_program()?;
        let scratch = tempfile::Builder::new()
            .prefix(SCRATCH_PREFIX)
            .tempdir()
            .context("cannot make a scratch folder; set TMPDIR to a folder that can be written")?;
        let _guardian = Guardian::over(scratch.path());
        Ok(Self {
            private: None,
            is_confined: false,
            by_language: Default::default(),
            scratch,
            _guardian,
            _delay,
        })
    }

    /// No submission may read `work` or write `results`. Fails unless the sandbox holds.
    pub(crate) fn for_marking(
        work: &[PathBuf],
        results: &[PathBuf],
        is_confined: bool,
    ) -> anyhow::Result<Self> {
        let workshop = Self::new()?;
        let private = ProtectedPaths::new(work, results, workshop.scratch.path());
        if is_confined {
            sandbox::prove(workshop.new_folder()?.path(), &private)
                .map_err(|error| anyhow!("{error:#}\nNobody is marked. {NO_SANDBOX_ADVICE}."))?;
        }
        Ok(Self { private: Some(private), is_confined, ..workshop })
    }

    /// It must be called before any toolchain is set up.
    pub(crate) fn keep_from_submissions(&self, secrets: impl Secrets + 'static) {
        if let Some(private) = &self.private {
            private.secrets.get_or_init(|| Box::new(secrets));
        }
    }

    /// Fails if programs in these languages cannot read the course's helpers.
    pub(crate) fn prove_helpers(&self, languages: &BTreeSet<Language>) -> anyhow::Result<()> {
        for &language in languages {
            if let Ok((_, Isolation::Confined(sandbox))) = self.toolchain(language) {
                sandbox::prove_helpers(sandbox, self.new_folder()?.path())
                    .map_err(|error| anyhow!("{error:#}\nNobody is marked."))?;
            }
        }
        Ok(())
    }

    pub(crate) fn new_folder(&self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("run-").tempdir_in(self.scratch.path())
    }

    /// The name and text of a program that prints the number which it reads, if the tools are there.
    pub(crate) fn echo_program(&self, language: Language) -> Option<(&'static str, &'static str)> {
        self.toolchain(language).ok().map(|(toolchain, _)| toolchain.echo_program())
    }

    /// What to say if that program does not work.
    pub(crate) fn advice_on_tools(&self) -> String {
        if self.is_confined {
            format!(
                "If the toolchain works without the sandbox, it is installed in a folder that the sandbox does not allow. {NO_SANDBOX_ADVICE}."
            )
        } else {
            "Check the tool and its settings.".into()
        }
    }

    /// It is set up when it is first needed.
    pub(super) fn toolchain(
        &self,
        language: Language,
    ) -> anyhow::Result<(&dyn Toolchain, Isolation<'_>)> {
        let tools = self.by_language[language as usize].get_or_init(|| {
            self.set_up(language, &self.scratch.path().join(language.name()))
                .map_err(|error| format!("{error:#}"))
        });
        let LanguageTools { toolchain, sandbox } =
            tools.as_ref().map_err(|cause| anyhow!("{cause}"))?;
        let unconfined = if self.private.is_some() { Isolation::Metered } else { Isolation::None };
        Ok((&**toolchain, sandbox.as_ref().map_or(unconfined, Isolation::Confined)))
    }

    fn set_up(&self, language: Language, folder: &Path) -> anyhow::Result<LanguageTools> {
        let setup = Setup { folder, private: self.private.as_ref() };
        let toolchain: Box<dyn Toolchain> = match language {
            Language::Python => Box::new(python::Python::set_up(&setup)?),
            Language::Java => Box::new(java::Jdk::set_up(&setup)?),
            Language::C | Language::Cpp => Box::new(c::Tools::set_up(language, &setup)?),
        };
        let sandbox = setup.private.filter(|_| self.is_confined).map(|private| {
            let mut reach = toolchain.reach();
            reach.helpers.push(folder.into());
            Sandbox::new(&reach, private)
        });
        Ok(LanguageTools { toolchain, sandbox: sandbox.transpose()? })
    }
}
