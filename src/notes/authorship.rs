//! Telling what `embed` wrote from what the author wrote. Only the first may be replaced.

use std::collections::HashSet;
use std::path::Path;

use memchr::memmem;

use crate::source::{Construct, Language, Node, Syntax};
use crate::view::Format;

/// A parser is slow on long text that is not code, and an example in notes is short.
const MOST_PROGRAM_BYTES: usize = 16 << 10;

/// What a block holds, if it has a form that `embed` writes.
pub(crate) enum OldOutput {
    /// An empty block, or an output that bears our signature.
    Replaceable,
    /// A listing of plain text. An author may have typed one too.
    Text(String),
    /// An image or a link, with its path from the notes' folder.
    File(String),
}

impl OldOutput {
    /// Returns `None` if we write no such listing in this language.
    pub(super) fn listing(language: &str, text: &str) -> Option<Self> {
        let format = match language {
            "latex" => Format::Tikz,
            "{mermaid}" => Format::Mermaid,
            name => *Format::ALL.iter().find(|format| format.name() == name)?,
        };
        match format {
            // Some hosts call every listing text, whatever its format.
            Format::Text if Format::ALL.iter().any(|&it| is_signed(it, text)) => {
                Some(Self::Replaceable)
            }
            Format::Text => Some(Self::Text(text.into())),
            _ => Self::signed(format, text),
        }
    }

    /// Reads a code fence of Markdown or Typst.
    pub(super) fn fence(text: &str) -> Option<Self> {
        let (opening, rest) = text.split_once('\n')?;
        let language = opening.trim_start_matches(['`', '~']).trim();
        Self::listing(language, rest.trim_end_matches(['`', '~']))
    }

    pub(super) fn signed(format: Format, text: &str) -> Option<Self> {
        is_signed(format, text).then_some(Self::Replaceable)
    }

    /// Returns `None` if no marker could write this file.
    pub(super) fn file(path: &str) -> Option<Self> {
        let has_our_format = Format::ALL.iter().any(|format| format.suits(Path::new(path)));
        (has_our_format && !path.contains(':')).then(|| Self::File(path.into()))
    }

    /// We describe each file in whole sentences.
    pub(super) fn described_file(path: &str, description: &str) -> Option<Self> {
        Self::file(path).filter(|_| description.trim_end().ends_with('.'))
    }

    /// Whether this is a listing of the author's program. `--move-text` can make our own lines look
    /// like code, so lines that are punctuated like those of the `fresh` output are ours.
    pub(crate) fn is_authors_code(&self, fresh: &str) -> bool {
        let Self::Text(text) = self else { return false };
        let fresh_lines: HashSet<String> = fresh.lines().map(punctuation).collect();
        !text.trim().lines().all(|line| fresh_lines.contains(&punctuation(line)))
            && is_a_program(text)
    }
}

/// Whether we may have written these bytes. Plain text and GIF have no signature to tell by.
pub(crate) fn may_be_ours(format: Format, bytes: &[u8]) -> bool {
    signature(format).iter().all(|part| memmem::find(bytes, part.as_bytes()).is_some())
}

fn is_signed(format: Format, text: &str) -> bool {
    !signature(format).is_empty() && may_be_ours(format, text.as_bytes())
}

/// The texts that every output of this format holds, even after a formatter has restyled it.
/// Users' notes have these from older releases, so they must not change.
fn signature(format: Format) -> &'static [&'static str] {
    match format {
        Format::Text | Format::Gif | Format::Gradescope | Format::Junit => &[],
        Format::Json | Format::Jsonl => &[r#""version":"#, r#""problem":"#],
        Format::Csv => &[",calls,max_depth"],
        Format::Dot => &["digraph calls {", "labelloc=t; fontname=Helvetica;"],
        Format::Mermaid => &["flowchart ", "accTitle: ", "accDescr: "],
        Format::Svg => &[r#"class="hanoi-trace""#],
        Format::Tikz | Format::Beamer => &[r"% Needs \usepackage{tikz}."],
        Format::Png => &["tEXtSoftware\0hanoi-trace"],
        Format::Pdf => &["/Creator(hanoi-trace)"],
        Format::Html => &[r#"content="hanoi-trace""#],
    }
}

fn punctuation(line: &str) -> String {
    line.replace(|it: char| it.is_alphanumeric() || it.is_whitespace(), "")
}

/// A lone word or a list of numbers parses too, so a program must also do something.
fn is_a_program(text: &str) -> bool {
    use Construct::*;
    let does_something = |node: Node| {
        let defines = matches!(node.construct(), Function | Class | Declaration | Import);
        defines || matches!(node.construct(), Call | Assignment | AugmentedAssignment | Return)
    };
    let is_written_in = |language: Language| {
        let syntax = Syntax::parse(language, text.as_bytes());
        !syntax.root().has_error() && syntax.root().descendants().any(does_something)
    };
    text.len() <= MOST_PROGRAM_BYTES
        && [Language::Python, Language::Java, Language::Cpp].into_iter().any(is_written_in)
}
