//! Changes to a file, made all at once so that places stay valid meanwhile.

use std::ops::Range;

#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub(super) fn replace(&mut self, span: Range<usize>, code: String) {
        self.0.push((span, code));
    }

    pub(super) fn insert(&mut self, at: usize, code: impl Into<String>) {
        self.replace(at..at, code.into());
    }

    pub(super) fn append(&mut self, mut later: Self) {
        self.0.append(&mut later.0);
    }

    /// Edits at one place keep the order in which they were made.
    pub(super) fn applied(&mut self, source: &[u8]) -> Vec<u8> {
        self.0.sort_by_key(|(span, _)| span.start);
        let (mut copy, mut copied) = (Vec::new(), 0);
        for (span, code) in &self.0 {
            copy.extend([&source[copied..span.start.max(copied)], code.as_bytes()].concat());
            copied = span.end.max(copied);
        }
        [&copy, &source[copied..]].concat()
    }
}
