//! Finding a shared variable that a test needs, but that is set up by the program's main part.
//!
//! A memo that `main` fills with -1 is the usual case. A test runs without `main`, and then fails
//! although the program works.

use std::collections::{BTreeSet, HashMap, HashSet};

use tree_sitter::Node;

use super::outline::{Outline, function_name};
use crate::recording::source::syntax::{
    FUNCTIONS, Grammar, ancestors, children, descendants, text,
};

const MAIN: &str = "main";
const ASSIGNMENTS: [&str; 2] = ["assignment", "assignment_expression"];
const CALLS: [&str; 3] = ["call", "call_expression", "method_invocation"];

/// What one function does with the names that are not its own.
#[derive(Default)]
struct Uses {
    /// A counter that it only increases is not among them.
    reads: BTreeSet<String>,
    writes: HashSet<String>,
    /// Each function that it calls, with each name in the arguments.
    passes: HashSet<(String, String)>,
}

#[derive(Default)]
struct Program {
    functions: HashMap<String, Uses>,
    shared_variables: HashSet<String>,
}

pub(super) fn variable_for(
    expression: &str,
    files: impl Iterator<Item = Outline>,
) -> Option<String> {
    let mut program = Program::default();
    for file in files {
        let Some(grammar) = file.grammar else { continue };
        program.read(
            grammar.parse(file.text.as_bytes()).root_node(),
            Source { grammar, text: &file.text },
        );
    }
    let tested =
        program.reached_from(expression.split(|it: char| !it.is_alphanumeric() && it != '_'));
    let of_main = program.reached_from([MAIN]);
    let set_up: Vec<&Uses> =
        of_main.difference(&tested).map(|it| &program.functions[*it]).collect();
    // What is passed to the tested function is a demonstration's data, and using that by name is a mistake.
    let is_passed = |name: &String| {
        set_up
            .iter()
            .flat_map(|it| &it.passes)
            .any(|(function, it)| it == name && tested.contains(&**function))
    };
    let needed = tested.iter().flat_map(|it| &program.functions[*it].reads);
    let mut shared =
        needed.filter(|name| program.shared_variables.contains(*name) && !is_passed(name));
    shared.find(|name| set_up.iter().any(|it| it.writes.contains(*name))).cloned()
}

impl Program {
    fn read(&mut self, root: Node, source: Source) {
        for node in descendants(root) {
            if let Some(name) = function_name(node) {
                self.functions.entry(source.of(name)).or_default().add(node, source);
            } else if source.is_main_block(node) {
                self.functions.entry(MAIN.into()).or_default().add(node, source);
            }
            if source.is_shared_declaration(node) {
                self.shared_variables.extend(source.declared_by(node));
            }
        }
    }

    /// These functions, and all that they name.
    fn reached_from<'a>(&'a self, names: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(names));
        while let Some(name) = pending.pop() {
            if let Some(uses) = self.functions.get(name).filter(|_| reached.insert(name)) {
                pending.extend(uses.reads.iter().map(String::as_str));
            }
        }
        reached
    }
}

impl Uses {
    fn add(&mut self, function: Node, source: Source) {
        let own = source.own_names(function);
        let is_others = |name: &String| !own.contains(name);
        for node in descendants(function) {
            if is_name(node) && !is_only_increased(node) {
                self.reads.extend(Some(source.of(node)).filter(is_others));
            }
            self.writes.extend(source.written_by(node).into_iter().filter(is_others));
            if let Some((callee, arguments)) = source.call(node) {
                self.passes.extend(source.names_in(arguments).map(|name| (callee.clone(), name)));
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Source<'a> {
    grammar: Grammar,
    text: &'a str,
}

impl Source<'_> {
    fn of(self, node: Node) -> String {
        text(node, self.text.as_bytes())
    }

    fn names_in(self, node: Node) -> impl Iterator<Item = String> {
        descendants(node).filter(|it| is_name(*it)).map(move |it| self.of(it))
    }

    fn is_main_block(self, node: Node) -> bool {
        let condition = node.child_by_field_name("condition");
        condition.is_some_and(|it| self.of(it).contains("__main__"))
    }

    fn is_shared_declaration(self, node: Node) -> bool {
        match node.kind() {
            "global_statement" => true,
            "field_declaration" => children(node).take(1).any(|it| self.of(it).contains("static")),
            _ => !ancestors(node).chain([node]).any(|it| FUNCTIONS.contains(&it.kind())),
        }
    }

    /// In Python, an assignment declares its variable.
    fn declared_by(self, node: Node) -> Vec<String> {
        let declared: Vec<Node> = match node.kind() {
            "assignment" => {
                node.child_by_field_name("left").into_iter().filter(|it| is_name(*it)).collect()
            }
            "global_statement" | "parameters" => children(node).collect(),
            "formal_parameter" => node.child_by_field_name("name").into_iter().collect(),
            _ => node.children_by_field_name("declarator", &mut node.walk()).collect(),
        };
        declared.into_iter().filter_map(|it| self.names_in(it).next()).collect()
    }

    fn own_names(self, function: Node) -> HashSet<String> {
        if self.grammar == Grammar::Python && self.is_main_block(function) {
            return HashSet::new();
        }
        let (global, local): (Vec<Node>, Vec<Node>) =
            descendants(function).partition(|it| it.kind() == "global_statement");
        let names = |nodes: Vec<Node>| -> HashSet<String> {
            nodes.into_iter().flat_map(|it| self.declared_by(it)).collect()
        };
        &names(local) - &names(global)
    }

    /// Its function's name, and its arguments.
    fn call(self, node: Node) -> Option<(String, Node)> {
        let callee = node.child_by_field_name("function").or(node.child_by_field_name("name"));
        let callee = self.names_in(callee.filter(|_| CALLS.contains(&node.kind()))?).last()?;
        Some((callee, node.child_by_field_name("arguments")?))
    }

    /// A call that stands alone, such as `memset(memo, …)` or `memo.put(…)`, may change its first argument or its object.
    fn written_by(self, node: Node) -> Vec<String> {
        let is_a_statement = node.parent().is_some_and(|it| it.kind() == "expression_statement");
        let places = match self.call(node) {
            Some((callee, arguments)) if is_a_statement && !callee.contains("print") => {
                vec![node.child(0), arguments.named_child(0)]
            }
            None if ASSIGNMENTS.contains(&node.kind()) => vec![node.child_by_field_name("left")],
            _ => Vec::new(),
        };
        places.into_iter().flatten().filter_map(|it| self.names_in(it).next()).collect()
    }
}

fn is_name(node: Node) -> bool {
    ["identifier", "field_identifier"].contains(&node.kind())
}

fn is_only_increased(name: Node) -> bool {
    let is_its_target = |parent: &Node| parent.named_child(0) == Some(name);
    name.parent().is_some_and(|parent| match parent.kind() {
        "global_statement" | "update_expression" => true,
        _ => is_its_target(&parent) && children(parent).any(|it| it.kind() == "+="),
    })
}
