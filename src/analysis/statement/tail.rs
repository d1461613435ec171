//! Finding tail calls: those after which their caller has nothing left to do.

use std::ops::Range;

use tree_sitter::Node;

use super::term::{Term, TermKind};
use crate::recording::source::syntax::{Grammar, ancestors};

const BRANCHES: [&str; 3] = ["if_statement", "elif_clause", "else_clause"];
const BLOCKS: [&str; 2] = ["block", "compound_statement"];

pub(super) fn calls_in(
    statement: Node,
    term: &Term,
    returns: bool,
    function: Node,
    grammar: Grammar,
) -> Vec<Range<usize>> {
    let around = || ancestors(statement).take_while(|it| *it != function);
    let is_guarded = around()
        .any(|it| ["try", "with_", "synchronized"].iter().any(|word| it.kind().starts_with(word)));
    let value = if term.called_name().is_some() { Some(term) } else { term.parts.first() };
    match value {
        Some(value) if returns && !is_guarded => as_the_value(value, grammar),
        Some(call) if call.called_name().is_some() && is_last(statement, function) => {
            vec![call.span.clone()]
        }
        _ => Vec::new(),
    }
}

fn as_the_value(value: &Term, grammar: Grammar) -> Vec<Range<usize>> {
    let value = value.without_brackets();
    let last_parts = match value.kind {
        TermKind::Call { .. } => return vec![value.span.clone()],
        TermKind::Choice => &value.parts[1..],
        // C still has to make a truth value of it.
        TermKind::ShortCircuit if matches!(grammar, Grammar::Python | Grammar::Java) => {
            &value.parts[1..]
        }
        _ => &[],
    };
    last_parts.iter().flat_map(|part| as_the_value(part, grammar)).collect()
}

/// For a call that stands alone. The function must end after it, by falling off its end.
fn is_last(statement: Node, function: Node) -> bool {
    let is_alone = ["expression_statement", "call"].contains(&statement.kind());
    let mut inner = statement;
    for outer in ancestors(statement).take_while(|it| *it != function) {
        let mut later = std::iter::successors(inner.next_named_sibling(), Node::next_named_sibling);
        let ends_block =
            BLOCKS.contains(&outer.kind()) && later.all(|it| it.kind().contains("comment"));
        if !ends_block && !BRANCHES.contains(&outer.kind()) {
            return false;
        }
        inner = outer;
    }
    is_alone
}
