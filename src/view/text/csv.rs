//! Users' text in CSV.

/// A spreadsheet takes a cell for a formula by its first character, unless an apostrophe leads.
pub(crate) fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = guard.to_string() + &crate::text::printable(text);
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
