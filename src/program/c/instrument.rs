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

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::describer::Describer;
use super::detail::{Detail, Details, FunctionPlace};
use super::edits::Edits;
use super::file::SourceFile;
use super::function::{FunctionSyntax, Role};
use super::globals;
use super::returns::ResultType;
use super::syntax::escaped;
use super::variables::{DeclaredVariables, Variable};
use crate::recording::source::syntax::{
    ancestors, children, descendants, last_line_of, line_of, text,
};

/// Deeper syntax stays as it is, so that our own stack is safe.
const MOST_NESTING: usize = 400;
const PRINTERS: [&str; 9] =
    ["printf", "fprintf", "puts", "fputs", "putchar", "putc", "fwrite", "cout", "println"];

pub(super) struct Instrumenter<'a> {
    file: &'a SourceFile,
    describer: Describer<'a>,
    details: &'a Details,
    /// The lines whose work is to be counted.
    work: &'a [usize],
    nesting: usize,
    /// Those of the function that is being visited.
    variables: Vec<Variable>,
    traced: Traced,
}

#[derive(Default)]
pub(super) struct Traced {
    pub(super) edits: Edits,
    pub(super) notes: Vec<String>,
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

impl<'a> Instrumenter<'a> {
    pub(super) fn new(
        file: &'a SourceFile,
        describer: Describer<'a>,
        details: &'a Details,
        work: &'a [usize],
    ) -> Self {
        Self {
            file,
            describer,
            details,
            work,
            nesting: 0,
            variables: Vec::new(),
            traced: Traced::default(),
        }
    }

    pub(super) fn run(mut self) -> Traced {
        if !self.details.traces_nothing() {
            self.visit(self.file.tree.root_node(), Surroundings::default());
        }
        self.traced
    }

    fn text(&self, node: Node) -> String {
        text(node, &self.file.text)
    }

    fn insert(&mut self, at: usize, code: impl Into<String>) {
        self.traced.edits.insert(at, code);
    }

    fn visit(&mut self, node: Node, scope: Surroundings) {
        if self.nesting == MOST_NESTING {
            return;
        }
        self.nesting += 1;
        if !scope.is_in_function
            && self.details.has_fields
            && let Some((at, code)) = globals::code_for(node, &self.describer)
        {
            self.insert(at, code);
        }
        match node.kind() {
            "function_definition" if !scope.is_in_function || is_member(node) => {
                self.definition(node)
            }
            "lambda_expression" => match FunctionSyntax::of_lambda(node) {
                Some(function) => self.function(&function),
                None => self.visit_children(
                    node,
                    Surroundings { is_in_function: true, ..Surroundings::default() },
                ),
            },
            // This is a macro with a body, such as `repeat(i, n) { … }`, or a nested function of gcc's.
            "function_definition" => {
                self.visit_children(node, Surroundings { marks_lines: false, ..scope })
            }
            "return_statement" => self.return_statement(node, scope),
            "identifier" | "type_identifier" if !scope.is_in_function => {
                self.name_outside_functions(node)
            }
            "catch_clause" => self.catch_clause(node, scope),
            "ERROR" | "compound_statement" if !scope.is_in_function && is_lost_body(node) => {
                let (line, file) = (line_of(node), &self.file.name);
                self.traced.notes.push(format!(
                    "The code at line {line} of {file} is not understood, so a function there is not traced"
                ));
                self.visit_children(node, scope);
            }
            "while_statement" | "do_statement" | "for_statement" if scope.marks_lines => {
                self.mark_loop_head(node);
                self.visit_children(node, scope);
            }
            _ => self.visit_children(node, scope),
        }
        self.nesting -= 1;
    }

    fn visit_children(&mut self, parent: Node, scope: Surroundings) {
        let mut previous_end = parent.start_byte();
        for child in children(parent) {
            // A pragma speaks of the statement after it, which may then run in other threads.
            let between = &self.file.text[previous_end.min(child.start_byte())..child.start_byte()];
            let follows_pragma = memchr::memmem::find(between, b"pragma").is_some();
            let scope = Surroundings { marks_lines: scope.marks_lines && !follows_pragma, ..scope };
            if scope.marks_lines {
                self.mark_line(parent, child);
            }
            self.visit(child, scope);
            previous_end = child.end_byte();
        }
    }

    /// A statement first says which line is running.
    fn mark_line(&mut self, parent: Node, child: Node) {
        let kind = child.kind();
        let is_statement = kind.ends_with("_statement") || kind == "for_range_loop";
        let is_markable = is_statement && !["compound_statement", "case_statement"].contains(&kind);
        // Before C23 a declaration may not follow a label, and a mark would hide that mistake.
        let is_declaration =
            kind == "declaration" && child.prev_sibling().is_none_or(|it| it.kind() != ":");
        if !is_markable && !is_declaration {
            return;
        }
        let is_simple = ["expression_statement", "return_statement"].contains(&kind);
        let is_printer =
            |it: Node| it.kind() == "identifier" && PRINTERS.contains(&&*self.text(it));
        let prints = is_simple && descendants(child).any(is_printer);
        let ends_call = kind == "throw_statement"
            || kind == "return_statement" && child.named_child_count() == 0;
        let mark = mark_of(
            child,
            if prints {
                "_PRINT"
            } else if ends_call {
                "_END"
            } else {
                ""
            },
        );
        let is_in_a_block = ["compound_statement", "case_statement"].contains(&parent.kind());
        if !is_in_a_block && !is_branch(parent, child) {
            return;
        }
        // Only the first statement on a line counts.
        let line = line_of(child);
        let is_work = kind != "labeled_statement"
            && self.work.contains(&line)
            && self.traced.counted.insert(line);
        let mark = if is_work { format!("htrace_work++, {mark}") } else { mark };
        self.insert(
            child.start_byte(),
            if is_in_a_block { format!("{mark}; ") } else { format!("if ({mark}, 0); else ") },
        );
    }

    /// It runs again after the loop's body, so a call in it needs a mark of its own.
    fn mark_loop_head(&mut self, a_loop: Node) {
        for part in
            ["condition", "update"].into_iter().filter_map(|it| a_loop.child_by_field_name(it))
        {
            let is_wrapped = a_loop.kind() != "for_statement";
            let code = if is_wrapped { part.named_child(0) } else { Some(part) };
            let makes_a_call = descendants(part).any(|it| it.kind() == "call_expression");
            if let Some(code) = code.filter(|it| makes_a_call && it.kind() != "declaration") {
                self.insert(code.start_byte(), format!("{}, ", mark_of(code, "")));
            }
        }
    }

    fn name_outside_functions(&mut self, node: Node) {
        let name = self.text(node);
        let note = format!("The functions that the macro {name} defines cannot be traced");
        if self.describer.definitions.macros.get(&name) == Some(&true)
            && !self.traced.notes.contains(&note)
        {
            self.traced.notes.push(note);
        }
    }

    fn definition(&mut self, node: Node) {
        match FunctionSyntax::defined_by(node, self.describer.definitions, &self.file.text) {
            Some(function) => self.function(&function),
            // One that is `= default`, or converts to another type, has nothing to show.
            None if !node.has_error() => {}
            None => {
                let (line, file) = (line_of(node), &self.file.name);
                self.traced
                    .notes
                    .push(format!("The function at line {line} of {file} cannot be traced"));
            }
        }
    }

    fn function(&mut self, function: &FunctionSyntax) {
        let place = (self.describer.file_index, function.whole.start_byte());
        let (detail, name) = (self.details.of(place), self.text(function.name));
        let does_not_compile =
            (detail == Detail::Untouched).then_some("our copy of it does not compile");
        if let Some(obstacle) = function.obstacle(&self.file.text).or(does_not_compile) {
            return self.traced.notes.push(format!("{name} cannot be traced, since {obstacle}"));
        }
        self.traced.functions.push((place, line_of(function.whole)..=last_line_of(function.whole)));
        self.traced.notes.extend(match detail {
            Detail::Results => Some(format!("The local variables of {name} cannot be recorded")),
            Detail::Arguments => Some(format!("The results of {name} cannot be recorded")),
            Detail::Calls => {
                Some(format!("The arguments and results of {name} cannot be recorded"))
            }
            _ => None,
        });

        let result = ResultType::of(function, &self.describer);
        let is_void_main = function.role == Role::Main && result.is_none();
        let result = result.filter(|_| detail >= Detail::Results);
        let marks_lines = detail > Detail::Calls && function.is_understood();
        let (mut variables, mut declarations) =
            (DeclaredVariables::none(self.describer), Edits::default());
        if detail > Detail::Calls {
            variables.add_parameters(function, &mut declarations);
        }
        let has_pragma =
            memchr::memmem::find(&self.file.text[function.body.byte_range()], b"pragma").is_some();
        if detail == Detail::Locals && marks_lines && !has_pragma {
            variables.add_locals(function, &self.variables, &mut declarations);
        }
        let opening = [
            if is_void_main { "HTRACE_SUCCEED".into() } else { String::new() },
            result.as_ref().map(ResultType::declaration).unwrap_or_default(),
            self.entry(function, detail, &variables),
        ];
        self.insert(function.body.start_byte() + 1, format!(" {} ", opening.join(" ")));
        self.traced.edits.append(declarations);
        let outer = std::mem::replace(&mut self.variables, variables.all);
        self.visit(
            function.body,
            Surroundings { is_in_function: true, marks_lines, result: result.as_ref() },
        );
        self.variables = outer;

        let is_owed =
            result.filter(|_| function.role != Role::Main).map_or("0".into(), |it| it.is_owed());
        let (last_line, end) = (last_line_of(function.body), function.body.end_byte() - 1);
        self.insert(
            function.body.end_byte() - 1,
            format!("HTRACE_MARK({last_line}, {end}); htrace_reaches_end(&htrace_here, {last_line}, {is_owed}); "),
        );
    }

    /// The code that defines the function for the log, and logs the start of a call.
    fn entry(
        &self,
        function: &FunctionSyntax,
        detail: Detail,
        variables: &DeclaredVariables,
    ) -> String {
        let Describer { definitions, source, .. } = self.describer;
        let role = match function.role {
            Role::Main => "main",
            Role::Method if detail > Detail::Calls => "method",
            Role::Method | Role::Function => "function",
        };
        let (name, line, words) =
            (self.text(function.name), line_of(function.name), function.words(source));
        let parameters =
            variables.all[..variables.parameter_count].iter().map(|it| it.name.clone());
        let fields = [role.into(), name.clone(), self.file.name.clone(), line.to_string()]
            .into_iter()
            .chain(parameters);
        let fields: Vec<String> = fields.map(|it| it.replace(char::is_control, " ")).collect();
        let definition = escaped(fields.join("\t").as_bytes());
        let names =
            escaped(words.iter().flat_map(|word| ["\t", word]).collect::<String>().as_bytes());
        let is_silent =
            u8::from(self.describer.is_c() && function.calls_only_itself(definitions, source));
        let facts = format!(
            "{}, {}, {is_silent}, {}",
            variables.parameter_count,
            variables.all.len(),
            u8::from(words.contains(&name))
        );

        let statics = function.class_name(source).and_then(|class| definitions.statics.get(&class));
        let is_used = |it: &&String| {
            detail == Detail::Locals
                && words.contains(*it)
                && variables.all.iter().all(|own| own.name != **it)
        };
        let statics = statics.into_iter().flatten().filter(is_used);
        let statics: String =
            statics.map(|it| format!("HTRACE_STATIC(\"{it}\", HTRACE_OF({it})) ")).collect();
        format!(
            "HTRACE_FUNCTION(\"{definition}\", \"{names}\", {facts}) HTRACE_FRAME \
             if (htrace_enter(&htrace_here, &htrace_this_function, {line})) {{ {statics}{} htrace_start(&htrace_here); }}",
            variables.opening
        )
    }

    fn return_statement(&mut self, statement: Node, scope: Surroundings) {
        let value = statement.named_child(0).filter(|_| !statement.has_error());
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
        if let Some(body) = clause.child_by_field_name("body") {
            let (line, position) = (line_of(clause), body.start_byte());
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

fn mark_of(code: Node, kind: &str) -> String {
    format!("HTRACE_MARK{kind}({}, {})", line_of(code), code.start_byte())
}

fn is_member(function: Node) -> bool {
    let holder = ancestors(function).find(|it| it.kind() != "template_declaration");
    holder.is_some_and(|it| it.kind() == "field_declaration_list")
}

fn is_branch(parent: Node, child: Node) -> bool {
    let is_field = |name: &str| parent.child_by_field_name(name) == Some(child);
    parent.kind() == "else_clause"
        || is_field("consequence")
        || is_field("body") && child.kind() != "declaration"
}

/// A brace that belongs to no function which the parser has found.
fn is_lost_body(node: Node) -> bool {
    let is_inside =
        |it: Node| ["compound_statement", "lambda_expression", "ERROR"].contains(&it.kind());
    children(node).any(|child| child.kind() == "{") && !ancestors(node).any(is_inside)
}
