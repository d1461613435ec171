//! The fields of one line of a log, which have tabs between them.

use std::str::FromStr;

/// The fields that are still to be read.
#[derive(Clone)]
pub(super) struct Fields<'a>(Option<&'a str>);

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        // Fields are so short that a plain search is faster than `split`.
        let rest = self.0?;
        let end = rest.bytes().position(|byte| byte == b'\t').unwrap_or(rest.len());
        self.0 = rest.get(end + 1..);
        Some(&rest[..end])
    }
}

impl<'a> Fields<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        Self(Some(line))
    }

    /// Returns all that is still to be read, with its tabs.
    pub(super) fn rest(&self) -> &'a str {
        self.0.unwrap_or_default()
    }

    pub(super) fn pairs(mut self) -> impl Iterator<Item = (&'a str, &'a str)> {
        std::iter::from_fn(move || self.next().zip(self.next()))
    }

    pub(super) fn number<Number: FromStr>(&mut self) -> Option<Number> {
        self.next()?.parse().ok()
    }
}
