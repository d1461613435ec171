//! Readers for the numbers among the arguments.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::hanoi::puzzle::MAX_DISKS;
use crate::text::typed_number;

/// Moves A to B. A missing end is that end of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) struct Window {
    pub(in crate::cli) first: Option<u128>,
    pub(in crate::cli) last: Option<u128>,
}

pub(in crate::cli) fn disks(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| {
        format!("the number of disks is a whole number from 1 to {MAX_DISKS}, in digits")
    })
}

pub(in crate::cli) fn depth(text: &str) -> Result<u32, &'static str> {
    text.parse().map_err(|_| "a depth is a whole number, in digits; the first call has depth 1")
}

pub(in crate::cli) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 30 or 0.5")
}

/// `A..B`, both included, or one size.
pub(in crate::cli) fn sizes(text: &str) -> Result<RangeInclusive<u32>, String> {
    const MOST: u32 = 1_000;
    const LARGEST: u32 = 1_000_000_000;
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u32>(), last.trim().parse()) {
        (Ok(first), Ok(last @ ..=LARGEST)) if first <= last && last - first < MOST => {
            Ok(first..=last)
        }
        (Ok(first), Ok(last @ ..=LARGEST)) if first <= last => Err(format!(
            "each size is a run, and the limit is {MOST}; for larger sizes write -e 'f(1000 * {{n}})'"
        )),
        _ => Err("sizes are whole numbers up to a billion, the smaller first, as in 1..20".into()),
    }
}

/// `A..B`, `A..`, `..B` or `K`.
pub(in crate::cli) fn window(text: &str) -> Result<Window, String> {
    let end = |text: &str| (!text.is_empty()).then(|| typed_number::of_move(text)).transpose();
    let window = match text.split_once("..") {
        Some((first, last)) => end(first).and_then(|first| Ok(Window { first, last: end(last)? })),
        None => {
            typed_number::of_move(text).map(|only| Window { first: Some(only), last: Some(only) })
        }
    };
    window.map_err(|problem| format!("{problem}; a range is 5..12, 5.. or ..12"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_may_leave_out_either_end() {
        let ends = |text| window(text).map(|window| (window.first, window.last));
        assert_eq!(ends("2..2^3"), Ok((Some(2), Some(8))));
        assert_eq!(ends("2.."), Ok((Some(2), None)));
        assert_eq!(ends("..8"), Ok((None, Some(8))));
        assert_eq!(ends("5"), Ok((Some(5), Some(5))));
    }
}
