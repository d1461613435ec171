//! What a number equals. A test needs this, since `True`, `1`, `1.0` and `Fraction(1)` are all equal.

use super::{Kind, ValueText};

#[derive(Clone, PartialEq)]
pub(crate) enum Number {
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

/// Later ones are coarser.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precision {
    #[default]
    Double,
    Single,
}

impl Number {
    /// Returns what follows from a value's kind. Its recorder may state more.
    pub(super) fn of(text: &ValueText) -> Option<Self> {
        match text.kind {
            Kind::Integer => Some(Self::Integer),
            Kind::Float => Some(Self::complex(text.as_number()?, 0.0)),
            // In C and Python a truth value equals 1 or 0.
            Kind::Boolean => {
                let number = u8::from(text.as_boolean()?);
                Some(Self::Exact { value: number.to_string().into(), nearest: number.into() })
            }
            _ => None,
        }
    }

    pub(crate) fn single(real: f32) -> Self {
        Self::Float { real: real.into(), imaginary: 0.0, precision: Precision::Single }
    }

    pub(crate) fn complex(real: f64, imaginary: f64) -> Self {
        Self::Float { real, imaginary, precision: Precision::Double }
    }
}
