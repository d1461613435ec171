//! What the instrumenter needs to know of declarations.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::Node;

use crate::recording::source::syntax::{children, descendants, text};

/// Any bytes as the inside of a string literal.
pub(super) fn escaped(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    bytes.iter().map(letter).collect()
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

/// The functions and variables that a definition or a declaration brings into being.
pub(super) fn declared_names(declaration: Node) -> Vec<Node> {
    let is_prototype = |outer: &Node| {
        declaration.kind() == "declaration"
            && declarators(Some(*outer)).any(|it| it.kind() == "function_declarator")
    };
    let mut cursor = declaration.walk();
    let outer = declaration.children_by_field_name("declarator", &mut cursor);
    outer.filter(|it| !is_prototype(it)).filter_map(|it| declarators(Some(it)).last()).collect()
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
    pub(super) fn declared_in<'a>(files: impl Iterator<Item = (Node<'a>, &'a [u8])>) -> Self {
        let mut definitions = Self::default();
        for (root, source) in files {
            for node in descendants(root) {
                definitions.add_class(node, source);
                definitions.add_names(node, source);
            }
            definitions.add_macros(source);
        }
        definitions
    }

    /// For a function. One that is overloaded has no one address.
    pub(super) fn is_pointed_to(&self, name: &str) -> bool {
        self.used_as_values.contains(name) && self.globals.get(name) == Some(&1)
    }

    fn add_names(&mut self, node: Node, source: &[u8]) {
        let is_global = ["translation_unit", "declaration_list"].contains(&node.kind())
            || node.kind().starts_with("preproc_");
        let named_function = match node.kind() {
            "call_expression" | "function_declarator" => node.child(0),
            _ => None,
        };
        for child in children(node) {
            match child.kind() {
                "identifier" if Some(child) != named_function => {
                    self.used_as_values.insert(text(child, source));
                }
                "function_definition" | "declaration" if is_global => {
                    for name in declared_names(child) {
                        *self.globals.entry(text(name, source)).or_default() += 1;
                    }
                }
                "type_identifier"
                    if node.kind().ends_with("_specifier")
                        || ["type_definition", "alias_declaration"].contains(&node.kind()) =>
                {
                    self.type_names.insert(text(child, source));
                }
                _ => {}
            }
        }
    }

    /// The parser is not shown them.
    fn add_macros(&mut self, source: &[u8]) {
        static MACRO: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?-u)#[ \t]*define[ \t]+(\w+)((?:\\\r?\n|[^\n])*)")
                .expect("the pattern is valid")
        });
        for (_, [name, body]) in MACRO.captures_iter(source).map(|found| found.extract()) {
            let marks: Vec<u8> =
                body.iter().copied().filter(|it| !b" \t\r\n\\".contains(it)).collect();
            let holds_a_body = marks.windows(2).any(|pair| pair == b"){");
            self.macros.insert(String::from_utf8_lossy(name).into(), holds_a_body);
        }
    }

    fn add_class(&mut self, node: Node, source: &[u8]) {
        let Some(body) = class_body(node) else { return };
        let own_name = node.child_by_field_name("name").map(|name| text(name, source));
        let is_static = |it: &Node| {
            has_word(*it, &["static"], source) && !has_word(*it, &["const", "constexpr"], source)
        };
        let declarations =
            children(body).filter(|it| it.kind() == "field_declaration").filter(is_static);
        let fields = declarations
            .filter(|it| declarators(Some(*it)).all(|it| it.kind() != "function_declarator"));
        let names = fields.flat_map(declared_names).map(|name| text(name, source));
        self.statics.entry(own_name.clone().unwrap_or_default()).or_default().extend(names);
        let members = children(body).flat_map(|member| {
            if member.kind() == "template_declaration" {
                children(member).collect()
            } else {
                vec![member]
            }
        });
        for member in members {
            let signature = declarators(Some(member)).find(|it| it.kind() == "function_declarator");
            if let Some((class, signature)) = own_name.clone().zip(signature)
                && let Some(name) = signature.child_by_field_name("declarator")
            {
                // Of overloads that cannot be told apart, a static one decides.
                let method = (class, text(name, source), parameter_count(signature));
                *self.methods.entry(method).or_insert(true) &=
                    !has_word(member, &["static"], source);
            }
        }
    }
}

pub(super) fn parameter_count(signature: Node) -> usize {
    signature.child_by_field_name("parameters").map_or(0, |list| list.named_child_count())
}

pub(super) fn class_body(node: Node) -> Option<Node> {
    node.child_by_field_name("body")
        .filter(|_| ["struct_specifier", "class_specifier"].contains(&node.kind()))
}

/// The name and the declarator of each variable in a declaration.
pub(super) fn variables_in<'a>(
    declaration: Node<'a>,
    definitions: &Definitions,
    source: &[u8],
    is_c: bool,
) -> Vec<(Node<'a>, Node<'a>)> {
    // The parser takes `vector<int> row(n);` for a prototype.
    let is_a_value = |parameter: Node| {
        let is_a_word = parameter.child_count() == 1
            && parameter.child(0).is_some_and(|it| it.kind() == "type_identifier");
        let word = text(parameter, source);
        is_a_word && !definitions.type_names.contains(&word) && word != "string"
    };
    let is_variable = |outer: &Node| {
        let mut around: Vec<Node> = declarators(Some(*outer)).collect();
        around.retain(|it| it.kind() != "parenthesized_declarator");
        let [.., innermost, _] = around[..] else { return true };
        let list = innermost.child_by_field_name("parameters");
        list.is_none_or(|list| {
            !is_c
                && list.named_child_count() > 0
                && children(list).filter(Node::is_named).all(is_a_value)
        })
    };
    let outer: Vec<Node> = declaration
        .children_by_field_name("declarator", &mut declaration.walk())
        .filter(is_variable)
        .collect();
    let names = |outer: Node<'a>| match declarators(Some(outer)).last() {
        Some(pattern) if pattern.kind() == "structured_binding_declarator" => {
            children(pattern).collect()
        }
        name => Vec::from_iter(name),
    };
    let pairs =
        outer.into_iter().flat_map(|outer| names(outer).into_iter().map(move |name| (name, outer)));
    pairs.filter(|(name, _)| name.kind() == "identifier").collect()
}

/// `node` for `const struct node *`.
pub(super) fn type_name(declaration: Node, source: &[u8]) -> String {
    let kind = declaration.child_by_field_name("type");
    let name = kind
        .map(|kind| text(kind.child_by_field_name("name").unwrap_or(kind), source))
        .unwrap_or_default();
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace(['"', '\\'], "")
}
