//! When two numbers, strings or the like are equal, and where two texts differ.

use super::tolerance::Tolerance;
use super::value_text::with_blanks_spelled_out;
use crate::text::grouped;
use crate::value::{Number, Precision, TestCell};

/// The most characters of a value in a sentence on a difference.
pub(super) const ROOM: usize = 40;

/// Takes two whole values that are no references. Only a float of the model's allows for rounding.
/// Its other numbers must be met exactly.
pub(super) fn are_equal(expected: &TestCell, got: &TestCell, tolerance: &Tolerance) -> bool {
    match (&expected.number, &got.number) {
        _ if expected.key() == got.key() || expected.text() == got.text() => true,
        (Some(Number::Float { .. }), Some(_)) => {
            let ((real, imaginary), own) = (nearest_float(expected), nearest_float(got));
            let difference = (real - own.0).hypot(imaginary - own.1);
            let precision = precision(expected).max(precision(got));
            (real, imaginary) == own
                || tolerance.allows(difference, real.hypot(imaginary), precision)
        }
        (Some(_), Some(Number::Float { real, imaginary: 0.0, .. })) => {
            let key = expected.key().unwrap_or_default();
            if real.fract() == 0.0 {
                format!("{:.0}", real + 0.0) == key
            } else {
                key.parse() == Ok(*real)
            }
        }
        _ => false,
    }
}

fn precision(cell: &TestCell) -> Precision {
    if let Some(Number::Float { precision, .. }) = cell.number {
        precision
    } else {
        Precision::Double
    }
}

/// Returns its real and imaginary parts.
fn nearest_float(cell: &TestCell) -> (f64, f64) {
    match cell.number {
        Some(Number::Float { real, imaginary, .. }) => (real, imaginary),
        Some(Number::Exact { nearest, .. }) => (nearest, 0.0),
        Some(Number::Integer) | None => (cell.value.as_number().unwrap_or(f64::NAN), 0.0),
    }
}

/// Says where two texts differ, if they are too long to show or may look alike.
pub(super) fn where_texts_differ(expected: &str, got: &str) -> Option<String> {
    let same = expected.chars().zip(got.chars()).take_while(|(one, other)| one == other).count();
    let place = grouped(same as u64 + 1);
    if let Some((own, right)) = got.chars().nth(same).zip(expected.chars().nth(same))
        && !(own.is_ascii() && right.is_ascii())
    {
        let [own, right] = [own, right].map(u32::from);
        return Some(format!("character {place} is U+{own:04X}, and should be U+{right:04X}"));
    }
    (expected.len().max(got.len()) > ROOM).then_some(())?;
    let [own, right] = [got, expected].map(|text| {
        let start = same.saturating_sub(ROOM / 4);
        let end = if text.chars().count() > start + ROOM / 2 { "…" } else { "" };
        let middle: String = text.chars().skip(start).take(ROOM / 2).collect();
        format!("{}{}{end}", if start > 0 { "…" } else { "" }, with_blanks_spelled_out(&middle))
    });
    Some(format!("from character {place} on, it has {own}, and should have {right}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::log::answer_sections;

    /// Takes two values as a recorder logs them, but with `|` before each part of a number.
    fn are_equal(expected: &str, got: &str) -> bool {
        let cells = format!("{expected}\t{got}").replace('|', "\u{8}");
        let log = format!("0\t0\tanswer\t\t\u{2}result\t{cells}\t\u{2}end\n");
        let roots = answer_sections(&log).result.unwrap().roots;
        super::are_equal(&roots[0], &roots[1], &Tolerance::among(&[], &[]))
    }

    #[test]
    fn numbers_that_are_equal_in_the_language_are_equal() {
        for (expected, got) in [
            ("i8", "f8.0"),
            ("f2.0", "i2"),
            ("bTrue", "i1"),
            ("fnan", "fnan"),
            ("finf", "fInfinity"),
            ("i0", "f-0.0"),
            ("vFraction(0, 1)|exact|0|0.0", "i0"),
            ("vFraction(1, 2)|exact|0.5|0.5", "f0.5"),
            ("vDecimal('0.10')|exact|1/10|0.1", "vFraction(1, 10)|exact|1/10|0.1"),
            ("i97", "c'a'|exact|97|97"),
            ("i-1", "v(-1+0j)|double|-1.0|0.0"),
        ] {
            assert!(are_equal(expected, got), "{expected} {got}");
        }
    }

    #[test]
    fn only_the_models_floats_allow_for_rounding_as_their_precision_needs() {
        for (expected, got, is_equal) in [
            ("f0.3", "f0.30000000000000004", true),
            ("f0.3", "f0.300001", false),
            ("f6.7275023|single", "f6.727502|single", true),
            ("f6.7275|single", "f6.7285|single", false),
            ("f0.3333333333333333", "vFraction(1, 3)|exact|1/3|0.3333333333333333", true),
            ("vFraction(1, 3)|exact|1/3|0.3333333333333333", "f0.3333333333333333", false),
            ("v1j|double|0.0|1.0", "v(1e-17+1j)|double|1e-17|1.0", true),
            ("v1j|double|0.0|1.0", "v-1j|double|0.0|-1.0", false),
            ("i1000000000000000000000000000000", "f1e+30", false),
            ("i9007199254740993", "i9007199254740992", false),
            ("f1.0", "finf", false),
            ("finf", "f1.0", false),
            ("i1", "s'1'", false),
        ] {
            assert_eq!(are_equal(expected, got), is_equal, "{expected} {got}");
        }
    }

    #[test]
    fn characters_that_look_alike_are_told_apart() {
        assert_eq!(with_blanks_spelled_out("é a\u{a0}b\u{200b}"), r"é a\u{a0}b\u{200b}");
        let difference = where_texts_differ("cat", "c\u{430}t");
        assert_eq!(difference.unwrap(), "character 2 is U+0430, and should be U+0061");
    }
}
