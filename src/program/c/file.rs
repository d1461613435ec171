//! A C or C++ file of the user's, parsed.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Context;
use tree_sitter::{Node, Tree};

use super::edits::Edits;
use super::syntax::{declared_names, has_word, scope_and_name};
use crate::program::file::read_source;
use crate::recording::source::syntax::{Grammar, ancestors, children, descendants, text};

pub(super) struct SourceFile {
    /// As the compiler would name it, from the folder in which the program is built.
    pub(super) path: PathBuf,
    /// From our own working directory.
    pub(super) location: PathBuf,
    /// From the program's folder.
    pub(super) name: String,
    pub(super) text: Vec<u8>,
    pub(super) tree: Tree,
    /// Whether `text` has words that the file has not.
    pub(super) is_reworded: bool,
    /// Whether it is compiled, and not included.
    pub(super) is_unit: bool,
    /// The name in each `#include` of another of the user's files, with that file's index.
    pub(super) includes: Vec<(Range<usize>, usize)>,
}

pub(super) struct Include {
    /// With its quotes or angle brackets.
    pub(super) span: Range<usize>,
    pub(super) name: PathBuf,
    pub(super) is_quoted: bool,
}

/// A function or global variable that a file defines for other files.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Export {
    /// Its class or namespace, if that is written before its name.
    pub(super) scope: Option<String>,
    pub(super) name: String,
}

impl SourceFile {
    pub(super) fn read(
        path: &Path,
        location: PathBuf,
        name: String,
        grammar: Grammar,
    ) -> anyhow::Result<Self> {
        let bytes = read_source(&location).with_context(|| path.display().to_string())?;
        let own_text = with_line_feeds(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
        let tree = grammar.parse(&own_text);
        let text = with_implicit_ints(&own_text, &tree);
        let is_reworded = text != own_text;
        let tree = if is_reworded { grammar.parse(&text) } else { tree };
        let (path, includes) = (path.into(), Vec::new());
        Ok(Self { path, location, name, text, tree, is_reworded, is_unit: true, includes })
    }

    fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        descendants(self.tree.root_node())
    }

    pub(super) fn named_includes(&self) -> Vec<Include> {
        let include = |directive: Node| {
            let path = directive.child_by_field_name("path")?;
            let written = text(path, &self.text);
            let name = written.strip_prefix(['"', '<'])?.strip_suffix(['"', '>'])?.into();
            Some(Include { span: path.byte_range(), name, is_quoted: written.starts_with('"') })
        };
        self.nodes().filter(|node| node.kind() == "preproc_include").filter_map(include).collect()
    }

    pub(super) fn exports(&self) -> HashSet<Export> {
        let is_global = |node: &Node| {
            ancestors(*node).all(|outer| {
                !["compound_statement", "field_declaration_list"].contains(&outer.kind())
            })
        };
        let definitions = self
            .nodes()
            .filter(|node| ["function_definition", "declaration"].contains(&node.kind()))
            .filter(|node| !has_word(*node, &["static", "extern"], &self.text))
            .filter(is_global);
        let text = |node: Node| text(node, &self.text);
        let names = definitions.flat_map(declared_names).map(scope_and_name);
        names.map(|(scope, name)| Export { scope: scope.map(text), name: text(name) }).collect()
    }

    pub(super) fn words(&self) -> HashSet<String> {
        let names = self.nodes().filter(|node| node.kind().ends_with("identifier"));
        names.map(|name| text(name, &self.text)).collect()
    }

    /// A `main` that stands inside an `#ifdef` is usually a test that is switched off.
    pub(super) fn has_main(&self) -> bool {
        let functions =
            children(self.tree.root_node()).filter(|it| it.kind() == "function_definition");
        functions.flat_map(declared_names).any(|name| text(name, &self.text) == "main")
    }
}

/// Old textbooks leave out the `int` of `main()`, which compilers still take and the parser does not.
fn with_implicit_ints(text: &[u8], tree: &Tree) -> Vec<u8> {
    let mut edits = Edits::default();
    for item in children(tree.root_node()) {
        let rest = &text[item.start_byte()..];
        let name =
            rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        let Some(end) = rest.iter().position(|byte| b"{;".contains(byte)) else { continue };
        let heading = rest[name.min(end)..end].trim_ascii();
        let is_one_list =
            heading.starts_with(b"(") && closing_bracket(heading) == Some(heading.len() - 1);
        let is_macro = !rest[..name].iter().any(u8::is_ascii_lowercase);
        if rest[end] == b'{' && is_one_list && !is_macro {
            edits.replace(item.start_byte()..item.start_byte(), "int ".into());
        }
    }
    edits.applied(text)
}

fn closing_bracket(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    text.iter().position(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}

/// Compilers take a lone CR for a line's end, and the parser does not.
fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    let is_lone = |index: usize| text[index] == b'\r' && text.get(index + 1) != Some(&b'\n');
    (0..text.len()).map(|index| if is_lone(index) { b'\n' } else { text[index] }).collect()
}
