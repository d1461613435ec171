//! The code on each page of a deck: the running function, without its neighbours in the file.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::model::{CodeLine, Step};
use crate::view::figure::drawing::Drawing;
use crate::view::figure::listing;

const MOST_ROWS: usize = 9;

pub(super) struct Excerpts {
    code: Vec<CodeLine>,
    /// Where each function ends, by where it starts.
    ends: BTreeMap<usize, usize>,
    /// Of the largest excerpt, so that the type has one size on every page.
    width: f64,
    height: f64,
}

impl Excerpts {
    pub(super) fn new(steps: &[&Step], code: Vec<CodeLine>) -> Self {
        let mut ends = BTreeMap::new();
        for step in steps {
            let end = ends.entry(step.function_line).or_insert(step.function_line + 1);
            *end = step.line.map_or(*end, |line| (line + 1).max(*end));
        }
        ends.iter_mut().for_each(|(&start, end)| *end = end_of_block(&code, start..*end));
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

/// After the lines that are `known` to be in it, a block goes on while it is indented, or has braces.
fn end_of_block(code: &[CodeLine], known: Range<usize>) -> usize {
    let Some(first) = code.get(known.start) else { return code.len() };
    let is_inside = |line: &&CodeLine| {
        line.indent > first.indent
            || line.text.is_empty()
            || line.indent == first.indent && line.text.starts_with(['{', '}', ')'])
    };
    let rest: Vec<_> = code[known.end..].iter().take_while(is_inside).collect();
    known.end + rest.iter().rposition(|line| !line.text.is_empty()).map_or(0, |last| last + 1)
}
