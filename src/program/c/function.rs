//! A function or a named lambda, as the parser found it.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::syntax::{
    Definitions, class_body, declarators, declared_name, has_word, parameter_count, scope_and_name,
};
use crate::recording::source::syntax::{ancestors, children, descendants, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Main,
    Method,
    Function,
}

pub(super) struct FunctionSyntax<'a> {
    pub(super) whole: Node<'a>,
    pub(super) name: Node<'a>,
    /// The declarator that holds its parameters.
    pub(super) signature: Node<'a>,
    pub(super) body: Node<'a>,
    pub(super) role: Role,
}

impl<'a> FunctionSyntax<'a> {
    pub(super) fn defined_by(
        whole: Node<'a>,
        definitions: &Definitions,
        source: &[u8],
    ) -> Option<Self> {
        let signature = declarators(whole.child_by_field_name("declarator"))
            .filter(|it| it.kind().ends_with("function_declarator"))
            .last()?;
        let (scope, name) = scope_and_name(signature.child_by_field_name("declarator")?);
        let holder = ancestors(whole).find(|it| it.kind() != "template_declaration");
        let is_member = if holder.is_some_and(|it| it.kind() == "field_declaration_list") {
            !has_word(whole, &["static"], source)
        } else {
            scope.is_some_and(|class| {
                let method = (text(class, source), text(name, source), parameter_count(signature));
                definitions.methods.get(&method) == Some(&true)
            })
        };
        // A constructor's object is not yet whole, and a destructor's no longer.
        let role = if is_member && whole.child_by_field_name("type").is_some() {
            Role::Method
        } else if text(name, source) == "main" {
            Role::Main
        } else {
            Role::Function
        };
        let try_block = || children(whole).find(|it| it.kind() == "try_statement");
        let body = whole.child_by_field_name("body").or_else(try_block)?;
        Some(Self { whole, name, signature, body, role })
    }

    /// Only a lambda that is given a name can call itself.
    pub(super) fn of_lambda(whole: Node<'a>, source: &[u8]) -> Option<Self> {
        let parent = whole.parent()?;
        let is_in_brackets = ["initializer_list", "argument_list"].contains(&parent.kind());
        let holder = if is_in_brackets { parent.parent()? } else { parent };
        let variable =
            holder.child_by_field_name("declarator").or(holder.child_by_field_name("left"));
        let lambda = Self {
            whole,
            name: declared_name(variable?)?,
            signature: whole.child_by_field_name("declarator")?,
            body: whole.child_by_field_name("body")?,
            role: Role::Function,
        };
        // `function<…> f{lambda}` names the lambda, but `thread t{lambda}` does not.
        let calls_the_name = |node: Node| {
            let callee = node.child_by_field_name("function");
            callee.is_some_and(|it| text(it, source) == text(lambda.name, source))
        };
        (!is_in_brackets || descendants(lambda.body).any(calls_the_name)).then_some(lambda)
    }

    pub(super) fn parameters(&self) -> impl Iterator<Item = Node<'a>> {
        self.signature.child_by_field_name("parameters").into_iter().flat_map(children)
    }

    pub(super) fn parameter_names(&self, source: &[u8]) -> Vec<String> {
        self.parameters().filter_map(declared_name).map(|name| text(name, source)).collect()
    }

    /// Why it cannot be traced, if it cannot.
    pub(super) fn obstacle(&self, source: &[u8]) -> Option<&'static str> {
        if has_word(self.whole, &["constexpr", "consteval"], source) {
            Some("it is constexpr")
        } else if self.body.kind() != "compound_statement" {
            Some("its body is a try block")
        } else if descendants(self.body).any(|it| it.kind().starts_with("co_")) {
            Some("it is a coroutine")
        } else if self.recurses_before_its_body(source) {
            Some("it calls itself in its initializer list, before its body starts")
        } else {
            None
        }
    }

    /// As in `Node(int n) : next(new Node(n - 1))`, or the same with `make_unique<Node>`.
    fn recurses_before_its_body(&self, source: &[u8]) -> bool {
        let lists = children(self.whole).filter(|it| it.kind() == "field_initializer_list");
        let made = lists.flat_map(descendants).filter_map(|it| match it.kind() {
            "new_expression" => it.child_by_field_name("type"),
            "call_expression" => it.child_by_field_name("function"),
            _ => None,
        });
        let name = text(self.name, source);
        made.flat_map(descendants).any(|word| text(word, source) == name)
    }

    /// The names in its body.
    pub(super) fn words(&self, source: &[u8]) -> BTreeSet<String> {
        let names = descendants(self.body)
            .filter(|it| ["identifier", "field_identifier"].contains(&it.kind()));
        names.map(|name| text(name, source)).collect()
    }

    /// That of the class of which it is a member.
    pub(super) fn class_name(&self, source: &[u8]) -> Option<String> {
        let written =
            self.signature.child_by_field_name("declarator").and_then(|it| scope_and_name(it).0);
        let around = || {
            ancestors(self.whole).find(|it| class_body(*it).is_some())?.child_by_field_name("name")
        };
        written.or_else(around).map(|name| text(name, source))
    }

    /// Whether it calls nothing but itself, as far as C's syntax tells.
    pub(super) fn calls_only_itself(&self, definitions: &Definitions, source: &[u8]) -> bool {
        let name = text(self.name, source);
        descendants(self.body).all(|node| match node.kind() {
            "call_expression" => {
                node.child_by_field_name("function").is_some_and(|it| text(it, source) == name)
            }
            "identifier" => !definitions.macros.contains_key(&text(node, source)),
            kind => !["gnu_asm_expression", "attribute_specifier", "ERROR"].contains(&kind),
        })
    }

    /// A macro can hide a loop from the parser, and a mark would then become that loop's body.
    pub(super) fn is_understood(&self) -> bool {
        let hides_a_loop = |it: Node| {
            it.kind() == "function_definition"
                && it.parent().is_some_and(|it| it.kind() == "compound_statement")
        };
        !self.body.has_error() && !descendants(self.body).any(hides_a_loop)
    }
}
