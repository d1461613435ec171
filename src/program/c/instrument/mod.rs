//! Inserts the recording calls into one file. Every line keeps its number.
//!
//! ```c
//! int fact(int n) {            int fact(int n) { FRAME; if (enter(&frame)) { DECLARE(n); }
//!     if (n == 0)                  MARK(2); if (n == 0)
//!         return 1;                    if (MARK(3), 0); else { int result = 1; LOG; return result; }
//!     return n * fact(n - 1);      MARK(4); { int result = n * fact(n - 1); LOG; return result; }
//! }                            reaches_end(&frame, 5); }
//! ```
//!
//! The frame is a local that logs the call's end as it goes out of scope. Nothing encloses the body
//! or a branch: gcc builds only outermost locals in the place of the result, and a macro may stand
//! for two statements.

mod functions;
mod lines;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::describer::Describer;
use super::detail::{Details, FunctionPlace};
use super::edits::Edits;
use super::file::ProjectFile;
use super::function::FunctionSyntax;
use super::returns::ResultType;
use super::syntax::is_in_a_class;
use super::top_level;
use super::variables::Variable;
use crate::program::toolchain::TracingGaps;
use crate::source::Node;

/// Deeper syntax stays as it is, so that our own stack is safe.
const MOST_NESTING: usize = 400;

struct Instrumenter<'a> {
    file: &'a ProjectFile,
    describer: Describer<'a>,
    details: &'a Details,
    /// The lines whose work is to be counted.
    work: &'a [usize],
    /// Whether there is a step before each statement.
    has_lines: bool,
    nesting: usize,
    /// Those of the function that is being visited.
    variables: Vec<Variable>,
    traced: Traced,
}

#[derive(Default)]
pub(super) struct Traced {
    pub(super) edits: Edits,
    pub(super) gaps: TracingGaps,
    /// The lines at which the copy counts work.
    pub(super) counted: BTreeSet<usize>,
    /// With their lines, the outer ones first.
    pub(super) functions: Vec<(FunctionPlace, RangeInclusive<usize>)>,
}

/// What is done with the statements of the function that they are directly in.
#[derive(Clone, Copy, Default)]
struct Surroundings<'a> {
    is_in_function: bool,
    marks_lines: bool,
    result: Option<&'a ResultType>,
}

pub(super) fn instrument(
    file: &ProjectFile,
    describer: Describer,
    details: &Details,
    work: &[usize],
    has_lines: bool,
) -> Traced {
    let (nesting, variables, traced) = Default::default();
    let mut instrumenter =
        Instrumenter { file, describer, details, work, has_lines, nesting, variables, traced };
    if !details.traces_nothing() {
        // Code that the parser does not understand may hide a function.
        instrumenter.traced.gaps.misses_calls = file.root().has_error();
        instrumenter.visit(file.root(), Surroundings::default());
    }
    instrumenter.traced
}

impl Instrumenter<'_> {
    fn insert(&mut self, at: usize, code: impl Into<String>) {
        self.traced.edits.insert(at, code);
    }

    fn visit(&mut self, node: Node, scope: Surroundings) {
        if self.nesting == MOST_NESTING {
            self.traced.gaps.misses_calls = true;
            return;
        }
        self.nesting += 1;
        if !scope.is_in_function
            && self.details.has_fields
            && let Some((at, code)) = top_level::code_for(node, &self.describer)
        {
            self.insert(at, code);
        }
        match node.kind() {
            "function_definition" if !scope.is_in_function || is_in_a_class(node) => {
                self.definition(node)
            }
            "lambda_expression" => self.lambda(node),
            // This is a macro with a body, such as `repeat(i, n) { … }`, or a nested function of gcc's.
            "function_definition" => {
                self.traced.gaps.misses_calls = true;
                self.visit_children(node, Surroundings { marks_lines: false, ..scope })
            }
            "return_statement" => self.return_statement(node, scope),
            "identifier" | "type_identifier" if !scope.is_in_function => {
                self.name_outside_functions(node)
            }
            "catch_clause" => self.catch_clause(node, scope),
            "ERROR" | "compound_statement" if !scope.is_in_function && is_lost_body(node) => {
                let (line, file) = (node.line(), &self.file.name);
                self.traced.gaps.add_untraced(format!(
                    "The code at line {line} of {file} is not understood, so a function there is not traced"
                ));
                self.visit_children(node, scope);
            }
            _ if scope.marks_lines && node.construct().is_loop() => {
                self.mark_loop_head(node);
                self.visit_children(node, scope);
            }
            _ => self.visit_children(node, scope),
        }
        self.nesting -= 1;
    }

    fn visit_children(&mut self, parent: Node, scope: Surroundings) {
        let mut previous_end = parent.start_byte();
        for child in parent.children() {
            // A pragma speaks of the statement after it, which may then run in other threads.
            let between = previous_end..child.start_byte();
            let follows_pragma = self.file.parsed.syntax.has_pragma_in(between);
            let scope = Surroundings { marks_lines: scope.marks_lines && !follows_pragma, ..scope };
            if scope.marks_lines {
                self.mark_line(parent, child);
            }
            self.visit(child, scope);
            previous_end = child.end_byte();
        }
    }

    fn lambda(&mut self, lambda: Node) {
        if let Some(function) = FunctionSyntax::of_lambda(lambda) {
            return self.function(&function);
        }
        // It is not traced, and anything that it calls may be itself.
        self.traced.gaps.misses_calls |=
            lambda.descendants().any(|it| it.kind() == "call_expression");
        self.visit_children(
            lambda,
            Surroundings { is_in_function: true, ..Surroundings::default() },
        );
    }

    fn name_outside_functions(&mut self, node: Node) {
        let name = node.text();
        if self.describer.definitions.macros.get(name) == Some(&true) {
            let note = format!("The functions that the macro {name} defines cannot be traced");
            self.traced.gaps.add_untraced(note);
        }
    }

    fn return_statement(&mut self, statement: Node, scope: Surroundings) {
        let value = statement.parts().next().filter(|_| !statement.has_error());
        let rewrite = scope.result.zip(value).and_then(|(result, value)| {
            Some((
                result.rewrite(statement, value, &self.describer, self.details.elides_copies)?,
                value,
            ))
        });
        let Some((rewrite, value)) = rewrite else { return self.visit_children(statement, scope) };
        let keyword = statement.start_byte()..statement.start_byte() + "return".len();
        self.traced.edits.replace(keyword, rewrite.for_keyword);
        self.visit(value, scope);
        self.insert(value.end_byte(), rewrite.after_value);
        self.insert(statement.end_byte(), rewrite.after_statement);
    }

    fn catch_clause(&mut self, clause: Node, scope: Surroundings) {
        if let Some(body) = clause.field("body") {
            let (line, position) = (clause.line(), body.start_byte());
            let frame = if scope.marks_lines {
                format!("htrace_here.htrace_position = {position}; htrace_caught({line});")
            } else {
                "htrace_caught(0);".into()
            };
            self.insert(body.start_byte() + 1, format!(" {frame} "));
        }
        self.visit_children(clause, scope);
    }
}

/// A brace that belongs to no function which the parser has found.
fn is_lost_body(node: Node) -> bool {
    let is_inside =
        |it: Node| ["compound_statement", "lambda_expression", "ERROR"].contains(&it.kind());
    node.children().any(|child| child.kind() == "{") && !node.ancestors().any(is_inside)
}
