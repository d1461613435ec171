//! The lines of a file that a page may hold: the functions that it shows, and the lines that its
//! steps mark. Lecturers publish these pages, and the same file may hold next week's solution.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::Path;

use tree_sitter::Node;

use super::syntax::{Grammar, descendants, last_line_of, line_of};
use crate::recording::model::{Event, Recording};

const FUNCTIONS: [&str; 6] = [
    "function_definition",
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "lambda",
    "lambda_expression",
];
/// These put a function's first words before it.
const WRAPPERS: [&str; 2] = ["decorated_definition", "template_declaration"];

/// Their numbers, from 1.
pub(super) fn shown_lines(recording: &Recording, file: &str, text: &str) -> BTreeSet<usize> {
    let Seen { mut lines, functions } = Seen::in_file(recording, file);
    let tree = Grammar::of_file(Path::new(file)).map(|grammar| grammar.parse(text.as_bytes()));
    let nodes = tree.iter().flat_map(|tree| descendants(tree.root_node()));
    let parsed: Vec<Node> =
        nodes.filter(|it| FUNCTIONS.contains(&it.kind()) && !it.has_error()).collect();
    let length = text.lines().count();
    for (first, last_seen) in functions {
        let found = parsed.iter().find(|function| heading(**function).contains(&first));
        // Where the parser cannot help, a function reaches at least to the last line that it ran.
        lines.extend(found.map_or(first..=last_seen.min(length), |function| extent(*function)));
    }
    lines
}

fn heading(function: Node) -> RangeInclusive<usize> {
    let before_body = function.child_by_field_name("body").and_then(|body| body.prev_sibling());
    *extent(function).start()..=before_body.map_or(line_of(function), last_line_of)
}

fn extent(function: Node) -> RangeInclusive<usize> {
    let whole = function.parent().filter(|it| WRAPPERS.contains(&it.kind())).unwrap_or(function);
    line_of(whole)..=last_line_of(whole)
}

/// What a recording's events say of one file.
#[derive(Default)]
struct Seen {
    lines: BTreeSet<usize>,
    /// Each function's own line, with the last line that one of its calls was seen on.
    functions: BTreeMap<usize, usize>,
}

impl Seen {
    fn in_file(recording: &Recording, file: &str) -> Self {
        let mut seen = Self::default();
        let calls = &recording.calls;
        for event in &recording.events {
            let (call, line) = recording.place_of(event);
            seen.add(recording, file, call, line);
            if let &Event::Enter(callee) = event
                && let Some(caller) = calls[callee].parent
            {
                seen.reach(recording, file, Some(caller), calls[callee].start.from_line);
            }
        }
        seen
    }

    fn add(&mut self, recording: &Recording, file: &str, call: Option<usize>, line: Option<u32>) {
        if recording.file_of(call) == Some(file) {
            self.lines.extend(line.map(|line| line as usize));
            self.reach(recording, file, call, line);
        }
    }

    fn reach(&mut self, recording: &Recording, file: &str, call: Option<usize>, line: Option<u32>) {
        let first = call.and_then(|call| recording.calls[call].start.line);
        if let Some(first) = first.filter(|_| recording.file_of(call) == Some(file)) {
            let last = self.functions.entry(first as usize).or_default();
            *last = (*last).max(line.unwrap_or(first) as usize);
        }
    }
}
