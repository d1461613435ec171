//! What goes into a block: the output itself, or the host's way to include its file.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};

use super::Notes;
use super::marker::Rendered;
use crate::notes::{Host, indented};
use crate::print::Format::{self, Beamer, Html, Mermaid, Svg, Tikz};

pub(super) fn of(rendered: &Rendered, notes: &Notes, indent: &str) -> anyhow::Result<String> {
    let (host, format) = (notes.host, rendered.format);
    match (host, format) {
        (_, Beamer) => bail!(
            "a Beamer deck is a document of its own; make it with 'hanoi-trace slides', outside the notes"
        ),
        (Host::Latex, Html) => {
            bail!("LaTeX cannot show the player; use 'stack' or 'trace' with -f tikz")
        }
        (Host::Latex, Svg | Mermaid) => {
            bail!("LaTeX cannot draw {format}; use -f tikz, or -o with a name that ends in .tex")
        }
        (Host::Typst, Tikz | Mermaid) | (Host::Html, Tikz) => {
            bail!("{host} cannot draw {format}; {USE_SVG}")
        }
        _ => {}
    }
    match &rendered.file {
        Some(file) => Ok(indented(
            &inclusion(host, format, &plain_path(file)?, &rendered.description)?,
            indent,
        )),
        None => inline(rendered, notes, indent),
    }
}

const USE_SVG: &str = "use -o with a name that ends in .svg";

fn inline(
    Rendered { format, text, .. }: &Rendered,
    notes: &Notes,
    indent: &str,
) -> anyhow::Result<String> {
    let language = match (notes.host, format) {
        (Host::Latex, Tikz) | (Host::Html, Svg) => return Ok(indented(text, indent)),
        (host, Svg) => bail!("{host} shows svg only from a file; {USE_SVG}"),
        (_, Html) => {
            bail!("the player is a page of its own; use -o with a name that ends in .html")
        }
        // Quarto draws only what is in braces.
        (_, Mermaid)
            if notes.path.extension().is_some_and(|found| found.eq_ignore_ascii_case("qmd")) =>
        {
            "{mermaid}".into()
        }
        (_, Tikz) => "latex".into(),
        _ => format.to_string(),
    };
    notes.host.listing(&language, text, indent).map_err(|problem| anyhow!(problem))
}

/// The description is in our own words and the path is plain, so neither needs escaping.
fn inclusion(host: Host, format: Format, path: &str, description: &str) -> anyhow::Result<String> {
    let address = path.replace(' ', "%20");
    Ok(match (host, format) {
        (Host::Markdown, Svg) => format!("![{description}]({address})"),
        (Host::Markdown, Tikz) => bail!("Markdown cannot draw tikz; {USE_SVG}"),
        (Host::Markdown, _) => format!("[{description}]({address})"),
        (Host::Html, Svg) => {
            format!(r#"<img src="{address}" alt="{description}" style="max-width: 100%">"#)
        }
        (Host::Html, Html) => {
            let size = "width: 100%; aspect-ratio: 16 / 9; min-height: 30em; border: 0";
            format!(r#"<iframe src="{address}" title="{description}" style="{size}"></iframe>"#)
        }
        (Host::Html, _) => format!(r#"<a href="{address}">{description}</a>"#),
        (Host::Latex, Tikz) => format!("% {description}\n\\input{{{path}}}"),
        (Host::Latex, _) => {
            bail!("LaTeX cannot include a {format} file; drop -o, and the block will hold the text")
        }
        (Host::Typst, Svg) => format!(r#"#image("{path}", alt: "{description}")"#),
        (Host::Typst, Html) => format!(r#"#link("{address}", "{description}")"#),
        (Host::Typst, _) => format!(r#"#raw(read("{path}"), lang: "{format}", block: true)"#),
    })
}

/// A path that means the same in all four languages, and on every system.
fn plain_path(file: &Path) -> anyhow::Result<String> {
    let path = file.to_string_lossy();
    ensure!(!file.has_root(), "-o {path} is absolute; give a path from the notes' folder");
    match path
        .chars()
        .find(|&character| !character.is_alphanumeric() && !"._-/ ".contains(character))
    {
        Some(odd) => bail!("-o {path} holds '{odd}'; use only letters, digits, spaces and . _ - /"),
        None => Ok(path.into_owned()),
    }
}
