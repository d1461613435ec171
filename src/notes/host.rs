//! What `embed` must know of a language that notes are written in. Such a language is a *host*.

use std::path::Path;

use super::authorship::OldOutput;
use super::content::Content;
use super::quoted::QuotedParts;

pub(crate) trait Host: Sync {
    /// As messages name it.
    fn name(&self) -> &'static str;

    /// What opens and what closes a comment.
    fn comment(&self) -> (&'static str, &'static str);

    /// Finds the parts of the notes in which a marker is only an example.
    fn layout(&self, text: &str) -> Result<QuotedParts, String>;

    /// What goes between the markers: the output itself, or the host's way to include its file.
    fn fill(&self, content: &Content, place: &Place, notes: &Path) -> anyhow::Result<String>;

    /// Reads a block's text, with no indent or space around it. Returns `None` unless it is one
    /// listing, image, link or player, as we write it and as any formatter restyles it.
    fn old_output(&self, text: &str) -> Option<OldOutput>;

    /// Whether a block's old content is only a formatter's version of the new. Leaving it then
    /// keeps the two tools from undoing each other.
    fn means_the_same(&self, old: &str, new: &str, _: &Place) -> bool {
        old == new
    }

    /// Whether a marker may stand in a quotation, after `>`.
    fn has_quotations(&self) -> bool {
        false
    }

    /// Whether a comment can start after this text on its line.
    fn can_comment_after(&self, _before: &str) -> bool {
        true
    }

    /// Whether the file is JSON, with its text in cells.
    fn has_cells(&self) -> bool {
        false
    }

    /// Whether text output must do without the characters that draw trees.
    fn needs_ascii(&self) -> bool {
        false
    }

    /// Advice on what it takes to build the notes with this content.
    fn hint(&self, _: &Content) -> Option<String> {
        None
    }

    fn end_marker(&self) -> String {
        let (opener, closer) = self.comment();
        format!("{opener} hanoi-trace end {closer}").trim_end().into()
    }
}

/// Where a block stands.
pub(crate) struct Place {
    pub(super) indent: String,
    pub(crate) line_end: &'static str,
    pub(super) setting: Surroundings,
}

impl Place {
    /// Each line loses as much of the marker's indent as it has, and ends in a line feed.
    pub(super) fn without_indent(&self, content: &str) -> String {
        let bare = |line: &str| {
            let shared =
                line.bytes().zip(self.indent.bytes()).take_while(|(one, other)| one == other);
            format!("{}\n", &line[shared.count()..])
        };
        content.replace(self.line_end, "\n").lines().map(bare).collect()
    }
}

/// What surrounds a block in Markdown, where that limits what it can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surroundings {
    Plain,
    /// After a tag such as `<details>`, Markdown counts only after a blank line.
    AfterTag,
    /// Indented so far that a blank line would make code of what follows.
    InHtml,
    /// In a directive that a fence of backticks would close.
    InBackticks,
}
