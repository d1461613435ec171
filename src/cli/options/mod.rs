//! The options that several commands share, so that each means the same everywhere.

pub(super) mod exercise;
pub(super) mod format;
pub(super) mod lines;
pub(super) mod look;
pub(super) mod numbers;
pub(super) mod part;
pub(super) mod program;
pub(super) mod puzzle;
pub(super) mod source;
pub(super) mod style;
pub(super) mod subject;

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indexmap::IndexMap;

use crate::cli::files::read_files;
use crate::view::Format;

#[derive(Args)]
pub(in crate::cli) struct OutputArg {
    /// Write to a file; without -f, its extension sets the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArg {
    /// `-o -` is standard output, as in most programs. Opening `/dev/stdout` afresh would lose its place in a file.
    pub(in crate::cli) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| {
            !["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path.as_os_str() == *name)
        })
    }

    /// Notes that the command reads this file, and fails at once if `-o` names it. `what` says what it is.
    pub(in crate::cli) fn refuse_to_overwrite(
        &self,
        input: &Path,
        what: &str,
    ) -> anyhow::Result<()> {
        read_files::note(input);
        let is_input = self.path().is_some_and(|output| read_files::is_same_file(input, output));
        ensure!(!is_input, "-o names {what}, which would be lost; choose another name");
        Ok(())
    }

    pub(in crate::cli) fn format(
        &self,
        asked: Option<Format>,
        formats: &[Format],
    ) -> anyhow::Result<Format> {
        let format = Format::choose(asked, self.path(), formats)?;
        let garbles = format.is_binary() && self.path().is_none() && stdout().is_terminal();
        ensure!(
            !garbles,
            "{format} would garble the terminal; save it with -o, or send it down a pipe"
        );
        Ok(format)
    }
}

/// A parser for an option that takes one of these names. The library's public types stay free of clap.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl Into<IndexMap<&'static str, T>>,
) -> impl TypedValueParser<Value = T> {
    let choices = choices.into();
    PossibleValuesParser::new(choices.keys()).map(move |name| choices[&*name])
}

/// Fails at the first of these options that was given.
pub(super) fn refuse_given(
    options: impl IntoIterator<Item = (&'static str, bool)>,
    reason: &str,
) -> anyhow::Result<()> {
    match options.into_iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => bail!("{option} {reason}; drop it"),
        None => Ok(()),
    }
}
