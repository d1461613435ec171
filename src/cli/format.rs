//! Output formats by name and by extension, and which options each takes.

use std::fmt;
use std::path::Path;

use anyhow::bail;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::error::Error;
use crate::figure::Figure;
use crate::print::Printout;
use crate::render::Style;
use crate::words::list;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Dot,
    Mermaid,
    Svg,
    Tikz,
    Html,
    Beamer,
}

/// An option's name, whether it was given, and the formats that it applies to.
pub(super) type Scope<'a> = (&'a str, bool, &'a [Format]);

impl Format {
    pub(super) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["txt"],
            Self::Json => &["json"],
            Self::Jsonl => &["jsonl"],
            Self::Csv => &["csv"],
            Self::Dot => &["dot", "gv"],
            Self::Mermaid => &["mmd"],
            Self::Svg => &["svg"],
            Self::Tikz | Self::Beamer => &["tex"],
            Self::Html => &["html"],
        }
    }

    pub(super) fn suits(self, path: &Path) -> bool {
        has_extension(path, self.extensions())
    }

    /// A parser for `--format` that accepts, and lists, only one command's formats.
    pub(super) fn parser(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
        PossibleValuesParser::new(formats.iter().filter_map(Format::to_possible_value))
            .try_map(|name| Format::from_str(&name, false))
    }

    /// The format asked for, or else the one of the output's extension, or else the first.
    pub(super) fn choose(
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
        if formats.contains(&Self::Svg) && has_extension(path, &["png", "pdf"]) {
            bail!(
                "PNG and PDF are made from other formats; write svg and give it to rsvg-convert, \
                 or end the name in .tex and give that to pdflatex"
            );
        }
        let extensions =
            list(formats.iter().map(|format| format!(".{}", format.extensions()[0])), "or");
        bail!(
            "this command has no format for '{}'; end the name in {extensions}, or choose with -f",
            path.display()
        )
    }

    /// Refuses an option that this format would ignore. `formats` are all those of the command.
    pub(super) fn check_options(self, formats: &[Format], scopes: &[Scope]) -> anyhow::Result<()> {
        match scopes.iter().find(|(_, given, scope)| *given && !scope.contains(&self)) {
            Some((option, _, scope)) => {
                let suitable = list(formats.iter().filter(|format| scope.contains(format)), "or");
                bail!("{option} does not apply to {self} output; drop it, or use -f {suitable}")
            }
            None => Ok(()),
        }
    }

    /// A figure as TikZ if that is this format, and as SVG otherwise.
    pub(super) fn print_figure(
        self,
        figure: Figure,
        style: &Style,
    ) -> Result<Printout<'static>, Error> {
        if self == Self::Tikz {
            Printout::of_tikz(figure, style)
        } else {
            Ok(Printout::of_svg(figure))
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| formatter.write_str(value.get_name()))
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|own| found.eq_ignore_ascii_case(own)))
}
