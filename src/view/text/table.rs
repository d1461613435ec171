//! A table of numbers, as text.

use unicode_width::UnicodeWidthStr;

use crate::text::Pen;

/// The first row holds the headings. All columns but the last are set flush right.
pub(crate) fn text(rows: &[Vec<String>], pen: Pen) -> String {
    let widths: Vec<usize> = (0..rows[0].len() - 1)
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cell =
            |(text, width): (&String, &usize)| " ".repeat(width - text.width()) + text + "  ";
        let cells: String = row.iter().zip(&widths).map(cell).collect();
        (cells + &row[widths.len()]).trim_end().to_string()
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines[0] = pen.bold(&lines[0]);
    lines.join("\n") + "\n"
}
