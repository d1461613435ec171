//! What the instrumenter needs to know of declarations.

use std::collections::{HashMap, HashSet};

use crate::source::{Masked, Node, Syntax};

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

/// What a program defines.
#[derive(Default)]
pub(super) struct Definitions {
    type_names: HashSet<String>,
    /// How often each name is defined as a function or a global.
    pub(super) globals: HashMap<String, usize>,
    /// The names that stand anywhere but in a call or a declaration of a function.
    used_as_values: HashSet<String>,
    /// The static fields of each class, but for its constants.
    pub(super) statics: HashMap<String, Vec<String>>,
    /// Whether a method has a `this`, by its class, its name and the number of its parameters.
    pub(super) methods: HashMap<(String, String, usize), bool>,
    /// Each macro's name, and whether it may hold the definition of a function.
    pub(super) macros: HashMap<String, bool>,
}

impl Definitions {
    pub(super) fn declared_in<'a>(files: impl Iterator<Item = &'a Syntax>) -> Self {
        let mut definitions = Self::default();
        for file in files {
            for node in file.root().descendants() {
                definitions.add_class(node);
                definitions.add_names(node);
            }
            for (_, masked) in &file.masked {
                if let Masked::Define { name, has_a_body, .. } = masked {
                    definitions.macros.insert(name.clone(), *has_a_body);
                }
            }
        }
        definitions
    }

    /// For a function. One that is overloaded has no one address.
    pub(super) fn is_pointed_to(&self, name: &str) -> bool {
        self.used_as_values.contains(name) && self.globals.get(name) == Some(&1)
    }

    fn add_names(&mut self, node: Node) {
        let is_global = ["translation_unit", "declaration_list"].contains(&node.kind())
            || node.kind().starts_with("preproc_");
        let named_function = match node.kind() {
            "call_expression" | "function_declarator" => node.child(0),
            _ => None,
        };
        for child in node.children() {
            match child.kind() {
                "identifier" if Some(child) != named_function => {
                    self.used_as_values.insert(child.text().into());
                }
                "function_definition" | "declaration" if is_global => {
                    for name in declared_names(child) {
                        *self.globals.entry(name.text().into()).or_default() += 1;
                    }
                }
                "type_identifier"
                    if node.kind().ends_with("_specifier")
                        || ["type_definition", "alias_declaration"].contains(&node.kind()) =>
                {
                    self.type_names.insert(child.text().into());
                }
                _ => {}
            }
        }
    }

    fn add_class(&mut self, node: Node) {
        let Some(body) = class_body(node) else { return };
        let own_name = node.field("name").map(|name| name.text().to_string());
        let is_static =
            |it: &Node| has_word(*it, &["static"]) && !has_word(*it, &["const", "constexpr"]);
        let declarations =
            body.children().filter(|it| it.kind() == "field_declaration").filter(is_static);
        let fields =
            declarations.filter(|it| it.declarators().all(|it| it.kind() != "function_declarator"));
        let names = fields.flat_map(declared_names).map(|name| name.text().to_string());
        self.statics.entry(own_name.clone().unwrap_or_default()).or_default().extend(names);
        let members = body.children().flat_map(|member| {
            if member.kind() == "template_declaration" {
                member.children().collect()
            } else {
                vec![member]
            }
        });
        for member in members {
            let signature = member.declarators().find(|it| it.kind() == "function_declarator");
            if let Some((class, signature)) = own_name.clone().zip(signature)
                && let Some(name) = signature.field("declarator")
            {
                // Of overloads that cannot be told apart, a static one decides.
                let method = (class, name.text().into(), parameter_count(signature));
                *self.methods.entry(method).or_insert(true) &= !has_word(member, &["static"]);
            }
        }
    }
}

pub(super) fn parameter_count(signature: Node) -> usize {
    signature.field("parameters").map_or(0, |list| list.named_child_count())
}

pub(super) fn class_body(node: Node) -> Option<Node> {
    node.field("body").filter(|_| ["struct_specifier", "class_specifier"].contains(&node.kind()))
}

/// The name and the declarator of each variable in a declaration.
pub(super) fn variables_in<'a>(
    declaration: Node<'a>,
    definitions: &Definitions,
    is_c: bool,
) -> Vec<(Node<'a>, Node<'a>)> {
    // The parser takes `vector<int> row(n);` for a prototype.
    let is_a_value = |parameter: Node| {
        let is_a_word = parameter.child_count() == 1
            && parameter.child(0).is_some_and(|it| it.kind() == "type_identifier");
        let word = parameter.text();
        is_a_word && !definitions.type_names.contains(word) && word != "string"
    };
    let is_variable = |outer: &Node| {
        let mut around: Vec<Node> = outer.declarators().collect();
        around.retain(|it| it.kind() != "parenthesized_declarator");
        let [.., innermost, _] = around[..] else { return true };
        let list = innermost.field("parameters");
        list.is_none_or(|list| {
            !is_c
                && list.named_child_count() > 0
                && list.children().filter(|it| it.is_named()).all(is_a_value)
        })
    };
    let outer: Vec<Node> =
        declaration.fields("declarator").into_iter().filter(is_variable).collect();
    let names = |outer: Node<'a>| match outer.declarators().last() {
        Some(pattern) if pattern.kind() == "structured_binding_declarator" => {
            pattern.children().collect()
        }
        name => Vec::from_iter(name),
    };
    let pairs =
        outer.into_iter().flat_map(|outer| names(outer).into_iter().map(move |name| (name, outer)));
    pairs.filter(|(name, _)| name.kind() == "identifier").collect()
}

/// `node` for `const struct node *`.
pub(super) fn type_name(declaration: Node) -> String {
    let kind = declaration.field("type");
    let name = kind.map(|kind| kind.field("name").unwrap_or(kind).text()).unwrap_or_default();
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace(['"', '\\'], "")
}
