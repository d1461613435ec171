//! The output formats, and how much each can hold. One that draws is a file here, and a line in
//! the table: the commands then offer it, with its extensions. `docs/architecture.md` has the whole recipe.

mod dot;
mod mermaid;
#[cfg(feature = "cli")]
mod pdf;
#[cfg(feature = "cli")]
mod png;
mod printout;
mod svg;
mod tikz;

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

pub(crate) use printout::Printout;

use crate::error::Error;
use crate::limit::Limit;
use crate::model::Style;
use crate::model::diagram::Diagram;
use crate::view::figure::Figure;

macro_rules! formats {
    ($($(#[$condition:meta])? $variant:ident => $spec:expr,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Format { $($(#[$condition])? $variant),+ }

        impl Format {
            pub(crate) const ALL: &[Self] = &[$($(#[$condition])? Self::$variant),+];

            fn spec(self) -> FormatSpec {
                match self { $($(#[$condition])? Self::$variant => $spec),+ }
            }
        }
    };
}

formats! {
    Text => FormatSpec::stream("text", &["txt"]),
    Json => FormatSpec { call_limit: Some(TREE_LIMIT), ..FormatSpec::stream("json", &["json"]) },
    Jsonl => FormatSpec::stream("jsonl", &["jsonl"]),
    Csv => FormatSpec::stream("csv", &["csv"]),
    Gradescope => FormatSpec::stream("gradescope", &["json"]),
    Junit => FormatSpec::stream("junit", &["xml"]),
    Dot => dot::FORMAT,
    Mermaid => mermaid::FORMAT,
    Svg => svg::FORMAT,
    Tikz => tikz::FORMAT,
    #[cfg(feature = "cli")] Png => png::FORMAT,
    #[cfg(feature = "cli")] Pdf => pdf::FORMAT,
    Html => FormatSpec::deck("html", &["html"], PLAYER_LIMIT),
    Beamer => FormatSpec::deck("beamer", &["tex"], PAGE_LIMIT),
    Gif => FormatSpec { is_binary: true, ..FormatSpec::deck("gif", &["gif"], PAGE_LIMIT) },
}

pub(crate) const TREE_LIMIT: Limit = calls("a recorded tree", 1 << 20);
pub(crate) const EXERCISE_LIMIT: Limit = calls("an exercise", 8192);
pub(crate) const TEXT_TIMELINE_LIMIT: Limit = calls("a text timeline", 8192);
/// A slide holds what pdflatex can draw, in every format.
pub(crate) const PAGE_LIMIT: Limit = calls("one page", tikz::MOST_CALLS);
/// Ten disks with either base case. The page then stays under 2 MB.
const PLAYER_LIMIT: Limit = calls("the HTML player", 2047);

const fn calls(output: &'static str, most: u128) -> Limit {
    Limit { output, most, unit: "call" }
}

struct FormatSpec {
    name: &'static str,
    /// The usual one first.
    extensions: &'static [&'static str],
    /// The most calls that it shows at once.
    call_limit: Option<Limit>,
    is_binary: bool,
    draws: Draws,
}

#[derive(Clone, Copy)]
pub(crate) enum Draws {
    Nothing,
    /// Nodes and edges, for another program to lay out.
    Diagrams(fn(Diagram, &Style) -> Result<Printout, Error>),
    /// Any figure, as we have laid it out.
    Figures(fn(Figure, &Style) -> Result<Printout, Error>),
    /// Only a whole deck, which `slides` makes.
    Decks,
}

impl FormatSpec {
    fn stream(name: &'static str, extensions: &'static [&'static str]) -> Self {
        Self { name, extensions, call_limit: None, is_binary: false, draws: Draws::Nothing }
    }

    fn deck(name: &'static str, extensions: &'static [&'static str], limit: Limit) -> Self {
        Self { call_limit: Some(limit), draws: Draws::Decks, ..Self::stream(name, extensions) }
    }
}

impl Format {
    pub(crate) fn name(self) -> &'static str {
        self.spec().name
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        self.spec().extensions
    }

    /// Whether the file has one of its extensions.
    pub(crate) fn suits(self, path: &Path) -> bool {
        let is_own =
            |found: &OsStr| self.extensions().iter().any(|own| found.eq_ignore_ascii_case(own));
        path.extension().is_some_and(is_own)
    }

    pub(crate) fn is_binary(self) -> bool {
        self.spec().is_binary
    }

    pub(crate) fn call_limit(self) -> Option<Limit> {
        self.spec().call_limit
    }

    pub(crate) fn draws(self) -> Draws {
        self.spec().draws
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
