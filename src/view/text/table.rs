//! A table as text.

use unicode_width::UnicodeWidthStr;

use crate::model::table::{Table, TableEntry};
use crate::text::{Pen, grouped};

/// Columns of words are set flush left, and all others flush right.
pub(crate) fn text(table: &Table, pen: Pen) -> String {
    let worded = |cell: &TableEntry| match cell {
        TableEntry::Number(number) => grouped(*number),
        TableEntry::Ratio(ratio) => format!("{ratio:.2}"),
        TableEntry::Words(words) => words.clone(),
        TableEntry::Empty => String::new(),
    };
    let mut rows = vec![table.headings.clone()];
    rows.extend(table.rows.iter().map(|row| row.iter().map(worded).collect()));
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..table.headings.len() {
        let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let has_words = table.rows.iter().any(|row| matches!(row[column], TableEntry::Words(_)));
        for (line, row) in lines.iter_mut().zip(&rows) {
            let (text, padding) = (&row[column], " ".repeat(width - row[column].width()));
            line.extend(if has_words { [text, &padding, "  "] } else { [&padding, text, "  "] });
        }
    }
    lines[0] = pen.bold(lines[0].trim_end());
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}
