//! The usual mistakes, planted in the model one at a time to see whether the tests find them.

use std::ops::Range;

use crate::source::{Construct, Function, Node};

/// Each operator, with one that a student might write in its place.
const SWAPS: [(&str, &str); 20] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("+", "-"),
    ("-", "+"),
    ("*", "+"),
    ("/", "*"),
    ("//", "*"),
    ("%", "*"),
    ("+=", "-="),
    ("-=", "+="),
    ("*=", "+="),
    ("and", "or"),
    ("or", "and"),
    ("&&", "||"),
    ("||", "&&"),
    ("^", "|"),
];

/// One change to a source file. It leaves every line in its place.
pub(crate) struct Fault {
    pub(crate) line: usize,
    span: Range<usize>,
    replacement: String,
}

impl Fault {
    fn replacing(node: Node, replacement: &str) -> Self {
        Self { line: node.line(), span: node.byte_range(), replacement: replacement.into() }
    }

    pub(crate) fn planted_in(&self, source: &str) -> String {
        [&source[..self.span.start], &self.replacement, &source[self.span.end..]].concat()
    }
}

/// `is_recursive` says whether a call of this name is a recursive one.
pub(crate) fn faults_in(function: Function, is_recursive: impl Fn(&str) -> bool) -> Vec<Fault> {
    let body = function.node().field("body").into_iter();
    let nodes = body.flat_map(|body| body.descendants_outside(|it| it.is(Construct::Function)));
    let faults_at = |node: Node| match node.construct() {
        Construct::Number => off_by_one(node),
        Construct::Call if node.as_call().is_some_and(|it| is_recursive(it.name)) => {
            Vec::from_iter(without_call(node))
        }
        _ => swapped_operators(node),
    };
    nodes.flat_map(faults_at).collect()
}

fn off_by_one(literal: Node) -> Vec<Fault> {
    let Ok(number) = literal.text().parse::<i32>().map(i64::from) else { return Vec::new() };
    // A new minus sign could join the one before it.
    let others = [number + 1, number - 1].into_iter().filter(|&it| it >= 0 || number < 0);
    others.map(|it| Fault::replacing(literal, &it.to_string())).collect()
}

fn swapped_operators(operation: Node) -> Vec<Fault> {
    let swapped = |operator: Node| {
        let (_, other) = SWAPS.iter().find(|(own, _)| *own == operator.text())?;
        Some(Fault::replacing(operator, other))
    };
    let has_two_operands = operation.parts().count() > 1;
    operation.operators().filter(|_| has_two_operands).filter_map(swapped).collect()
}

/// The call is left out if it is a statement, or one side of an operation.
fn without_call(call: Node) -> Option<Fault> {
    let user = call.parent()?;
    match user.construct() {
        Construct::ExpressionStatement => {
            Some(Fault::replacing(user, call.language.table().empty_statement))
        }
        Construct::Operation => {
            Some(Fault::replacing(user, user.parts().find(|it| *it != call)?.text()))
        }
        _ => None,
    }
}
