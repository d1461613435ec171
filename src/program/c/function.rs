//! A function or a named lambda, as the parser found it.

use std::collections::BTreeSet;

use super::definitions::Definitions;
use super::syntax::{
    class_body, declarators, declared_name, has_word, is_global, is_in_a_class, parameter_count,
    scope_and_name,
};
use crate::source::Node;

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
    pub(super) fn defined_by(whole: Node<'a>, definitions: &Definitions) -> Option<Self> {
        let signature = declarators(whole.field("declarator"))
            .filter(|it| it.kind().ends_with("function_declarator"))
            .last()?;
        let (scope, name) = scope_and_name(signature.field("declarator")?);
        let is_member = if is_in_a_class(whole) {
            !has_word(whole, &["static"])
        } else {
            scope.is_some_and(|class| {
                let method = (class.text().into(), name.text().into(), parameter_count(signature));
                definitions.methods.get(&method) == Some(&true)
            })
        };
        // A constructor's object is not yet whole, and a destructor's no longer.
        let role = if is_member && whole.field("type").is_some() {
            Role::Method
        } else if name.text() == "main" && scope.is_none() && is_outside_all_scopes(whole) {
            Role::Main
        } else {
            Role::Function
        };
        let try_block = || whole.children().find(|it| it.kind() == "try_statement");
        let body = whole.field("body").or_else(try_block)?;
        Some(Self { whole, name, signature, body, role })
    }

    /// Only a lambda that is given a name can call itself.
    pub(super) fn of_lambda(whole: Node<'a>) -> Option<Self> {
        let parent = whole.parent()?;
        let is_in_brackets = ["initializer_list", "argument_list"].contains(&parent.kind());
        let holder = if is_in_brackets { parent.parent()? } else { parent };
        let variable = holder.field("declarator").or(holder.field("left"));
        let lambda = Self {
            whole,
            name: declared_name(variable?)?,
            signature: whole.field("declarator")?,
            body: whole.field("body")?,
            role: Role::Function,
        };
        // `function<…> f{lambda}` names the lambda, but `thread t{lambda}` does not.
        let calls_the_name = |node: Node| {
            let callee = node.field("function");
            callee.is_some_and(|it| it.text() == lambda.name.text())
        };
        (!is_in_brackets || lambda.body.descendants().any(calls_the_name)).then_some(lambda)
    }

    pub(super) fn parameters(&self) -> impl Iterator<Item = Node<'a>> {
        self.signature.field("parameters").into_iter().flat_map(Node::parts)
    }

    pub(super) fn parameter_names(&self) -> Vec<&'a str> {
        self.parameters().filter_map(declared_name).map(|name| name.text()).collect()
    }

    /// Why it cannot be traced, if it cannot.
    pub(super) fn obstacle(&self) -> Option<&'static str> {
        if has_word(self.whole, &["constexpr", "consteval"]) {
            Some("it is constexpr")
        } else if self.body.kind() != "compound_statement" {
            Some("its body is a try block")
        } else if self.body.descendants().any(|it| it.kind().starts_with("co_")) {
            Some("it is a coroutine")
        } else if self.recurses_before_its_body() {
            Some("it calls itself in its initializer list, before its body starts")
        } else {
            None
        }
    }

    /// As in `Node(int n) : next(new Node(n - 1))`, or the same with `make_unique<Node>`.
    fn recurses_before_its_body(&self) -> bool {
        let lists = self.whole.children().filter(|it| it.kind() == "field_initializer_list");
        let mut made = lists.flat_map(Node::descendants).filter_map(type_made_by);
        made.any(|made| scope_and_name(made).1.text() == self.name.text())
    }

    /// The names in its body.
    pub(super) fn words(&self) -> BTreeSet<&'a str> {
        self.body.names().map(Node::text).collect()
    }

    /// That of the class of which it is a member.
    pub(super) fn class_name(&self) -> Option<&'a str> {
        let written = self.signature.field("declarator").and_then(|it| scope_and_name(it).0);
        let around = || self.whole.ancestors().find(|it| class_body(*it).is_some())?.field("name");
        written.or_else(around).map(|name| name.text())
    }

    /// Whether it calls nothing but itself, as far as C's syntax tells.
    pub(super) fn calls_only_itself(&self, definitions: &Definitions) -> bool {
        let name = self.name.text();
        self.body.descendants().all(|node| match node.kind() {
            "call_expression" => node.field("function").is_some_and(|it| it.text() == name),
            "identifier" => !definitions.macros.contains_key(node.text()),
            kind => !["gnu_asm_expression", "attribute_specifier", "ERROR"].contains(&kind),
        })
    }

    /// A macro can hide a loop from the parser, and a mark would then become that loop's body.
    pub(super) fn is_understood(&self) -> bool {
        let hides_a_loop = |it: Node| {
            it.kind() == "function_definition"
                && it.parent().is_some_and(|it| it.kind() == "compound_statement")
        };
        !self.body.has_error() && !self.body.descendants().any(hides_a_loop)
    }
}

fn is_outside_all_scopes(function: Node) -> bool {
    is_global(function) && function.ancestors().all(|it| it.kind() != "namespace_definition")
}

/// Returns `Node` for `new Node(1)`, `Node(1)` and `make_unique<Node>(1)`.
fn type_made_by(expression: Node) -> Option<Node> {
    let call = expression.as_call()?;
    let callee = expression.any_field(&["type", "function"])?;
    if ["make_unique", "make_shared"].contains(&call.name) {
        return callee.descendants().find(|it| it.kind() == "type_descriptor")?.field("type");
    }
    // The parser ends `new Node*[26]` before the star. It makes only pointers.
    let makes_pointers = callee.following_token().is_some_and(|it| it.kind() == "*");
    (!makes_pointers).then_some(callee)
}
