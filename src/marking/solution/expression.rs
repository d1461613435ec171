//! Which functions a test calls.

use crate::marking::submissions::Runnable;
use crate::source::{Construct, Language, Node, Syntax};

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
    let syntax = Syntax::of_expression(language, expression);
    let written = |node: Node| {
        let call = node.as_call().filter(|_| node.is(Construct::Call))?;
        Some(WrittenCall {
            function: call.name.into(),
            arguments: call.arguments().len(),
            is_the_whole_test: node.byte_range().len() == expression.len(),
        })
    };
    syntax.root().descendants().filter_map(written).collect()
}
