//! The code that tells the recorder of what stands outside functions: types, globals, and the names
//! of functions.

use tree_sitter::Node;

use super::describer::Describer;
use super::layers::{
    Layer, is_definition, is_outside_functions, layers_of, names_of, variable_for,
};
use super::syntax::{class_body, declarators, declared_name, has_word, variables_in};
use crate::recording::source::syntax::{ancestors, children};

const TOP_LEVELS: [&str; 2] = ["translation_unit", "declaration_list"];

/// Some code for a node, and the byte at which it goes.
pub(super) fn code_for(node: Node, describer: &Describer) -> Option<(usize, String)> {
    if node.has_error() || !is_outside_functions(node) {
        return None;
    }
    match node.kind() {
        "declaration" if is_at_top_level(node) => {
            Some((node.end_byte(), globals(node, describer)?))
        }
        "function_definition" if is_at_top_level(node) => {
            Some((node.end_byte(), function_name(node, describer)?))
        }
        _ if describer.is_c() && is_definition(node) => {
            Some((end_of_item(node, describer.source)?, c_type(node, describer)?))
        }
        "enum_specifier" | "struct_specifier" | "class_specifier" if !describer.is_c() => {
            cpp_type(node, describer)
        }
        _ => None,
    }
}

fn is_at_top_level(node: Node) -> bool {
    let holder = ancestors(node).find(|it| !it.kind().starts_with("preproc_"));
    holder.is_some_and(|it| TOP_LEVELS.contains(&it.kind()))
}

/// Just after the semicolon of the outermost declaration that holds it.
fn end_of_item(node: Node, source: &[u8]) -> Option<usize> {
    end_with_semicolon(
        [node].into_iter().chain(ancestors(node)).find(|it| is_at_top_level(*it))?,
        source,
    )
}

fn end_with_semicolon(item: Node, source: &[u8]) -> Option<usize> {
    let last = if source[item.end_byte() - 1] == b';' {
        item
    } else {
        item.next_sibling().filter(|it| it.kind() == ";")?
    };
    Some(last.end_byte())
}

fn at_start(node: Node, describer: &Describer, calls: &str) -> String {
    format!(
        " HTRACE_AT_START(htrace_start_{}_{}, {calls}) ",
        describer.file_index,
        node.start_byte()
    )
}

fn globals(declaration: Node, describer: &Describer) -> Option<String> {
    if has_word(
        declaration,
        &["extern", "thread_local", "_Thread_local", "__thread", "register"],
        describer.source,
    ) {
        return None;
    }
    let declare = |(name, declarator): (Node, Node)| {
        let name = describer.text(name);
        format!(
            "htrace_declare_global(\"{name}\", {})",
            describer.declared(&name, declaration, declarator)
        )
    };
    let variables =
        variables_in(declaration, describer.definitions, describer.source, describer.is_c());
    let calls =
        variables.into_iter().map(declare).reduce(|calls, call| format!("{calls}, {call}"))?;
    Some(at_start(declaration, describer, &calls))
}

/// Only for a function that may be pointed to.
fn function_name(definition: Node, describer: &Describer) -> Option<String> {
    let name = describer.text(declared_name(definition).filter(|it| it.kind() == "identifier")?);
    let call = format!("htrace_name_function(\"{name}\", (const void *){name})");
    describer.definitions.is_pointed_to(&name).then(|| at_start(definition, describer, &call))
}

fn c_type(definition: Node, describer: &Describer) -> Option<String> {
    let (code, name) = names_of(definition, describer.source)?;
    let body = definition.child_by_field_name("body")?;
    let (kind, parts) = match definition.kind() {
        "enum_specifier" => ("ENUM", enumerators(body, "", describer)),
        _ => ("STRUCT", fields(body, false, describer)),
    };
    let variable = variable_for((describer.file_index, definition.start_byte()));
    Some(format!(" HTRACE_DESCRIBE({variable}, HTRACE_{kind}, \"{name}\", {code}, {parts}) "))
}

/// A class gets a friend, which can read its private fields. Any other type gets a function after it.
fn cpp_type(definition: Node, describer: &Describer) -> Option<(usize, String)> {
    let body = definition.child_by_field_name("body")?;
    let own_name = definition.child_by_field_name("name");
    let holder =
        definition.parent().filter(|it| it.child_by_field_name("type") == Some(definition));
    let alias = holder
        .filter(|it| it.kind() == "type_definition")
        .and_then(|it| it.child_by_field_name("declarator"));
    let name = describer.text(own_name.or(alias).filter(|it| it.kind() == "type_identifier")?);
    let parts = match class_body(definition) {
        Some(body) => bases(definition, describer) + &fields(body, false, describer),
        None => enumerators(body, &format!("{name}::"), describer),
    };
    let function = format!(
        "void htrace_fields(const {name} &htrace_object, htrace_exactly<{name}>, struct htrace_visit *htrace_visit) \
         {{ const {name} *htrace_of = __builtin_addressof(htrace_object); {parts} }} "
    );
    if class_body(definition).is_some() && own_name.is_some() {
        return Some((body.end_byte() - 1, format!("friend {function}")));
    }
    let item = holder.unwrap_or(definition);
    let keyword = if is_at_top_level(item) { "inline" } else { "friend" };
    Some((end_with_semicolon(item, describer.source)?, format!(" {keyword} {function}")))
}

fn enumerators(body: Node, scope: &str, describer: &Describer) -> String {
    let names = children(body)
        .filter_map(|it| it.child_by_field_name("name").filter(|_| it.kind() == "enumerator"));
    let part = |name: String| {
        format!("htrace_number_part(htrace_visit, \"{name}\", (long long){scope}{name}); ")
    };
    names.map(|name| part(describer.text(name))).collect()
}

fn bases(class: Node, describer: &Describer) -> String {
    let listed = children(class).filter(|it| it.kind() == "base_class_clause").flat_map(children);
    let types = listed.filter(|it| {
        ["type_identifier", "template_type", "qualified_identifier"].contains(&it.kind())
    });
    let part = |base: String| {
        format!("htrace::part(htrace_visit, \"\", static_cast<const {base} &>(htrace_object)); ")
    };
    types.map(|base| part(describer.text(base).replace(['\r', '\n'], " "))).collect()
}

fn fields(body: Node, is_in_union: bool, describer: &Describer) -> String {
    let mut code = String::new();
    for member in children(body) {
        if member.kind().starts_with("preproc_if") && describer.is_c() {
            code += "HTRACE_FIELD(\"…\", *htrace_of, {HTRACE_OTHER, 0, \"fields\"}) ";
        }
        if member.kind() != "field_declaration" || has_word(member, &["static"], describer.source) {
            continue;
        }
        let named: Vec<Node> =
            member.children_by_field_name("declarator", &mut member.walk()).collect();
        let inner = member
            .child_by_field_name("type")
            .filter(|it| is_definition(*it) && it.kind() != "enum_specifier");
        if let Some(anonymous) =
            inner.filter(|it| named.is_empty() && it.child_by_field_name("name").is_none())
        {
            let is_in_union = is_in_union || anonymous.kind() == "union_specifier";
            code.extend(
                anonymous
                    .child_by_field_name("body")
                    .map(|body| fields(body, is_in_union, describer)),
            );
        }
        code.extend(named.into_iter().filter_map(|it| field(member, it, is_in_union, describer)));
    }
    code
}

fn field(
    member: Node,
    declarator: Node,
    is_in_union: bool,
    describer: &Describer,
) -> Option<String> {
    let name = describer
        .text(declarators(Some(declarator)).last().filter(|it| it.kind() == "field_identifier")?);
    let value = format!("htrace_of->{name}");
    Some(if name.is_empty() || layers_of(Some(declarator)).first() == Some(&Layer::Function) {
        return None;
    } else if declarator.next_named_sibling().is_some_and(|it| it.kind() == "bitfield_clause") {
        format!("htrace_number_part(htrace_visit, \"{name}\", (long long){value}); ")
    } else if describer.is_c() {
        format!(
            "HTRACE_FIELD(\"{name}\", {value}, {}) ",
            describer.type_of(member, Some(declarator)).code(&value)
        )
    } else {
        format!(
            "htrace::{}part(htrace_visit, \"{name}\", {value}); ",
            if is_in_union { "union_" } else { "" }
        )
    })
}
