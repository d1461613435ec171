//! A C or C++ file of the user's, parsed.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::edits::Edits;
use super::syntax::{declared_names, has_word, is_global, scope_and_name};
use crate::source::{Language, Node, ParseCache, Syntax};

pub(super) struct ProjectFile {
    /// As the compiler would name it, from the folder in which the program is built.
    pub(super) path: PathBuf,
    /// From our own working directory.
    pub(super) location: PathBuf,
    /// From the program's folder.
    pub(super) name: String,
    pub(super) parsed: Parsed,
    /// Whether it is compiled, and not included.
    pub(super) is_unit: bool,
    /// The name in each `#include` of another of the user's files, with that file's index.
    pub(super) includes: Vec<(Range<usize>, usize)>,
}

pub(super) struct Parsed {
    pub(super) text: Vec<u8>,
    pub(super) syntax: Arc<Syntax>,
    /// Whether `text` has words that the file has not.
    pub(super) is_reworded: bool,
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

impl Parsed {
    pub(super) fn new(language: Language, bytes: &[u8], cache: &ParseCache) -> Self {
        let own_text = with_line_feeds(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
        let text = implicit_ints(&cache.parse(language, &own_text)).applied(&own_text);
        Self { syntax: cache.parse(language, &text), is_reworded: text != own_text, text }
    }
}

impl ProjectFile {
    pub(super) fn root(&self) -> Node<'_> {
        self.parsed.syntax.root()
    }

    pub(super) fn named_includes(&self) -> Vec<Include> {
        let include = |directive: Node| {
            let path = directive.field("path")?;
            let name = path.text().strip_prefix(['"', '<'])?.strip_suffix(['"', '>'])?.into();
            Some(Include {
                span: path.byte_range(),
                name,
                is_quoted: path.kind() == "string_literal",
            })
        };
        self.root()
            .descendants()
            .filter(|node| node.kind() == "preproc_include")
            .filter_map(include)
            .collect()
    }

    pub(super) fn exports(&self) -> HashSet<Export> {
        let definitions = self
            .root()
            .descendants()
            .filter(|node| ["function_definition", "declaration"].contains(&node.kind()))
            .filter(|node| !has_word(*node, &["static", "extern"]))
            .filter(|node| is_global(*node));
        let names = definitions.flat_map(declared_names).map(scope_and_name);
        names
            .map(|(scope, name)| Export {
                scope: scope.map(|it| it.text().into()),
                name: name.text().into(),
            })
            .collect()
    }

    pub(super) fn words(&self) -> HashSet<&str> {
        let names = self.root().descendants().filter(|node| node.kind().ends_with("identifier"));
        names.map(|name| name.text()).collect()
    }

    /// A `main` that stands inside an `#ifdef` is usually a test that is switched off.
    pub(super) fn has_main(&self) -> bool {
        let functions = self.root().children().filter(|it| it.kind() == "function_definition");
        functions.flat_map(declared_names).any(|name| name.text() == "main")
    }
}

/// Old textbooks leave out the `int` of `main()`, which compilers still take and the parser does not.
fn implicit_ints(syntax: &Syntax) -> Edits {
    let tokens: Vec<Node> = syntax
        .root()
        .descendants()
        .filter(|it| it.child_count() == 0 && !it.is_missing())
        .collect();
    let mut edits = Edits::default();
    let mut follows_a_type = false;
    for item in syntax.root().children() {
        let start = item.start_byte();
        let from_here = &tokens[tokens.partition_point(|it| it.start_byte() < start)..];
        if !follows_a_type && starts_an_untyped_function(from_here) {
            edits.insert(start, "int ");
        }
        // The parser takes a type that it does not know, such as `_BitInt(8)`, for an unfinished statement.
        follows_a_type = item.children().any(|it| it.is_missing());
    }
    edits
}

/// Whether the tokens start as `name(…) {` does. A name in capitals is taken for a macro.
fn starts_an_untyped_function(tokens: &[Node]) -> bool {
    let [name, rest @ ..] = tokens else { return false };
    let mut depth = 0;
    let list_end = rest.iter().position(|token| {
        depth += i32::from(token.kind() == "(") - i32::from(token.kind() == ")");
        depth == 0 || token.kind() == ";"
    });
    let has_a_list = |end: usize| rest[0].kind() == "(" && rest[end].kind() == ")";
    let has_a_body = |end: usize| rest.get(end + 1).is_some_and(|it| it.kind() == "{");
    name.construct().is_name()
        && name.text().contains(char::is_lowercase)
        && list_end.is_some_and(|end| has_a_list(end) && has_a_body(end))
}

/// Compilers take a lone CR for a line's end, and the parser does not. A recording's source has plain
/// line feeds too, and so shares this parse.
fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    let is_needless = |index: &usize| text[*index..].starts_with(b"\r\n");
    let kept = (0..text.len()).filter(|index| !is_needless(index));
    kept.map(|index| if text[index] == b'\r' { b'\n' } else { text[index] }).collect()
}
