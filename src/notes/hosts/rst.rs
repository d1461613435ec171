//! reStructuredText, as Sphinx reads it.

use std::path::Path;

use super::html;
use crate::notes::authorship::OldOutput;
use crate::notes::content::{Content, escaped, indented};
use crate::notes::host::{Host, Place};
use crate::notes::quoted::{QuotedParts, Token, through};
use crate::view::Format;

const LITERAL_DIRECTIVES: [&str; 5] = ["code", "code-block", "sourcecode", "parsed-literal", "raw"];

pub(super) struct Rst;

impl Host for Rst {
    fn name(&self) -> &'static str {
        "reStructuredText"
    }

    fn comment(&self) -> (&'static str, &'static str) {
        ("..", "")
    }

    fn layout(&self, text: &str) -> Result<QuotedParts, String> {
        Ok(QuotedParts::by_scanning(text, token_at))
    }

    fn old_output(&self, text: &str) -> Option<OldOutput> {
        if let Some(link) = text.strip_prefix(":download:`").filter(|it| !it.contains("\n\n")) {
            let (words, path) = link.strip_suffix(">`")?.rsplit_once('<')?;
            return OldOutput::described_file(path, words);
        }
        let (first, body) = text.split_once('\n')?;
        let (name, argument) = first.strip_prefix(".. ")?.split_once("::")?;
        if !body.lines().all(|line| line.is_empty() || line.starts_with([' ', '\t'])) {
            return None;
        }
        let body: Vec<&str> = body.lines().map(|it| it.strip_prefix("   ").unwrap_or(it)).collect();
        let body = body.join("\n");
        match (name, argument.trim(), body.trim()) {
            ("code-block" | "code", language @ ("text" | "json"), _) => {
                OldOutput::listing(language, &body)
            }
            ("raw", "html", player) if player.starts_with("<iframe") => {
                html::Html.old_output(player)
            }
            ("image", path, options) => {
                OldOutput::described_file(&path.replace("\\ ", " "), options.strip_prefix(":alt:")?)
            }
            ("literalinclude", path, ":language: text") => OldOutput::file(path),
            _ => None,
        }
    }

    fn fill(&self, content: &Content, place: &Place, _: &Path) -> anyhow::Result<String> {
        content.refuse_formats(self.name(), &[Format::Tikz, Format::Mermaid])?;
        let words = &content.description;
        let paragraph = match content.path()? {
            // docutils refuses a line of more than 10,000 characters.
            _ if content.is_inline => {
                format!(".. raw:: html\n\n   {}", html::player(content)?.replace("&#10;", "\n   "))
            }
            Some(path) if content.is_image() => {
                format!(".. image:: {}\n   :alt: {words}", path.replace(' ', "\\ "))
            }
            Some(path) if matches!(content.format, Format::Html | Format::Pdf) => {
                format!(":download:`{} <{path}>`", escaped(words, "\\`<"))
            }
            Some(path) => format!(".. literalinclude:: {path}\n   :language: text"),
            None => {
                content.listing_language(self.name())?;
                // Sphinx warns of a language that it cannot colour.
                let language = if content.format == Format::Json { "json" } else { "text" };
                let listing = indented(&content.text(), "   ");
                format!(".. code-block:: {language}\n\n{}", listing.trim_end_matches('\n'))
            }
        };
        Ok(indented(&format!("\n{paragraph}\n\n"), &place.indent))
    }

    /// Dots are common in prose, and in our own output too.
    fn can_comment_after(&self, before: &str) -> bool {
        before.trim_end_matches([' ', '\t', '-', '*']).is_empty()
    }
}

/// A literal block is what is indented below a line that ends in `::`, or below a directive for code.
fn token_at(before: &str, rest: &str) -> Option<Token> {
    if rest.starts_with("``") {
        return Some(Token::Quoted(through(rest, 2, "``").min(through(rest, 2, "\n")), None));
    }
    if !before.is_empty() && !before.ends_with('\n') {
        return None;
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = rest.split_inclusive('\n');
    let first = lines.next()?;
    let words = first.trim().trim_start_matches(['-', '*', '+', ' ']);
    let opens = match words.strip_prefix(".. ") {
        Some(directive) => directive
            .split_once("::")
            .is_some_and(|(name, _)| LITERAL_DIRECTIVES.contains(&name.trim())),
        None => words.ends_with("::"),
    };
    let margin = first.trim_end().len() - words.len();
    let body = lines.take_while(|line| line.trim().is_empty() || indent(line) > margin);
    opens.then(|| Token::Quoted(first.len() + body.map(str::len).sum::<usize>(), None))
}
