//! Readers for the numbers among the arguments.

use std::time::Duration;

use crate::puzzle::MAX_DISKS;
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
    text.parse().map_err(|_| "a depth is a whole number, in digits; a root call has depth 1")
}

pub(in crate::cli) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 30 or 0.5")
}

/// Values of `{n}`, which rise.
#[derive(Clone)]
pub(in crate::cli) struct Sizes(pub(in crate::cli) Vec<u32>);

/// Sizes and ranges `A..B`, with commas between them.
pub(in crate::cli) fn sizes(text: &str) -> Result<Sizes, String> {
    const MOST: usize = 1_000;
    const LARGEST: u32 = 1_000_000_000;
    let size =
        |text| u32::try_from(typed_number::of_move(text).ok()?).ok().filter(|&it| it <= LARGEST);
    let mut sizes = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once("..").unwrap_or((part, part));
        match size(first).zip(size(last)) {
            Some((first, last)) if first <= last && sizes.last() < Some(&first) => sizes.extend((first..=last).take(MOST + 1)),
            _ => return Err("sizes are whole numbers up to a billion, the smaller first, as in 1..20 or 8,16,32".into()),
        }
        if sizes.len() > MOST {
            return Err(format!(
                "the program runs once for each size, and the limit is {MOST} sizes; list a few, as in 1000,2000,4000"
            ));
        }
    }
    Ok(Sizes(sizes))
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
