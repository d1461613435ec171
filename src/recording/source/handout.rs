//! The source on a sheet of paper: the functions that are shown, and the helpers that they name.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use tree_sitter::Node;

use super::listing::code_line;
use super::syntax::{self, FUNCTIONS, Grammar, descendants, extent, function_at};
use crate::model::CodeLine;
use crate::recording::model::Recording;

struct SourceFunction<'a> {
    file: usize,
    node: Node<'a>,
    name: Option<String>,
    is_shown: bool,
}

/// Comments and docstrings often hold a worked example, so an exercise has none.
pub(crate) fn lines(recording: &Recording, has_comments: bool) -> Vec<CodeLine> {
    let mut lines = Vec::new();
    for ((name, text), numbers) in recording.header.sources.iter().zip(line_numbers(recording)) {
        let text = match Grammar::of_file(Path::new(name)) {
            Some(grammar) if !has_comments => without_comments(grammar, text),
            _ => text.clone(),
        };
        let numbered = (1..)
            .zip(text.lines())
            .filter(|(number, line)| numbers.contains(number) && !line.trim().is_empty());
        lines.extend(
            numbered.map(|(number, line)| code_line(Some(number as u32), line.trim_end(), "…")),
        );
    }
    let margin = lines.iter().map(|line| line.indent).min().unwrap_or(0);
    lines.iter_mut().for_each(|line| line.indent -= margin);
    lines
}

/// Returns the numbers of the lines on the sheet, for each of the recording's files.
pub(super) fn line_numbers(recording: &Recording) -> Vec<BTreeSet<usize>> {
    let parse = |(name, text): &'_ (String, String)| {
        Some(Grammar::of_file(Path::new(name))?.parse(text.as_bytes()))
    };
    let sources = &recording.header.sources;
    let trees: Vec<_> = sources.iter().map(parse).collect();
    let mut functions = Vec::new();
    for (file, ((name, text), tree)) in sources.iter().zip(&trees).enumerate() {
        let Some(tree) = tree else { continue };
        let calls =
            recording.calls.iter().filter(|call| recording.file_of(Some(call.index)) == Some(name));
        let first_lines: HashSet<u32> = calls.filter_map(|call| call.start.line).collect();
        let shown: Vec<Node> =
            first_lines.iter().filter_map(|&line| function_at(tree, line as usize)).collect();
        let nodes = descendants(tree.root_node())
            .filter(|it| it.is_named() && FUNCTIONS.contains(&it.kind()));
        functions.extend(nodes.map(|node| SourceFunction {
            file,
            node,
            name: name_of(node, text),
            is_shown: shown.contains(&node),
        }));
    }
    add_helpers(&mut functions, sources);

    let mut numbers = vec![BTreeSet::new(); sources.len()];
    for function in functions.iter().filter(|it| it.is_shown) {
        numbers[function.file].extend(extent(function.node));
    }
    numbers
}

fn add_helpers(functions: &mut [SourceFunction], sources: &[(String, String)]) {
    loop {
        let names_in = |function: &SourceFunction| {
            let identifiers = descendants(function.node).filter(may_name_a_function);
            identifiers
                .map(|it| syntax::text(it, sources[function.file].1.as_bytes()))
                .collect::<Vec<_>>()
        };
        let named: HashSet<String> =
            functions.iter().filter(|it| it.is_shown).flat_map(names_in).collect();
        let is_needed = |it: &&mut SourceFunction| {
            !it.is_shown && it.name.as_ref().is_some_and(|name| named.contains(name))
        };
        if functions.iter_mut().filter(is_needed).map(|it| it.is_shown = true).count() == 0 {
            return;
        }
    }
}

/// The name of a type calls its constructor only after `new`.
fn may_name_a_function(node: &Node) -> bool {
    let is_after_new = || {
        let mut outer = std::iter::successors(node.parent(), Node::parent).take(2);
        outer.any(|it| matches!(it.kind(), "object_creation_expression" | "new_expression"))
    };
    match node.kind() {
        "type_identifier" => is_after_new(),
        kind => kind.ends_with("identifier"),
    }
}

/// In C and C++ the name is at the end of a chain of declarators.
fn name_of(function: Node, text: &str) -> Option<String> {
    let chain = std::iter::successors(Some(function), |node| {
        node.child_by_field_name("declarator").or(node.child_by_field_name("name"))
    });
    let name = chain.skip(1).last()?;
    Some(syntax::text(name, text.as_bytes()))
}

fn without_comments(grammar: Grammar, text: &str) -> String {
    let (tree, mut code) = (grammar.parse(text.as_bytes()), grammar.code_of(text.as_bytes()));
    let root = tree.root_node();
    let is_a_docstring = |node: &Node| {
        node.kind() == "expression_statement"
            && node.child(0).is_some_and(|it| it.kind() == "string")
    };
    for node in descendants(root).filter(|it| it.kind().ends_with("comment") || is_a_docstring(it))
    {
        syntax::blank(&mut code, node.byte_range());
    }
    String::from_utf8_lossy(&code).into()
}
