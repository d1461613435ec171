//! The code that tells the recorder of one function's parameters and local variables.

use std::collections::BTreeSet;
use std::ops::Range;

use super::definitions::variables_in;
use super::describer::Describer;
use super::edits::Edits;
use super::function::{FunctionSyntax, Role};
use super::syntax::{declarators, declared_name, has_word};
use crate::source::{Construct, Node};

/// A variable's index here is its place in the frame.
pub(super) struct DeclaredVariables<'a> {
    describer: Describer<'a>,
    /// Whether a loop's test is a step, which needs the loop's variables.
    has_lines: bool,
    /// The parameters come first.
    pub(super) all: Vec<Variable>,
    pub(super) parameter_count: usize,
    /// It runs as a call starts.
    pub(super) opening: String,
    /// Those that are declared without a value.
    unset: Vec<usize>,
    pointed_to: BTreeSet<String>,
}

pub(super) struct Variable {
    pub(super) name: String,
    /// In bytes.
    scope: Range<usize>,
    /// The arguments that hand it to the recorder.
    value: String,
}

const EVERYWHERE: Range<usize> = 0..u32::MAX as usize;

impl<'a> DeclaredVariables<'a> {
    pub(super) fn none(describer: Describer<'a>, has_lines: bool) -> Self {
        let (all, opening, unset, pointed_to) = Default::default();
        Self { describer, has_lines, all, parameter_count: 0, opening, unset, pointed_to }
    }

    pub(super) fn add_parameters(&mut self, function: &FunctionSyntax, edits: &mut Edits) {
        if function.role == Role::Method {
            self.add_opening("this", "REFERS", "this, htrace_type_of(*this)");
        }
        for parameter in function.parameters().filter(|_| function.role != Role::Main) {
            let Some(name) = declared_name(parameter).map(|name| name.text()) else {
                continue;
            };
            let declarator = parameter.field("declarator");
            self.drop_register(parameter, edits);
            if declarators(declarator).any(|it| it.kind() == "variadic_declarator") {
                self.opening += &format!("HTRACE_PACK_OF({name}) ");
                self.add_opening(name, "GIVEN", "htrace_pack, &htrace_pack_type");
            } else {
                let value = self.describer.address_and_type(
                    name,
                    &self.describer.type_of(parameter, declarator).passed(),
                );
                self.add_opening(
                    name,
                    if is_reference(declarator) { "REFERS" } else { "GIVEN" },
                    &value,
                );
            }
        }
        self.parameter_count = self.all.len();
    }

    /// `outer` are the variables of the function around it, if it is a lambda.
    pub(super) fn add_locals(
        &mut self,
        function: &FunctionSyntax,
        outer: &[Variable],
        edits: &mut Edits,
    ) {
        // A lambda or a local class has variables of its own.
        let is_separate = |it: Node| it.construct().is_function() || it.is(Construct::Members);
        let nodes: Vec<Node> = function.body.descendants_outside(is_separate).collect();
        let takes_address = |it: &&Node| {
            it.kind() == "pointer_expression" && it.child(0).is_some_and(|it| it.kind() == "&")
        };
        let operands = nodes.iter().filter(takes_address).flat_map(|it| it.descendants());
        self.pointed_to =
            operands.filter(|it| it.kind() == "identifier").map(|it| it.text().into()).collect();
        for &node in &nodes {
            match node.kind() {
                "declaration" => drop(self.add_declaration(node, edits)),
                "for_range_loop" => self.add_loop_variables(node, edits),
                "assignment_expression" => self.note_assignment(node, edits),
                _ => {}
            }
        }
        self.add_captures(function, outer);
    }

    fn add_captures(&mut self, lambda: &FunctionSyntax, outer: &[Variable]) {
        let captures = lambda.whole.field("captures").into_iter().flat_map(Node::children);
        let captures_all = captures.into_iter().any(|it| it.kind() == "lambda_default_capture");
        let words = lambda.words();
        for Variable { name, scope, value } in outer.iter().filter(|_| captures_all) {
            let is_own =
                self.all.iter().any(|own| own.name == *name) || *name == lambda.name.text();
            if words.contains(&**name) && scope.contains(&lambda.whole.start_byte()) && !is_own {
                self.add_opening(name, "REFERS", value);
            }
        }
    }

    fn add_declaration(&mut self, declaration: Node, edits: &mut Edits) -> Option<()> {
        let Describer { definitions, .. } = self.describer;
        let holder = declaration
            .parent()
            .filter(|it| it.kind() != "condition_clause" && it.kind() != "init_statement")?;
        let is_in_a_for = holder.kind() == "for_statement";
        let scope = if is_in_a_for {
            holder
        } else {
            declaration.ancestors().find(|it| it.kind() == "compound_statement")?
        };
        if has_word(declaration, &["extern", "thread_local", "_Thread_local", "__thread"])
            || is_branch(holder)
        {
            return None;
        }
        self.drop_register(declaration, edits);
        for (name, declarator) in variables_in(declaration, definitions, self.describer.is_c()) {
            let name = name.text();
            let value = self.describer.declared(name, declaration, declarator);
            if has_word(declaration, &["static"]) && !is_in_a_for {
                edits.insert(
                    declaration.end_byte(),
                    format!(" HTRACE_STATIC(\"{name}\", {value}) "),
                );
                continue;
            }
            let is_pointed_to = self.pointed_to.contains(name);
            let start = match declarator.kind() {
                _ if is_reference(Some(declarator)) => "REFERS",
                "init_declarator" | "function_declarator" => "GIVEN",
                _ => {
                    self.unset.push(self.all.len());
                    if is_pointed_to { "UNSET_AND_POINTED_TO" } else { "UNSET" }
                }
            };
            let is_block = is_pointed_to
                || self.describer.type_of(declaration, Some(declarator)).may_hold_an_array();
            let code =
                self.add(name, declaration.end_byte()..scope.end_byte(), is_block, start, &value);
            if is_in_a_for {
                match holder.field("condition").filter(|_| self.has_lines) {
                    Some(test) => edits.insert(test.start_byte(), format!("{code}, ")),
                    None => at_each_turn(holder, &code, edits),
                }
            } else {
                edits.insert(declaration.end_byte(), format!(" {code}; "));
            }
        }
        Some(())
    }

    fn add_loop_variables(&mut self, range_loop: Node, edits: &mut Edits) {
        let declarator = range_loop.field("declarator");
        let scope = range_loop.field("body").map_or(0..0, |body| body.byte_range());
        for name in declarator
            .into_iter()
            .flat_map(Node::descendants)
            .filter(|it| it.kind() == "identifier")
        {
            let name = name.text();
            let code =
                self.add(name, scope.clone(), false, "REFERS", &format!("HTRACE_OF({name})"));
            at_each_turn(range_loop, &code, edits);
        }
    }

    /// A variable may be given the very value that it had as rubbish.
    fn note_assignment(&mut self, assignment: Node, edits: &mut Edits) {
        let target = assignment.field("left").map(|it| it.text());
        let is_named = |Variable { name, scope, .. }: &Variable| {
            Some(&**name) == target && scope.contains(&assignment.start_byte())
        };
        let holder = assignment.ancestors().find(|it| it.kind() != "comma_expression");
        let is_alone = holder.is_some_and(|it| match it.kind() {
            "for_statement" => it
                .field("initializer")
                .is_some_and(|it| it.byte_range().contains(&assignment.start_byte())),
            kind => kind == "expression_statement",
        });
        if let Some(place) =
            self.all.iter().rposition(is_named).filter(|it| is_alone && self.unset.contains(it))
        {
            edits.insert(assignment.end_byte(), format!(", HTRACE_ASSIGNED({place})"));
        }
    }

    /// Such a variable has no address.
    fn drop_register(&self, declaration: Node, edits: &mut Edits) {
        for word in declaration.children().filter(|it| it.text() == "register") {
            edits.replace(word.byte_range(), String::new());
        }
    }

    fn add_opening(&mut self, name: &str, start: &str, value: &str) {
        let code = self.add(name, EVERYWHERE, true, start, value);
        self.opening += &format!("{code}; ");
    }

    /// Gives the expression that declares it.
    fn add(
        &mut self,
        name: &str,
        scope: Range<usize>,
        is_block: bool,
        start: &str,
        value: &str,
    ) -> String {
        let (kind, place, Range { start: from, end: to }) =
            (if is_block { "BLOCK" } else { "LOCAL" }, self.all.len(), scope.clone());
        self.all.push(Variable { name: name.into(), scope, value: value.into() });
        format!("HTRACE_{kind}({place}, \"{name}\", {from}, {to}U, HTRACE_{start}, {value})")
    }
}

fn is_reference(declarator: Option<Node>) -> bool {
    declarators(declarator).any(|it| it.kind() == "reference_declarator")
}

/// In C++ a declaration may be all that a branch holds.
fn is_branch(holder: Node) -> bool {
    ["if_statement", "else_clause", "while_statement", "for_range_loop"].contains(&holder.kind())
}

pub(super) fn at_each_turn(a_loop: Node, expression: &str, edits: &mut Edits) {
    match a_loop.field("body") {
        Some(body) if body.kind() == "compound_statement" => {
            edits.insert(body.start_byte() + 1, format!(" {expression}; "))
        }
        Some(body) => edits.insert(body.start_byte(), format!("if ({expression}, 0); else ")),
        None => {}
    }
}
