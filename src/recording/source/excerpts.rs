//! The lines of a file that a page may hold: the functions that it shows, and the lines that its
//! steps mark. Lecturers publish these pages, and the same file may hold next week's solution.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::syntax::{Grammar, extent, function_at};
use crate::recording::model::{RecordedEvent, Recording};

/// Their numbers, from 1.
pub(super) fn shown_lines(recording: &Recording, file: &str, text: &str) -> BTreeSet<usize> {
    let SeenLines { mut lines, functions } = SeenLines::in_file(recording, file);
    let tree = Grammar::of_file(Path::new(file)).map(|grammar| grammar.parse(text.as_bytes()));
    let length = text.lines().count();
    for (first, last_seen) in functions {
        let found = tree.as_ref().and_then(|tree| function_at(tree, first));
        // Where the parser cannot help, a function reaches at least to the last line that it ran.
        lines.extend(found.map_or(first..=last_seen.min(length), extent));
    }
    lines
}

/// What a recording's events say of one file.
#[derive(Default)]
struct SeenLines {
    lines: BTreeSet<usize>,
    /// Each function's own line, with the last line that one of its calls was seen on.
    functions: BTreeMap<usize, usize>,
}

impl SeenLines {
    fn in_file(recording: &Recording, file: &str) -> Self {
        let mut seen = Self::default();
        let calls = &recording.calls;
        for event in &recording.events {
            let (call, line) = recording.place_of(event);
            if recording.file_of_event(event) == Some(file) {
                seen.lines.extend(line.map(|line| line as usize));
            }
            if !matches!(event, RecordedEvent::Exception(exception) if exception.by.is_some()) {
                seen.reach(recording, file, call, line);
            }
            if let &RecordedEvent::Enter(callee) = event
                && let Some(caller) = calls[callee].parent
            {
                seen.reach(recording, file, Some(caller), calls[callee].start.from_line);
            }
        }
        let failing =
            recording.failing_place().filter(|(failing_file, _)| *failing_file == Some(file));
        seen.lines.extend(failing.map(|(_, line)| line as usize));
        seen
    }

    fn reach(&mut self, recording: &Recording, file: &str, call: Option<usize>, line: Option<u32>) {
        let first = call.and_then(|call| recording.calls[call].start.line);
        if let Some(first) = first.filter(|_| recording.file_of(call) == Some(file)) {
            let last = self.functions.entry(first as usize).or_default();
            *last = (*last).max(line.unwrap_or(first) as usize);
        }
    }
}
