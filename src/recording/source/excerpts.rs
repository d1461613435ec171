//! The lines of a file that a page may hold: the functions that it shows, and the lines that its
//! steps mark. Lecturers publish these pages, and the same file may hold next week's solution.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use crate::recording::model::{RecordedEvent, Recording};
use crate::source::{Construct, Function, Node, SourceFile};

/// Returns the numbers of those lines, from 1.
pub(crate) fn shown_lines(recording: &Recording, file: &SourceFile) -> BTreeSet<usize> {
    let SeenLines { mut lines, functions } = SeenLines::in_file(recording, &file.name);
    let length = file.text.lines().count();
    for (first, last_seen) in functions {
        // Where the parser cannot help, a function reaches at least to the last line that it ran.
        lines
            .extend(file.function_at(first).map_or(first..=last_seen.min(length), Function::lines));
    }
    lines
}

/// Returns the functions that have calls, and all the helpers that these name, directly or not.
pub(crate) fn functions_with_helpers(recording: &Recording) -> Vec<Function<'_>> {
    let mut starts = HashSet::default();
    let first_calls =
        recording.calls.iter().filter(|call| starts.insert((&call.start.file, call.start.line)));
    let mut functions: Vec<Function> =
        first_calls.filter_map(|call| recording.function_of(call.index)).collect();
    let all = || recording.header.sources.iter().flat_map(|file| file.functions());
    let defined: HashSet<&str> = all().filter_map(Function::name).collect();
    let (mut named, mut searched) = (HashSet::default(), 0);
    while let Some(function) = functions.get(searched).map(|it| it.node()) {
        // A function may be handed on by its name. The name of a type only counts after `new`.
        let handed_on =
            function.names().filter(|it| defined.contains(it.text()) && !is_a_local_variable(*it));
        let names = handed_on.map(Node::text).chain(function.calls().map(|it| it.name));
        let new_names: HashSet<&str> = names.filter(|name| named.insert(*name)).collect();
        functions.extend(all().filter(|it| it.name().is_some_and(|name| new_names.contains(name))));
        searched += 1;
    }
    functions
}

/// An inner function is local too, but is a helper.
fn is_a_local_variable(name: Node) -> bool {
    let outermost = name.ancestors().filter(|it| it.construct().is_function()).last();
    let mut inner = outermost.into_iter().flat_map(|it| it.descendants().skip(1));
    name.is_local()
        && !inner.any(|it| it.is(Construct::Function) && it.own_name().text() == name.text())
}

/// Returns the numbers of the lines that these functions take up in one file.
pub(crate) fn lines_of(functions: &[Function], file: &SourceFile) -> BTreeSet<usize> {
    functions.iter().filter(|it| it.file.name == file.name).flat_map(|it| it.lines()).collect()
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
