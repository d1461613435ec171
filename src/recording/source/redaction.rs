//! The source that a saved recording holds: the lines that its views can show, and the bare
//! headings and brackets that these need in order to parse. Every other line is empty.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::excerpts::{functions_with_helpers, lines_of, shown_lines};
use crate::recording::model::Recording;
use crate::source::{Construct, Node, SourceFile, Syntax, blank};

/// Returns each of the recording's files as it is to be saved.
pub(crate) fn redacted_sources(recording: &Recording) -> Vec<Arc<SourceFile>> {
    let functions = functions_with_helpers(recording);
    let saved = |file: &Arc<SourceFile>| {
        let shown = &lines_of(&functions, file) | &shown_lines(recording, file);
        SourceFile::new(&file.name, redacted(file, shown))
    };
    recording.header.sources.iter().map(saved).collect()
}

fn redacted(file: &SourceFile, mut shown: BTreeSet<usize>) -> String {
    shown.extend(lines_that_do_not_parse(file, &shown));
    let text = &file.text;
    let outline = file.syntax().map(|it| outline_of(it, text, &shown)).unwrap_or_default();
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
fn lines_that_do_not_parse(file: &SourceFile, shown: &BTreeSet<usize>) -> Vec<usize> {
    let functions = file.functions().map(|it| it.node());
    let broken = functions.filter(|it| it.has_error() && shown.contains(&it.line()));
    let errors =
        broken.filter_map(|it| it.descendants().find(|it| it.is_error() || it.is_missing()));
    errors.map(Node::line).collect()
}

/// Returns the text with spaces in place of all that the shown lines can be parsed without.
fn outline_of(syntax: &Syntax, text: &str, shown: &BTreeSet<usize>) -> String {
    let mut outline = Outline { text: text.into(), shown };
    let (mut line, mut counted) = (1, 0);
    for (span, _) in &syntax.masked {
        line += text[counted..span.start].matches('\n').count();
        counted = span.start;
        let last_line = line + text[span.clone()].matches('\n').count();
        outline.blank_comment(span.clone(), shown.range(line..=last_line).next().is_some());
    }
    let mut pending = vec![syntax.root()];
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
        use Construct::*;
        // Any of the statements, members or items in one of these can be left out.
        let is_sequence =
            matches!(node.construct(), Members | Block | StatementGroup | Collection | Error);
        let (mut kept, mut follows_a_gap) = (Vec::new(), false);
        for (index, child) in (0..).zip(node.children()) {
            if child.is(Comment) {
                self.blank_comment(child.byte_range(), self.is_partly_shown(child));
                continue;
            }
            // A child with a role, such as the condition of `#if`, is no mere item.
            let is_item = (child.is_named() || node.is_error())
                && node.field_name_for_child(index).is_none()
                && !child.is(CaseLabel);
            let is_spare_separator = follows_a_gap && [";", ",", ":"].contains(&child.kind());
            follows_a_gap = is_sequence && is_item && !self.is_partly_shown(child);
            if follows_a_gap || is_spare_separator || child.is(StringText) {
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
        let last_line = (end.row + usize::from(end.column > 0)).max(node.line());
        self.shown.range(node.line()..=last_line).next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that start with `>` are shown.
    fn saved(name: &str, marked: &[&str]) -> Vec<String> {
        let shown = (1..).zip(marked).filter(|(_, line)| line.starts_with('>')).map(|it| it.0);
        let text = marked.iter().map(|line| &line[1..]).collect::<Vec<_>>().join("\r\n");
        let saved = redacted(&SourceFile::new(name, text), shown.collect());
        assert!(!SourceFile::new(name, &saved).syntax().unwrap().root().has_error(), "{saved}");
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
            saved("a.py", &lines),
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
            saved("a.cpp", &lines),
            ["", "", "struct A {", "", "", &lines[5][1..], "    */", "};", ""]
        );
    }
}
