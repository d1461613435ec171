//! The source on a sheet of paper: the functions that are shown, and the helpers that they name.

use crate::model::CodeLine;
use crate::present::listing::code_line;
use crate::recording::model::Recording;
use crate::recording::source::excerpts::{functions_with_helpers, lines_of};
use crate::source::{Construct, Syntax, blank};

/// Comments and docstrings often hold a worked example, so an exercise has none.
pub(super) fn lines(recording: &Recording, has_comments: bool) -> Vec<CodeLine> {
    let (functions, mut lines) = (functions_with_helpers(recording), Vec::new());
    for file in &recording.header.sources {
        let numbers = lines_of(&functions, file);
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

fn without_comments(syntax: &Syntax) -> String {
    let mut code = syntax.code.clone().into_bytes();
    for node in syntax.root().descendants() {
        if node.is(Construct::Comment) || node.is_docstring() {
            blank(&mut code, node.byte_range());
        }
    }
    String::from_utf8_lossy(&code).into()
}
