//! A parsed text. This is the only place that runs a parser.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use tree_sitter::{Parser, Tree};

use super::construct::Construct;
use super::language::Language;
use super::node::Node;
use super::preprocessor::{Masked, blank, masked_spans};

pub(crate) struct Syntax {
    pub(crate) language: Language,
    /// The text as the parser got it. Every byte is at the same place as in the original.
    pub(crate) code: String,
    /// The spans that are blank in `code`, in order.
    pub(crate) masked: Vec<(Range<usize>, Masked)>,
    tree: Tree,
}

/// What has been parsed of one program. The build, `--work` and the recording share it.
#[derive(Default)]
pub(crate) struct ParseCache(RefCell<HashMap<ParserInput, Arc<Syntax>>>);

type ParserInput = (Language, Vec<u8>);

impl ParseCache {
    pub(crate) fn parse(&self, language: Language, text: &[u8]) -> Arc<Syntax> {
        let parse = || Arc::new(Syntax::parse(language, text));
        Arc::clone(self.0.borrow_mut().entry((language, text.into())).or_insert_with(parse))
    }

    pub(super) fn get(&self, language: Language, text: &[u8]) -> Option<Arc<Syntax>> {
        self.0.borrow().get(&(language, text.into())).cloned()
    }
}

impl Syntax {
    pub(crate) fn parse(language: Language, text: &[u8]) -> Self {
        let masked = if language.is_c_family() { masked_spans(text) } else { Vec::new() };
        let mut bytes = text.to_vec();
        masked.iter().for_each(|(span, _)| blank(&mut bytes, span.clone()));
        let mut code = String::new();
        for chunk in bytes.utf8_chunks() {
            code += chunk.valid();
            code.extend(chunk.invalid().iter().map(|_| '_'));
        }
        let (mut parser, grammar) = (Parser::new(), (language.table().grammar)());
        parser.set_language(&grammar).expect("the grammars match the parser's version");
        let tree = parser.parse(&code, None).expect("a parser with no time limit gives a tree");
        Self { language, code, masked, tree }
    }

    /// Parses an expression inside the code that makes a whole file of it.
    pub(crate) fn of_expression(language: Language, expression: &str) -> Self {
        let [before, after] = language.table().around_expression;
        Self::parse(language, [before, expression, after].concat().as_bytes())
    }

    /// For the result of `of_expression`, returns the expression with the brackets put around it.
    /// If it does not parse, the node may hold more than that.
    pub(crate) fn expression(&self) -> Node<'_> {
        let [before, after] = self.language.table().around_expression;
        self.node_around(before.len() - 1..self.code.len() - after.len() + "\n)".len())
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { raw: self.tree.root_node(), language: self.language, code: &self.code }
    }

    /// Returns the smallest node that holds these bytes.
    pub(super) fn node_around(&self, span: Range<usize>) -> Node<'_> {
        let root = self.root();
        root.descendant_for_byte_range(span.start, span.end).map_or(root, |it| root.with(it))
    }

    /// Returns what stands between the quotes of each string, and the name of each included file.
    pub(crate) fn strings(&self) -> impl Iterator<Item = &str> {
        let in_macros = self.masked.iter().flat_map(|(_, masked)| match masked {
            Masked::Define { strings, .. } => &strings[..],
            _ => &[],
        });
        self.root().descendants().filter_map(Node::string_text).chain(in_macros.map(String::as_str))
    }

    pub(crate) fn has_pragma_in(&self, span: Range<usize>) -> bool {
        let first = self.masked.partition_point(|(it, _)| it.start < span.start);
        let mut inside = self.masked[first..].iter().take_while(|(it, _)| it.start < span.end);
        inside.any(|(_, masked)| *masked == Masked::Pragma)
    }
}

impl Node<'_> {
    /// Whether it names a type whose whole values are recorded just as integers are.
    pub(super) fn mentions_floats(self) -> bool {
        let float_types = self.language.table().float_types;
        // Where the parser has lost its way, the name of a type may pass for any other name.
        let is_a_word = |it: &Node| it.is(Construct::PrimitiveType) || it.construct().is_name();
        !float_types.is_empty()
            && self.descendants().filter(is_a_word).any(|it| float_types.contains(&it.text()))
    }
}
