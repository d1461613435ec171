//! Finding tail calls: those after which their caller has nothing left to do.

use std::ops::Range;

use super::construct::Construct;
use super::language::Language;
use super::node::Node;
use super::term::{Term, TermKind};

/// Returns the spans of the tail calls in one of a function's statements.
pub(super) fn calls_in(
    statement: Node,
    term: &Term,
    returns: bool,
    function: Node,
) -> Vec<Range<usize>> {
    let mut around = statement.ancestors().take_while(|it| *it != function);
    let is_guarded = around.any(|it| it.is(Construct::Guard));
    let value = if term.called_name().is_some() { Some(term) } else { term.parts.first() };
    match value {
        Some(value) if returns && !is_guarded => calls_that_give(value, statement.language),
        Some(call) if call.called_name().is_some() && is_last(statement, function) => {
            vec![call.span.clone()]
        }
        _ => Vec::new(),
    }
}

/// Returns the calls whose result may become this value unchanged.
fn calls_that_give(value: &Term, language: Language) -> Vec<Range<usize>> {
    let value = value.without_brackets();
    let last_parts = match value.kind {
        TermKind::Call { .. } => return vec![value.span.clone()],
        TermKind::Choice => &value.parts[1..],
        // C still has to make a truth value of it.
        TermKind::ShortCircuit { .. } if !language.is_c_family() => &value.parts[1..],
        _ => &[],
    };
    last_parts.iter().flat_map(|part| calls_that_give(part, language)).collect()
}

/// Whether the statement is a bare expression, after which the function falls off its end.
fn is_last(statement: Node, function: Node) -> bool {
    let mut inner = statement;
    for outer in statement.ancestors().take_while(|it| *it != function) {
        let ends_block = outer.is(Construct::Block) && outer.parts().next_back() == Some(inner);
        if !ends_block && !outer.is(Construct::If) && !outer.is(Construct::Else) {
            return false;
        }
        inner = outer;
    }
    statement.is(Construct::ExpressionStatement) || statement.is(Construct::Call)
}
