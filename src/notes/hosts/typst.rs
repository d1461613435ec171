//! Typst.

use std::path::Path;

use typst_syntax::SyntaxKind;

use crate::notes::authorship::OldOutput;
use crate::notes::content::{Content, address, escaped, fence, indented, path_at};
use crate::notes::host::{Host, Place};
use crate::notes::quoted::{COMMENTED_OUT, NEVER_CLOSED, Quote, QuotedParts};
use crate::view::Format::{Gif, Html, Mermaid, Pdf, Png, Svg, Tikz};

const IN_INLINE_CODE: &str =
    "follows a ` that is not closed on its own line; close that, or write \\`";

pub(super) struct Typst;

impl Host for Typst {
    fn name(&self) -> &'static str {
        "Typst"
    }

    fn comment(&self) -> (&'static str, &'static str) {
        ("//", "")
    }

    fn layout(&self, text: &str) -> Result<QuotedParts, String> {
        Ok(QuotedParts { quotes: quotes_in(text), ..QuotedParts::default() })
    }

    fn old_output(&self, text: &str) -> Option<OldOutput> {
        let markup = typst_syntax::parse(text);
        match markup.children().map(|node| node.kind()).collect::<Vec<_>>()[..] {
            [SyntaxKind::Raw] => OldOutput::fence(text),
            [SyntaxKind::Hash, SyntaxKind::FuncCall] => included_file(text),
            _ => None,
        }
    }

    fn fill(&self, content: &Content, place: &Place, _: &Path) -> anyhow::Result<String> {
        content.refuse_formats(self.name(), &[Tikz, Mermaid])?;
        content.refuse_inline(self.name())?;
        let words = escaped(&content.description, "\\\"");
        let markup = match (content.path()?, content.format) {
            (None, _) => fence('`', content.listing_language(self.name())?, &content.text()),
            (Some(path), Html | Pdf) if content.is_deck => {
                format!(r#"#link("{}", "{words}")"#, address(&path))
            }
            (Some(path), Svg | Png | Gif | Pdf) => format!(r#"#image("{path}", alt: "{words}")"#),
            (Some(path), format) => {
                format!(r#"#raw(read("{path}"), lang: "{format}", block: true)"#)
            }
        };
        Ok(indented(&markup, &place.indent))
    }
}

/// In each of our calls the first string is the path, and the last one is the description.
fn included_file(call: &str) -> Option<OldOutput> {
    let (start, rest) = call.split_once('"')?;
    let (path, rest) = rest.split_once('"')?;
    let (words, _) = rest.rsplit_once('"')?;
    match start.replace(char::is_whitespace, "").as_str() {
        "#image(" | "#link(" => OldOutput::described_file(&path_at(path), words),
        "#raw(read(" => OldOutput::file(path),
        _ => None,
    }
}

fn quotes_in(notes: &str) -> Vec<Quote> {
    let (root, mut quotes) = (typst_syntax::parse(notes), Vec::new());
    let mut pending = vec![(&root, 0)];
    while let Some((node, start)) = pending.pop() {
        let range = start..start + node.len();
        let text = &notes[range.clone()];
        let is_raw =
            matches!(node.kind(), SyntaxKind::Raw | SyntaxKind::Error) && text.starts_with('`');
        let doubt = match node.kind() {
            _ if is_raw && !text.starts_with("```") => {
                text.contains('\n').then_some(IN_INLINE_CODE)
            }
            SyntaxKind::Error if is_raw => Some(NEVER_CLOSED),
            SyntaxKind::BlockComment => Some(COMMENTED_OUT),
            SyntaxKind::Raw | SyntaxKind::Str => None,
            _ => {
                let mut end = range.end;
                for child in node.children().rev() {
                    end -= child.len();
                    pending.push((child, end));
                }
                continue;
            }
        };
        quotes.push(Quote { range, doubt });
    }
    quotes
}
