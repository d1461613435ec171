//! The code that describes a function's parameters and result, and a class's fields.

use tree_sitter::Node;

use super::Dialect;
use super::instrument::Instrumenter;
use super::syntax::{
    children, class_body, data_fields, declarators, declared_name, descendants, has_word, type_name,
};

impl Instrumenter<'_> {
    /// Gives a C++ class a friend that lists its fields. A class inside a function can have none.
    pub(super) fn befriend(&mut self, node: Node) {
        let Some((body, name)) = class_body(node).zip(node.child_by_field_name("name")) else {
            return;
        };
        let is_local = std::iter::successors(node.parent(), Node::parent)
            .any(|it| it.kind() == "compound_statement");
        if self.dialect == Dialect::C
            || is_local
            || node.has_error()
            || name.kind() != "type_identifier"
        {
            return;
        }
        let name = self.text(name);
        let field = |(field, _): (String, String)| {
            format!(" ht::field(ht_before, \"{name}\", \"{field}\", ht_of.{field});")
        };
        let fields: String = data_fields(body, self.source).into_iter().map(field).collect();
        let friend = format!(
            "friend void ht_fields(const {name} &ht_of, ht::Exactly<{name}>, const char **ht_before) {{{fields} }}"
        );
        self.edits.insert(body.end_byte() - 1, friend);
    }

    pub(super) fn result_type(
        &self,
        node: Node,
        signature: Node,
        body: Node,
    ) -> Option<(String, String)> {
        let trailing = children(signature)
            .find(|it| it.kind() == "trailing_return_type")
            .and_then(|it| it.named_child(0));
        let around =
            declarators(node.child_by_field_name("declarator")).take_while(|it| *it != signature);
        let marks: String =
            around.filter_map(|it| it.child(0)).map(|mark| self.text(mark)).collect();
        let written = match (trailing, node.child_by_field_name("type")) {
            (Some(kind), _) => self.text(kind),
            (None, Some(kind)) => format!(
                "{}{} {marks}",
                if has_word(node, &["const"], self.source) { "const " } else { "" },
                self.text(kind)
            ),
            (None, None) if node.kind() == "lambda_expression" => "auto".into(),
            (None, None) if self.dialect == Dialect::C => "signed".into(),
            (None, None) => "void".into(),
        };
        let written = written.split_whitespace().collect::<Vec<_>>().join(" ");
        // Where the type is deduced, `return f(x);` may return nothing.
        let is_bare = |it: Node| it.kind() == "return_statement" && it.named_child_count() == 0;
        let last = children(body).filter(|it| it.is_named() && it.kind() != "comment").last();
        let may_fall_off =
            last.is_none_or(|last| !descendants(last).any(|it| it.kind() == "return_statement"));
        let is_void = written == "void"
            || written == "auto" && (may_fall_off || descendants(body).any(is_bare));
        let shown = type_name(node, self.source) + if marks.is_empty() { "" } else { "*" };
        (!is_void && !marks.contains('(')).then_some((written, shown))
    }

    /// Their names for the definition, and the code that describes them.
    pub(super) fn parameters(&self, role: &str, signature: Node) -> (String, String) {
        let (mut names, mut values) = (String::new(), String::new());
        if role == "method" {
            (names, values) = ("\\tthis".into(), " ht::put_receiver(this);".into());
        }
        let parameters = signature.child_by_field_name("parameters").into_iter().flat_map(children);
        for parameter in parameters.filter(|_| role != "main") {
            let Some(variable) = declared_name(parameter).map(|name| self.text(name)) else {
                continue;
            };
            let around: Vec<&str> = declarators(parameter.child_by_field_name("declarator"))
                .map(|it| it.kind())
                .collect();
            let value = match around[..] {
                _ if around.contains(&"variadic_declarator") => {
                    format!("ht::put_all({variable}...);")
                }
                _ if around.contains(&"function_declarator") => self.value(&variable, "function"),
                [_, _, ..] => self.value(&variable, &(type_name(parameter, self.source) + "*")),
                _ => self.value(&variable, &type_name(parameter, self.source)),
            };
            names += &format!("\\t{variable}");
            values += &format!(" ht_next_value(); {value}");
        }
        (names, values)
    }

    /// Code that describes a variable. C has no templates, so a struct's fields are listed here.
    pub(super) fn value(&self, variable: &str, kind: &str) -> String {
        let fields = self
            .definitions
            .fields
            .get(kind)
            .filter(|fields| self.dialect == Dialect::C && !fields.is_empty());
        let Some(fields) = fields else {
            let name =
                kind.strip_suffix('*').filter(|name| self.definitions.fields.contains_key(*name));
            return format!("HT_VALUE({variable}, \"{}\")", name.unwrap_or(kind));
        };
        let field = |(index, (field, field_kind)): (usize, &(String, String))| {
            let before = if index == 0 { format!("{kind}(") } else { ", ".into() };
            let value = if field_kind == kind {
                String::new()
            } else {
                self.value(&format!("{variable}.{field}"), field_kind)
            };
            format!("ht_put(\"{before}{field}=\"); {value} ")
        };
        fields.iter().enumerate().map(field).collect::<String>() + "ht_put(\")\");"
    }
}
