//! Comparing numbers, strings and the like, from their texts.

use crate::text::grouped;

const TOLERANCE: f64 = 1e-9;
/// The most characters of a value in a sentence on a difference.
pub(super) const ROOM: usize = 40;

/// In C and Python a truth value equals 1 or 0.
pub(super) fn as_number(text: &str) -> &str {
    match text {
        "True" | "true" => "1",
        "False" | "false" => "0",
        _ => text,
    }
}

/// Only a float of the model's allows for rounding. Its integers must be met exactly.
pub(super) fn are_equal(expected: &str, got: &str) -> bool {
    let [expected, got] = [expected, got].map(as_number);
    let is_integer =
        |text: &str| text.trim_start_matches('-').bytes().all(|it| it.is_ascii_digit());
    match (expected.parse::<f64>(), got.parse::<f64>()) {
        _ if expected == got => true,
        (Ok(_), Ok(other)) if is_integer(expected) => {
            !is_integer(got) && other.fract() == 0.0 && format!("{:.0}", other + 0.0) == expected
        }
        (Ok(one), Ok(other)) => {
            one.is_finite()
                && other.is_finite()
                && (one - other).abs() <= TOLERANCE * one.abs().max(other.abs())
        }
        _ => false,
    }
}

/// Only for texts that are too long to show.
pub(super) fn where_texts_differ(expected: &str, got: &str) -> Option<String> {
    (expected.len().max(got.len()) > ROOM).then_some(())?;
    let same = expected.chars().zip(got.chars()).take_while(|(one, other)| one == other).count();
    let [own, right] = [got, expected].map(|text| {
        let start = same.saturating_sub(ROOM / 4);
        let end = if text.chars().count() > start + ROOM / 2 { "…" } else { "" };
        format!(
            "{}{}{end}",
            if start > 0 { "…" } else { "" },
            text.chars().skip(start).take(ROOM / 2).collect::<String>()
        )
    });
    Some(format!(
        "from character {} on, it has {own}, and should have {right}",
        grouped(same as u64 + 1)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_models_floats_allow_for_rounding() {
        for (expected, got) in [
            ("0.3", "0.30000000000000004"),
            ("8", "8.0"),
            ("2.0", "2"),
            ("True", "1"),
            ("nan", "nan"),
            ("0", "-0.0"),
        ] {
            assert!(are_equal(expected, got), "{expected} {got}");
        }
        let big = "1000000000000000000000000000000";
        for (expected, got) in [
            ("0.3", "0.300001"),
            (big, "1e+30"),
            ("9007199254740993", "9007199254740992"),
            ("1.0", "inf"),
            ("1", "'1'"),
        ] {
            assert!(!are_equal(expected, got), "{expected} {got}");
        }
    }
}
