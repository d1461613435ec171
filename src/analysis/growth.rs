//! Finds which of the usual curves fits some counts best.
//!
//! Each curve f is scaled and moved, as a·f(n) + c, to the least squared error. It is named only if it
//! is close to the counts, and clearly closer than every other. The counts 1, 3, 7, 15 and 31 are named 2ⁿ.
//!
//! Known problem: a few sizes cannot tell near neighbours apart, so n² log n may be named n².

/// Any curve passes through two points.
const LEAST_SIZES: usize = 3;
/// The error is a share of the distance from the least count to the greatest.
const MOST_ERROR: f64 = 0.1;
/// A smaller base could imitate any of the other curves.
const LEAST_BASE: f64 = 1.2;
const MOST_BASE: f64 = 100.0;
const MOST_RISE: f64 = 1.07;
/// A polynomial's rate of growth falls as 1/n, and an exponential's stays. It may fall as this power of 1/n.
const MOST_FALL: f64 = 0.25;
/// Unless they are exact, these powers of n are not named. If one fits best, its neighbour among the usual curves would be false.
const UNUSUAL_POWERS: [f64; 2] = [0.5, 4.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve {
    Constant,
    Logarithmic,
    Linear,
    Linearithmic,
    Quadratic,
    Cubic,
    /// It holds its exponent, and is named only if it gives the counts exactly.
    Power(f64),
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
    // Where 0 and 1 are both base cases, the curve starts at 1.
    let starts_late = points.len() > LEAST_SIZES && points[0] == (0.0, points[1].1);
    let points = &points[usize::from(starts_late)..];
    // A logarithm rises in long steps, and the corners of those tell its curve best.
    let mut corners = points.to_vec();
    corners.dedup_by(|later, earlier| later.1 == earlier.1);
    // Counts that have only just begun to rise give no base.
    let has_enough_rises = corners.len() > LEAST_SIZES || corners.len() == points.len();
    let points = if corners.len() > LEAST_SIZES { &corners } else { points };
    // A base is one more number to choose, so with the fewest sizes an exponential is not moved.
    let is_moved = points.len() > LEAST_SIZES;
    if let Some(fit) = exact_power(points).filter(|_| is_moved) {
        return Ok(fit);
    }
    let usual =
        [Curve::Logarithmic, Curve::Linear, Curve::Linearithmic, Curve::Quadratic, Curve::Cubic];
    let mut fits: Vec<Fit> = usual
        .into_iter()
        .map(|curve| Fit::of(curve, points, true))
        .chain(exponential(points, is_moved))
        .collect();
    fits.retain(|fit| fit.factor > 0.0);
    fits.sort_by(|one, other| one.error.total_cmp(&other.error));
    // Three points may lie near a curve by chance.
    let margin = if points.len() == LEAST_SIZES { 4.0 } else { 1.8 };
    match fits[..] {
        [best, ..] if best.error > MOST_ERROR * spread => Err(NoFit::NoUsualCurve),
        [best, next, ..] if next.error < margin * best.error.max(1e-9 * spread) => {
            Err(NoFit::TooFewSizes)
        }
        [Fit { curve: Curve::Exponential(base), .. }, ..]
            if !has_enough_rises || !is_steady(base, points, is_moved) =>
        {
            Err(NoFit::NoUsualCurve)
        }
        [best, ..] if is_nearer_an_unusual_power(&best, points) => Err(NoFit::NoUsualCurve),
        [best, ..] => Ok(best),
        [] => Err(NoFit::NoUsualCurve),
    }
}

fn is_nearer_an_unusual_power(best: &Fit, points: &[(f64, f64)]) -> bool {
    UNUSUAL_POWERS.into_iter().any(|power| {
        let straightened: Vec<_> =
            points.iter().map(|&(size, count)| (size.powf(power), count)).collect();
        Fit::of(Curve::Linear, &straightened, true).error < best.error
    })
}

/// The largest count outweighs all the others, so some exponential fits even n⁴ or n!. But only a true
/// exponential has much the same base on the smaller sizes.
fn is_steady(base: f64, points: &[(f64, f64)], is_moved: bool) -> bool {
    let base_of = |sizes: usize| match exponential(&points[..sizes], is_moved)?.curve {
        Curve::Exponential(earlier) => Some(earlier),
        _ => None,
    };
    let all_but_one = points.len() - 1;
    let half = points.len().div_ceil(2).max(LEAST_SIZES + 1).min(all_but_one);
    let least_rate = (points[half - 1].0 / points[all_but_one].0).powf(MOST_FALL);
    // At the end of its range, the base only says that the counts grow more slowly still.
    base > 1.001 * LEAST_BASE
        && base_of(all_but_one).is_some_and(|earlier| base <= MOST_RISE * earlier)
        && base_of(half).is_some_and(|earlier| base.ln() >= least_rate * earlier.ln())
}

/// Divide and conquer gives powers such as n^1.58. If a near one counted, n log n would pass for n^1.2.
fn exact_power(points: &[(f64, f64)]) -> Option<Fit> {
    const MOST_ERROR_IN_COUNTS: f64 = 0.05;
    let fit = best_between(0.2, 8.0, |power| Fit::of(Curve::Power(power), points, true))?;
    let is_usual = |usual: f64| matches!(fit.curve, Curve::Power(it) if (it - usual).abs() < 0.05);
    let is_exact = fit.factor > 0.0 && fit.error < MOST_ERROR_IN_COUNTS.min(1e-5 * fit.factor);
    (is_exact && ![1.0, 2.0, 3.0].into_iter().any(is_usual)).then_some(fit)
}

fn exponential(points: &[(f64, f64)], is_moved: bool) -> Option<Fit> {
    let with_rate = |rate: f64| Fit::of(Curve::Exponential(rate.exp()), points, is_moved);
    best_between(LEAST_BASE.ln(), MOST_BASE.ln(), with_rate)
}

/// Finds the best number for a curve by narrowing a grid of them, again and again.
fn best_between(least: f64, most: f64, fit_with: impl Fn(f64) -> Fit) -> Option<Fit> {
    const STEPS: u8 = 40;
    let (mut low, mut high, mut best) = (least, most, None);
    for _ in 0..10 {
        let step = (high - low) / f64::from(STEPS);
        let fits = (0..=STEPS).map(|it| low + step * f64::from(it)).map(|it| (it, fit_with(it)));
        let (number, fit) = fits.min_by(|one, other| one.1.error.total_cmp(&other.1.error))?;
        (low, high, best) = ((number - step).max(least), number + step, Some(fit));
    }
    best
}

impl Fit {
    fn of(curve: Curve, points: &[(f64, f64)], is_moved: bool) -> Self {
        let (length, largest_size) = (points.len() as f64, points[points.len() - 1].0);
        let pairs = || points.iter().map(|&(size, count)| (curve.share(size, largest_size), count));
        let is_exponential = matches!(curve, Curve::Exponential(_));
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
            Curve::Power(power) => ratio.powf(power),
            Curve::Exponential(base) => base.powf(size - largest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(
        sizes: impl IntoIterator<Item = u32>,
        count: impl Fn(f64) -> f64,
    ) -> Result<String, NoFit> {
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

    fn usual_sizes() -> Vec<Vec<u32>> {
        let ranges = [1..=4, 1..=5, 1..=6, 1..=8, 1..=10, 0..=12, 5..=10, 1..=20, 10..=20];
        let lists: [&[u32]; 4] = [&[2, 4, 8, 16], &[4, 8, 16, 32], &[5, 10, 15, 20], &[10, 15, 20]];
        ranges.map(Vec::from_iter).into_iter().chain(lists.map(Vec::from)).collect()
    }

    #[test]
    fn no_polynomial_is_named_as_an_exponential() {
        let choose =
            |n: f64, k: i32| (0..k).map(f64::from).map(|it| (n - it) / (it + 1.0)).product();
        let polynomials: [&dyn Fn(f64, i32) -> f64; 6] = [
            &|n, degree| n.powi(degree),
            &|n, degree| 3.0 * n.powi(degree) + 1000.0,
            &|n, degree| (0..=degree).map(|it| n.powi(it)).sum(),
            &|n, degree| (n + 3.0).powi(degree),
            &|n, degree| choose(n + f64::from(degree), degree),
            &choose,
        ];
        let wide = [vec![10, 20, 40, 80], vec![10, 100, 1000], (20..=25).collect()];
        for sizes in usual_sizes().into_iter().chain(wide) {
            for (place, polynomial) in polynomials.iter().enumerate() {
                for degree in 1..=8 {
                    let named = name(sizes.clone(), |n| polynomial(n, degree)).unwrap_or_default();
                    assert!(!named.ends_with('ⁿ'), "{named}: {place}, degree {degree}, {sizes:?}");
                }
            }
        }
        let quartic = |n: f64| (0..=4).map(|it| n.powi(it)).sum();
        assert_eq!(name(1..=10, quartic), Err(NoFit::NoUsualCurve));
        assert_eq!(name([2, 4, 8, 16], quartic), Err(NoFit::NoUsualCurve));
    }

    #[test]
    fn a_power_with_no_name_does_not_take_its_neighbours() {
        for sizes in usual_sizes() {
            for power in [0.5, 4.0, 5.0] {
                let named = name(sizes.clone(), |n| 100.0 * n.powf(power));
                let own = format!("n^{power}");
                assert!(named.iter().all(|it| *it == own), "{named:?}: power {power}, {sizes:?}");
            }
        }
    }

    #[test]
    fn only_an_exact_power_is_named_by_its_exponent() {
        let calls =
            |callees: f64| move |n: f64| (callees.powf(n.log2() + 1.0) - 1.0) / (callees - 1.0);
        assert_eq!(name([2, 4, 8, 16], calls(3.0)).as_deref(), Ok("n^1.58"));
        assert_eq!(name([2, 4, 8, 16, 32], calls(7.0)).as_deref(), Ok("n^2.81"));
        let near_misses: [fn(f64) -> f64; 5] =
            [|n| n * n.log2(), |n| n * n * n.log2(), |n| n * n + 9.0 * n, f64::log2, f64::sqrt];
        for sizes in usual_sizes().into_iter().chain([vec![10, 100, 1000, 10_000]]) {
            for (place, count) in near_misses.into_iter().enumerate() {
                let named = name(sizes.clone(), |n| count(n + 1.0)).unwrap_or_default();
                assert!(!named.contains('^'), "{named}: {place}, {sizes:?}");
            }
        }
    }

    #[test]
    fn an_exponential_keeps_its_name_beside_smaller_terms() {
        for sizes in usual_sizes() {
            for base in [2.0_f64, 3.0, 4.0] {
                let nodes_of_a_tree = |n: f64| (base.powf(n + 1.0) - 1.0) / (base - 1.0);
                assert_eq!(
                    name(sizes.clone(), nodes_of_a_tree),
                    Ok(format!("{base}ⁿ")),
                    "{sizes:?}"
                );
            }
        }
        assert_eq!(name(1..=16, |n| n.exp2() - n - 1.0).as_deref(), Ok("2ⁿ"));
        assert_eq!(name(1..=20, |n| n.exp2() + n * n).as_deref(), Ok("2ⁿ"));
        assert_eq!(name(1..=30, |n| 1.3_f64.powf(n)).as_deref(), Ok("1.3ⁿ"));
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
