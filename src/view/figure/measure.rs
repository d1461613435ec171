//! How wide text will be, without knowing which font will draw it.
//!
//! The widths are upper bounds for DejaVu Sans, the widest of the usual sans-serif fonts.

use std::array;
use std::sync::LazyLock;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::font::{EM, Font, LINE_HEIGHT};
use crate::text::{Accent, Label};

/// Handwriting needs more room than print.
pub(crate) const BLANK_HEIGHT: f64 = 1.9 * EM;
pub(super) const MONOSPACED_EMS: f64 = 0.603;
const BLANK_EMS_PER_COLUMN: f64 = 0.7;

pub(crate) fn text_width(label: &Label, font: Font) -> f64 {
    // Another font may have to stand in for a letter outside ASCII.
    let ems_of = |character: char| match font.is_monospaced {
        true if character.is_ascii() => MONOSPACED_EMS,
        true => ems(character).max(MONOSPACED_EMS),
        false => ems(character),
    };
    let width = |ems: f64, (text, accent): (&str, Option<Accent>)| match accent {
        Some(Accent::Blank) => ems + text.width() as f64 * BLANK_EMS_PER_COLUMN,
        _ => text.chars().fold(ems, |sum, character| sum + ems_of(character)),
    };
    let ems = if label.has_blank() {
        label.spans().fold(0.0, width)
    } else {
        label.characters().map(ems_of).sum()
    };
    ems * font.size * if font.bold { 1.16 } else { 1.0 }
}

pub(crate) fn line_height(label: &Label) -> f64 {
    if label.has_blank() { BLANK_HEIGHT + 0.2 * EM } else { LINE_HEIGHT }
}

/// The width of the widest label.
pub(crate) fn widest<'a>(labels: impl IntoIterator<Item = &'a Label>, font: Font) -> f64 {
    labels.into_iter().map(|label| text_width(label, font)).fold(0.0, f64::max)
}

fn ems(character: char) -> f64 {
    // Every letter of a figure is measured, and a table is quicker than the choice that fills it.
    static ASCII: LazyLock<[f64; 128]> =
        LazyLock::new(|| array::from_fn(|code| ems_by_kind(char::from(code as u8))));
    ASCII.get(character as usize).copied().unwrap_or_else(|| ems_by_kind(character))
}

fn ems_by_kind(character: char) -> f64 {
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
