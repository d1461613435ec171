//! Which functions a test calls.

use tree_sitter::Node;

use crate::marking::submissions::Runnable;
use crate::program::Language;
use crate::recording::source::syntax::{descendants, text};

/// A call that is written in a test.
pub(super) struct WrittenCall {
    pub(super) function: String,
    pub(super) arguments: usize,
    is_the_whole_test: bool,
}

/// The outermost function that an expression calls, of those that the program defines.
pub(crate) fn tested_function(
    expression: &str,
    language: Language,
    program: &Runnable,
) -> Option<String> {
    let mut functions = calls_in(expression, language).into_iter().map(|call| call.function);
    functions.find(|name| program.defines(name))
}

/// The function that an expression calls last, if the whole of it is a call.
pub(crate) fn outermost_function(expression: &str, language: Language) -> Option<String> {
    let outermost = calls_in(expression, language).into_iter().next()?;
    outermost.is_the_whole_test.then_some(outermost.function)
}

/// The outer calls come first.
pub(super) fn calls_in(expression: &str, language: Language) -> Vec<WrittenCall> {
    let expression = expression.trim().trim_end_matches(';');
    let (start, end) = match language {
        Language::Python => ("(", "\n)"),
        Language::Java => ("class C { Object o = ", "\n; }"),
        Language::C | Language::Cpp => ("int f() { return ", "\n; }"),
    };
    let code = format!("{start}{expression}{end}");
    let tree = language.grammar().parse(code.as_bytes());
    let written = |call: Node| {
        Some(WrittenCall {
            function: text(called_name(call)?, code.as_bytes()),
            arguments: call.child_by_field_name("arguments")?.named_child_count(),
            is_the_whole_test: call.byte_range().len() == expression.len(),
        })
    };
    descendants(tree.root_node()).filter_map(written).collect()
}

/// The name of the function or method, if this node is a call.
pub(super) fn called_name(node: Node) -> Option<Node> {
    const FIELDS: [&str; 4] = ["function", "attribute", "field", "name"];
    let is_a_call = ["call", "call_expression", "method_invocation"].contains(&node.kind());
    let inner =
        |outer: &Node<'_>| FIELDS.into_iter().find(|it| outer.child_by_field_name(it).is_some());
    std::iter::successors(Some(node).filter(|_| is_a_call), |it| it.child_by_field_name(inner(it)?))
        .last()
}
