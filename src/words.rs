//! Numbers and outside text, made fit for people to read.

use crate::error::{Error, invalid};

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let mut digits = number.into().to_string();
    for comma in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// `1 move`, `1,023 moves`.
pub(crate) fn count(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A number of seconds, rounded, in the largest unit that it fills.
pub(crate) fn duration(seconds: u64) -> String {
    const YEAR: u128 = 31_557_600; // 365.25 days
    const UNITS: [(u128, &str); 6] = [
        (YEAR * 1_000_000_000, "billion years"),
        (YEAR * 1_000_000, "million years"),
        (YEAR, "years"),
        (86_400, "days"),
        (3_600, "hours"),
        (60, "minutes"),
    ];
    let seconds = u128::from(seconds);
    let Some((unit, name)) = UNITS.into_iter().find(|&(unit, _)| seconds >= unit) else {
        return count(seconds, "second");
    };
    match (seconds * 10 + unit / 2) / unit {
        tenths @ ..100 => format!("{}.{} {name}", tenths / 10, tenths % 10),
        _ => format!("{} {name}", grouped((seconds + unit / 2) / unit)),
    }
}

/// Whether a character steers the display instead of showing: the controls proper, line and
/// paragraph separators, direction overrides, and the two code points that XML forbids.
pub(crate) fn is_control(character: char) -> bool {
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
    if unicode_width::UnicodeWidthStr::width(text.trim()) == 0 {
        return Err(invalid!("{what} is empty; give it at least one visible character"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        let groups = [0u32, 999, 1_000, 65_535, 100_000, 1_048_575].map(grouped);
        assert_eq!(groups, ["0", "999", "1,000", "65,535", "100,000", "1,048,575"]);
    }

    #[test]
    fn durations_use_the_largest_full_unit() {
        assert_eq!(duration(1), "1 second");
        assert_eq!(duration(63), "1.1 minutes");
        assert_eq!(duration(1_048_575), "12 days");
        assert_eq!(duration(1 << 40), "34,841 years");
        assert_eq!(duration(u64::MAX), "585 billion years");
    }
}
