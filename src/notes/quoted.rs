//! The parts of notes that are shown as they are, such as code fences. A marker there is an example.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::Host;

const RAW_ELEMENTS: [&str; 4] = ["pre", "script", "style", "textarea"];
const VERBATIM_ENVIRONMENTS: [&str; 10] = [
    "verbatim",
    "Verbatim",
    "BVerbatim",
    "semiverbatim",
    "alltt",
    "lstlisting",
    "minted",
    "tcblisting",
    "comment",
    "filecontents",
];

/// Byte ranges, in order.
pub(super) fn ranges(host: Host, text: &str) -> Vec<Range<usize>> {
    match host {
        Host::Markdown => markdown(text),
        Host::Html => scan(&text.to_ascii_lowercase(), html),
        Host::Latex => scan(text, latex),
        Host::Typst => scan(text, typst),
    }
}

/// Whether a line is code depends on the lists around it, so this takes a real parser.
fn markdown(text: &str) -> Vec<Range<usize>> {
    let quoted = |(event, range): (Event, Range<usize>)| match event {
        Event::Start(Tag::CodeBlock(_)) => vec![range],
        Event::Start(Tag::HtmlBlock) => {
            let inner = ranges(Host::Html, &text[range.clone()]).into_iter();
            inner.map(|inner| range.start + inner.start..range.start + inner.end).collect()
        }
        _ => Vec::new(),
    };
    Parser::new(text).into_offset_iter().flat_map(quoted).collect()
}

/// What starts at some place in the text, and how many bytes it takes.
enum Stretch {
    Quoted(usize),
    /// A comment or an escape, in which nothing can start.
    Inert(usize),
}

fn scan(text: &str, stretch_at: fn(&str) -> Option<Stretch>) -> Vec<Range<usize>> {
    let (mut ranges, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let length = match stretch_at(&text[at..]) {
            Some(Stretch::Quoted(length)) => {
                ranges.push(at..at + length);
                length
            }
            Some(Stretch::Inert(length)) => length,
            None => 1,
        };
        at = text.ceil_char_boundary(at + length);
    }
    ranges
}

/// The length up to and including the first `closer` after `start`, or else of all the rest.
fn through(rest: &str, start: usize, closer: &str) -> usize {
    rest[start..].find(closer).map_or(rest.len(), |found| start + found + closer.len())
}

fn html(rest: &str) -> Option<Stretch> {
    let tag = rest.strip_prefix('<')?;
    if tag.starts_with("!--") {
        return Some(Stretch::Inert(through(rest, 2, "-->")));
    }
    let is_open = |name: &&str| {
        tag.strip_prefix(name).is_some_and(|after| after.starts_with(['>', ' ', '\t', '\n']))
    };
    RAW_ELEMENTS
        .into_iter()
        .find(is_open)
        .map(|name| Stretch::Quoted(through(rest, 1, &format!("</{name}"))))
}

fn latex(rest: &str) -> Option<Stretch> {
    if rest.starts_with('%') {
        return Some(Stretch::Inert(through(rest, 1, "\n")));
    }
    let command = rest.strip_prefix('\\')?;
    if let Some(name) = command.strip_prefix("begin{") {
        let is_named = |known: &&str| {
            name.strip_prefix(known).is_some_and(|after| after.starts_with(['}', '*']))
        };
        let known = VERBATIM_ENVIRONMENTS.into_iter().find(is_named)?;
        return Some(Stretch::Quoted(through(rest, 1, &format!("\\end{{{known}"))));
    }
    // `\verb|\begin{verbatim}|` opens nothing. No block can start in what is left of its line.
    let is_inline_code =
        ["verb", "lstinline", "mintinline"].iter().any(|name| command.starts_with(name));
    Some(Stretch::Inert(if is_inline_code { through(rest, 1, "\n") } else { 2 }))
}

fn typst(rest: &str) -> Option<Stretch> {
    let on_this_line = |closer: char| {
        rest[1..].find([closer, '\n']).filter(|&found| rest[1 + found..].starts_with(closer))
    };
    match rest.as_bytes() {
        [b'\\', ..] => Some(Stretch::Inert(2)),
        [b':', b'/', b'/', ..] => Some(Stretch::Inert(3)),
        [b'/', b'/', ..] => Some(Stretch::Inert(through(rest, 2, "\n"))),
        [b'/', b'*', ..] => Some(Stretch::Quoted(through(rest, 2, "*/"))),
        [b'"', ..] => on_this_line('"').map(|length| Stretch::Inert(length + 2)),
        [b'`', ..] => match rest.len() - rest.trim_start_matches('`').len() {
            2 => Some(Stretch::Inert(2)),
            ticks => Some(Stretch::Quoted(through(rest, ticks, &rest[..ticks]))),
        },
        _ => None,
    }
}
