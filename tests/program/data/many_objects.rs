//! Among many objects, Python's recorder reads only those that have changed.

use super::Saved;
use crate::source::Source;

/// Most of these leave the number of items, or the values, as they were.
const CHANGES: [&str; 13] = [
    "it.rods[1].append(it.rods[0].pop())",
    "it.rods[0].insert(0, it.rods[1].pop(0))",
    "it.counts['b'] = it.counts.pop('a')",
    "it.counts['b'] = True",
    "it.order.move_to_end('x')",
    "it.members.remove(1); it.members.add(2)",
    "it.queue.rotate()",
    "it.plain.right = it.plain.left; del it.plain.left",
    "it.plain.__dict__ = {'other': 5}",
    "it.slotted.a = Plain()",
    "it.slotted.a.deep = [7]",
    "it.slotted.a.deep[0] = 8",
    "del it.slotted.a",
];

/// The first of each pair makes an object that cannot be watched, and the second changes it.
const UNWATCHED_CHANGES: [[&str; 2]; 3] = [
    ["del it.slotted.a", "it.slotted.a = it.slotted.b; del it.slotted.b"],
    ["it.bytes = bytearray(b'a')", "it.bytes[0] = 98"],
    ["it.numbers = array('i', [1])", "it.numbers[0] = 2"],
];

const PROGRAM: &str = "
from array import array
from collections import OrderedDict, deque
class Plain: pass
class Slotted: __slots__ = 'a', 'b'
def made():
    it = Plain()
    it.rods, it.counts, it.order = [[2, 1], [3]], {'a': 1}, OrderedDict(x=0, y=0)
    it.members, it.queue, it.plain, it.slotted = {1}, deque([1, 2]), Plain(), Slotted()
    it.plain.left = it.slotted.a = it.slotted.b = 1
    it.ballast = [[[[[[number] * WIDTH for number in range(40)]]]]]
    return it
def walk(it, n):
CHANGES
    if n < LAST: walk(it, n + 1)
walk(made(), 0)
";

/// The data as each call starts. Nothing changes in the first calls, so the watching has begun.
fn data_at_each_call(changes: &[&str], first_line: &str, width: usize) -> Vec<String> {
    let statements: Vec<String> =
        (3..).zip(changes).map(|(n, change)| format!("    if n == {n}: {change}")).collect();
    let last = changes.len() + 3;
    let program =
        PROGRAM.replace("CHANGES", &statements.join("\n")).replace("LAST", &last.to_string());
    let program = program.replace("WIDTH", &width.to_string());
    let saved = Saved::of(Source::new("a.py", &format!("{first_line}{program}")));
    let data_at = |call| saved.stack(&format!("--at-call {call}"))["objects"].to_string();
    (4..=last + 1).map(data_at).collect()
}

#[test]
#[ignore = "needs Python"]
fn every_change_is_seen_as_if_all_objects_were_read() {
    for changes in [CHANGES.to_vec()].into_iter().chain(UNWATCHED_CHANGES.map(Vec::from)) {
        // The wider ballast is past the limit on items, so every walk is cut.
        for width in [1, 60] {
            let watched = data_at_each_call(&changes, "import os", width);
            // A program that could tell when its objects die is never watched.
            assert_eq!(watched, data_at_each_call(&changes, "import gc", width));
            for (change, states) in changes.iter().zip(watched.windows(2)) {
                assert_ne!(states[0], states[1], "{change}");
            }
        }
    }
}
