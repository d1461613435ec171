//! Markdown, with the dialects of pandoc, Quarto, MkDocs, MyST and Jupyter.

use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeStream};
use serde_json::Value;

use super::html;
use crate::notes::authorship::OldOutput;
use crate::notes::content::{Content, address, escaped, fence, indented, path_at};
use crate::notes::host::{Host, Place, Surroundings};
use crate::notes::quoted::{NEVER_CLOSED, Quote, QuotedParts};
use crate::text::grouped;
use crate::view::Format;

/// The parser keeps about a hundred bytes for each of these.
const MARKS: &[u8] = b"\n*_-+>[]<`&\\!~";
const MOST_MARKS: usize = 2_000_000;
const MOST_NESTED_DIRECTIVES: usize = 8;
/// MyST's directives whose content is Markdown, as is that of `prf:` and its kin.
const PROSE_DIRECTIVES: &str = "admonition attention caution danger error hint important note \
    seealso tip warning card container div dropdown exercise figure grid grid-item grid-item-card \
    margin only sidebar solution tab-item tab-set toggle topic";
/// Those whose content is code, and the commonest of Quarto's cells.
const CODE_DIRECTIVES: &str = "code code-block code-cell sourcecode raw python r bash";
const INDENTED: &str = "is indented, which makes it code in most dialects but not in all; \
    if it is an example, put it in a fence, and if not, indent it less";
const UNKNOWN_DIRECTIVE: &str = "is in a fenced directive whose content may be code; \
    if it is not, fence that with colons";

/// A host that is built on Markdown.
pub(super) struct Dialect {
    pub(super) name: &'static str,
    pub(super) comment: (&'static str, &'static str),
    pub(super) layout: fn(&str) -> Result<QuotedParts, String>,
    pub(super) after_image: &'static str,
    /// The language of a fence that the host draws as a Mermaid chart.
    pub(super) mermaid: &'static str,
    /// Writes the player into the notes, if the host runs scripts.
    pub(super) player: Option<fn(&Content) -> anyhow::Result<String>>,
    pub(super) has_cells: bool,
}

pub(super) const MARKDOWN: Dialect = Dialect {
    name: "Markdown",
    comment: ("<!--", "-->"),
    layout,
    // pandoc would make a caption of the alternative text of an image that stands alone.
    after_image: "<!-- -->",
    mermaid: "mermaid",
    player: Some(html::player),
    has_cells: false,
};

/// Quarto draws only what is in braces.
pub(super) const QUARTO: Dialect = Dialect { mermaid: "{mermaid}", ..MARKDOWN };

pub(super) const NOTEBOOK: Dialect =
    Dialect { name: "a notebook", after_image: "", player: None, has_cells: true, ..MARKDOWN };

impl Host for Dialect {
    fn name(&self) -> &'static str {
        self.name
    }

    fn comment(&self) -> (&'static str, &'static str) {
        self.comment
    }

    fn layout(&self, text: &str) -> Result<QuotedParts, String> {
        (self.layout)(text)
    }

    fn old_output(&self, text: &str) -> Option<OldOutput> {
        if is_one_fence(text) {
            OldOutput::fence(text)
        } else if text.starts_with("<pre>") && !text.contains('\n') {
            // This is how a listing stands inside HTML.
            OldOutput::listing("text", &html::text_of_pre(text)?)
        } else {
            linked_file(text).or_else(|| html::Html.old_output(text))
        }
    }

    fn fill(&self, content: &Content, place: &Place, _: &Path) -> anyhow::Result<String> {
        if self.player.is_none() {
            content.refuse_inline(self.name)?;
        }
        let text = match (content.path()?, self.player) {
            _ if place.setting == Surroundings::InHtml => {
                html::element(content)?.unwrap_or_else(|| {
                    format!("<pre>{}</pre>", html::in_one_line(content.text().trim_end()))
                })
            }
            // Without blank lines, the text before and after would join the paragraph.
            (_, Some(player)) if content.is_inline => format!("\n{}\n\n", player(content)?),
            (Some(path), _) => format!("\n{}\n\n", self.link(content, &path)?),
            (None, _) => self.listing(content, place)?,
        };
        Ok(indented(&text, &place.indent))
    }

    fn means_the_same(&self, old: &str, new: &str, place: &Place) -> bool {
        let (Some(old), Some(new)) = (unindented(old, place), unindented(new, place)) else {
            return false;
        };
        // A formatter may add blank lines, but those that we write are needed.
        let keeps_spacing = (old.starts_with('\n') || !new.starts_with('\n'))
            && (old.ends_with("\n\n") || !new.ends_with("\n\n"));
        keeps_spacing && normalized(&old) == normalized(&new)
    }

    fn has_quotations(&self) -> bool {
        true
    }

    fn has_cells(&self) -> bool {
        self.has_cells
    }
}

impl Dialect {
    fn link(&self, content: &Content, path: &str) -> anyhow::Result<String> {
        content.refuse_formats(self.name, &[Format::Tikz])?;
        let words = escaped(&content.description, "\\`*_[]<>&{}$~^@|");
        let link = format!("[{words}]({})", address(path));
        Ok(if content.is_image() { format!("!{link}{}", self.after_image) } else { link })
    }

    fn listing(&self, content: &Content, place: &Place) -> anyhow::Result<String> {
        let language = match content.format {
            Format::Mermaid => self.mermaid,
            _ => content.listing_language(self.name)?,
        };
        let mark = if place.setting == Surroundings::InBackticks { '~' } else { '`' };
        let blank_line = if place.setting == Surroundings::AfterTag { "\n" } else { "" };
        Ok(format!("{blank_line}{}", fence(mark, language, &content.text())))
    }
}

/// `None` if a line lacks the marker's indent.
fn unindented(content: &str, place: &Place) -> Option<String> {
    let bare = |line: &str| {
        let is_blank = line.trim_end() == place.indent.trim_end();
        let words = if is_blank { "" } else { line.strip_prefix(&place.indent)? };
        Some(format!("{}\n", words.trim_end()))
    };
    content.replace(place.line_end, "\n").lines().map(bare).collect()
}

/// What is left of a block's content whichever formatter has restyled it.
fn normalized(text: &str) -> Vec<Event<'_>> {
    let is_json = |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if &**info == "json");
    if text.trim_start().starts_with('<') {
        return vec![Event::Html(html::normalized(text).into())];
    }
    // mdformat drops the escapes in an image's alternative text.
    if text.trim_start().starts_with("![") {
        return vec![Event::Text(
            text.replace(|it: char| it == '\\' || it.is_whitespace(), "").into(),
        )];
    }
    let unwrapped = Parser::new(text)
        .map(|event| if event == Event::SoftBreak { Event::Text(" ".into()) } else { event });
    let mut events: Vec<Event> = TextMergeStream::new(unwrapped).collect();
    if let [start, Event::Text(code), Event::End(TagEnd::CodeBlock)] = &mut events[..]
        && is_json(start)
        && let Ok(value) = serde_json::from_str::<Value>(code)
    {
        *code = value.to_string().into();
    }
    events
}

/// What is code depends on the lists around a line, so it takes a real parser.
fn layout(text: &str) -> Result<QuotedParts, String> {
    if text.bytes().filter(|byte| MARKS.contains(byte)).count() > MOST_MARKS {
        let most = grouped(MOST_MARKS as u64);
        return Err(format!(
            "the notes have more than {most} lines and marks such as * and >; split them"
        ));
    }
    let (mut text, mut directives) = (with_containers_as_items(text), Vec::new());
    for _ in 0..MOST_NESTED_DIRECTIVES {
        let fences =
            Parser::new(&text).into_offset_iter().filter_map(|(event, range)| match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => directive(&info)
                    .filter(|name| name.contains(':') || is_among(PROSE_DIRECTIVES, name))
                    .map(|_| range),
                _ => None,
            });
        let found: Vec<Range<usize>> = fences.collect();
        if found.is_empty() {
            break;
        }
        for range in found {
            directives
                .extend(text[range.clone()].trim_start().starts_with('`').then(|| range.clone()));
            drop_fence(&mut text, range);
        }
    }
    Ok(QuotedParts { in_backticks: directives, tags_hide_markdown: true, ..common_mark(&text) })
}

fn directive(info: &str) -> Option<&str> {
    info.strip_prefix('{')?.split(['}', ' ', ',']).next()
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// MkDocs' admonitions and tabs, and footnotes, hold what is indented by four, as an item `-   `
/// does. Every byte keeps its place.
fn with_containers_as_items(text: &str) -> String {
    let as_item = |line: &str| {
        let words = line.trim_start_matches([' ', '\t', '>']);
        let is_footnote = words.starts_with("[^")
            && words.split(' ').next().is_some_and(|label| label.trim_end().ends_with("]:"));
        let opens = is_footnote
            || ["!!! ", "??? ", "???+ ", "=== \"", "===! \"", "===+ \""]
                .iter()
                .any(|start| words.starts_with(start));
        let length = words.trim_end().len();
        match length.checked_sub(4).filter(|&rest| opens && rest > 0) {
            Some(rest) => format!(
                "{}-   {}{}",
                &line[..line.len() - words.len()],
                "x".repeat(rest),
                &words[length..]
            ),
            None => line.into(),
        }
    };
    text.split_inclusive('\n').map(as_item).collect()
}

/// Makes plain words of a fence's two lines, so that what is between them is read as Markdown.
fn drop_fence(text: &mut String, range: Range<usize>) {
    let whole = text[range.clone()].trim_end();
    let opening = whole.len() - whole.trim_start().len()..whole.find('\n').unwrap_or(whole.len());
    let closing = whole.trim_end_matches(['`', '~']).len()..whole.len();
    for part in [opening, closing] {
        text.replace_range(
            range.start + part.start..range.start + part.end,
            &"x".repeat(part.len()),
        );
    }
}

fn common_mark(text: &str) -> QuotedParts {
    let mut layout = QuotedParts::default();
    for (event, range) in Parser::new(text).into_offset_iter() {
        let doubt = match event {
            Event::Code(_) => None,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => Some(INDENTED),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let is_closed = text[range.clone()].trim_end().ends_with(['`', '~']);
                let is_unknown =
                    directive(&info).is_some_and(|name| !is_among(CODE_DIRECTIVES, name));
                is_unknown.then_some(UNKNOWN_DIRECTIVE).or((!is_closed).then_some(NEVER_CLOSED))
            }
            Event::Start(Tag::HtmlBlock) => {
                let inner = html::layout(&text[range.clone()]).quotes.into_iter();
                let moved = |Quote { range: at, doubt }| Quote {
                    range: range.start + at.start..range.start + at.end,
                    doubt,
                };
                layout.quotes.extend(inner.map(moved));
                continue;
            }
            Event::Html(line)
                if line.starts_with("    ") || line.trim_start_matches(' ').starts_with('\t') =>
            {
                layout.too_deep.push(range);
                continue;
            }
            Event::InlineHtml(_) if text[..range.start].ends_with([' ', '\t']) => {
                layout.too_deep.push(range);
                continue;
            }
            _ => continue,
        };
        layout.quotes.push(Quote { range, doubt });
    }
    layout
}

fn is_one_fence(text: &str) -> bool {
    let mut events = Parser::new(text).into_offset_iter();
    matches!(events.next(), Some((Event::Start(Tag::CodeBlock(_)), span)) if span.end == text.len())
}

/// The parser cannot tell, since mdformat drops the escapes in an image's alternative text.
fn linked_file(text: &str) -> Option<OldOutput> {
    let link = text.strip_suffix("<!-- -->").unwrap_or(text).trim_end();
    let (words, rest) = link.trim_start_matches('!').strip_prefix('[')?.rsplit_once("](")?;
    let address = rest.strip_suffix(')').filter(|it| !it.contains([' ', '\n', ')']))?;
    let is_one_link = !words.contains("\n\n") && !words.replace("\\]", "").contains("](");
    OldOutput::described_file(&path_at(address), words).filter(|_| is_one_link)
}
