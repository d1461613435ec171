//! Which functions a test calls.

use itertools::Itertools;

use crate::assignment::Cases;
use crate::source::{Construct, Language, Node, Snippet};

/// A call that is written in a test.
#[derive(PartialEq)]
pub(super) struct WrittenCall {
    pub(super) function: String,
    pub(super) arguments: usize,
    is_the_whole_test: bool,
}

/// The outermost function that an expression calls, of those that the program defines.
pub(crate) fn tested_function(
    expression: &str,
    language: Language,
    is_defined: impl Fn(&str) -> bool,
) -> Option<String> {
    let mut functions = calls_in(expression, language).into_iter().map(|call| call.function);
    functions.find(|name| is_defined(name))
}

/// The function that an expression calls last, if the whole of it is a call.
pub(crate) fn outermost_function(expression: &str, language: Language) -> Option<String> {
    let outermost = calls_in(expression, language).into_iter().next()?;
    outermost.is_the_whole_test.then_some(outermost.function)
}

pub(super) fn calls_in_all(cases: &Cases, language: Language) -> Vec<WrittenCall> {
    cases.expressions.iter().flat_map(|it| calls_in(&it.example, language)).dedup().collect()
}

/// Those of the last statement come first, and within a statement the outer ones do.
pub(super) fn calls_in(code: &str, language: Language) -> Vec<WrittenCall> {
    let snippet = Snippet::parse(language, code);
    let (last, earlier): (Vec<Node>, Vec<Node>) =
        snippet.nodes().partition(|it| snippet.is_in_expression(*it));
    let written = |node: Node| {
        let call = node.as_call().filter(|_| node.is(Construct::Call))?;
        Some(WrittenCall {
            function: call.name.into(),
            arguments: call.arguments().len(),
            is_the_whole_test: snippet.span_of(node)
                == (snippet.set_up().len()..snippet.code.len()),
        })
    };
    last.into_iter().chain(earlier).filter_map(written).collect()
}
