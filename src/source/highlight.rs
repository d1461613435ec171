//! Finds the parts of a file that an editor would colour.

use std::ops::Range;

use super::construct::Construct;
use super::node::Node;
use super::preprocessor::Masked;
use super::syntax::Syntax;

#[derive(Clone, Copy)]
pub(crate) enum Highlight {
    Keyword,
    Constant,
    String,
    Comment,
}

impl Syntax {
    /// Returns spans that do not overlap, in the order of the source.
    pub(crate) fn highlights(&self) -> Vec<(Range<usize>, Highlight)> {
        let nodes = self.root().descendants_outside(|it| highlight_of(it).is_some());
        let parsed = nodes.filter_map(|it| Some((it.byte_range(), highlight_of(it)?)));
        let comments = self.masked.iter().filter(|(_, masked)| *masked == Masked::Comment);
        let mut spans: Vec<_> =
            parsed.chain(comments.map(|(span, _)| (span.clone(), Highlight::Comment))).collect();
        spans.sort_by_key(|(span, _)| span.start);
        // A comment may stand inside a type such as `unsigned int`.
        spans.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        spans
    }
}

fn highlight_of(node: Node) -> Option<Highlight> {
    // A grammar gives no name to its fixed tokens, and those that are words are its keywords.
    let is_a_word = || node.kind().starts_with(|it: char| it.is_ascii_alphabetic() || it == '#');
    match node.construct() {
        Construct::Comment => Some(Highlight::Comment),
        Construct::String | Construct::Character => Some(Highlight::String),
        Construct::Number | Construct::Boolean | Construct::Null => Some(Highlight::Constant),
        Construct::PrimitiveType | Construct::This => Some(Highlight::Keyword),
        _ => (!node.is_named() && is_a_word()).then_some(Highlight::Keyword),
    }
}
