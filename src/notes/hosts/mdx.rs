//! MDX, which is Markdown with JSX in place of HTML.

use std::path::Path;

use super::html;
use super::markdown::{Dialect, Markdown};
use crate::notes::authorship::OldOutput;
use crate::notes::content::Content;
use crate::notes::host::{Host, Place};
use crate::notes::quoted::{Stretch, StringLayout, listing, through};

const FRAME_STYLE: &str = r#"{{ width: "100%", aspectRatio: "16 / 9", minHeight: "min(30em, 95vh)", maxHeight: "95vh", border: 0 }}"#;

pub(super) struct Mdx;

impl Host for Mdx {
    fn name(&self) -> &'static str {
        "MDX"
    }

    fn comment(&self) -> (&'static str, &'static str) {
        ("{/*", "*/}")
    }

    fn layout(&self, text: &str) -> Result<StringLayout, String> {
        Ok(StringLayout::by_scanning(text, stretch_at))
    }

    fn old_output(&self, text: &str) -> Option<OldOutput> {
        Markdown.old_output(text)
    }

    fn fill(&self, content: &Content, place: &Place, _: &Path) -> anyhow::Result<String> {
        Dialect { name: self.name(), after_image: "", mermaid: "mermaid", player }
            .fill(content, place)
    }

    fn means_the_same(&self, old: &str, new: &str, place: &Place) -> bool {
        Markdown.means_the_same(old, new, place)
    }

    fn has_quotations(&self) -> bool {
        true
    }
}

fn player(content: &Content) -> anyhow::Result<String> {
    let (start, page) = (html::frame_start(content)?, html::in_one_line(&content.text()));
    Ok(format!(r#"{start} style={FRAME_STYLE} srcDoc="{page}" />"#))
}

/// No indent makes code in MDX.
fn stretch_at(before: &str, rest: &str) -> Option<Stretch> {
    match rest.as_bytes() {
        [b'\\', ..] => Some(Stretch::Inert(2)),
        [b'{', b'/', b'*', ..] => Some(Stretch::Inert(through(rest, 3, "*/"))),
        [b'`', b'`', b'`', ..] => Some(fenced(rest, '`')),
        [b'~', b'~', b'~', ..]
            if before.trim_end_matches([' ', '>']).chars().last().is_none_or(|it| it == '\n') =>
        {
            Some(fenced(rest, '~'))
        }
        // Inline code ends within its line, or else is no code.
        [b'`', ..] => {
            let length =
                rest[1..].find(['`', '\n']).filter(|&end| rest[1 + end..].starts_with('`'));
            length.map(|length| Stretch::Quoted(length + 2, None))
        }
        _ => None,
    }
}

/// A run of backticks or tildes, through the next like it.
fn fenced(rest: &str, mark: char) -> Stretch {
    let marks = rest.len() - rest.trim_start_matches(mark).len();
    listing(rest, marks, &rest[..marks])
}
