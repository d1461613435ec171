//! The output formats, and how much each can hold.

use std::fmt;

use crate::limit::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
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
    Png,
    Pdf,
    Gif,
}

pub(crate) const TREE_LIMIT: Limit = calls("a recorded tree", 1 << 20);
pub(crate) const EXERCISE_LIMIT: Limit = calls("an exercise", 8192);
pub(crate) const TEXT_TIMELINE_LIMIT: Limit = calls("a text timeline", 8192);
/// A slide holds what pdflatex can draw, in every format.
pub(crate) const PAGE_LIMIT: Limit = calls("one page", TIKZ_CALLS);
/// pdflatex holds a whole page in five million words of memory. In Beamer 2,047 calls overflow it,
/// and 1,023 leave no room for the rest of a real document.
const TIKZ_CALLS: u128 = 511;

const fn calls(output: &'static str, most: u128) -> Limit {
    Limit { output, most, unit: "call" }
}

impl Format {
    pub(crate) const ALL: [Self; 13] = [
        Self::Text,
        Self::Json,
        Self::Jsonl,
        Self::Csv,
        Self::Dot,
        Self::Mermaid,
        Self::Svg,
        Self::Tikz,
        Self::Html,
        Self::Beamer,
        Self::Png,
        Self::Pdf,
        Self::Gif,
    ];

    /// Its name, and the extensions of its files, the usual one first.
    fn names(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Text => ("text", &["txt"]),
            Self::Json => ("json", &["json"]),
            Self::Jsonl => ("jsonl", &["jsonl"]),
            Self::Csv => ("csv", &["csv"]),
            Self::Dot => ("dot", &["dot", "gv"]),
            Self::Mermaid => ("mermaid", &["mmd"]),
            Self::Svg => ("svg", &["svg"]),
            Self::Tikz => ("tikz", &["tex"]),
            Self::Html => ("html", &["html"]),
            Self::Beamer => ("beamer", &["tex"]),
            Self::Png => ("png", &["png"]),
            Self::Pdf => ("pdf", &["pdf"]),
            Self::Gif => ("gif", &["gif"]),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.names().0
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        self.names().1
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Pdf | Self::Gif)
    }

    /// The most calls that it shows at once. A stream has no limit of this kind.
    pub(crate) fn call_limit(self) -> Option<Limit> {
        match self {
            Self::Text | Self::Jsonl | Self::Csv => None,
            Self::Json | Self::Dot => Some(TREE_LIMIT),
            // A tree has one node more than the edges that Mermaid draws.
            Self::Mermaid => Some(calls("Mermaid", 501)),
            Self::Svg => Some(calls("an SVG figure", 8192)),
            Self::Tikz => Some(calls("a TikZ figure", TIKZ_CALLS)),
            // Ten disks with either base case. The page then stays under 2 MB.
            Self::Html => Some(calls("the HTML player", 2047)),
            Self::Beamer | Self::Gif => Some(PAGE_LIMIT),
            Self::Png => Some(calls("a PNG figure", 2047)),
            Self::Pdf => Some(calls("a PDF figure", 2047)),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
