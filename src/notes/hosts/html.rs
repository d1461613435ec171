//! HTML, which Markdown and reStructuredText can hold too.

use std::path::Path;

use resvg::usvg::roxmltree;

use crate::notes::authorship::OldOutput;
use crate::notes::content::{Content, address, indented, path_at};
use crate::notes::host::{Host, Place};
use crate::notes::quoted::{QuotedParts, Token, listing, through};
use crate::view::Format;
use crate::view::figure::svg::escape;

const RAW_ELEMENTS: [&str; 4] = ["pre", "script", "style", "textarea"];
/// The player's frame is as wide as the text, and never too low to use.
const FRAME_STYLE: &str =
    "width: 100%; aspect-ratio: 16 / 9; min-height: min(30em, 95vh); max-height: 95vh; border: 0";

pub(super) struct Html;

impl Host for Html {
    fn name(&self) -> &'static str {
        "HTML"
    }

    fn comment(&self) -> (&'static str, &'static str) {
        ("<!--", "-->")
    }

    fn layout(&self, text: &str) -> Result<QuotedParts, String> {
        Ok(layout(text))
    }

    fn old_output(&self, text: &str) -> Option<OldOutput> {
        let name = text.strip_prefix('<')?.split(|it: char| !it.is_ascii_alphabetic()).next()?;
        let closing = text.find(&format!("</{name}"));
        let last_tag = &text[closing.unwrap_or(0)..];
        // Our attributes hold no `>` of their own.
        if last_tag.find('>') != Some(last_tag.len() - 1) {
            return None;
        }
        let (tag, inside) = text[..closing.unwrap_or(text.len())].split_once('>')?;
        let file = |key, words| OldOutput::described_file(&path_at(attribute(tag, key)?), words);
        match name {
            "pre" => OldOutput::listing(attribute(tag, "class")?, &text_of_pre(text)?),
            "svg" => OldOutput::signed(Format::Svg, tag),
            "a" => file("href", inside),
            "img" => file("src", attribute(tag, "alt")?),
            "iframe" if attribute(tag, "src").is_some() => file("src", attribute(tag, "title")?),
            "iframe" => {
                let page = attribute(tag, "srcdoc").or(attribute(tag, "srcDoc"))?;
                page.contains("hanoi-trace").then_some(OldOutput::Replaceable)
            }
            _ => None,
        }
    }

    fn fill(&self, content: &Content, place: &Place, _: &Path) -> anyhow::Result<String> {
        content.refuse_formats(self.name(), &[Format::Tikz])?;
        let indent = &place.indent;
        if let Some(element) = element(content)? {
            return Ok(indented(&element, indent));
        }
        if content.format == Format::Svg {
            return Ok(indented(&content.text(), indent));
        }
        // An indent inside a `pre` would become part of the text.
        let language = content.listing_language(self.name())?;
        Ok(format!("{indent}<pre class=\"{language}\">\n{}</pre>\n", escape(&content.text())))
    }

    fn means_the_same(&self, old: &str, new: &str, _: &Place) -> bool {
        normalized(old) == normalized(new)
    }
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.match_indices(&format!("{name}=")).find_map(|(at, key)| {
        let value = &tag[at + key.len()..];
        let quote = value.chars().next().filter(|it| ['"', '\''].contains(it))?;
        value[1..].split(quote).next().filter(|_| tag[..at].ends_with(char::is_whitespace))
    })
}

/// Returns `None` if the element holds others, as ours never does.
pub(super) fn text_of_pre(element: &str) -> Option<String> {
    let document = roxmltree::Document::parse(element).ok()?;
    let pre = document.root_element();
    pre.first_element_child().is_none().then(|| pre.text().unwrap_or_default().into())
}

pub(super) fn layout(text: &str) -> QuotedParts {
    QuotedParts::by_scanning(&text.to_ascii_lowercase(), token_at)
}

fn token_at(_: &str, rest: &str) -> Option<Token> {
    let tag = rest.strip_prefix('<')?;
    if tag.starts_with("!--") {
        return Some(Token::Inert(through(rest, 2, "-->")));
    }
    let is_open = |name: &&str| {
        tag.strip_prefix(name).is_some_and(|after| after.starts_with(['>', ' ', '\t', '\n']))
    };
    RAW_ELEMENTS.into_iter().find(is_open).map(|name| listing(rest, 1, &format!("</{name}")))
}

/// The player, an image or a link. A listing has none.
pub(super) fn element(content: &Content) -> anyhow::Result<Option<String>> {
    if content.is_inline {
        return player(content).map(Some);
    }
    let Some(path) = content.path()? else { return Ok(None) };
    let (address, words) = (address(&path), escape(&content.description));
    Ok(Some(if content.is_image() {
        format!(r#"<img src="{address}" alt="{words}" style="max-width: 100%">"#)
    } else if content.format == Format::Html {
        format!(r#"<iframe src="{address}" title="{words}" style="{FRAME_STYLE}"></iframe>"#)
    } else {
        format!(r#"<a href="{address}">{words}</a>"#)
    }))
}

/// The page goes into the frame itself, since site builders move pages, and do not copy its file.
pub(super) fn player(content: &Content) -> anyhow::Result<String> {
    let (start, page) = (frame_start(content)?, in_one_line(&content.text()));
    Ok(format!(r#"{start} style="{FRAME_STYLE}" srcdoc="{page}"></iframe>"#))
}

/// `<iframe src="…" title="…"`
pub(super) fn frame_start(content: &Content) -> anyhow::Result<String> {
    let source = content.path()?.map(|path| format!(r#" src="{}""#, address(&path)));
    let title = in_one_line(&content.description);
    Ok(format!(r#"<iframe{} title="{title}""#, source.unwrap_or_default()))
}

/// Text for HTML inside Markdown, which would end the HTML at a blank line, and may read its marks.
pub(super) fn in_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if "\n&<>\"`*_[\\${".contains(character) {
            line += &format!("&#{};", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line
}

/// Without the white space and the optional punctuation, but for the text of a `pre`.
pub(super) fn normalized(text: &str) -> String {
    let loosely =
        |text: &str| text.replace(|it: char| it.is_whitespace() || "/;,".contains(it), "");
    let text = text.replace("\r\n", "\n");
    let listing =
        text.split_once("<pre").and_then(|(_, rest)| rest.split_once('>')?.1.split("</pre").next());
    loosely(&text) + listing.unwrap_or_default().trim_matches('\n')
}
