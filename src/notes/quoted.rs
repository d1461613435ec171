//! The parts of notes that are shown as they are, such as code fences. A marker there is an example.

use std::ops::Range;

pub(super) const NEVER_CLOSED: &str = "is in a fence or listing that is never closed; close that";
pub(super) const COMMENTED_OUT: &str =
    "is inside a comment; delete it, or take it out of the comment";

/// Byte ranges, each list in order but for the last.
#[derive(Default)]
pub(crate) struct QuotedParts {
    pub(super) quotes: Vec<Quote>,
    /// Markdown's lines that are HTML, and so far in that nothing else can stand there.
    pub(super) too_deep: Vec<Range<usize>>,
    /// MyST's directives that a fence of backticks would close.
    pub(super) in_backticks: Vec<Range<usize>>,
    /// Whether what follows a tag such as `<details>` is HTML up to the next blank line.
    pub(super) tags_hide_markdown: bool,
}

pub(super) struct Quote {
    pub(super) range: Range<usize>,
    /// Why a marker here may not be meant as an example.
    pub(super) doubt: Option<&'static str>,
}

/// What starts at some place in the text, and how many bytes it takes.
pub(super) enum Token {
    Quoted(usize, Option<&'static str>),
    /// A comment or an escape, in which nothing can start.
    Inert(usize),
}

impl QuotedParts {
    /// `token_at` is given the text before and after each place.
    pub(super) fn by_scanning(text: &str, token_at: fn(&str, &str) -> Option<Token>) -> Self {
        let (mut quotes, mut at) = (Vec::new(), 0);
        while at < text.len() {
            let (before, rest) = text.split_at(at);
            let length = match token_at(before, rest) {
                Some(Token::Quoted(length, doubt)) => {
                    quotes.push(Quote { range: at..at + length, doubt });
                    length
                }
                Some(Token::Inert(length)) => length,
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
pub(super) fn through(rest: &str, start: usize, closer: &str) -> usize {
    rest[start..].find(closer).map_or(rest.len(), |found| start + found + closer.len())
}

pub(super) fn listing(rest: &str, start: usize, closer: &str) -> Token {
    let length = through(rest, start, closer);
    Token::Quoted(length, (!rest[start..length].ends_with(closer)).then_some(NEVER_CLOSED))
}
