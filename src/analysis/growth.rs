//! Finds which of the usual curves fits some counts best.
//!
//! Each curve f is scaled and moved, as a·f(n) + c, to the least squared error. It is named only if it
//! is close to the counts, and clearly closer than every other. The counts 1, 3, 7, 15 and 31 are named 2ⁿ.
//!
//! Known problem: a polynomial above the cubic may be taken for an exponential.

use std::fmt;

/// Any curve passes through two points.
const LEAST_SIZES: usize = 3;
/// The error is a share of the distance from the least count to the greatest.
const MOST_ERROR: f64 = 0.1;
/// A smaller base could imitate any of the other curves.
const LEAST_BASE: f64 = 1.2;
const MOST_BASE: f64 = 100.0;
const MOST_RISE: f64 = 1.07;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve {
    Constant,
    Logarithmic,
    Linear,
    Linearithmic,
    Quadratic,
    Cubic,
    /// It holds its base.
    Exponential(f64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub(crate) curve: Curve,
    factor: f64,
    constant: f64,
    /// The curve is divided by its value at this size, so that an exponential stays finite.
    largest_size: f64,
    error: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoFit {
    TooFewSizes,
    NoUsualCurve,
}

/// `points` are sizes and counts, with the sizes rising.
pub(crate) fn best(points: &[(f64, f64)]) -> Result<Fit, NoFit> {
    if points.len() < LEAST_SIZES {
        return Err(NoFit::TooFewSizes);
    }
    let counts = || points.iter().map(|&(_, count)| count);
    let spread = counts().fold(0.0, f64::max) - counts().fold(f64::MAX, f64::min);
    if spread == 0.0 {
        return Ok(Fit {
            curve: Curve::Constant,
            factor: 0.0,
            constant: points[0].1,
            largest_size: 1.0,
            error: 0.0,
        });
    }
    // A logarithm rises in long steps, and the corners of those tell its curve best.
    let mut corners = points.to_vec();
    corners.dedup_by(|later, earlier| later.1 == earlier.1);
    let points = if corners.len() > LEAST_SIZES { &corners } else { points };
    let usual =
        [Curve::Logarithmic, Curve::Linear, Curve::Linearithmic, Curve::Quadratic, Curve::Cubic];
    let mut fits: Vec<Fit> =
        usual.into_iter().map(|curve| Fit::of(curve, points)).chain(exponential(points)).collect();
    fits.retain(|fit| fit.factor > 0.0);
    fits.sort_by(|one, other| one.error.total_cmp(&other.error));
    // Three points may lie near a curve by chance.
    let margin = if points.len() == LEAST_SIZES { 4.0 } else { 1.8 };
    match fits[..] {
        [best, ..] if best.error > MOST_ERROR * spread => Err(NoFit::NoUsualCurve),
        [best, next, ..] if next.error < margin * best.error.max(1e-9 * spread) => {
            Err(NoFit::TooFewSizes)
        }
        [Fit { curve: Curve::Exponential(base), .. }, ..] if keeps_rising(base, points) => {
            Err(NoFit::NoUsualCurve)
        }
        [best, ..] => Ok(best),
        [] => Err(NoFit::NoUsualCurve),
    }
}

/// The largest count outweighs all the others, so some exponential fits even n!. But its base then grows
/// with each further size.
fn keeps_rising(base: f64, points: &[(f64, f64)]) -> bool {
    let without_the_last = exponential(&points[..points.len() - 1]).map(|fit| fit.curve);
    matches!(without_the_last, Some(Curve::Exponential(earlier)) if base > MOST_RISE * earlier)
}

/// The best base is found by narrowing a grid of them, again and again.
fn exponential(points: &[(f64, f64)]) -> Option<Fit> {
    const STEPS: u8 = 40;
    let (mut low, mut high, mut best) = (LEAST_BASE.ln(), MOST_BASE.ln(), None);
    for _ in 0..5 {
        let step = (high - low) / f64::from(STEPS);
        let fits = (0..=STEPS)
            .map(|it| low + step * f64::from(it))
            .map(|rate| (rate, Fit::of(Curve::Exponential(rate.exp()), points)));
        let (rate, fit) = fits.min_by(|one, other| one.1.error.total_cmp(&other.1.error))?;
        (low, high, best) = ((rate - step).max(LEAST_BASE.ln()), rate + step, Some(fit));
    }
    best
}

impl Fit {
    fn of(curve: Curve, points: &[(f64, f64)]) -> Self {
        let (length, largest_size) = (points.len() as f64, points[points.len() - 1].0);
        let pairs = || points.iter().map(|&(size, count)| (curve.share(size, largest_size), count));
        // A base is one more number to choose, so with the fewest sizes an exponential is not moved.
        let is_exponential = matches!(curve, Curve::Exponential(_));
        let is_moved = !is_exponential || points.len() > LEAST_SIZES;
        let (sum_x, sum_y) =
            pairs().filter(|_| is_moved).fold((0.0, 0.0), |sums, (x, y)| (sums.0 + x, sums.1 + y));
        let (mean_x, mean_y) = (sum_x / length, sum_y / length);
        let covariance: f64 = pairs().map(|(x, y)| (x - mean_x) * (y - mean_y)).sum();
        let factor = covariance / pairs().map(|(x, _)| (x - mean_x).powi(2)).sum::<f64>();
        let constant = mean_y - factor * mean_x;
        let squares: f64 = pairs().map(|(x, y)| (factor * x + constant - y).powi(2)).sum();
        let freedom = length - 1.0 - f64::from(u8::from(is_moved) + u8::from(is_exponential));
        Self { curve, factor, constant, largest_size, error: (squares / freedom.max(1.0)).sqrt() }
    }

    pub(crate) fn at(&self, size: f64) -> f64 {
        self.factor * self.curve.share(size, self.largest_size) + self.constant
    }
}

impl Curve {
    /// Returns the curve's value at a size, as a share of its value at the largest size.
    fn share(self, size: f64, largest: f64) -> f64 {
        let (ratio, logarithms) = (size / largest, size.max(1.0).ln() / largest.ln());
        match self {
            Curve::Constant => 1.0,
            Curve::Logarithmic => logarithms,
            Curve::Linear => ratio,
            Curve::Linearithmic => ratio * logarithms,
            Curve::Quadratic => ratio.powi(2),
            Curve::Cubic => ratio.powi(3),
            Curve::Exponential(base) => base.powf(size - largest),
        }
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Curve::Constant => "constant",
            Curve::Logarithmic => "log n",
            Curve::Linear => "n",
            Curve::Linearithmic => "n log n",
            Curve::Quadratic => "n²",
            Curve::Cubic => "n³",
            Curve::Exponential(base) => {
                return write!(formatter, "{}ⁿ", (base * 100.0).round() / 100.0);
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(sizes: impl IntoIterator<Item = u32>, count: fn(f64) -> f64) -> Result<String, NoFit> {
        let points: Vec<_> =
            sizes.into_iter().map(f64::from).map(|n| (n, count(n).round())).collect();
        best(&points).map(|fit| fit.curve.to_string())
    }

    #[test]
    fn the_textbook_counts_get_their_curves() {
        type Count = fn(f64) -> f64;
        let doubling: [(Count, &str); 6] = [
            (|_| 7.0, "constant"),
            (|n| n.log2().floor() + 1.0, "log n"),
            (|n| 2.0 * n - 1.0, "n"),
            (|n| n * n.log2() - n + 1.0, "n log n"),
            (|n| n * (n - 1.0) / 2.0, "n²"),
            (|n| n * (n - 1.0) * (n - 2.0) / 6.0, "n³"),
        ];
        for (count, expected) in doubling {
            for sizes in [vec![8, 16, 32, 64], vec![10, 100, 1000, 10_000], (1..=40).collect()] {
                assert_eq!(name(sizes.clone(), count).as_deref(), Ok(expected), "{sizes:?}");
            }
        }
        assert_eq!(name(1..=10, |n| n * (n - 1.0) / 2.0).as_deref(), Ok("n²"));
        let fibonacci = |n: f64| 2.0 * (1.618034_f64.powf(n + 1.0) / 5_f64.sqrt()).round() - 1.0;
        for sizes in [(1..=10).collect(), vec![10, 15, 20], vec![4, 8, 16, 32]] {
            assert_eq!(name(sizes.clone(), fibonacci).as_deref(), Ok("1.62ⁿ"));
            assert_eq!(name(sizes, |n| n.exp2() - 1.0).as_deref(), Ok("2ⁿ"));
        }
    }

    #[test]
    fn no_curve_is_named_without_good_grounds() {
        assert_eq!(name([8, 16], |n| n), Err(NoFit::TooFewSizes));
        assert_eq!(name([0, 1], |_| 1.0), Err(NoFit::TooFewSizes));
        assert_eq!(name(100..=110, |n| n * n.log2()), Err(NoFit::TooFewSizes));
        for sizes in [1..=8, 2..=7, 6..=8, 1..=12] {
            let factorial = |n: f64| (1..=n as u32).map(f64::from).product();
            assert_eq!(name(sizes, factorial), Err(NoFit::NoUsualCurve));
        }
        assert_eq!(name(1..=12, |n| n % 3.0), Err(NoFit::NoUsualCurve));
        assert_eq!(name(1..=12, |n| 20.0 - n), Err(NoFit::NoUsualCurve));
    }
}
