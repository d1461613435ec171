//! The code on each page of a deck: the running function, without its neighbours in the file.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::model::{Code, CodeLine, Step};
use crate::view::figure::drawing::Drawing;
use crate::view::figure::listing;

const MOST_ROWS: usize = 9;

pub(super) struct Excerpts {
    code: Vec<CodeLine>,
    /// Where each function ends, by where it starts.
    ends: BTreeMap<usize, usize>,
    /// The size is that of the largest excerpt, so that the type has one size on every page.
    width: f64,
    height: f64,
}

impl Excerpts {
    pub(super) fn new(steps: &[&Step], Code { lines: code, is_pseudocode }: Code) -> Self {
        let mut ends = BTreeMap::new();
        for step in steps {
            // A function that could not be parsed ends with the last line that it runs.
            let last = step.function_last_line.max(step.line).unwrap_or(0).max(step.function_line);
            let end = if is_pseudocode { code.len() } else { code.len().min(last + 1) };
            ends.entry(step.function_line)
                .and_modify(|known| *known = end.max(*known))
                .or_insert(end);
        }
        let mut excerpts = Self { code, ends, width: 0.0, height: 0.0 };
        for step in steps {
            let lines = &excerpts.code[excerpts.window(step)];
            excerpts.width = excerpts.width.max(listing::code_width(lines));
            excerpts.height = excerpts.height.max(listing::code(lines, None, 0.0).height);
        }
        excerpts
    }

    pub(super) fn draw(&self, step: &Step) -> Drawing {
        let window = self.window(step);
        let current = step.line.map(|line| line - window.start);
        let mut drawing = listing::code(&self.code[window], current, self.width);
        drawing.height = self.height;
        drawing
    }

    fn window(&self, step: &Step) -> Range<usize> {
        let window = step.code_window(self.ends[&step.function_line], MOST_ROWS);
        let first_wanted = step.line.unwrap_or(usize::MAX).min(step.function_line);
        window.start.max(first_wanted).min(window.end)..window.end
    }
}
