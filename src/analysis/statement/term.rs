//! An expression of any of the four languages, with only the differences that filling it in needs.

use std::ops::Range;

use tree_sitter::Node;

use crate::recording::source::syntax::{children, text};

/// Deeper syntax is left as it is written, so that our own stack is safe.
const MOST_NESTING: usize = 100;

pub(super) struct Term {
    pub(super) span: Range<usize>,
    pub(super) kind: TermKind,
    pub(super) parts: Vec<Term>,
}

#[derive(PartialEq, Eq)]
pub(super) enum TermKind {
    Name,
    Literal,
    /// The parts are the container and the index.
    Item,
    /// Of its one part.
    Field(String),
    /// `*p`
    Target,
    /// Any receiver is the first part, and the arguments are the others.
    Call {
        name: String,
        has_receiver: bool,
    },
    Operator(String),
    /// The condition, and the two that it chooses between.
    Choice,
    /// `and` or `or`, whose second part may not run.
    ShortCircuit,
    Brackets,
    /// It is assigned to, or its address is taken. The parts are those of a lookup.
    Place,
    /// It may run any number of times, as the body of a comprehension does.
    Repeated,
    /// Its parts run in the order in which they are written, in every language.
    Sequence,
    /// Nothing inside may be replaced, as in a string or after `sizeof`.
    Fixed,
    Comment,
    Other,
}

impl Term {
    pub(super) fn of(node: Node, source: &[u8]) -> Self {
        TermReader { source, nesting: 0 }.term(node)
    }

    /// Itself, and all that it holds.
    pub(super) fn all(&self) -> impl Iterator<Item = &Term> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let term = pending.pop()?;
            pending.extend(term.parts.iter().rev());
            Some(term)
        })
    }

    pub(super) fn called_name(&self) -> Option<&str> {
        if let TermKind::Call { name, .. } = &self.kind { Some(name) } else { None }
    }

    pub(super) fn without_brackets(&self) -> &Term {
        match (&self.kind, &self.parts[..]) {
            (TermKind::Brackets, [inner]) => inner.without_brackets(),
            _ => self,
        }
    }
}

#[derive(Clone, Copy)]
struct TermReader<'a> {
    source: &'a [u8],
    nesting: usize,
}

impl TermReader<'_> {
    fn term(self, node: Node) -> Term {
        let inner = Self { nesting: self.nesting + 1, ..self };
        let (kind, parts) = if self.nesting < MOST_NESTING {
            inner.read(node)
        } else {
            (TermKind::Fixed, Vec::new())
        };
        Term { span: node.byte_range(), kind, parts }
    }

    fn fields(self, node: Node, names: &[&str]) -> Vec<Term> {
        names
            .iter()
            .filter_map(|name| node.child_by_field_name(name))
            .map(|it| self.term(it))
            .collect()
    }

    fn named_parts(self, node: Node) -> Vec<Term> {
        children(node).filter(Node::is_named).map(|child| self.term(child)).collect()
    }

    fn word(self, node: Node, names: &[&str]) -> String {
        let found = names.iter().find_map(|name| node.child_by_field_name(name));
        found.map(|word| text(word, self.source)).unwrap_or_default()
    }

    fn read(self, node: Node) -> (TermKind, Vec<Term>) {
        let operator = || self.word(node, &["operator"]);
        let all = |kind: TermKind| (kind, self.named_parts(node));
        match node.kind() {
            "identifier" | "this" => (TermKind::Name, Vec::new()),
            "comment" | "line_comment" | "block_comment" | "line_continuation" => {
                all(TermKind::Comment)
            }
            "string" if children(node).any(|it| it.kind() == "interpolation") => {
                all(TermKind::Fixed)
            }
            "integer" | "float" | "string" | "true" | "false" | "none" | "null" | "nullptr" => {
                (TermKind::Literal, Vec::new())
            }
            kind if kind.ends_with("_literal") && kind != "class_literal" => {
                (TermKind::Literal, Vec::new())
            }
            "subscript" | "array_access" | "subscript_expression" => all(TermKind::Item),
            "attribute" | "field_access" | "field_expression" => (
                TermKind::Field(self.word(node, &["attribute", "field"])),
                self.fields(node, &["object", "argument"]),
            ),
            "pointer_expression" if operator() == "*" => all(TermKind::Target),
            "pointer_expression" | "update_expression" => {
                (TermKind::Other, self.named_parts(node).into_iter().map(place).collect())
            }
            "call"
            | "call_expression"
            | "method_invocation"
            | "object_creation_expression"
            | "new_expression" => self.call(node),
            "boolean_operator" => all(TermKind::ShortCircuit),
            "binary_expression" if ["&&", "||", "and", "or"].contains(&&*operator()) => {
                all(TermKind::ShortCircuit)
            }
            "binary_operator" | "unary_operator" | "binary_expression" | "unary_expression" => {
                all(TermKind::Operator(operator()))
            }
            "conditional_expression" | "ternary_expression" => self.choice(node),
            "parenthesized_expression" | "subscript_argument_list" => all(TermKind::Brackets),
            "assignment"
            | "augmented_assignment"
            | "named_expression"
            | "assignment_expression"
            | "variable_declarator"
            | "init_declarator"
            | "for_in_clause" => {
                let targets = self.fields(node, &["left", "name", "declarator"]);
                let values = self.fields(node, &["right", "value"]);
                (TermKind::Other, targets.into_iter().map(place).chain(values).collect())
            }
            "keyword_argument" => (TermKind::Other, self.fields(node, &["value"])),
            "list_comprehension"
            | "set_comprehension"
            | "dictionary_comprehension"
            | "generator_expression" => self.comprehension(node),
            "declaration" | "local_variable_declaration" | "comma_expression" => {
                all(TermKind::Sequence)
            }
            "lambda"
            | "lambda_expression"
            | "switch_expression"
            | "sizeof_expression"
            | "method_reference"
            | "qualified_identifier"
            | "class_body"
            | "ERROR" => all(TermKind::Fixed),
            _ => all(TermKind::Other),
        }
    }

    fn call(self, node: Node) -> (TermKind, Vec<Term>) {
        let callee = node.child_by_field_name("function").map(|callee| self.term(callee));
        let (name, mut parts) = match callee {
            Some(Term { kind: TermKind::Field(name), parts, .. }) => (name, parts),
            Some(
                callee @ Term {
                    kind: TermKind::Call { .. } | TermKind::Item | TermKind::Brackets,
                    ..
                },
            ) => (String::new(), vec![callee]),
            _ => (self.word(node, &["function", "name", "type"]), self.fields(node, &["object"])),
        };
        let has_receiver = !parts.is_empty();
        match node.child_by_field_name("arguments") {
            Some(list) if list.kind() == "argument_list" => parts.extend(self.named_parts(list)),
            lone => parts.extend(lone.map(|generator| self.term(generator))),
        }
        (TermKind::Call { name: plain_name(&name).into(), has_receiver }, parts)
    }

    fn choice(self, node: Node) -> (TermKind, Vec<Term>) {
        let mut parts = self.named_parts(node);
        if parts.len() != 3 {
            return (TermKind::Fixed, parts);
        }
        // Python writes the condition in the middle.
        if node.child_by_field_name("condition").is_none() {
            parts.swap(0, 1);
        }
        (TermKind::Choice, parts)
    }

    /// Only what its first loop runs over is worked out once.
    fn comprehension(self, node: Node) -> (TermKind, Vec<Term>) {
        let first_loop = children(node).find(|it| it.kind() == "for_in_clause");
        let part = |child: Node| match self.term(child) {
            term if Some(child) == first_loop => term,
            term => Term { span: term.span.clone(), kind: TermKind::Repeated, parts: vec![term] },
        };
        (TermKind::Sequence, children(node).filter(Node::is_named).map(part).collect())
    }
}

/// `f` for `Tree::f<int>` and for `Tree.f`.
pub(super) fn plain_name(name: &str) -> &str {
    let without_arguments = name.split('<').next().unwrap_or(name);
    without_arguments.rsplit(['.', ':']).next().unwrap_or(name).trim()
}

/// A pattern such as `a, b` is as many places.
pub(super) fn place(target: Term) -> Term {
    let parts = match target.kind {
        TermKind::Name => Vec::new(),
        TermKind::Item | TermKind::Field(_) | TermKind::Target => target.parts,
        _ => return Term { parts: target.parts.into_iter().map(place).collect(), ..target },
    };
    Term { span: target.span, kind: TermKind::Place, parts }
}
