//! The source on a sheet of paper: the functions that are shown, and the helpers and constants that they name.

use std::collections::BTreeSet;

use crate::model::CodeLine;
use crate::present::listing::code_line;
use crate::recording::model::Recording;
use crate::recording::source::excerpts::{functions_with_helpers, lines_of};
use crate::source::{Construct, Masked, Node, SourceFile, Syntax, blank};

/// Comments and docstrings often hold a worked example, so an exercise has none.
pub(super) fn lines(recording: &Recording, has_comments: bool) -> Vec<CodeLine> {
    let (functions, mut lines) = (functions_with_helpers(recording), Vec::new());
    let names = functions.iter().flat_map(|it| it.node().names()).map(Node::text).collect();
    for file in &recording.header.sources {
        let mut numbers = lines_of(&functions, file);
        numbers.extend(lines_of_constants(file, &names));
        let text = match file.syntax() {
            Some(syntax) if !has_comments => without_comments(syntax),
            _ => file.text.clone(),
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

/// The macros and enums of C and C++ are no variables, so no line of input gives their values.
fn lines_of_constants(file: &SourceFile, names: &BTreeSet<&str>) -> Vec<usize> {
    let Some(syntax) = file.syntax() else { return Vec::new() };
    let names = with_names_in_macros(syntax, names);
    let is_used =
        |it: &Node| it.is(Construct::Enumeration) && it.names().any(|it| names.contains(it.text()));
    let mut lines: Vec<usize> =
        file.nodes().filter(is_used).flat_map(|it| it.line()..=it.last_line()).collect();
    let line_at = |byte: usize| 1 + syntax.code[..byte].matches('\n').count();
    for (span, masked) in &syntax.masked {
        if matches!(masked, Masked::Define { name, .. } if names.contains(&**name)) {
            lines.extend(line_at(span.start)..=line_at(span.end));
        }
    }
    lines
}

/// One macro may use another, as in `#define LAST (SIZE - 1)`.
fn with_names_in_macros(syntax: &Syntax, names: &BTreeSet<&str>) -> BTreeSet<String> {
    let (mut all, mut pending) =
        (BTreeSet::new(), Vec::from_iter(names.iter().map(ToString::to_string)));
    while let Some(used) = pending.pop() {
        for (_, masked) in syntax.masked.iter().filter(|_| !all.contains(&used)) {
            if let Masked::Define { name, text, .. } = masked
                && *name == used
            {
                let text = Syntax::parse(syntax.language, text.as_bytes());
                let words = text.root().descendants().filter(|it| it.construct().is_name());
                pending.extend(words.map(|it| it.text().to_string()));
            }
        }
        all.insert(used);
    }
    all
}

fn without_comments(syntax: &Syntax) -> String {
    let mut code = syntax.code.clone().into_bytes();
    for node in syntax.root().descendants() {
        if node.is(Construct::Comment) || node.is_docstring() {
            blank(&mut code, node.byte_range());
        }
    }
    for (span, masked) in syntax.masked.iter().rev() {
        if let Masked::Define { name, text, .. } = masked {
            let lost_lines =
                syntax.code[span.clone()].matches('\n').count() - text.matches('\n').count();
            code.splice(
                span.clone(),
                format!("#define {name}{text}{}", "\n".repeat(lost_lines)).into_bytes(),
            );
        }
    }
    String::from_utf8_lossy(&code).into()
}
