//! Numbers and lists, in words.

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let mut digits = itoa::Buffer::new().format(number.into()).to_owned();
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

/// `1st`, `2nd`, `11th`.
pub(crate) fn ordinal(number: u32) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    grouped(number) + ending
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        let groups = [0u32, 999, 1_000, 65_535, 100_000, 1_048_575].map(grouped);
        assert_eq!(groups, ["0", "999", "1,000", "65,535", "100,000", "1,048,575"]);
    }

    #[test]
    fn the_teens_end_in_th() {
        let words = [1, 2, 3, 4, 11, 13, 21, 112, 1_002].map(ordinal).join(" ");
        assert_eq!(words, "1st 2nd 3rd 4th 11th 13th 21st 112th 1,002nd");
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
