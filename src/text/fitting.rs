//! Fitting text to a number of columns.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::printable::{is_plain, printable};

/// Printable text of at most `columns`, which ends in `dots` if some is left out. Every character
/// counts for a column at least, so that the length is bounded too.
pub(crate) fn shortened<'a>(text: &'a str, columns: usize, dots: &str) -> Cow<'a, str> {
    if text.len() <= columns && is_plain(text) {
        return text.into();
    }
    let start = printable(&text[..text.ceil_char_boundary(4 * columns + 1)]);
    let end_within = |columns: usize| {
        let mut used = 0;
        start.char_indices().find_map(|(index, character)| {
            used += character.width().unwrap_or(1).max(1);
            (used > columns).then_some(index)
        })
    };
    match end_within(columns).and(end_within(columns.saturating_sub(dots.width()))) {
        Some(end) => format!("{}{dots}", &start[..end]).into(),
        None => start.into(),
    }
}

/// The spaces that a tab stands for, after so many columns.
pub(crate) fn tab_after(columns: usize) -> String {
    const TAB: usize = 4;
    " ".repeat(TAB - columns % TAB)
}

/// A line of source or output with its tabs as spaces, [`shortened`].
pub(crate) fn screen_line(line: &str, columns: usize, dots: &str) -> String {
    let mut cells = line[..line.ceil_char_boundary(4 * columns + 1)].trim_end().split('\t');
    let mut spaced = cells.next().unwrap_or_default().to_string();
    for cell in cells {
        spaced += &tab_after(spaced.width());
        spaced += cell;
    }
    shortened(&spaced, columns, dots).into()
}

/// What a screen of `rows` would show of some output.
pub(crate) fn last_lines(output: &str, rows: usize, columns: usize, dots: &str) -> Vec<String> {
    let lines = output.lines().rev().take(rows);
    let mut lines: Vec<String> = lines.map(|line| screen_line(line, columns, dots)).collect();
    lines.reverse();
    lines
}

/// Pieces joined by spaces, in lines of at most `columns`. No piece is split.
pub(crate) fn wrapped<'a>(
    pieces: impl IntoIterator<Item = &'a str>,
    columns: usize,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + piece.width() <= columns => {
                *line += &format!(" {piece}")
            }
            _ => lines.push(piece.into()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_by_what_it_takes_on_the_screen() {
        assert_eq!(shortened("abcde", 5, "…"), "abcde");
        assert_eq!(shortened("abcdef", 5, "..."), "ab...");
        assert_eq!(shortened("柱柱柱", 5, "…"), "柱柱…");
        assert_eq!(shortened("a\nbcd", 5, "…"), "a\\nb…");
        assert_eq!(shortened(&"\u{301}".repeat(99), 3, "…").chars().count(), 3);
        assert_eq!(screen_line("a\tb\r", 9, "…"), "a   b");
    }
}
