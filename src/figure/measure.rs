//! How wide text will be, without knowing which font will draw it.
//!
//! The widths are upper bounds for DejaVu Sans, the widest of the usual sans-serif fonts.

use unicode_width::UnicodeWidthChar;

use super::Font;
use crate::text::Label;

pub(crate) fn text_width(label: &Label, font: Font) -> f64 {
    let ems: f64 = label.spans().flat_map(|(text, _)| text.chars()).map(ems).sum();
    ems * font.size * if font.bold { 1.16 } else { 1.0 }
}

/// The width of the widest label.
pub(crate) fn widest<'a>(labels: impl IntoIterator<Item = &'a Label>, font: Font) -> f64 {
    labels.into_iter().map(|label| text_width(label, font)).fold(0.0, f64::max)
}

fn ems(character: char) -> f64 {
    match character {
        'i' | 'j' | 'l' | '\'' => 0.28,
        ' ' | ',' | '.' | 'I' | 'J' => 0.32,
        '(' | ')' | '[' | ']' | 't' | 'f' | '-' | ':' | ';' | '/' | '\\' | '|' => 0.395,
        'r' | '!' | '"' => 0.46,
        'a' | 'c' | 'e' | 'k' | 'o' | 's' | 'v' | 'x' | 'y' | 'z' | '–' => 0.615,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'D' | 'G' | 'H' | 'N' | 'O' | 'Q' | 'U' | '&' => 0.79,
        'A'..='Z' => 0.7,
        '#' | '+' | '<' | '=' | '>' | '^' | '~' | '×' | '−' => 0.84,
        // Arial's arrow is wider than DejaVu's.
        '→' => 1.0,
        '!'..='~' => 0.64,
        '\u{1f000}'..='\u{1faff}' => 1.3,
        _ if character.width() == Some(0) => 0.3,
        _ => 1.1,
    }
}
