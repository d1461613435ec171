//! Parsing a source file of any of the four languages.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::{Node, Parser, Tree};

pub(crate) const FUNCTIONS: [&str; 6] = [
    "function_definition",
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "lambda",
    "lambda_expression",
];
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grammar {
    Python,
    Java,
    C,
    Cpp,
}

impl Grammar {
    /// A header may be in either language, and the grammar of C++ takes both.
    pub(crate) fn of_file(name: &Path) -> Option<Self> {
        Some(match name.extension()?.to_ascii_lowercase().to_str()? {
            "py" | "pyw" => Grammar::Python,
            "java" => Grammar::Java,
            "c" => Grammar::C,
            "cpp" | "cc" | "cxx" | "h" | "hpp" | "hh" | "hxx" | "tpp" | "inl" => Grammar::Cpp,
            _ => return None,
        })
    }

    /// Every place in the tree is the same place in `text`.
    pub(crate) fn parse(self, text: &[u8]) -> Tree {
        let language = match self {
            Grammar::Python => tree_sitter_python::LANGUAGE,
            Grammar::Java => tree_sitter_java::LANGUAGE,
            Grammar::C => tree_sitter_c::LANGUAGE,
            Grammar::Cpp => tree_sitter_cpp::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&language.into()).expect("the grammars match the parser's version");
        parser
            .parse(self.code_of(text), None)
            .expect("a parser with a language and no time limit gives a tree")
    }

    /// The text as the parser gets it.
    pub(crate) fn code_of(self, text: &[u8]) -> Vec<u8> {
        let mut code = text.to_vec();
        self.unparsed_spans(text).into_iter().for_each(|span| blank(&mut code, span));
        code
    }

    /// The grammars of C and C++ lose their way in some comments and directives, so these become spaces.
    pub(super) fn unparsed_spans(self, text: &[u8]) -> Vec<Range<usize>> {
        match self {
            Grammar::Python | Grammar::Java => Vec::new(),
            Grammar::C | Grammar::Cpp => comments_and_macros(text),
        }
    }
}

fn comments_and_macros(text: &[u8]) -> Vec<Range<usize>> {
    const COMMENT: &str = r"//(?:\\\r?\n|[^\n])*|/\*(?s:.*?)\*/";
    const RAW_STRING: &str = r#"R"\w*\((?s:.*?)\)\w*""#;
    const LITERAL: &str = r#""(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[0-9]'[0-9']*"#;
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let rest_of_line = format!(r"(?:{COMMENT}|{LITERAL}|\\\r?\n|[^\n])*");
        let directive = format!(r"#[ \t]*(?:define|pragma|undef){rest_of_line}");
        Regex::new(&format!("(?-u){directive}|{COMMENT}|{RAW_STRING}|{LITERAL}"))
            .expect("the pattern is valid")
    });
    let tokens = TOKEN.find_iter(text).map(|token| token.range());
    tokens.filter(|span| matches!(text[span.start], b'#' | b'/')).collect()
}

/// The line ends stay, so that every line keeps its number.
pub(super) fn blank(text: &mut [u8], span: Range<usize>) {
    text[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

pub(crate) fn text(node: Node, source: &[u8]) -> String {
    String::from_utf8_lossy(&source[node.byte_range()]).into()
}

pub(crate) fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}

pub(crate) fn last_line_of(node: Node) -> usize {
    node.end_position().row + 1
}

pub(crate) fn children(node: Node) -> impl DoubleEndedIterator<Item = Node> {
    node.children(&mut node.walk()).collect::<Vec<_>>().into_iter()
}

/// In the order of the source, the node itself first.
pub(crate) fn descendants(node: Node) -> impl Iterator<Item = Node> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        pending.extend(children(node).rev());
        Some(node)
    })
}

/// From its parent outwards.
pub(crate) fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_and_macros_are_masked() {
        let text =
            "#define A /* x\n */ \\\n 1\nf(\"//\", '\"', 1'000, R\"(\"/*)\"); // 'c\n/*#define*/g";
        let masked = String::from_utf8(Grammar::Cpp.code_of(text.as_bytes())).unwrap();
        let lines: Vec<&str> = masked.lines().map(str::trim).collect();
        assert_eq!(lines, ["", "", "", "f(\"//\", '\"', 1'000, R\"(\"/*)\");", "g"]);
        assert_eq!(masked.len(), text.len());
    }
}
impl crate::source::Language {
    pub(crate) fn grammar(self) -> Grammar {
        [Grammar::Python, Grammar::Java, Grammar::C, Grammar::Cpp][self as usize]
    }
}
