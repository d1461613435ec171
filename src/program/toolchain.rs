//! What each language provides: a way to build a program so that it runs under a recorder.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail};

use super::file::{Language, Program};
use super::process::{ChildProcesses, Exit, Output, Watch};

const MOST_BUILD_TIME: Duration = Duration::from_secs(120);

/// A language's tools, found and with the recorder compiled.
pub(super) trait Toolchain: Send + Sync {
    /// Gets a program ready to run, as `docs/recorders.md` describes.
    fn build(&self, build: &Build) -> anyhow::Result<Built>;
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
    /// The user's files that went into it.
    pub(super) sources: Vec<PathBuf>,
}

pub(super) struct ToolReport {
    pub(super) succeeded: bool,
    /// Its output and its errors.
    pub(super) said: String,
}

impl Build<'_> {
    pub(super) fn run_tool(&self, command: &mut Command) -> anyhow::Result<ToolReport> {
        command.current_dir(self.program.working_directory());
        run_tool(command, self.scratch, self.program.language)
    }
}

/// A compiler can be made to wait for ever too, and is stopped as a program is.
pub(super) fn run_tool(
    command: &mut Command,
    scratch: &Path,
    language: Language,
) -> anyhow::Result<ToolReport> {
    let mut said = tempfile::tempfile_in(scratch)?;
    command.stdin(Stdio::null()).stdout(said.try_clone()?).stderr(said.try_clone()?);
    command.env("TMPDIR", scratch);
    let processes = ChildProcesses::start(command, scratch, false)
        .with_context(|| cannot_run(command, language))?;
    let output = Output::written_to(said.try_clone()?);
    let watch = Watch { output, timeout: Some(MOST_BUILD_TIME), echo: None };
    let Exit::Ended(status) = watch.until_exit(processes)? else {
        bail!(
            "the compiler was stopped before it finished; check that the file compiles by itself"
        );
    };
    Ok(ToolReport { succeeded: status.success(), said: text_of(&mut said)? })
}

/// Compiles a recorder, which fails only if the tool is not what it should be.
pub(super) fn compile_recorder(
    command: &mut Command,
    folder: &Path,
    language: Language,
) -> anyhow::Result<()> {
    let ToolReport { succeeded, said } = run_tool(command, folder, language)?;
    anyhow::ensure!(succeeded, "the recorder did not start; {}\n{said}", language.needs());
    Ok(())
}

fn text_of(file: &mut File) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

pub(super) fn cannot_run(command: &Command, language: Language) -> String {
    format!("cannot run {}; {}", command.get_program().display(), language.needs())
}
