//! Which function a test is about.

use tree_sitter::Node;

use crate::marking::submissions::Runnable;
use crate::program::Language;
use crate::recording::source::syntax::{descendants, text};

/// The outermost function that an expression calls, of those that the program defines.
pub(crate) fn tested_function(
    expression: &str,
    language: Language,
    program: &Runnable,
) -> Option<String> {
    calls_in(expression, language)
        .into_iter()
        .map(|(name, _)| name)
        .find(|name| program.defines(name))
}

/// The function that an expression calls last, if the whole of it is a call.
pub(crate) fn outermost_function(expression: &str, language: Language) -> Option<String> {
    calls_in(expression, language)
        .into_iter()
        .next()
        .filter(|(_, is_whole)| *is_whole)
        .map(|(name, _)| name)
}

/// Each call's function, the outer ones first, and whether that call is the whole expression.
fn calls_in(expression: &str, language: Language) -> Vec<(String, bool)> {
    let expression = expression.trim_end_matches(';');
    let (start, end) = match language {
        Language::Python => ("(", "\n)"),
        Language::Java => ("class C { Object o = ", "\n; }"),
        Language::C | Language::Cpp => ("int f() { return ", "\n; }"),
    };
    let code = format!("{start}{expression}{end}");
    let tree = language.grammar().parse(code.as_bytes());
    let is_a_call =
        |node: &Node| ["call", "call_expression", "method_invocation"].contains(&node.kind());
    let named = |call: Node| {
        let inner = |node: &Node<'_>| {
            ["function", "attribute", "field", "name"]
                .into_iter()
                .find(|it| node.child_by_field_name(it).is_some())
        };
        let name = std::iter::successors(Some(call), |node| node.child_by_field_name(inner(node)?))
            .last()?;
        Some((text(name, code.as_bytes()), call.byte_range().len() == expression.len()))
    };
    descendants(tree.root_node()).filter(is_a_call).filter_map(named).collect()
}
