//! Finding a language's tools, running its compiler, and reading what that says.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail};

use super::family::Family;
use super::language::{Build, Language};
use super::process::{Exit, Watch};
use crate::text::list;

const MOST_BUILD_TIME: Duration = Duration::from_secs(120);

/// A fault of the program's own, in its compiler's words.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct DoesNotCompile(pub(super) String);

impl DoesNotCompile {
    /// One line of the message, and the line of the file that it is about.
    pub(crate) fn first_error(&self, file: &str) -> (String, Option<u32>) {
        let first = first_complaint(&self.0).or(self.0.lines().next()).unwrap_or_default();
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
        let family = Family::start(command, &output, false)
            .with_context(|| cannot_run(command, self.program.language))?;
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

/// The one that the variable names, or else the first of the usual ones.
pub(super) fn chosen_tool(variable: &str, usual: &[&str], needs: &str) -> anyhow::Result<PathBuf> {
    match std::env::var_os(variable).filter(|name| !name.is_empty()) {
        Some(name) => tool_named_by(variable, &name, needs),
        None => find_tool(usual, needs),
    }
}

pub(super) fn cannot_run(command: &Command, language: &Language) -> String {
    format!("cannot run {}; {}", command.get_program().display(), language.needs)
}

/// The first line in which a compiler or a linker complains.
pub(super) fn first_complaint(message: &str) -> Option<&str> {
    message.lines().find(|line| line.contains("error") || line.contains("undefined"))
}
