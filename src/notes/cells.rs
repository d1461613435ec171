//! The Markdown cells of a Jupyter notebook. Only the text of a cell that changes is written again.

use std::ops::Range;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::blocks::BlockError;

pub(super) struct NotebookCell {
    /// Where its `source` stands in the notebook.
    pub(super) span: Range<usize>,
    pub(super) text: String,
    /// For each line of the text, its line in the notebook.
    pub(super) lines: Vec<usize>,
}

pub(super) fn markdown_cells(notebook: &str) -> Result<Vec<NotebookCell>, BlockError> {
    #[derive(Deserialize)]
    struct NotebookJson<'a> {
        #[serde(borrow)]
        cells: Vec<RawCell<'a>>,
    }
    #[derive(Deserialize)]
    struct RawCell<'a> {
        cell_type: String,
        #[serde(borrow)]
        source: &'a RawValue,
    }
    let broken = |error: serde_json::Error| {
        BlockError(
            error.line(),
            "this is no notebook of format 4; open it in Jupyter and save it again".into(),
        )
    };
    let NotebookJson { cells } =
        serde_json::from_str(notebook.trim_start_matches('\u{feff}')).map_err(broken)?;
    let offset_of = |part: &RawValue| part.get().as_ptr().addr() - notebook.as_ptr().addr();
    let (mut counted, mut line) = (0, 1);
    let mut found = Vec::new();
    for RawCell { source, .. } in cells.into_iter().filter(|cell| cell.cell_type == "markdown") {
        let span = offset_of(source)..offset_of(source) + source.get().len();
        let mut cell = NotebookCell { span, text: String::new(), lines: Vec::new() };
        for piece in pieces(source.get()).unwrap_or_else(|| vec![source]) {
            line += notebook[counted..offset_of(piece)].matches('\n').count();
            counted = offset_of(piece);
            let text: String = serde_json::from_str(piece.get())
                .map_err(|error| BlockError(line, broken(error).1))?;
            cell.lines.extend(text.split_inclusive('\n').map(|_| line));
            cell.text += &text;
        }
        found.push(cell);
    }
    Ok(found)
}

/// A source is a list of lines, or one string.
fn pieces(source: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(source).ok()
}

/// A new text in the form of the old source, whose lines keep their own spelling.
pub(super) fn source_like(old: &str, text: &str) -> String {
    let Some(old_lines) = pieces(old).filter(|lines| !lines.is_empty()) else {
        return Value::from(text).to_string();
    };
    let spelled = |line: &&RawValue| {
        Some((serde_json::from_str::<String>(line.get()).ok()?, line.get().to_string()))
    };
    let known: std::collections::HashMap<String, String> =
        old_lines.iter().filter_map(spelled).collect();
    let lines = text
        .split_inclusive('\n')
        .map(|line| known.get(line).cloned().unwrap_or_else(|| Value::from(line).to_string()));
    let inside = &old[1..old.len() - 1];
    let (before, after) =
        (&inside[..inside.len() - inside.trim_start().len()], &inside[inside.trim_end().len()..]);
    let between = if before.is_empty() && old.contains("\", \"") {
        ", ".into()
    } else {
        format!(",{before}")
    };
    format!("[{before}{}{after}]", lines.collect::<Vec<_>>().join(&between))
}
