//! The code that tells the recorder of what stands outside functions: types, globals, and the names
//! of functions.

use super::definitions::variables_in;
use super::describer::Describer;
use super::syntax::{class_body, declared_name, has_word};
use super::types::{Layer, is_definition, is_outside_functions, layers_of, names_of, variable_for};
use crate::source::Node;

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
            Some((end_of_item(node)?, c_type(node, describer)?))
        }
        "enum_specifier" | "struct_specifier" | "class_specifier" if !describer.is_c() => {
            cpp_type(node, describer)
        }
        _ => None,
    }
}

fn is_at_top_level(node: Node) -> bool {
    let holder = node.ancestors().find(|it| !it.kind().starts_with("preproc_"));
    holder.is_some_and(|it| TOP_LEVELS.contains(&it.kind()))
}

/// Just after the semicolon of the outermost declaration that holds it.
fn end_of_item(node: Node) -> Option<usize> {
    end_with_semicolon([node].into_iter().chain(node.ancestors()).find(|it| is_at_top_level(*it))?)
}

fn end_with_semicolon(item: Node) -> Option<usize> {
    let own_last = item.children().next_back().map(|it| *it);
    let mut candidates = own_last.into_iter().chain(item.next_sibling());
    candidates.find(|it| it.kind() == ";").map(|it| it.end_byte())
}

fn at_start(node: Node, describer: &Describer, calls: &str) -> String {
    format!(
        " HTRACE_AT_START(htrace_start_{}_{}, {calls}) ",
        describer.file_index,
        node.start_byte()
    )
}

fn globals(declaration: Node, describer: &Describer) -> Option<String> {
    if has_word(declaration, &["extern", "thread_local", "_Thread_local", "__thread", "register"]) {
        return None;
    }
    let declare = |(name, declarator): (Node, Node)| {
        let name = name.text();
        format!(
            "htrace_declare_global(\"{name}\", {})",
            describer.declared(name, declaration, declarator)
        )
    };
    let variables = variables_in(declaration, describer.definitions, describer.is_c());
    let calls =
        variables.into_iter().map(declare).reduce(|calls, call| format!("{calls}, {call}"))?;
    Some(at_start(declaration, describer, &calls))
}

/// Only for a function that may be pointed to.
fn function_name(definition: Node, describer: &Describer) -> Option<String> {
    let name = declared_name(definition).filter(|it| it.kind() == "identifier")?.text();
    let call = format!("htrace_name_function(\"{name}\", (const void *){name})");
    describer.definitions.is_pointed_to(name).then(|| at_start(definition, describer, &call))
}

fn c_type(definition: Node, describer: &Describer) -> Option<String> {
    let (code, name) = names_of(definition)?;
    let body = definition.field("body")?;
    let (kind, parts) = match definition.kind() {
        "enum_specifier" => ("ENUM", enumerators(body, "")),
        _ => ("STRUCT", fields(body, false, describer)),
    };
    let variable = variable_for((describer.file_index, definition.start_byte()));
    Some(format!(" HTRACE_DESCRIBE({variable}, HTRACE_{kind}, \"{name}\", {code}, {parts}) "))
}

/// A class gets a friend, which can read its private fields. Any other type gets a function after it.
fn cpp_type(definition: Node, describer: &Describer) -> Option<(usize, String)> {
    let body = definition.field("body")?;
    let own_name = definition.field("name");
    let holder = definition.parent().filter(|it| it.field("type") == Some(definition));
    let alias =
        holder.filter(|it| it.kind() == "type_definition").and_then(|it| it.field("declarator"));
    let name = own_name.or(alias).filter(|it| it.kind() == "type_identifier")?.text();
    let parts = match class_body(definition) {
        Some(body) => bases(definition) + &fields(body, false, describer),
        None => enumerators(body, &format!("{name}::")),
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
    Some((end_with_semicolon(item)?, format!(" {keyword} {function}")))
}

fn enumerators(body: Node, scope: &str) -> String {
    let names =
        body.children().filter_map(|it| it.field("name").filter(|_| it.kind() == "enumerator"));
    let part = |name: &str| {
        format!("htrace_number_part(htrace_visit, \"{name}\", (long long){scope}{name}); ")
    };
    names.map(|name| part(name.text())).collect()
}

fn bases(class: Node) -> String {
    let listed =
        class.children().filter(|it| it.kind() == "base_class_clause").flat_map(Node::children);
    let types = listed.filter(|it| {
        ["type_identifier", "template_type", "qualified_identifier"].contains(&it.kind())
    });
    let part = |base: String| {
        format!("htrace::part(htrace_visit, \"\", static_cast<const {base} &>(htrace_object)); ")
    };
    types.map(|base| part(base.text().replace(['\r', '\n'], " "))).collect()
}

fn fields(body: Node, is_in_union: bool, describer: &Describer) -> String {
    let mut code = String::new();
    for member in body.children() {
        if member.kind().starts_with("preproc_if") && describer.is_c() {
            code += "HTRACE_FIELD(\"…\", *htrace_of, {HTRACE_OTHER, 0, \"fields\"}) ";
        }
        if member.kind() != "field_declaration" || has_word(member, &["static"]) {
            continue;
        }
        let named: Vec<Node> = member.fields("declarator");
        let inner =
            member.field("type").filter(|it| is_definition(*it) && it.kind() != "enum_specifier");
        if let Some(anonymous) = inner.filter(|it| named.is_empty() && it.field("name").is_none()) {
            let is_in_union = is_in_union || anonymous.kind() == "union_specifier";
            code.extend(anonymous.field("body").map(|body| fields(body, is_in_union, describer)));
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
    let name = declarator.declarators().last().filter(|it| it.kind() == "field_identifier")?.text();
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
