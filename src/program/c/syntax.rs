//! What the instrumenter needs to know of declarations.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

pub(super) fn text(node: Node, source: &[u8]) -> String {
    String::from_utf8_lossy(&source[node.byte_range()]).into()
}

pub(super) fn children(node: Node) -> impl Iterator<Item = Node> {
    node.children(&mut node.walk()).collect::<Vec<_>>().into_iter()
}

/// In the order of the source, the node itself first.
pub(super) fn descendants(node: Node) -> impl Iterator<Item = Node> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        pending.extend(children(node).collect::<Vec<_>>().into_iter().rev());
        Some(node)
    })
}

/// A declarator and those inside it, down to the name: `*f(x)`, `f(x)`, `f`.
pub(super) fn declarators(outer: Option<Node>) -> impl Iterator<Item = Node> {
    std::iter::successors(outer, |node| match node.kind() {
        "reference_declarator" | "parenthesized_declarator" | "variadic_declarator" => {
            node.named_child(0)
        }
        _ => node.child_by_field_name("declarator"),
    })
}

/// The name that a declaration introduces, if it has one.
pub(super) fn declared_name(declaration: Node) -> Option<Node> {
    let innermost = declarators(Some(declaration)).last();
    innermost
        .filter(|name| ["identifier", "field_identifier", "type_identifier"].contains(&name.kind()))
}

/// Splits `A::B<T>::f` into `B` and `f`.
pub(super) fn scope_and_name<'a>(mut name: Node<'a>) -> (Option<Node<'a>>, Node<'a>) {
    let inner = |node: Node<'a>| node.child_by_field_name("name");
    let mut scope = None;
    while let Some(rest) = inner(name) {
        scope = name.child_by_field_name("scope").or(scope);
        name = rest;
    }
    (scope.map(|scope| inner(scope).unwrap_or(scope)), name)
}

pub(super) fn has_word(declaration: Node, words: &[&str], source: &[u8]) -> bool {
    children(declaration)
        .any(|child| child.child_count() <= 1 && words.contains(&text(child, source).as_str()))
}

/// What a program defines.
#[derive(Default)]
pub(super) struct Definitions {
    /// For each name that a struct goes by, its fields that may be plain, each with its type.
    pub(super) fields: HashMap<String, Vec<(String, String)>>,
    /// Each class and method that has a `this`.
    pub(super) methods: HashSet<(String, String)>,
    functions: HashSet<String>,
    macros: HashSet<String>,
}

impl Definitions {
    pub(super) fn declared_in<'a>(files: impl Iterator<Item = (Node<'a>, &'a [u8])>) -> Self {
        let mut definitions = Self::default();
        for (root, source) in files {
            descendants(root).for_each(|node| definitions.add(node, source));
        }
        definitions
    }

    /// Whether C code surely prints nothing itself: it calls only the program's own functions.
    pub(super) fn is_silent(&self, body: Node, source: &[u8]) -> bool {
        let is_among = |names: &HashSet<String>, name: Node| names.contains(&text(name, source));
        descendants(body).all(|node| match node.kind() {
            "call_expression" => node.child(0).is_some_and(|name| is_among(&self.functions, name)),
            "identifier" | "type_identifier" => !is_among(&self.macros, node),
            "ERROR" | "macro_type_specifier" | "function_declarator" | "gnu_asm_expression" => {
                false
            }
            _ => true,
        })
    }

    fn add(&mut self, node: Node, source: &[u8]) {
        let named = |name: Option<Node>| name.map(|name| text(name, source));
        match node.kind() {
            "function_definition" => self.functions.extend(named(declared_name(node))),
            "preproc_def" | "preproc_function_def" => {
                self.macros.extend(named(node.child_by_field_name("name")))
            }
            _ => self.add_class(node, source),
        }
    }

    fn add_class(&mut self, node: Node, source: &[u8]) {
        let Some(body) = class_body(node) else { return };
        let own_name = node.child_by_field_name("name").map(|name| text(name, source));
        let alias = node
            .parent()
            .filter(|parent| parent.kind() == "type_definition")
            .and_then(|it| it.child_by_field_name("declarator"));
        for name in own_name.iter().cloned().chain(alias.map(|alias| text(alias, source))) {
            self.fields.insert(name, data_fields(body, source));
        }
        let members = children(body).flat_map(|member| {
            if member.kind() == "template_declaration" {
                children(member).collect()
            } else {
                vec![member]
            }
        });
        for member in members.filter(|&member| !has_word(member, &["static"], source)) {
            let function = declarators(Some(member)).find(|it| it.kind() == "function_declarator");
            let name = function.and_then(|function| function.child_by_field_name("declarator"));
            self.methods.extend(own_name.clone().zip(name.map(|name| text(name, source))));
        }
    }
}

pub(super) fn class_body(node: Node) -> Option<Node> {
    node.child_by_field_name("body")
        .filter(|_| ["struct_specifier", "class_specifier"].contains(&node.kind()))
}

/// Those that are no pointers, arrays or functions, but for arrays of characters.
pub(super) fn data_fields(body: Node, source: &[u8]) -> Vec<(String, String)> {
    let declarations = children(body)
        .filter(|it| it.kind() == "field_declaration" && !has_word(*it, &["static"], source));
    let fields = declarations.flat_map(|declaration| {
        let kind = type_name(declaration, source);
        let is_data = |it: &Node| {
            it.kind() == "field_identifier"
                || it.kind() == "array_declarator"
                    && kind == "char"
                    && declarators(Some(*it)).count() == 2
        };
        let names: Vec<Node> = declaration
            .children_by_field_name("declarator", &mut declaration.walk())
            .filter(is_data)
            .collect();
        names
            .into_iter()
            .filter_map(declared_name)
            .map(move |name| (text(name, source), kind.clone()))
    });
    fields.collect()
}

/// `node` for `const struct node *`.
pub(super) fn type_name(declaration: Node, source: &[u8]) -> String {
    let kind = declaration.child_by_field_name("type");
    let name = kind
        .map(|kind| text(kind.child_by_field_name("name").unwrap_or(kind), source))
        .unwrap_or_default();
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace(['"', '\\'], "")
}
