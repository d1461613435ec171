//! Rounds floats for pictures, but only so far that no two different ones look the same.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use foldhash::HashMap;
use regex::{Captures, Regex};

use crate::recording::model::Recording;
use crate::value::{Kind, ValueText};

const LEAST_DIGITS: usize = 4;
/// Two ways to compute the same number give floats that differ by about this share.
const NOISE: f64 = 1e-13;
/// A string is matched too, so that the digits in it are passed over.
static LONG_FLOAT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"'(?:\\(?s:.)|[^'\\])*'?|"(?:\\(?s:.)|[^"\\])*"?|([0-9]+\.[0-9]{6,})"#)
        .expect("the pattern is valid")
});

/// Each long float of a run as it is written, and rounded.
#[derive(Default)]
pub(crate) struct Floats(HashMap<String, String>);

impl Floats {
    pub(crate) fn of(recording: &Recording) -> Self {
        let arguments = recording.calls.iter().flat_map(|call| &call.start.arguments);
        let results = recording.calls.iter().filter_map(|call| call.result());
        let values = arguments.map(|(_, it)| it).chain(results).chain(recording.data.value_texts());
        // The floats in a container that is an argument or a result are recorded only in its text.
        let with_floats = values.filter(|it| matches!(it.kind, Kind::Float | Kind::Other));
        Self::among(with_floats.map(ValueText::as_str))
    }

    fn among<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let matches = texts.flat_map(|text| LONG_FLOAT.captures_iter(text));
        let floats: BTreeSet<&str> = matches.filter_map(|it| Some(it.get(1)?.as_str())).collect();
        let mut floats: Vec<(f64, &str)> =
            floats.into_iter().filter_map(|it| Some((it.parse().ok()?, it))).collect();
        floats.sort_by(|one, other| one.0.total_cmp(&other.0));
        let rounded = |&(value, text): &(f64, &str)| {
            let [below, above] = [1.0 - NOISE, 1.0 + NOISE]
                .map(|factor| floats.partition_point(|(other, _)| *other <= value * factor));
            let neighbours = [below.wrapping_sub(1), above].map(|it| floats.get(it));
            let zeros = (-value.log10().floor() - 1.0).clamp(-3.0, 20.0) as isize;
            let decimals =
                LEAST_DIGITS.saturating_add_signed(zeros)..text.len() - text.find('.')? - 2;
            let tells_apart = |&decimals: &usize| {
                neighbours.iter().flatten().all(|(other, _)| {
                    format!("{other:.decimals$}") != format!("{value:.decimals$}")
                })
            };
            let decimals = decimals.into_iter().find(tells_apart)?;
            Some((text.to_string(), format!("{value:.decimals$}…")))
        };
        Self(floats.iter().filter_map(rounded).collect())
    }

    pub(crate) fn rounded<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.0.is_empty() {
            return text.into();
        }
        LONG_FLOAT.replace_all(text, |found: &Captures| {
            self.0.get(&found[0]).map_or(found[0].to_string(), String::clone)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_keep_the_digits_that_tell_them_apart() {
        let texts = [
            "[1.4166666666666665, 1.4142156862745097]",
            "1.4142135623746899",
            "-0.00123456789",
            "'3.14159265'",
            "2.5",
            "(66.66666666666666, 66.66666666666667)",
        ];
        let floats = Floats::among(texts.into_iter());
        let expected = [
            "[1.417…, 1.41422…]",
            "1.41421…",
            "-0.001235…",
            "'3.14159265'",
            "2.5",
            "(66.67…, 66.67…)",
        ];
        assert_eq!(texts.map(|text| floats.rounded(text)), expected);
    }
}
