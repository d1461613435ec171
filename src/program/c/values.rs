//! The code that describes a function's parameters and result, and a class's fields.

use tree_sitter::Node;

use super::function::{Function, Role};
use super::syntax::{Definitions, class_body, data_fields, declarators, declared_name, type_name};
use crate::program::file::Language;
use crate::recording::source::syntax::{ancestors, text};

pub(super) struct Describer<'a> {
    pub(super) language: Language,
    pub(super) source: &'a [u8],
    pub(super) definitions: &'a Definitions,
}

impl Describer<'_> {
    /// A friend that lists the fields of a C++ class, and the place for it. A local class can have none.
    pub(super) fn friend_of(&self, class: Node) -> Option<(usize, String)> {
        let (body, name) = (class_body(class)?, class.child_by_field_name("name")?);
        let is_local = ancestors(class).any(|it| it.kind() == "compound_statement");
        let is_plain = !class.has_error() && name.kind() == "type_identifier";
        if self.language == Language::C || is_local || !is_plain {
            return None;
        }
        let name = text(name, self.source);
        let field = |(field, _): (String, String)| {
            format!(" htrace_field(htrace_has, \"{name}\", \"{field}\", htrace_of.{field});")
        };
        let fields: String = data_fields(body, self.source).into_iter().map(field).collect();
        let parameters =
            format!("const {name} &htrace_of, htrace_exactly<{name}>, bool *htrace_has");
        Some((
            body.end_byte() - 1,
            format!("friend void htrace_fields({parameters}) {{{fields} }}"),
        ))
    }

    /// Each one's name, and the code that describes it.
    pub(super) fn parameters(&self, function: &Function) -> Vec<(String, String)> {
        let receiver = ("this".into(), "htrace_describe_receiver(this);".into());
        let described = function.parameters().filter_map(|parameter| self.parameter(parameter));
        match function.role {
            Role::Main => Vec::new(),
            Role::Method => [receiver].into_iter().chain(described).collect(),
            Role::Function => described.collect(),
        }
    }

    fn parameter(&self, parameter: Node) -> Option<(String, String)> {
        let variable = text(declared_name(parameter)?, self.source);
        let around: Vec<&str> =
            declarators(parameter.child_by_field_name("declarator")).map(|it| it.kind()).collect();
        let kind = type_name(parameter, self.source);
        let value = match around[..] {
            _ if around.contains(&"variadic_declarator") => {
                format!("htrace_describe_all({variable}...);")
            }
            _ if around.contains(&"function_declarator") => self.value(&variable, "function"),
            [_, _, ..] => self.value(&variable, &format!("{kind}*")),
            _ => self.value(&variable, &kind),
        };
        Some((variable, format!("htrace_next_value(); {value}")))
    }

    /// Code that describes a variable. C has no templates, so a struct's fields are listed here.
    pub(super) fn value(&self, variable: &str, kind: &str) -> String {
        let structs = &self.definitions.fields;
        let fields = structs.get(kind).filter(|it| self.language == Language::C && !it.is_empty());
        let Some(fields) = fields else {
            let name = kind.strip_suffix('*').filter(|name| structs.contains_key(*name));
            return format!("HTRACE_VALUE({variable}, \"{}\")", name.unwrap_or(kind));
        };
        let field = |(index, (field, field_kind)): (usize, &(String, String))| {
            let before = if index == 0 { format!("{kind}(") } else { ", ".into() };
            let value = if field_kind == kind {
                String::new()
            } else {
                self.value(&format!("{variable}.{field}"), field_kind)
            };
            format!("htrace_put(\"{before}{field}=\"); {value} ")
        };
        fields.iter().enumerate().map(field).collect::<String>() + "htrace_put(\")\");"
    }
}
