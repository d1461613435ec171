//! The names that a program defines, which settle what its syntax leaves open.

use std::collections::{HashMap, HashSet};

use super::syntax::{class_body, declared_names, has_word, is_global, parameter_count};
use crate::source::{Masked, Node, Syntax};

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

    /// The parser takes `vector<int> row(n);` and `vector<int> grid(n * m);` for prototypes. Those are
    /// rare inside a function, so there an unknown word counts as a value, unless the name is a function's.
    fn are_arguments(&self, list: Node, name: Node, is_global: bool) -> bool {
        let is_defined = self.globals.contains_key(name.text());
        let is_a_value = |word: &str| {
            let is_known = self.used_as_values.contains(word) || self.macros.contains_key(word);
            !self.type_names.contains(word) && (is_known || !is_global && !is_defined)
        };
        let is_an_expression = |parameter: Node| {
            let first = parameter.child(0).filter(|it| it.kind() == "type_identifier");
            first.is_some_and(|it| is_a_value(it.text()))
                && parameter.field("declarator").is_none_or(|it| it.kind() != "identifier")
        };
        let is_a_function = is_global && is_defined;
        !is_a_function && list.parts().next().is_some() && list.parts().all(is_an_expression)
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

/// The name and the declarator of each variable in a declaration.
pub(super) fn variables_in<'a>(
    declaration: Node<'a>,
    definitions: &Definitions,
    is_c: bool,
) -> Vec<(Node<'a>, Node<'a>)> {
    let is_variable = |outer: &Node| {
        let mut around: Vec<Node> = outer.declarators().collect();
        around.retain(|it| it.kind() != "parenthesized_declarator");
        let [.., innermost, name] = around[..] else { return true };
        innermost.field("parameters").is_none_or(|list| {
            !is_c && definitions.are_arguments(list, name, is_global(declaration))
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
