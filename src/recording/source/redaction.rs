//! The source that a saved recording holds: the lines that its views can show, and the bare
//! headings and brackets that these need in order to parse. Every other line is empty.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use tree_sitter::{Node, Tree};

use super::excerpts::shown_lines;
use super::handout;
use super::syntax::{FUNCTIONS, Grammar, blank, children, descendants, line_of};
use crate::recording::model::Recording;

/// Any of the statements, members or items in one of these can be left out.
const SEQUENCES: [&str; 27] = [
    "module",
    "program",
    "translation_unit",
    "ERROR",
    "block",
    "compound_statement",
    "constructor_body",
    "class_body",
    "interface_body",
    "enum_body",
    "enum_body_declarations",
    "declaration_list",
    "field_declaration_list",
    "switch_block",
    "switch_block_statement_group",
    "case_statement",
    "preproc_if",
    "preproc_ifdef",
    "preproc_else",
    "preproc_elif",
    "dictionary",
    "list",
    "set",
    "tuple",
    "expression_list",
    "array_initializer",
    "initializer_list",
];
const STRING_TEXTS: [&str; 5] = [
    "string_content",
    "string_fragment",
    "multiline_string_fragment",
    "raw_string_content",
    "escape_sequence",
];

/// Returns each file's name, with the text to save for it.
pub(crate) fn redacted_sources(recording: &Recording) -> Vec<(&str, String)> {
    let files = recording.header.sources.iter().zip(handout::line_numbers(recording));
    let redacted = files.map(|((name, text), mut shown)| {
        shown.extend(shown_lines(recording, name, text));
        (name.as_str(), redacted(Grammar::of_file(Path::new(name)), text, &shown))
    });
    redacted.collect()
}

fn redacted(grammar: Option<Grammar>, text: &str, shown: &BTreeSet<usize>) -> String {
    let (mut shown, mut outline) = (shown.clone(), String::new());
    if let Some(grammar) = grammar {
        let tree = grammar.parse(text.as_bytes());
        shown.extend(lines_that_do_not_parse(&tree, &shown));
        outline = outline_of(grammar, &tree, text, &shown);
    }
    let mut outline_lines = outline.lines();
    let mut saved = String::new();
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let needed_part = outline_lines.next().unwrap_or_default();
        if shown.contains(&number) {
            saved += line;
        } else {
            saved += needed_part.trim_start_matches('\u{feff}').trim_end();
            saved.push('\n');
        }
    }
    saved
}

/// Returns the first such line of each shown function. Without that line the rest might parse, and
/// the views would take it for the whole function.
fn lines_that_do_not_parse(tree: &Tree, shown: &BTreeSet<usize>) -> Vec<usize> {
    let functions = descendants(tree.root_node())
        .filter(|it| FUNCTIONS.contains(&it.kind()) && shown.contains(&line_of(*it)));
    let first_error = |function| descendants(function).find(|it| it.is_error() || it.is_missing());
    functions.filter(Node::has_error).filter_map(first_error).map(line_of).collect()
}

/// Returns the text with spaces in place of all that the shown lines can be parsed without.
fn outline_of(grammar: Grammar, tree: &Tree, text: &str, shown: &BTreeSet<usize>) -> String {
    let mut outline = Outline { text: text.into(), shown };
    let (mut line, mut counted) = (1, 0);
    for span in grammar.unparsed_spans(text.as_bytes()) {
        line += text[counted..span.start].matches('\n').count();
        counted = span.start;
        let last_line = line + text[span.clone()].matches('\n').count();
        outline.blank_comment(span, shown.range(line..=last_line).next().is_some());
    }
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        pending.extend(outline.blank_children(node));
    }
    String::from_utf8_lossy(&outline.text).into()
}

struct Outline<'a> {
    text: Vec<u8>,
    shown: &'a BTreeSet<usize>,
}

impl Outline<'_> {
    /// Returns the children that stay.
    fn blank_children<'tree>(&mut self, node: Node<'tree>) -> Vec<Node<'tree>> {
        let is_sequence = SEQUENCES.contains(&node.kind());
        let (mut kept, mut follows_a_gap) = (Vec::new(), false);
        for (index, child) in (0..).zip(children(node)) {
            if child.kind().ends_with("comment") {
                self.blank_comment(child.byte_range(), self.is_partly_shown(child));
                continue;
            }
            // A child with a role, such as the condition of `#if`, is no mere item.
            let is_item = (child.is_named() || node.is_error())
                && node.field_name_for_child(index).is_none()
                && child.kind() != "switch_label";
            let is_spare_separator = follows_a_gap && [";", ",", ":"].contains(&child.kind());
            follows_a_gap = is_sequence && is_item && !self.is_partly_shown(child);
            if follows_a_gap || is_spare_separator || STRING_TEXTS.contains(&child.kind()) {
                blank(&mut self.text, child.byte_range());
            } else {
                kept.push(child);
            }
        }
        kept
    }

    /// A comment that starts or ends on a shown line keeps its `/*` and its `*/`.
    fn blank_comment(&mut self, span: Range<usize>, is_partly_shown: bool) {
        let comment = &self.text[span.clone()];
        let is_enclosed = comment.len() >= 4 && comment.starts_with(b"/*");
        let margin = if is_partly_shown && is_enclosed { 2 } else { 0 };
        blank(&mut self.text, span.start + margin..span.end - margin);
    }

    fn is_partly_shown(&self, node: Node) -> bool {
        // A directive ends with its line end, which is at the start of the next line.
        let end = node.end_position();
        let last_line = (end.row + usize::from(end.column > 0)).max(line_of(node));
        self.shown.range(line_of(node)..=last_line).next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that start with `>` are shown.
    fn saved(grammar: Grammar, marked: &[&str]) -> Vec<String> {
        let shown = (1..).zip(marked).filter(|(_, line)| line.starts_with('>')).map(|it| it.0);
        let text = marked.iter().map(|line| &line[1..]).collect::<Vec<_>>().join("\r\n");
        let saved = redacted(Some(grammar), &text, &shown.collect());
        assert!(!grammar.parse(saved.as_bytes()).root_node().has_error(), "{saved}");
        saved.lines().map(Into::into).collect()
    }

    #[test]
    fn a_heading_loses_its_strings_and_comments() {
        let lines = [
            " KEY = 'é'; OTHER = 2",
            " def outer(key='key'):  # key",
            "     table = {",
            "         'key': 1,",
            ">        'f': lambda n: n,",
            "     }",
            "     return table",
        ];
        assert_eq!(
            saved(Grammar::Python, &lines),
            ["", "def outer(key='   '):", "    table = {", "", &lines[4][1..], "    }", ""]
        );
    }

    #[test]
    fn a_comment_that_starts_on_a_shown_line_is_still_closed() {
        let lines = [
            " #define KEY 1",
            " #include \"key.h\"",
            " struct A {",
            " public:",
            "   int key;",
            ">  int f() { return 1; } /* one",
            " key */",
            " };",
            " struct Key {};",
        ];
        assert_eq!(
            saved(Grammar::Cpp, &lines),
            ["", "", "struct A {", "", "", &lines[5][1..], "    */", "};", ""]
        );
    }
}
