//! What each language provides: a way to build a program so that it runs under a recorder.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{bail, ensure};

use super::counted_lines::Counted;
use super::file::Program;
use super::isolation::Isolation;
use super::process::{Exit, Output, USUAL_MEMORY, Watch, memory_for_programs};
use super::sandbox::{Confinement, ProtectedPaths, ToolchainPaths};
use super::settings::Start;
use crate::source::{Language, ParseCache};

const MOST_BUILD_TIME: Duration = Duration::from_secs(120);
const MOST_MESSAGE_BYTES: u64 = 1 << 20;

/// A language's tools, found and with the recorder compiled.
pub(super) trait Toolchain: Send + Sync {
    /// Gets a program ready to run, as `docs/recorders.md` describes.
    fn build(&self, build: &Build) -> anyhow::Result<Built>;

    /// What it reads, apart from the program and the system's own folders.
    fn reach(&self) -> ToolchainPaths;

    /// The name and the text of a program that prints the number which it reads.
    fn echo_program(&self) -> (&'static str, &'static str);
}

/// What a toolchain is set up with.
pub(super) struct Setup<'a> {
    /// A new folder for the recorder.
    pub(super) folder: &'a Path,
    /// If it is to build submissions.
    pub(super) private: Option<&'a ProtectedPaths>,
}

impl Setup<'_> {
    /// The entries of a search path, without a class's own folder.
    pub(super) fn helpers(&self, mut entries: Vec<PathBuf>) -> Vec<PathBuf> {
        entries.retain(|entry| !self.private.is_some_and(|private| private.is_work(entry)));
        entries
    }
}

pub(super) struct Build<'a> {
    pub(super) program: &'a Program,
    /// Each may be run in place of the main part.
    pub(super) expressions: &'a [String],
    pub(super) is_traced: bool,
    /// Whether the expressions are tests, whose values are logged.
    pub(super) is_tested: bool,
    /// The statements whose runs are counted.
    pub(super) work: &'a [Counted],
    /// Whether a step is logged before each statement.
    pub(super) has_lines: bool,
    pub(super) parse_cache: &'a ParseCache,
    /// An empty folder for all that is written.
    pub(super) scratch: &'a Path,
    /// A submission's folder, which holds its private copy.
    pub(super) home: Option<&'a Path>,
    /// The course's own files in that copy.
    pub(super) helpers: &'a [PathBuf],
    /// The limit for its runs. A compiler gets the usual one.
    pub(super) most_memory: u64,
    pub(super) isolation: Isolation<'a>,
    /// For the sandbox's own files.
    pub(super) launcher_folder: &'a Path,
}

pub(super) struct Built {
    /// Gives the command for one run, without the program's own arguments.
    pub(super) launch: Box<dyn Fn(Start) -> Command + Send>,
    pub(super) gaps: TracingGaps,
    /// The user's files that went into it.
    pub(super) sources: Vec<PathBuf>,
}

/// What cannot be traced in a program.
#[derive(Default)]
pub(super) struct TracingGaps {
    pub(super) notes: Vec<String>,
    /// Whether the program has code that could recurse with no record of it.
    pub(super) misses_calls: bool,
    /// If so, the recorder may have nothing to start it.
    pub(super) has_untraced_function: bool,
}

impl TracingGaps {
    /// Notes a function that runs untraced.
    pub(super) fn add_untraced(&mut self, note: String) {
        self.notes.push(note);
        self.misses_calls = true;
        self.has_untraced_function = true;
    }
}

pub(super) struct ToolReport {
    pub(super) succeeded: bool,
    /// Its output and its errors.
    pub(super) said: String,
}

impl Build<'_> {
    pub(super) fn run_tool(&self, mut command: Command) -> anyhow::Result<ToolReport> {
        command.current_dir(self.program.working_directory());
        let (readable, writable) = (self.home.as_slice(), &[self.scratch]);
        let cell = Confinement {
            readable,
            writable,
            temporary: self.scratch,
            launcher_folder: self.launcher_folder,
        };
        run_tool(command, self.isolation, &cell, self.program.language)
    }

    /// Whether we may read this file on the program's behalf.
    pub(super) fn may_read(&self, path: &Path) -> bool {
        let real = |path: &Path| std::fs::canonicalize(path).ok();
        self.home.is_none_or(|home| {
            real(path).zip(real(home)).is_some_and(|(path, home)| path.starts_with(home))
        })
    }

    /// The helpers that have one of these extensions.
    pub(super) fn libraries(&self, extensions: &[&str]) -> Vec<PathBuf> {
        let is_one = |path: &&PathBuf| {
            extensions.iter().any(|it| path.extension().is_some_and(|own| own == *it))
        };
        self.helpers.iter().filter(is_one).cloned().collect()
    }

    pub(super) fn is_confined(&self) -> bool {
        matches!(self.isolation, Isolation::Confined(_))
    }
}

/// A compiler can be made to wait for ever too, and is stopped as a program is.
fn run_tool(
    command: Command,
    isolation: Isolation,
    cell: &Confinement,
    language: Language,
) -> anyhow::Result<ToolReport> {
    let mut command = isolation.around(command, cell)?;
    let mut said = tempfile::tempfile_in(cell.temporary)?;
    command.stdin(Stdio::null()).stdout(said.try_clone()?).stderr(said.try_clone()?);
    command.env("TMPDIR", cell.temporary);
    let watch = Watch::new(Output::written_to(said.try_clone()?), Some(MOST_BUILD_TIME));
    let most_memory = memory_for_programs().map_or(USUAL_MEMORY, |room| room.min(USUAL_MEMORY));
    let succeeded = match isolation.run(command, cell, watch, most_memory, language)? {
        Exit::Ended(status) => status.success(),
        Exit::Stopped(stop) => {
            bail!(
                "the compiler was stopped, since {}; check that the file compiles by itself",
                stop.cause()
            )
        }
        Exit::WantedMoreInput => false,
    };
    let mut bytes = Vec::new();
    said.rewind()?;
    said.take(MOST_MESSAGE_BYTES).read_to_end(&mut bytes)?;
    Ok(ToolReport { succeeded, said: String::from_utf8_lossy(&bytes).into() })
}

/// Runs a tool on our own code, which fails only if the tool is not what it should be. Gives what it says.
pub(super) fn set_up_with(
    command: Command,
    folder: &Path,
    language: Language,
) -> anyhow::Result<String> {
    std::fs::create_dir_all(folder)?;
    let cell =
        Confinement { readable: &[], writable: &[], temporary: folder, launcher_folder: folder };
    let ToolReport { succeeded, said } = run_tool(command, Isolation::None, &cell, language)?;
    ensure!(succeeded, "the recorder did not start; {}\n{said}", language.table().needs);
    Ok(said)
}

/// The folders in which a tool such as `/opt/x/bin/cc` is installed, as it is named and behind links.
pub(super) fn prefixes_of(tool: &Path) -> Vec<PathBuf> {
    let paths = [Some(tool.to_path_buf()), std::fs::canonicalize(tool).ok()].into_iter().flatten();
    let prefixes = paths.flat_map(|path| {
        // A conda environment has its JDK in `lib/jvm`, and that JDK's libraries in `lib`.
        let environment = path.ancestors().find(|it| it.join("conda-meta").is_dir());
        let own = path.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
        [own, environment].map(|prefix| prefix.map(PathBuf::from))
    });
    prefixes.flatten().collect()
}
