//! How far a float may lie from the model's, since two right programs round differently.

use crate::value::Precision;

impl Precision {
    /// The error that is allowed, as a share of the number.
    fn relative_error(self) -> f64 {
        match self {
            Precision::Double => 1e-9,
            Precision::Single => 1e-5,
        }
    }

    /// How much of two numbers may be left when they should cancel out: at least, and at most.
    fn residue(self) -> (f64, f64) {
        match self {
            Precision::Double => (1e-18, 1e-12),
            Precision::Single => (1e-9, 1e-6),
        }
    }
}

/// The default allows no rounding at all.
#[derive(Clone, Copy, Default)]
pub(super) struct Tolerance {
    /// The smallest and the largest size of the numbers from which the result is computed.
    scale: Option<(f64, f64)>,
    /// Every float counts as at least this coarse.
    pub(super) least_precision: Precision,
}

impl Tolerance {
    /// Takes the sizes of the floats in a call's arguments, and of those in its result.
    pub(super) fn among(given: &[f64], computed: &[f64]) -> Self {
        let usable = |sizes: &[f64]| -> Vec<f64> {
            sizes.iter().copied().filter(|size| size.is_normal()).collect()
        };
        let given = Some(usable(given)).filter(|it| !it.is_empty()).unwrap_or(vec![1.0]);
        let smallest = given.iter().copied().fold(f64::MAX, f64::min);
        let largest = given.into_iter().chain(usable(computed)).fold(0.0, f64::max);
        Self { scale: Some((smallest, largest)), least_precision: Precision::Double }
    }

    pub(super) fn allows(&self, difference: f64, expected: f64, precision: Precision) -> bool {
        let Some((smallest, largest)) = self.scale.filter(|_| difference.is_finite()) else {
            return false;
        };
        let precision = precision.max(self.least_precision);
        let (least, most) = precision.residue();
        // A result such as 0.1 to the 30th is too small to be what is left of a zero.
        let may_be_zero = expected == 0.0 || (least * smallest..most * largest).contains(&expected);
        difference <= precision.relative_error() * expected
            || may_be_zero && difference <= most * largest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_rounding_can_leave_of_a_zero_counts_as_zero() {
        for (given, expected, got, is_allowed) in [
            (0.5, 0.0, -2.8e-17, true),
            (0.5, 2.8e-17, 0.0, true),
            (0.3, 5.6e-17, 2.8e-17, true),
            (1e9, 0.0, 1.2e-7, true),
            (0.5, 0.0, 1e-9, false),
            (0.1, 1e-10, 0.0, false),
            (0.1, 1e-30, 0.0, false),
            (0.1, 1e-30, 1e-31, false),
            (1e-20, 2e-20, 3e-20, false),
        ] {
            let tolerance = Tolerance::among(&[given], &[expected]);
            let allows = tolerance.allows(f64::abs(expected - got), expected, Precision::Double);
            assert_eq!(allows, is_allowed, "{expected} {got}");
        }
    }
}
