//! Finding a shared variable that a test needs, but that is set up by the program's main part.
//!
//! A memo that `main` fills with -1 is the usual case. A test runs without `main`, and then fails
//! although the program works.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::outline::Outline;
use crate::source::{Construct, Language, Node};

const MAIN: &str = "main";

/// What one function does with the names that are not its own.
#[derive(Default)]
struct Uses<'a> {
    /// A counter that it only increases is not among them.
    reads: BTreeSet<&'a str>,
    writes: HashSet<&'a str>,
    /// Each function that it calls, with each name in the arguments.
    passes: HashSet<(&'a str, &'a str)>,
}

#[derive(Default)]
struct Program<'a> {
    functions: HashMap<&'a str, Uses<'a>>,
    shared_variables: HashSet<&'a str>,
}

/// `tested_names` are those in the test's expression.
pub(super) fn variable_for(tested_names: &[String], files: &[Outline]) -> Option<String> {
    let mut program = Program::default();
    files.iter().flat_map(|file| file.source.nodes()).for_each(|node| program.read(node));
    let tested = program.reached_from(tested_names.iter().map(String::as_str));
    let of_main = program.reached_from([MAIN]);
    let set_up: Vec<&Uses> =
        of_main.difference(&tested).map(|it| &program.functions[*it]).collect();
    // What is passed to the tested function is a demonstration's data, and using that by name is a mistake.
    let is_passed = |name: &str| {
        let mut passes = set_up.iter().flat_map(|it| &it.passes);
        passes.any(|&(function, it)| it == name && tested.contains(function))
    };
    let needed = tested.iter().flat_map(|it| &program.functions[*it].reads);
    let mut shared =
        needed.filter(|name| program.shared_variables.contains(*name) && !is_passed(name));
    shared.find(|name| set_up.iter().any(|it| it.writes.contains(*name))).map(|it| it.to_string())
}

impl<'a> Program<'a> {
    fn read(&mut self, node: Node<'a>) {
        if node.is(Construct::Function) {
            let uses = self.functions.entry(node.own_name().text()).or_default();
            uses.add(node, &own_names(node));
        } else if is_main_block(node) {
            self.functions.entry(MAIN).or_default().add(node, &HashSet::new());
        }
        let declared = declared_by(node);
        if !declared.is_empty() && is_shared_declaration(node) {
            self.shared_variables.extend(declared);
        }
    }

    /// Returns these functions, and all that they name.
    fn reached_from(&self, names: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(names));
        while let Some(name) = pending.pop() {
            if let Some(uses) = self.functions.get(name).filter(|_| reached.insert(name)) {
                pending.extend(&uses.reads);
            }
        }
        reached
    }
}

impl<'a> Uses<'a> {
    fn add(&mut self, function: Node<'a>, own_names: &HashSet<&str>) {
        let is_others = |name: &&str| !own_names.contains(name);
        let read = function.names().filter(|it| !is_only_increased(*it));
        self.reads.extend(read.map(Node::text).filter(is_others));
        self.writes.extend(function.descendants().flat_map(written_by).filter(is_others));
        for call in function.calls() {
            let names = call.argument_list.into_iter().flat_map(Node::names);
            self.passes.extend(names.map(|name| (call.name, name.text())));
        }
    }
}

/// Whether it is Python's `if __name__ == "__main__"`.
fn is_main_block(node: Node) -> bool {
    let mut in_condition = node.field("condition").into_iter().flat_map(Node::descendants);
    in_condition.any(|it| it.string_text() == Some("__main__"))
}

fn is_shared_declaration(node: Node) -> bool {
    match node.construct() {
        Construct::Global => true,
        Construct::FieldDeclaration => {
            node.children().take(1).flat_map(Node::descendants).any(|it| it.text() == "static")
        }
        _ => !node.ancestors().chain([node]).any(|it| it.construct().is_function()),
    }
}

/// In Python, an assignment declares its variable.
fn declared_by<'a>(node: Node<'a>) -> Vec<&'a str> {
    let declared = match node.construct() {
        Construct::Assignment if node.language == Language::Python => {
            Vec::from_iter(node.field("left").filter(|it| it.is(Construct::Name)))
        }
        Construct::Global | Construct::Parameters => node.parts().map(Node::own_name).collect(),
        _ => node.fields("declarator"),
    };
    declared.into_iter().filter_map(first_name).collect()
}

fn own_names<'a>(function: Node<'a>) -> HashSet<&'a str> {
    let (global, local): (Vec<Node>, Vec<Node>) =
        function.descendants().partition(|it| it.is(Construct::Global));
    let names =
        |nodes: Vec<Node<'a>>| nodes.into_iter().flat_map(declared_by).collect::<HashSet<_>>();
    &names(local) - &names(global)
}

/// A call that stands alone, such as `memset(memo, …)` or `memo.put(…)`, may change its first argument or its object.
fn written_by<'a>(node: Node<'a>) -> Vec<&'a str> {
    let stands_alone = || node.parent().is_some_and(|it| it.is(Construct::ExpressionStatement));
    let places = match node.as_call() {
        Some(call) if stands_alone() && !node.language.table().printers.contains(&call.name) => {
            vec![call.receiver, call.arguments().first().copied()]
        }
        None if node.is(Construct::Assignment) => vec![node.field("left")],
        _ => Vec::new(),
    };
    places.into_iter().flatten().filter_map(first_name).collect()
}

fn first_name<'a>(node: Node<'a>) -> Option<&'a str> {
    node.names().next().map(Node::text)
}

/// As in `calls += 1`, `calls++` and `calls = calls + 1`.
fn is_only_increased(name: Node) -> bool {
    let is_the_name = |it: Option<Node>| it.is_some_and(|it| it.text() == name.text());
    let increases_it = |assignment: Node| {
        let sum = assignment.field("right").filter(|it| it.operator() == "+");
        let adds_to_itself = sum.is_some_and(|sum| is_the_name(sum.field("left")));
        is_the_name(assignment.field("left")) && (assignment.operator() == "+=" || adds_to_itself)
    };
    name.parent().is_some_and(|parent| match parent.construct() {
        Construct::Global | Construct::Increment => true,
        _ if parent.field("left") != Some(name) => false,
        Construct::Operation => parent.parent().is_some_and(increases_it),
        _ => increases_it(parent),
    })
}
