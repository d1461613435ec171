//! A table as CSV, in which users' text stays text.

use std::io::{self, Write};

use crate::model::table::{Table, TableEntry};
use crate::text::printable;

pub(crate) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    // The writer quotes each cell that holds the comment character. Many spreadsheets split at it.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(out);
    writer.write_record(&table.headings)?;
    for row in &table.rows {
        writer.write_record(row.iter().map(|cell| match cell {
            TableEntry::Ratio(ratio) => ratio.to_string(),
            TableEntry::Number(number) => number.to_string(),
            TableEntry::Words(words) => without_formulas(&printable(words)),
            TableEntry::Empty => String::new(),
        }))?;
    }
    writer.flush()
}

/// A spreadsheet takes a cell for a formula by its first character, unless an apostrophe leads.
/// One that splits at semicolons ignores our quotes, so a cell may also start after each of those.
fn without_formulas(text: &str) -> String {
    let guarded = |piece: &str| {
        let start = piece.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        let guard = if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        format!("{guard}{piece}")
    };
    text.split_inclusive(';').map(guarded).collect()
}
