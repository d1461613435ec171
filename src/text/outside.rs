//! Text from outside, made fit to show.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::error::{Error, invalid};

/// Whether a character steers the display instead of showing: the controls proper, line and
/// paragraph separators, direction overrides, and the two code points that XML forbids.
pub(super) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Outside text with its control characters spelled out, so that it is safe on a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Checks text that a user wants in the output: a rod's name or a template.
pub(crate) fn check_user_text(what: &str, text: &str, most_characters: usize) -> Result<(), Error> {
    let length = text.chars().count();
    if length > most_characters {
        return Err(invalid!(
            "{what} has {length} characters; shorten it to {most_characters} or fewer"
        ));
    }
    if let Some(control) = text.chars().find(|&character| is_control(character)) {
        let code = u32::from(control);
        return Err(invalid!("{what} holds the control character U+{code:04X}; remove it"));
    }
    if text.trim().width() == 0 {
        return Err(invalid!("{what} is empty; give it at least one visible character"));
    }
    Ok(())
}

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

/// A quick test that settles nearly all text.
#[inline]
pub(super) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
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
