//! The statements that run an expression of `-e`.

use std::collections::BTreeSet;

use crate::source::{Construct, Language, Node, Snippet};

/// Only a lambda can take an expression whether or not it has a value. A lambda cannot use a variable
/// that is assigned twice, so it gets a copy of each variable that the statements before it declare.
pub(super) fn statements_for(code: &str) -> String {
    let code = without_comments(code);
    let snippet = Snippet::parse(Language::Java, &code);
    let is_outermost = |it: &Node| it.parent().is_some_and(|block| !snippet.holds(block));
    let declarations =
        snippet.nodes().filter(|it| it.is(Construct::Declaration) && is_outermost(it));
    let declared: BTreeSet<&str> = declarations
        .flat_map(|it| it.fields("declarator"))
        .map(|it| it.own_name().text())
        .collect();
    let is_a_use = |name: &Node| {
        let is_a_member =
            name.parent().is_some_and(|it| it.any_field(&["field", "name"]) == Some(*name));
        name.is(Construct::Name)
            && snippet.is_in_expression(*name)
            && declared.contains(name.text())
            && !is_a_member
    };
    let uses: Vec<Node> = snippet.nodes().filter(is_a_use).collect();
    let mut expression = snippet.expression().to_string();
    for &name in uses.iter().rev() {
        expression.insert(snippet.span_of(name).end - snippet.set_up().len(), '$');
    }
    let used: BTreeSet<&str> = uses.into_iter().map(Node::text).collect();
    let copies: String = used.into_iter().map(|name| format!("var {name}$ = {name}; ")).collect();
    format!("{}{copies}hanoitrace.Evaluator.evaluate(() -> {expression});", snippet.set_up())
}

/// The statements are put on one line, so that the file's lines keep their numbers.
fn without_comments(code: &str) -> String {
    let snippet = Snippet::parse(Language::Java, code);
    let mut rest = snippet.code.to_string();
    for span in snippet.comments() {
        rest.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    rest
}
