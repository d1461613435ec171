//! Letting an expression call `fib` where the program has put it in a namespace, as `hw::fib`.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::project::Project;
use super::syntax::is_global;
use crate::source::{Language, Node, Snippet};

/// The `using` directives for the names in the expressions that only a namespace declares.
pub(super) fn directives_for(expressions: &[String], project: &Project) -> String {
    let nodes = project.files.iter().flat_map(|file| file.root().descendants());
    let declared = nodes.filter_map(declared_name);
    let namespaces = declared.map(|name| (name.text(), namespace_of(name))).into_group_map();
    let names = expressions.iter().flat_map(|expression| unqualified_names(expression));
    let needed: BTreeSet<&String> = names
        .filter_map(|name| namespaces.get(name.as_str()))
        .filter(|holders| !holders.iter().any(String::is_empty))
        .flatten()
        .collect();
    needed.into_iter().map(|namespace| format!("\nusing namespace {namespace};")).collect()
}

/// The name of a function or a class that is no member of anything.
fn declared_name(node: Node) -> Option<Node> {
    let name = match node.kind() {
        "function_declarator" => node.field("declarator"),
        "class_specifier" | "struct_specifier" => node.field("name"),
        _ => None,
    }?;
    is_global(node).then_some(name)
}

/// Returns the path of the namespace around a node, which is empty for the global one.
fn namespace_of(node: Node) -> String {
    let around = node.ancestors().filter(|it| it.kind() == "namespace_definition");
    let mut names: Vec<&str> =
        around.filter_map(|it| it.field("name")).map(|it| it.text()).collect();
    names.reverse();
    names.join("::")
}

fn unqualified_names(expression: &str) -> Vec<String> {
    let snippet = Snippet::parse(Language::Cpp, expression);
    let names = snippet
        .nodes()
        .filter(|it| ["identifier", "type_identifier"].contains(&it.kind()))
        .filter(|it| it.parent().is_some_and(|it| it.kind() != "qualified_identifier"));
    names.map(|name| name.text().into()).collect()
}
