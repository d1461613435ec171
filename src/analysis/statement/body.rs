//! The statements of one function, as they are written.

use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use tree_sitter::Node;

use super::tail;
use super::term::{Term, TermKind, place};
use crate::recording::source::syntax::{
    FUNCTIONS, Grammar, ancestors, children, descendants, line_of, text,
};

const BLOCKS: [&str; 15] = [
    "block",
    "compound_statement",
    "constructor_body",
    "else_clause",
    "except_clause",
    "finally_clause",
    "case_statement",
    "labeled_statement",
    "switch_block",
    "switch_block_statement_group",
    "switch_rule",
    "preproc_if",
    "preproc_ifdef",
    "preproc_else",
    "preproc_elif",
];
const LOOPS: [&str; 5] = [
    "for_statement",
    "enhanced_for_statement",
    "for_range_loop",
    "while_statement",
    "do_statement",
];

pub(super) struct FunctionBody {
    pub(super) grammar: Grammar,
    /// The whole file.
    source: Rc<[u8]>,
    /// In order.
    pub(super) statements: Vec<Statement>,
    /// The names that it assigns to, declares, or takes the address of.
    pub(super) own_names: HashSet<String>,
    /// Whether a variable of its own can be changed under another name.
    pub(super) has_references: bool,
    /// For its variables and for itself: whether C takes a value of that name for a float.
    pub(super) is_real: HashMap<String, bool>,
    /// Whether it is in a C or C++ file in which a whole number may be a float.
    pub(super) may_have_floats: bool,
}

/// A simple statement, or the head of one that has a body.
pub(super) struct Statement {
    pub(super) term: Term,
    pub(super) lines: RangeInclusive<u32>,
    pub(super) returns: bool,
    /// Whether one call may run it again and again.
    pub(super) is_in_loop: bool,
    /// The calls in it after which the function has nothing left to do.
    pub(super) tail_calls: Vec<Range<usize>>,
}

impl FunctionBody {
    pub(super) fn of(
        function: Node,
        source: Rc<[u8]>,
        grammar: Grammar,
        may_have_floats: bool,
    ) -> Self {
        let (statements, own_names, is_real) = Default::default();
        let has_references = descendants(function)
            .any(|it| ["reference_declarator", "nonlocal_statement"].contains(&it.kind()));
        let mut body = Self {
            grammar,
            source,
            statements,
            own_names,
            has_references,
            is_real,
            may_have_floats,
        };
        let mut pending: Vec<Node> = function.child_by_field_name("body").into_iter().collect();
        while let Some(node) = pending.pop() {
            let inner =
                node.child_by_field_name("consequence").or(node.child_by_field_name("body"));
            let rest = if BLOCKS.contains(&node.kind()) {
                node.start_byte()
            } else if FUNCTIONS.contains(&node.kind()) || node.kind().contains("comment") {
                continue;
            } else {
                body.add(node, inner.map(|it| it.start_byte()), function);
                inner.map_or(node.end_byte(), |it| it.start_byte())
            };
            pending
                .extend(children(node).rev().filter(|it| it.is_named() && it.start_byte() >= rest));
        }
        body.own_names = body
            .statements
            .iter()
            .flat_map(|it| body.names_changed_in(&it.term))
            .map(Into::into)
            .collect();
        descendants(function).for_each(|node| body.note_declaration(node));
        body
    }

    pub(super) fn text(&self, span: Range<usize>) -> &str {
        std::str::from_utf8(&self.source[span]).unwrap_or_default()
    }

    pub(super) fn is_c(&self) -> bool {
        matches!(self.grammar, Grammar::C | Grammar::Cpp)
    }

    pub(super) fn names_changed_in<'a>(&'a self, term: &'a Term) -> impl Iterator<Item = &'a str> {
        let places = term.all().filter(|it| it.kind == TermKind::Place && it.parts.is_empty());
        places.map(|name| self.text(name.span.clone()))
    }

    /// The statements that stand on this line, in whole or in part.
    pub(super) fn on_line(&self, line: u32) -> &[Statement] {
        let first = self.statements.partition_point(|it| *it.lines.end() < line);
        let count =
            self.statements[first..].iter().take_while(|it| it.lines.contains(&line)).count();
        &self.statements[first..first + count]
    }

    /// `head_end` is where its body starts, if it has one.
    fn add(&mut self, node: Node, head_end: Option<usize>, function: Node) {
        let head = || children(node).filter(|it| head_end.is_none_or(|end| it.end_byte() <= end));
        let last = head().rfind(|it| !it.kind().contains("comment")).unwrap_or(node);
        let is_lambda_body = node.parent() == Some(function);
        let term = if head_end.is_none() && !is_lambda_body {
            Term::of(node, &self.source)
        } else {
            let part = |child: Node| {
                let is_loop_variable = ["left", "name", "declarator"]
                    .iter()
                    .any(|field| node.child_by_field_name(field) == Some(child));
                let term = Term::of(child, &self.source);
                if is_loop_variable && !is_lambda_body { place(term) } else { term }
            };
            let parts = if is_lambda_body {
                vec![part(node)]
            } else {
                head().filter(Node::is_named).map(part).collect()
            };
            Term { span: node.start_byte()..last.end_byte(), kind: TermKind::Sequence, parts }
        };
        let returns = is_lambda_body || node.kind() == "return_statement";
        let mut around = [node].into_iter().chain(ancestors(node)).take_while(|it| *it != function);
        let tail_calls = tail::calls_in(node, &term, returns, function, self.grammar);
        self.statements.push(Statement {
            lines: line_of(node) as u32..=last.end_position().row as u32 + 1,
            returns,
            is_in_loop: around.any(|it| LOOPS.contains(&it.kind())),
            tail_calls,
            term,
        });
    }

    fn note_declaration(&mut self, node: Node) {
        let Some(declared) = node.child_by_field_name("type") else { return };
        let kind = text(declared, &self.source);
        let is_real = kind.contains("float") || kind.contains("double");
        for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
            let Some(name) = descendants(declarator).find(|it| it.kind() == "identifier") else {
                continue;
            };
            let name = text(name, &self.source);
            if node.kind() == "declaration" || node.kind() == "local_variable_declaration" {
                self.own_names.insert(name.clone());
            }
            if is_real || ["primitive_type", "sized_type_specifier"].contains(&declared.kind()) {
                self.is_real.insert(name, is_real);
            }
        }
    }
}
