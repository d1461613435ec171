//! Letting an expression call `fib` where the program has put it in a namespace, as `hw::fib`.

use std::collections::{BTreeSet, HashMap};

use tree_sitter::Node;

use super::project::Project;
use crate::recording::source::syntax::{Grammar, ancestors, descendants, text};

/// The `using` directives for the names in the expressions that only a namespace declares.
pub(super) fn directives_for(expressions: &[String], project: &Project) -> String {
    let mut namespaces: HashMap<String, Vec<String>> = HashMap::new();
    for file in &project.files {
        for name in descendants(file.tree.root_node()).filter_map(declared_name) {
            let namespace = namespace_of(name, &file.text);
            namespaces.entry(text(name, &file.text)).or_default().push(namespace);
        }
    }
    let names = expressions.iter().flat_map(|expression| unqualified_names(expression));
    let needed: BTreeSet<&String> = names
        .filter_map(|name| namespaces.get(&name))
        .filter(|holders| !holders.iter().any(String::is_empty))
        .flatten()
        .collect();
    needed.into_iter().map(|namespace| format!("\nusing namespace {namespace};")).collect()
}

/// The name of a function or a class that is no member of anything.
fn declared_name(node: Node) -> Option<Node> {
    let name = match node.kind() {
        "function_declarator" => node.child_by_field_name("declarator"),
        "class_specifier" | "struct_specifier" => node.child_by_field_name("name"),
        _ => None,
    }?;
    let is_a_body =
        |it: Node| ["compound_statement", "field_declaration_list"].contains(&it.kind());
    (!ancestors(node).any(is_a_body)).then_some(name)
}

/// It is empty for the global namespace.
fn namespace_of(node: Node, source: &[u8]) -> String {
    let around = ancestors(node).filter(|it| it.kind() == "namespace_definition");
    let mut names: Vec<String> =
        around.filter_map(|it| it.child_by_field_name("name")).map(|it| text(it, source)).collect();
    names.reverse();
    names.join("::")
}

fn unqualified_names(expression: &str) -> Vec<String> {
    let code = format!("void htrace_test() {{ ({expression}\n); }}").into_bytes();
    let tree = Grammar::Cpp.parse(&code);
    let names = descendants(tree.root_node())
        .filter(|it| ["identifier", "type_identifier"].contains(&it.kind()))
        .filter(|it| it.parent().is_some_and(|it| it.kind() != "qualified_identifier"));
    names.map(|name| text(name, &code)).collect()
}
