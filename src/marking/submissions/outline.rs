//! What a source file offers and what it asks for, as far as its text tells.

use std::collections::HashSet;
use std::path::Path;

use tree_sitter::Node;

use super::handed_in::HandedInFile;
use crate::program::read_source;
use crate::recording::source::syntax::{Grammar, ancestors, children, descendants, text};

const JAVA_TYPES: [&str; 4] =
    ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];

pub(super) struct Outline {
    pub(super) file: HandedInFile,
    pub(super) grammar: Option<Grammar>,
    pub(super) text: String,
    /// Whether running it would do anything.
    pub(super) can_start: bool,
    pub(super) functions: HashSet<String>,
    /// The names by which other files ask for it.
    offers: HashSet<String>,
    /// The modules that it imports, or else all the names that it uses and does not offer.
    wants: HashSet<String>,
}

impl Outline {
    pub(super) fn of(file: &HandedInFile) -> Self {
        let grammar = Grammar::of_file(&file.name);
        let bytes = grammar.and_then(|_| read_source(&file.location).ok());
        // The error of a source file that cannot be read belongs in its own row.
        let can_start = grammar.is_some() && bytes.is_none();
        let text = encoding_rs::UTF_8
            .decode(&bytes.unwrap_or_default())
            .0
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let (functions, offers, wants) = Default::default();
        let mut outline =
            Self { file: file.clone(), grammar, text, can_start, functions, offers, wants };
        if let Some(grammar) = grammar {
            outline.read(grammar.parse(outline.text.as_bytes()).root_node(), grammar);
        } else if file.name.extension().is_some_and(|it| it == "class") {
            outline.offers.insert(stem(&file.name).split('$').next().unwrap_or_default().into());
        }
        outline
    }

    fn read(&mut self, root: Node, grammar: Grammar) {
        let text = |node: Node| text(node, self.text.as_bytes());
        let names = || descendants(root).filter(|node| node.kind().ends_with("identifier"));
        self.functions = descendants(root).filter_map(function_name).map(text).collect();
        if grammar == Grammar::Python {
            let is_imported =
                |name: &Node| ancestors(*name).any(|it| it.kind().starts_with("import_"));
            self.wants = names().filter(is_imported).map(text).collect();
            self.offers.insert(module_name(&self.file.name));
            self.can_start |= root.has_error() || children(root).any(acts);
            return;
        }
        // A file that does not parse still has the word.
        let is_called = |name: &Node| self.text[name.end_byte()..].trim_start().starts_with('(');
        self.can_start |= names().filter(is_called).any(|name| text(name) == "main");
        let types = children(root).filter(|node| JAVA_TYPES.contains(&node.kind()));
        let own: HashSet<String> = match grammar {
            Grammar::Java => {
                types.filter_map(|it| it.child_by_field_name("name")).map(text).collect()
            }
            _ => self.functions.clone(),
        };
        self.wants = names().map(text).filter(|name| !own.contains(name)).collect();
        // A C file with a main function of its own can be no part of another program.
        if grammar == Grammar::Java || !self.can_start {
            self.offers = own;
        }
    }

    /// The names under which this file may use the other.
    pub(super) fn names_for(&self, other: &Outline) -> Vec<String> {
        let family = |it: &Outline| match it.grammar {
            Some(Grammar::Cpp) => Grammar::C,
            grammar => grammar.unwrap_or(Grammar::Java),
        };
        let offered =
            other.offers.intersection(&self.wants).filter(|_| family(self) == family(other));
        let file_name = other.file.file_name();
        let is_quoted = ['"', '\'', '>'].iter().any(|end| {
            ['"', '\'', '<', '/']
                .iter()
                .any(|start| self.text.contains(&format!("{start}{file_name}{end}")))
        });
        offered.cloned().chain(is_quoted.then_some(file_name)).collect()
    }

    /// Whether it imports a package of this name, or has a path that leads through such a folder.
    pub(super) fn names_folder(&self, name: &str) -> bool {
        let is_imported = matches!(self.grammar, Some(Grammar::Python | Grammar::Java))
            && self.wants.contains(name);
        let is_in_a_path = |start| self.text.contains(&format!("{start}{name}/"));
        is_imported || ['"', '\'', '<', '/'].into_iter().any(is_in_a_path)
    }

    pub(super) fn uses(&self, other: &Outline) -> bool {
        !self.names_for(other).is_empty()
    }
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn module_name(path: &Path) -> String {
    Some(stem(path))
        .filter(|name| name != "__init__")
        .unwrap_or_else(|| stem(&path.with_file_name("")))
}

pub(super) fn function_name<'a>(node: Node<'a>) -> Option<Node<'a>> {
    let inner = |outer: &Node<'a>| {
        let by_field =
            outer.child_by_field_name("declarator").or(outer.child_by_field_name("name"));
        by_field.or(outer.named_child(0).filter(|_| outer.kind() == "reference_declarator"))
    };
    let is_function = ["function_definition", "method_declaration"].contains(&node.kind());
    is_function.then(|| std::iter::successors(Some(node), inner).last())?
}

/// Whether a statement at the top of a Python file does more than define something.
fn acts(statement: Node) -> bool {
    match statement.kind() {
        "expression_statement" => {
            statement.child(0).is_some_and(|it| !["string", "assignment"].contains(&it.kind()))
        }
        kind => !kind.contains("import") && !kind.ends_with("definition") && kind != "comment",
    }
}
