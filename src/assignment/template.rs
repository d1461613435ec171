//! The placeholders in a test, such as `{n}` and `{xs.length}`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

pub(super) struct Placeholder<'a> {
    pub(super) name: &'a str,
    pub(super) is_length: bool,
    pub(super) span: Range<usize>,
}

/// Gives all that look like one. Only those that name a value of the task are replaced.
pub(super) fn placeholders(code: &str) -> impl Iterator<Item = Placeholder<'_>> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\{([\w\x80-\xff]+)(\.length)?\}").expect("the pattern is valid")
    });
    PATTERN.captures_iter(code.as_bytes()).filter_map(|found| {
        Some(Placeholder {
            name: &code[found.get(1)?.range()],
            is_length: found.get(2).is_some(),
            span: found.get(0)?.range(),
        })
    })
}

/// The spans must be in order, and must not overlap.
pub(super) fn with_replaced(
    code: &str,
    edits: impl Iterator<Item = (Range<usize>, String)>,
) -> String {
    let (mut replaced, mut done) = (String::new(), 0);
    for (span, text) in edits {
        replaced += &code[done..span.start];
        replaced += &text;
        done = span.end;
    }
    replaced + &code[done..]
}
