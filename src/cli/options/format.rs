//! Output formats by name and by extension, and which options each takes.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::text::list;
use crate::view::{Draws, Format};
use itertools::Itertools;

pub(in crate::cli) type Formats = LazyLock<Vec<Format>>;
/// An option's name, whether it was given, and the formats that it applies to.
pub(in crate::cli) type OptionScope<'a> = (&'a str, bool, &'a [Format]);

/// The formats of a tree's picture.
pub(in crate::cli) static DRAWN: Formats =
    Formats::new(|| drawing(|it| matches!(it, Draws::Diagrams(_) | Draws::Figures(_))));
pub(in crate::cli) static PICTURES: Formats =
    Formats::new(|| drawing(|it| !matches!(it, Draws::Nothing)));
/// The formats that are for people, not for programs.
pub(in crate::cli) static WORDED: Formats =
    Formats::new(|| [&[Format::Text], &PICTURES[..]].concat());

/// These, and then all that draw any figure.
pub(in crate::cli) fn with_figures(own: &[Format]) -> Vec<Format> {
    [own, &drawing(|it| matches!(it, Draws::Figures(_)))].concat()
}

fn drawing(is_wanted: fn(Draws) -> bool) -> Vec<Format> {
    Format::ALL.iter().copied().filter(|format| is_wanted(format.draws())).collect()
}

impl Format {
    pub(in crate::cli) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// A parser for `--format` that accepts, and lists, only one command's formats.
    pub(in crate::cli) fn parser(
        formats: &[Format],
    ) -> impl TypedValueParser<Value = Format> + use<> {
        PossibleValuesParser::new(formats.iter().map(|format| format.name()))
            .try_map(|name| Self::named(&name).ok_or("no such format"))
    }

    /// The format asked for, or else the one of the output's extension, or else the first.
    pub(in crate::cli) fn choose(
        asked: Option<Format>,
        output: Option<&Path>,
        formats: &[Format],
    ) -> anyhow::Result<Format> {
        let Some(path) = output.filter(|path| asked.is_none() && path.extension().is_some()) else {
            return Ok(asked.unwrap_or(formats[0]));
        };
        if let Some(&format) = formats.iter().find(|format| format.suits(path)) {
            return Ok(format);
        }
        let extensions = list(
            formats.iter().map(|format| format!(".{}", format.extensions()[0])).unique(),
            "or",
        );
        bail!(
            "this command has no format for '{}'; end the name in {extensions}, or choose with -f",
            path.display()
        )
    }

    /// Refuses an option that this format would ignore. `formats` are all those of the command.
    pub(in crate::cli) fn check_options(
        self,
        formats: &[Format],
        scopes: &[OptionScope],
    ) -> anyhow::Result<()> {
        match scopes.iter().find(|(_, given, scope)| *given && !scope.contains(&self)) {
            Some((option, _, scope)) => {
                let suitable = list(formats.iter().filter(|format| scope.contains(format)), "or");
                bail!("{option} does not apply to {self} output; drop it, or use -f {suitable}")
            }
            None => Ok(()),
        }
    }
}
