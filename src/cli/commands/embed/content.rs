//! What goes into a block: the output itself, or the host's way to include its file.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};

use super::marker::Rendered;
use super::{Notes, latex};
use crate::notes::{Block, Host, Setting, in_one_line, indented};
use crate::view::Format::{self, Beamer, Gif, Html, Mermaid, Pdf, Png, Svg, Tikz};

const USE_SVG: &str = "use -o with a name that ends in .svg";
/// The player's frame is as wide as the text, and never too low to use.
const FRAME_STYLE: &str = "width: 100%; aspect-ratio: 16 / 9; min-height: 30em; border: 0";
const FRAME_STYLE_IN_JSX: &str =
    r#"{{ width: "100%", aspectRatio: "16 / 9", minHeight: "30em", border: 0 }}"#;

pub(super) fn of(rendered: &Rendered, notes: &Notes, block: &Block) -> anyhow::Result<String> {
    let host = notes.document.host;
    check_pairing(host, rendered)?;
    let path = rendered.file.as_deref().map(plain_path).transpose()?;
    if block.setting == Setting::InHtml {
        let html = match &path {
            _ if rendered.is_inline => player(Host::Html, rendered, path.as_deref()),
            Some(path) => inclusion(Host::Html, rendered, path, notes.path)?,
            None => format!("<pre>{}</pre>", in_one_line(rendered.text().trim_end())),
        };
        return Ok(indented(&html, &block.indent));
    }
    let paragraph = match &path {
        _ if rendered.is_inline => player(host, rendered, path.as_deref()),
        Some(path) => inclusion(host, rendered, path, notes.path)?,
        None => return listing(rendered, notes, block),
    };
    // Without blank lines, the text before and after would join the paragraph.
    let stands_apart = !matches!(host, Host::Html | Host::Latex | Host::Typst);
    Ok(indented(
        &if stands_apart { format!("\n{paragraph}\n\n") } else { paragraph },
        &block.indent,
    ))
}

fn check_pairing(host: Host, rendered: &Rendered) -> anyhow::Result<()> {
    let format = rendered.format;
    match (host, format) {
        (_, Beamer) => bail!(
            "a Beamer deck is a document of its own; make it with 'hanoi-trace slides', outside the notes"
        ),
        (Host::Latex, Html | Gif | Pdf) if rendered.is_deck => {
            bail!("LaTeX cannot show the player or a deck; use 'stack' or 'trace' with -f tikz")
        }
        (Host::Latex, Svg | Mermaid) => {
            bail!(
                "LaTeX cannot draw {format}; use -f tikz, or -o with a name that ends in .tex or .pdf"
            )
        }
        (Host::Typst | Host::Rst, Tikz | Mermaid) | (Host::Html, Tikz) => {
            bail!("{host} cannot draw {format}; {USE_SVG}")
        }
        (Host::Typst | Host::Notebook, _) if rendered.is_inline => {
            bail!("{host} cannot run the player; drop --inline, and -o gives a link to it")
        }
        _ if format.is_binary() && rendered.file.is_none() => {
            bail!("{format} is shown from a file; use -o with a name that ends in .{format}")
        }
        _ => Ok(()),
    }
}

fn listing(rendered: &Rendered, notes: &Notes, block: &Block) -> anyhow::Result<String> {
    let (host, format, text) = (notes.document.host, rendered.format, rendered.text());
    let is_quarto = notes.path.extension().is_some_and(|found| found.eq_ignore_ascii_case("qmd"));
    let language = match (host, format) {
        (Host::Latex, Tikz) | (Host::Html, Svg) => return Ok(indented(&text, &block.indent)),
        (host, Svg) => bail!("{host} shows svg only from a file; {USE_SVG}"),
        (_, Html) => bail!(
            "the player is a page of its own; add --inline, or use -o with a name that ends in .html"
        ),
        // Quarto draws only what is in braces.
        (_, Mermaid) if is_quarto => "{mermaid}".into(),
        (_, Tikz) => "latex".into(),
        // Sphinx warns of a language that it cannot colour.
        (Host::Rst, _) if format != Format::Json => "text".into(),
        _ => format.to_string(),
    };
    host.listing(&language, &text, block).map_err(|problem| anyhow!(problem))
}

/// The page goes into the frame itself, since site builders move pages, and do not copy its file.
fn player(host: Host, rendered: &Rendered, path: Option<&str>) -> String {
    let (page, title) = (in_one_line(&rendered.text()), in_one_line(&rendered.description));
    let source = path.map(|path| format!(r#" src="{}""#, address(path))).unwrap_or_default();
    if host == Host::Mdx {
        return format!(
            r#"<iframe{source} title="{title}" style={FRAME_STYLE_IN_JSX} srcDoc="{page}" />"#
        );
    }
    let frame = format!(
        r#"<iframe{source} title="{title}" style="{FRAME_STYLE}" srcdoc="{page}"></iframe>"#
    );
    // docutils refuses a line of more than 10,000 characters.
    if host == Host::Rst {
        format!(".. raw:: html\n\n   {}", frame.replace("&#10;", "\n   "))
    } else {
        frame
    }
}

fn inclusion(host: Host, rendered: &Rendered, path: &str, notes: &Path) -> anyhow::Result<String> {
    let (format, address) = (rendered.format, address(path));
    let words = host.escape(&rendered.description);
    let is_image = matches!(format, Svg | Png | Gif);
    Ok(match (host, format) {
        (Host::Markdown | Host::Mdx | Host::Notebook, Tikz) => {
            bail!("{host} cannot draw tikz; {USE_SVG}")
        }
        // pandoc would make a caption of the alternative text of an image that stands alone.
        (Host::Markdown, _) if is_image => format!("![{words}]({address})<!-- -->"),
        (Host::Mdx | Host::Notebook, _) if is_image => format!("![{words}]({address})"),
        (Host::Markdown | Host::Mdx | Host::Notebook, _) => format!("[{words}]({address})"),
        (Host::Rst, _) if is_image => {
            format!(".. image:: {}\n   :alt: {}", path.replace(' ', "\\ "), rendered.description)
        }
        (Host::Rst, Html | Pdf) => format!(":download:`{words} <{path}>`"),
        (Host::Rst, _) => format!(".. literalinclude:: {path}\n   :language: text"),
        (Host::Html, _) if is_image => {
            format!(r#"<img src="{address}" alt="{words}" style="max-width: 100%">"#)
        }
        (Host::Html, Html) => {
            format!(r#"<iframe src="{address}" title="{words}" style="{FRAME_STYLE}"></iframe>"#)
        }
        (Host::Html, _) => format!(r#"<a href="{address}">{words}</a>"#),
        (Host::Latex, Tikz | Png | Pdf) => {
            format!("% {words}\n{}", latex::inclusion(format, path, notes))
        }
        (Host::Latex, _) => {
            bail!("LaTeX cannot include a {format} file; drop -o, and the block will hold the text")
        }
        (Host::Typst, Html | Pdf) if rendered.is_deck => {
            format!(r#"#link("{address}", "{words}")"#)
        }
        (Host::Typst, Svg | Png | Gif | Pdf) => format!(r#"#image("{path}", alt: "{words}")"#),
        (Host::Typst, _) => format!(r#"#raw(read("{path}"), lang: "{format}", block: true)"#),
    })
}

fn address(path: &str) -> String {
    path.replace(' ', "%20")
}

/// A path that means the same in every host, and on every system.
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
