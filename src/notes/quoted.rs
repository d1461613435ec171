//! The parts of notes that are shown as they are, such as code fences. A marker there is an example.

use std::ops::Range;

use super::{Host, markdown};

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

pub(super) const NEVER_CLOSED: &str = "is in a fence or listing that is never closed; close that";
const COMMENTED_OUT: &str = "is inside a comment; delete it, or take it out of the comment";
const IN_INLINE_CODE: &str =
    "follows a ` that is not closed on its own line; close that, or write \\`";
const LITERAL_DIRECTIVES: [&str; 5] = ["code", "code-block", "sourcecode", "parsed-literal", "raw"];

/// Byte ranges, each list in order but for the last.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) quotes: Vec<Quote>,
    /// Markdown's lines that are HTML, and so far in that nothing else can stand there.
    pub(super) too_deep: Vec<Range<usize>>,
    /// MyST's directives that a fence of backticks would close.
    pub(super) in_backticks: Vec<Range<usize>>,
}

pub(super) struct Quote {
    pub(super) range: Range<usize>,
    /// Why a marker here may not be meant as an example.
    pub(super) doubt: Option<&'static str>,
}

/// What starts at some place in the text, and how many bytes it takes.
enum Stretch {
    Quoted(usize, Option<&'static str>),
    /// A comment or an escape, in which nothing can start.
    Inert(usize),
}

impl Layout {
    pub(super) fn of(host: Host, text: &str) -> Result<Self, String> {
        match host {
            Host::Markdown | Host::Notebook => markdown::layout(text),
            _ => Ok(Self::by_scanning(host, text)),
        }
    }

    pub(super) fn by_scanning(host: Host, text: &str) -> Self {
        let lower = text.to_ascii_lowercase();
        let (mut quotes, mut at) = (Vec::new(), 0);
        while at < text.len() {
            let (before, rest) = text.split_at(at);
            let stretch = match host {
                Host::Latex => latex(rest),
                Host::Typst => typst(before, rest),
                Host::Mdx => mdx(before, rest),
                Host::Rst => rst(before, rest),
                Host::Html | Host::Markdown | Host::Notebook => html(&lower[at..]),
            };
            let length = match stretch {
                Some(Stretch::Quoted(length, doubt)) => {
                    quotes.push(Quote { range: at..at + length, doubt });
                    length
                }
                Some(Stretch::Inert(length)) => length,
                None => 1,
            };
            at = text.ceil_char_boundary(at + length);
        }
        Self { quotes, ..Self::default() }
    }

    pub(super) fn quote_at(&self, at: usize) -> Option<&Quote> {
        let next = self.quotes.partition_point(|quote| quote.range.end <= at);
        self.quotes.get(next).filter(|quote| quote.range.start <= at)
    }
}

/// The length up to and including the first `closer` after `start`, or else of all the rest.
fn through(rest: &str, start: usize, closer: &str) -> usize {
    rest[start..].find(closer).map_or(rest.len(), |found| start + found + closer.len())
}

fn listing(rest: &str, start: usize, closer: &str) -> Stretch {
    let length = through(rest, start, closer);
    Stretch::Quoted(length, (!rest[start..length].ends_with(closer)).then_some(NEVER_CLOSED))
}

/// A run of backticks or tildes, through the next like it.
fn fenced(rest: &str, mark: char) -> Stretch {
    let marks = rest.len() - rest.trim_start_matches(mark).len();
    match listing(rest, marks, &rest[..marks]) {
        Stretch::Quoted(length, _) if marks < 3 && rest[..length].contains('\n') => {
            Stretch::Quoted(length, Some(IN_INLINE_CODE))
        }
        stretch => stretch,
    }
}

fn html(rest: &str) -> Option<Stretch> {
    let tag = rest.strip_prefix('<')?;
    if tag.starts_with("!--") {
        return Some(Stretch::Inert(through(rest, 2, "-->")));
    }
    let is_open = |name: &&str| {
        tag.strip_prefix(name).is_some_and(|after| after.starts_with(['>', ' ', '\t', '\n']))
    };
    RAW_ELEMENTS.into_iter().find(is_open).map(|name| listing(rest, 1, &format!("</{name}")))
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
        let end = format!("\\end{{{known}");
        let is_comment = known == "comment";
        return Some(if is_comment {
            Stretch::Quoted(through(rest, 1, &end), Some(COMMENTED_OUT))
        } else {
            listing(rest, 1, &end)
        });
    }
    // `\verb|\begin{verbatim}|` opens nothing. No block can start in what is left of its line.
    let is_inline_code =
        ["verb", "lstinline", "mintinline"].iter().any(|name| command.starts_with(name));
    Some(if is_inline_code {
        Stretch::Quoted(through(rest, 1, "\n"), None)
    } else {
        Stretch::Inert(2)
    })
}

fn typst(before: &str, rest: &str) -> Option<Stretch> {
    match rest.as_bytes() {
        [b'\\', ..] => Some(Stretch::Inert(2)),
        [b':', b'/', b'/', ..] => Some(Stretch::Inert(3)),
        [b'/', b'/', ..] => Some(Stretch::Inert(through(rest, 2, "\n"))),
        [b'/', b'*', ..] => Some(Stretch::Quoted(through(rest, 2, "*/"), Some(COMMENTED_OUT))),
        // A quote starts a string only in code, where it follows punctuation. In prose it is a letter.
        [b'"', ..]
            if before.trim_end_matches(' ').ends_with(['(', ',', ':', '=', '+', '{', '#']) =>
        {
            let end = rest[1..].find(['"', '\n']).filter(|&end| rest[1 + end..].starts_with('"'));
            end.map(|length| Stretch::Inert(length + 2))
        }
        [b'`', b'`', third, ..] if *third != b'`' => Some(Stretch::Inert(2)),
        [b'`', ..] => Some(fenced(rest, '`')),
        _ => None,
    }
}

/// No indent makes code in MDX.
fn mdx(before: &str, rest: &str) -> Option<Stretch> {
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

/// A literal block is what is indented below a line that ends in `::`, or below a directive for code.
fn rst(before: &str, rest: &str) -> Option<Stretch> {
    if rest.starts_with("``") {
        return Some(Stretch::Quoted(through(rest, 2, "``").min(through(rest, 2, "\n")), None));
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
    opens.then(|| Stretch::Quoted(first.len() + body.map(str::len).sum::<usize>(), None))
}
