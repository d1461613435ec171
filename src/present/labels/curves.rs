//! The names of the curves that counts may fit.

use std::fmt;

use crate::analysis::growth::Curve;

impl fmt::Display for Curve {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Curve::Constant => "constant",
            Curve::Logarithmic => "log n",
            Curve::Linear => "n",
            Curve::Linearithmic => "n log n",
            Curve::Quadratic => "n²",
            Curve::Cubic => "n³",
            Curve::Power(power) => {
                return write!(formatter, "n^{}", (power * 100.0).round() / 100.0);
            }
            Curve::Exponential(base) => {
                return write!(formatter, "{}ⁿ", (base * 100.0).round() / 100.0);
            }
        })
    }
}
