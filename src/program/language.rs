//! What a language must provide, and what it may use to build a program.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail};

use super::LANGUAGES;
use super::family::Family;
use super::process::{Exit, Watch};
use crate::text::list;

const MOST_BUILD_TIME: Duration = Duration::from_secs(120);

pub(super) struct Language {
    /// As a recording gives it.
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// Gets the program ready to run under the recorder, which writes `recorded::log`.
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

/// A fault of the program's own, in its compiler's words.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct DoesNotCompile(pub(super) String);

impl DoesNotCompile {
    /// One line of the message, and the line of the file that it is about.
    pub(crate) fn first_error(&self, file: &str) -> (String, Option<u32>) {
        let mut lines = self.0.lines();
        let first = lines
            .clone()
            .find(|line| line.contains("error") || line.contains("undefined"))
            .or(lines.next())
            .unwrap_or_default();
        let rest = first
            .split_once(&format!("{file}:"))
            .map(|(_, rest)| rest)
            .or(first.strip_prefix("line "));
        let line = rest.and_then(|rest| rest.split(':').next()?.parse().ok());
        let words = rest
            .filter(|_| line.is_some())
            .unwrap_or(first)
            .trim_start_matches(|it: char| it.is_ascii_digit() || it == ':');
        (format!("it cannot be run: {}", words.trim()), line)
    }
}

pub(super) struct ToolReport {
    pub(super) succeeded: bool,
    pub(super) output: String,
    pub(super) errors: String,
}

impl Build<'_> {
    /// A compiler can be made to wait for ever too, and is stopped as a program is.
    pub(super) fn run_tool(&self, command: &mut Command) -> anyhow::Result<ToolReport> {
        let [output, errors] = ["tool-output", "tool-errors"].map(|name| self.scratch.join(name));
        command.stdin(Stdio::null()).stdout(File::create(&output)?).stderr(File::create(&errors)?);
        command.env("TMPDIR", self.scratch);
        let family = Family::start(command, &output, false).with_context(|| {
            format!(
                "cannot run {}; {}",
                command.get_program().display(),
                self.program.language.needs
            )
        })?;
        let watch =
            Watch { output: File::open(&errors)?, timeout: Some(MOST_BUILD_TIME), echoes: false };
        let Exit::Ended(status) = watch.until_exit(family)? else {
            bail!(
                "the compiler was stopped before it finished; check that the file compiles by itself"
            );
        };
        let text = |file| fs::read(file).map(|bytes| String::from_utf8_lossy(&bytes).into());
        Ok(ToolReport { succeeded: status.success(), output: text(output)?, errors: text(errors)? })
    }
}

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

/// The first of these that is installed.
pub(super) fn find_tool(usual: &[&str], needs: &str) -> anyhow::Result<PathBuf> {
    let found = usual.iter().find_map(|name| which::which(name).ok());
    found.with_context(|| format!("there is no {} on the path; {needs}", list(usual, "or")))
}

pub(super) fn tool_named_by(variable: &str, name: &OsStr, needs: &str) -> anyhow::Result<PathBuf> {
    let found = which::which(name).ok();
    found.with_context(|| {
        format!("{variable} names '{}', which cannot be run; {needs}", name.display())
    })
}
