//! Numbers, strings and the like, and when two of them are equal.

use unicode_width::UnicodeWidthChar;

use super::tolerance::{Precision, Tolerance};
use crate::text::grouped;

/// The most characters of a value in a sentence on a difference.
pub(super) const ROOM: usize = 40;

#[derive(Clone)]
pub(super) struct Scalar {
    /// As the language writes it.
    pub(super) text: String,
    number: Option<Number>,
}

#[derive(Clone)]
enum Number {
    /// Its text is its digits.
    Integer,
    /// A fraction, a decimal, a character or a truth value. Equal ones have the same `value`.
    Exact {
        value: Box<str>,
        nearest: f64,
    },
    Float {
        real: f64,
        imaginary: f64,
        precision: Precision,
    },
}

impl Scalar {
    /// A literal of the language.
    pub(super) fn of_literal(text: String) -> Self {
        let digits = text.strip_prefix('-').unwrap_or(&text);
        let number = match &*text {
            // In C and Python a truth value equals 1 or 0.
            "True" | "true" => Some(Number::Exact { value: "1".into(), nearest: 1.0 }),
            "False" | "false" => Some(Number::Exact { value: "0".into(), nearest: 0.0 }),
            _ if digits.bytes().all(|it| it.is_ascii_digit()) => Some(Number::Integer),
            _ => text.parse().ok().map(|real| Number::float(real, Precision::Double)),
        };
        Self { text, number }
    }

    /// A number whose recorder has stated its kind, its text and its value.
    pub(super) fn of_parts(parts: &[&str]) -> Option<Self> {
        let number = match *parts {
            ["single", text] => Number::float(text.parse::<f32>().ok()?.into(), Precision::Single),
            ["exact", _, value, nearest] => {
                Number::Exact { value: value.into(), nearest: nearest.parse().ok()? }
            }
            ["double", _, real, imaginary] => Number::Float {
                real: real.parse().ok()?,
                imaginary: imaginary.parse().ok()?,
                precision: Precision::Double,
            },
            _ => return None,
        };
        Some(Self { text: parts[1].into(), number: Some(number) })
    }

    /// Scalars that are equal without rounding have the same key.
    pub(super) fn key(&self) -> &str {
        if let Some(Number::Exact { value, .. }) = &self.number { value } else { &self.text }
    }

    /// The size and the precision of a float.
    pub(super) fn as_float(&self) -> Option<(f64, Precision)> {
        let Number::Float { real, imaginary, precision } = *self.number.as_ref()? else {
            return None;
        };
        Some((real.hypot(imaginary), precision))
    }

    /// Only a float of the model's allows for rounding. Its other numbers must be met exactly.
    pub(super) fn is_met_by(&self, got: &Self, tolerance: &Tolerance) -> bool {
        match (&self.number, &got.number) {
            _ if self.key() == got.key() => true,
            (Some(Number::Float { .. }), Some(_)) => {
                let ((real, imaginary), own) = (self.nearest_float(), got.nearest_float());
                let difference = (real - own.0).hypot(imaginary - own.1);
                let precision = self.precision().max(got.precision());
                (real, imaginary) == own
                    || tolerance.allows(difference, real.hypot(imaginary), precision)
            }
            (Some(_), Some(Number::Float { real, imaginary: 0.0, .. })) => {
                if real.fract() == 0.0 {
                    format!("{:.0}", real + 0.0) == self.key()
                } else {
                    self.key().parse() == Ok(*real)
                }
            }
            _ => false,
        }
    }

    fn precision(&self) -> Precision {
        self.as_float().map_or(Precision::Double, |(_, precision)| precision)
    }

    /// Its real and imaginary parts.
    fn nearest_float(&self) -> (f64, f64) {
        match self.number {
            Some(Number::Float { real, imaginary, .. }) => (real, imaginary),
            Some(Number::Exact { nearest, .. }) => (nearest, 0.0),
            Some(Number::Integer) | None => (self.text.parse().unwrap_or(f64::NAN), 0.0),
        }
    }
}

impl Number {
    fn float(real: f64, precision: Precision) -> Self {
        Number::Float { real, imaginary: 0.0, precision }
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

/// A no-break space looks like a space, and a character without a width looks like nothing.
pub(super) fn with_blanks_spelled_out(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for character in text.chars() {
        let is_blank =
            character.is_whitespace() || character.width() == Some(0) && !character.is_alphabetic();
        if is_blank && !character.is_ascii() {
            spelled.extend(character.escape_unicode());
        } else {
            spelled.push(character);
        }
    }
    spelled
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The parts of a number of a stated kind have `|` between them.
    fn are_equal(expected: &str, got: &str) -> bool {
        let [expected, got] = [expected, got].map(|text| {
            Scalar::of_parts(&text.split('|').collect::<Vec<_>>())
                .unwrap_or(Scalar::of_literal(text.into()))
        });
        expected.is_met_by(&got, &Tolerance::among(&[], &[]))
    }

    #[test]
    fn numbers_that_are_equal_in_the_language_are_equal() {
        for (expected, got) in [
            ("8", "8.0"),
            ("2.0", "2"),
            ("True", "1"),
            ("nan", "nan"),
            ("inf", "Infinity"),
            ("0", "-0.0"),
            ("exact|Fraction(0, 1)|0|0.0", "0"),
            ("exact|Fraction(1, 2)|0.5|0.5", "0.5"),
            ("exact|Decimal('0.10')|1/10|0.1", "exact|Fraction(1, 10)|1/10|0.1"),
            ("97", "exact|'a'|97|97"),
            ("-1", "double|(-1+0j)|-1.0|0.0"),
        ] {
            assert!(are_equal(expected, got), "{expected} {got}");
        }
    }

    #[test]
    fn only_the_models_floats_allow_for_rounding_as_their_precision_needs() {
        for (expected, got, is_equal) in [
            ("0.3", "0.30000000000000004", true),
            ("0.3", "0.300001", false),
            ("single|6.7275023", "single|6.727502", true),
            ("single|6.7275", "single|6.7285", false),
            ("0.3333333333333333", "exact|Fraction(1, 3)|1/3|0.3333333333333333", true),
            ("exact|Fraction(1, 3)|1/3|0.3333333333333333", "0.3333333333333333", false),
            ("double|1j|0.0|1.0", "double|(1e-17+1j)|1e-17|1.0", true),
            ("double|1j|0.0|1.0", "double|-1j|0.0|-1.0", false),
            ("1000000000000000000000000000000", "1e+30", false),
            ("9007199254740993", "9007199254740992", false),
            ("1.0", "inf", false),
            ("inf", "1.0", false),
            ("1", "'1'", false),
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
