//! Text from outside, made safe to show.

use unicode_width::UnicodeWidthStr;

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

/// A quick test that settles nearly all text.
#[inline]
pub(super) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}
