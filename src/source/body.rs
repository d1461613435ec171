//! The statements of one function, as they are written.

use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

use super::construct::Construct;
use super::language::Language;
use super::node::Node;
use super::tail;
use super::term::{Term, TermKind, place};

pub(crate) struct FunctionBody {
    pub(crate) language: Language,
    /// The function's text, and the byte of the file at which it starts.
    text: String,
    start: usize,
    first_line: u32,
    first_column: usize,
    /// They are in the order of the source.
    statements: Vec<Statement>,
    /// The names that it assigns to, declares, or takes the address of.
    pub(crate) own_names: HashSet<String>,
    /// Whether a variable of its own can be changed under another name.
    pub(crate) has_references: bool,
    /// For its variables and for itself: whether C takes a value of that name for a float.
    pub(crate) is_float: HashMap<String, bool>,
}

/// A simple statement, or the head of one that has a body.
pub(crate) struct Statement {
    pub(crate) term: Term,
    pub(crate) lines: RangeInclusive<u32>,
    pub(crate) returns: bool,
    /// Whether it is the head of a loop over items, which finds those only once.
    pub(crate) is_for_each: bool,
    /// Whether one call may run it again and again.
    pub(crate) is_in_loop: bool,
    /// The calls in it after which the function has nothing left to do.
    pub(crate) tail_calls: Vec<Range<usize>>,
}

impl FunctionBody {
    pub(super) fn of(function: Node) -> Self {
        let is_a_reference =
            |it: Node| it.is(Construct::ReferenceDeclarator) || it.is(Construct::Nonlocal);
        let mut body = Self {
            language: function.language,
            text: function.text().into(),
            start: function.start_byte(),
            first_line: function.line() as u32,
            first_column: function.start_position().column,
            statements: statements_of(function),
            own_names: HashSet::new(),
            has_references: function.descendants().any(is_a_reference),
            is_float: HashMap::new(),
        };
        let changed = body.statements.iter().flat_map(|it| body.names_changed_in(&it.term));
        body.own_names = changed.map(Into::into).collect();
        function.descendants().for_each(|node| body.note_declaration(node));
        body
    }

    pub(crate) fn text(&self, span: Range<usize>) -> &str {
        self.text.get(span.start - self.start..span.end - self.start).unwrap_or_default()
    }

    pub(crate) fn names_changed_in<'a>(&'a self, term: &'a Term) -> impl Iterator<Item = &'a str> {
        let places = term.all().filter(|it| it.kind == TermKind::Place && it.parts.is_empty());
        places.map(|name| self.text(name.span.clone()))
    }

    /// Returns the statements that stand on this line, in whole or in part.
    pub(crate) fn on_line(&self, line: u32) -> &[Statement] {
        let first = self.statements.partition_point(|it| *it.lines.end() < line);
        let count =
            self.statements[first..].iter().take_while(|it| it.lines.contains(&line)).count();
        &self.statements[first..first + count]
    }

    /// Returns the byte of the file that is so many bytes into this line.
    pub(crate) fn offset_of(&self, line: u32, column: u32) -> Option<usize> {
        let line_start = match (line.checked_sub(self.first_line)? as usize).checked_sub(1) {
            None => self.start - self.first_column,
            Some(earlier) => self.start + self.text.match_indices('\n').nth(earlier)?.0 + 1,
        };
        Some(line_start + column as usize)
    }

    fn note_declaration(&mut self, node: Node) {
        let Some(declared_type) = node.field("type") else { return };
        let is_float = declared_type.mentions_floats();
        for declarator in node.fields("declarator") {
            let Some(name) = declarator.descendants().find(|it| it.is(Construct::Name)) else {
                continue;
            };
            if node.is(Construct::Declaration) {
                self.own_names.insert(name.text().into());
            }
            if is_float || declared_type.is(Construct::PrimitiveType) {
                self.is_float.insert(name.text().into(), is_float);
            }
        }
    }
}

fn statements_of(function: Node) -> Vec<Statement> {
    let (mut statements, mut pending) = (Vec::new(), Vec::from_iter(function.field("body")));
    while let Some(node) = pending.pop() {
        let head_end = node.any_field(&["consequence", "body"]).map(|it| it.start_byte());
        let rest = match node.construct() {
            // The `ValueError` of `except ValueError:` is no statement.
            Construct::Clause => {
                node.parts().find(|it| it.is(Construct::Block)).unwrap_or(node).start_byte()
            }
            construct if construct.groups_statements() => node.start_byte(),
            construct if construct.is_function() => continue,
            _ => {
                statements.push(Statement::of(node, head_end, function));
                head_end.unwrap_or(node.end_byte())
            }
        };
        pending.extend(node.parts().rev().filter(|it| it.start_byte() >= rest));
    }
    statements
}

impl Statement {
    /// `head_end` is where the statement's body starts, if it has one.
    fn of(node: Node, head_end: Option<usize>, function: Node) -> Self {
        let head = || node.children().filter(|it| head_end.is_none_or(|end| it.end_byte() <= end));
        let last = head().rfind(|it| !it.is(Construct::Comment)).unwrap_or(node);
        let sequence = |parts: Vec<Term>| Term {
            span: node.start_byte()..last.end_byte(),
            kind: TermKind::Sequence,
            parts,
        };
        let is_lambda_body = node.parent() == Some(function);
        let term = if is_lambda_body {
            sequence(vec![Term::of(node)])
        } else if head_end.is_some() {
            let variable = node.any_field(&["left", "name", "declarator"]);
            let part =
                |it: Node| if Some(it) == variable { place(Term::of(it)) } else { Term::of(it) };
            sequence(head().filter(|it| it.is_named()).map(part).collect())
        } else {
            Term::of(node)
        };
        let returns = is_lambda_body || node.is(Construct::Return);
        let mut around =
            [node].into_iter().chain(node.ancestors()).take_while(|it| *it != function);
        Self {
            lines: node.line() as u32..=last.last_line() as u32,
            returns,
            is_for_each: node.is(Construct::ForEach),
            is_in_loop: around.any(|it| it.construct().is_loop()),
            tail_calls: tail::calls_in(node, &term, returns, function),
            term,
        }
    }
}
