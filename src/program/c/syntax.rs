//! What the instrumenter needs to know of declarations.

use crate::source::Node;

/// Any bytes as the inside of a string literal.
pub(super) fn escaped(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    bytes.iter().map(letter).collect()
}

/// Returns a declarator and those inside it, down to the name. An unnamed parameter has none.
pub(super) fn declarators(outer: Option<Node>) -> impl Iterator<Item = Node> {
    outer.into_iter().flat_map(Node::declarators)
}

/// The name that a declaration introduces, if it has one.
pub(super) fn declared_name(declaration: Node) -> Option<Node> {
    let innermost = declaration.declarators().last();
    innermost
        .filter(|name| ["identifier", "field_identifier", "type_identifier"].contains(&name.kind()))
}

/// The functions and variables that a definition or a declaration brings into being.
pub(super) fn declared_names(declaration: Node) -> Vec<Node> {
    let is_prototype = |outer: &Node| {
        declaration.kind() == "declaration"
            && outer.declarators().any(|it| it.kind() == "function_declarator")
    };
    let outer = declaration.fields("declarator").into_iter();
    outer.filter(|it| !is_prototype(it)).filter_map(|it| it.declarators().last()).collect()
}

/// Splits `A::B<T>::f` into `B` and `f`.
pub(super) fn scope_and_name<'a>(mut name: Node<'a>) -> (Option<Node<'a>>, Node<'a>) {
    let inner = |node: Node<'a>| node.field("name");
    let mut scope = None;
    while let Some(rest) = inner(name) {
        scope = name.field("scope").or(scope);
        name = rest;
    }
    (scope.map(|scope| inner(scope).unwrap_or(scope)), name)
}

/// Whether it stands outside the bodies of all functions and classes.
pub(super) fn is_global(node: Node) -> bool {
    node.ancestors()
        .all(|it| !["compound_statement", "field_declaration_list"].contains(&it.kind()))
}

/// Whether a function is defined inside the body of a class.
pub(super) fn is_in_a_class(function: Node) -> bool {
    let holder = function.ancestors().find(|it| it.kind() != "template_declaration");
    holder.is_some_and(|it| it.kind() == "field_declaration_list")
}

/// Whether one of these keywords stands directly in the declaration.
pub(super) fn has_word(declaration: Node, words: &[&str]) -> bool {
    declaration.children().any(|child| child.child_count() <= 1 && words.contains(&child.text()))
}

pub(super) fn parameter_count(signature: Node) -> usize {
    signature.field("parameters").map_or(0, |list| list.named_child_count())
}

pub(super) fn class_body(node: Node) -> Option<Node> {
    node.field("body").filter(|_| ["struct_specifier", "class_specifier"].contains(&node.kind()))
}

/// `node` for `const struct node *`.
pub(super) fn type_name(declaration: Node) -> String {
    let kind = declaration.field("type");
    let name = kind.map(|kind| kind.field("name").unwrap_or(kind).text()).unwrap_or_default();
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace(['"', '\\'], "")
}
