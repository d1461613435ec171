//! The lines that each recorder logs.

use std::fs;

use super::{FILES, fixture, program, recorded, statements};
use crate::docs::{read, root};
use crate::source::{Source, flush_left};
use crate::support::{succeed, tool};

fn writes_its_fixture(file: &str) {
    let path = format!("tests/fixtures/lines/{file}.jsonl");
    let recording = succeed(&mut program(file).command("FILE --every line -f jsonl"));
    if std::env::var_os("UPDATE_FIXTURES").is_some() {
        fs::write(root().join(&path), &recording).unwrap();
    }
    assert_eq!(recording, read(path));
    for view in ["trace", "trace -f json", "trace -f svg", "stack --at-return 3"] {
        let of_recording = fixture(file).text(&format!("{view} run.jsonl"));
        assert_eq!(of_recording, program(file).run(&format!("{view} FILE")).stdout);
    }
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn each_recorder_writes_its_fixture() {
    FILES.into_iter().chain(["insert.py"]).for_each(writes_its_fixture);
}

/// It prints each line that a function is about to run, how often that has happened, and the variables.
const ORACLE: &str = "
import collections, contextlib, io, runpy, sys
visits, steps = collections.Counter(), []
def trace(frame, event, _):
    if frame.f_code.co_filename != 'main.py' or frame.f_code.co_name == '<module>': return None
    if event == 'line':
        visits[frame.f_lineno] += 1
        state = ' '.join(f'{name}={value!r}' for name, value in sorted(frame.f_locals.items()))
        steps.append(f'--at-line {frame.f_lineno} --visit {visits[frame.f_lineno]}|{state}')
    return trace
sys.settrace(trace)
with contextlib.redirect_stdout(io.StringIO()): runpy.run_path('main.py', run_name='__main__')
sys.settrace(None)
print(*steps, sep='\\n')";

const MERGE_SORT: &str = "
def merge(left, right):
    both = []
    while left and right:
        smaller = left if left[0] < right[0] else right
        both.append(smaller.pop(0))
    for rest in (left, right):
        both += rest
    return both
def sort(items):
    if len(items) < 2:
        return items
    middle = len(items) // 2
    left = sort(items[:middle])
    return merge(left, sort(items[middle:]))
print(sort([3, 1, 2]))";

const QUEENS: &str = "
def is_safe(board, column):
    for row, other in enumerate(board):
        if other == column or abs(other - column) == len(board) - row:
            return False
    return True
def place(board, size):
    found = int(len(board) == size)
    for column in range(size):
        if is_safe(board, column):
            board.append(column)
            found += place(board, size)
            board.pop()
    return found
print(place([], 2))";

#[test]
#[ignore = "needs Python"]
fn python_variables_at_each_line_are_those_that_settrace_sees() {
    let quicksort = read("tests/fixtures/lines/sort.py")
        .replace("a = [7, 2, 9, 4]", "")
        .replace("(a, 0, 3)", "([7, 2, 9, 4], 0, 3)");
    for text in [&quicksort, MERGE_SORT, QUEENS] {
        let saved = recorded(Source::python(text), "");
        let python = std::env::var("PYTHON").unwrap_or("python3".into());
        let steps = succeed(tool(&python).args(["-c", ORACLE]).current_dir(saved.0.folder()));
        assert_eq!(statements(&saved).len(), steps.lines().count());
        for (moment, state) in steps.lines().filter_map(|it| it.split_once('|')) {
            assert_eq!(saved.state(moment), state, "{moment}");
        }
    }
}

#[track_caller]
fn assert_steps(source: Source, expected: &str) {
    source.unchanged();
    assert_eq!(statements(&recorded(source, "")).join("\n") + "\n", flush_left(expected));
}

#[test]
#[ignore = "needs Python"]
fn python_statements_have_one_step_however_many_lines_they_run() {
    let text = "
        import contextlib
        def f(n):
            squares = [k * k
                       for k in range(2)]
            with contextlib.nullcontext():
                n += squares[1]
            for k in range(n):
                n = 0
            return n and f(n)
        f(1)";
    let expected = "
        3: squares = [k * k for k in range(2)]
        5: with contextlib.nullcontext():
        6: n += 1
        7: for k in range(2):
        8: n = 0
        7: for k in range(n):
        8: n = 0
        7: for k in range(n):
        9: return 0 and f(0)";
    assert_steps(Source::python(text), expected);
}

#[test]
#[ignore = "needs Python 3.11, or a later one"]
fn python_statements_that_share_a_line_have_a_step_each_in_later_versions() {
    let text =
        "def f(n):\n    if n == 0: return 0\n    a = n; b = a + 1\n    return f(a - 1)\nf(1)";
    let expected =
        "2: if 1 == 0:\n3: a = 1\n3: b = 1 + 1\n4: return f(1 - 1)\n2: if 0 == 0:\n2: return 0";
    assert_steps(Source::python(text), expected);
}

#[test]
#[ignore = "needs Python"]
fn python_values_that_a_call_in_the_line_changes_are_not_filled_in() {
    let text = "
        def bump(xs):
            xs[0] += 1
            return 0
        def f(xs, n):
            return bump(xs) + xs[0] + xs[1] + (n and f(xs, 0))
        f([5, 6], 0)";
    let saved = recorded(Source::python(text), "--function f");
    assert_eq!(statements(&saved)[0], "5: return bump(xs) + xs[0] + 6 + (0 and f(xs, 0))");
}

#[test]
#[ignore = "needs Python"]
fn python_lines_that_only_seem_to_read_have_their_changes_recorded() {
    let text = "
        import collections
        class Counted:
            def __lt__(self, other):
                self.tests = other
        def f(counts, item, n):
            if counts[n] == 1:
                pass
            if item < 7:
                pass
            return n and f(counts, item, 0)
        f(dict(), Counted(), 0)";
    let with =
        |counts: &str| recorded(Source::python(&text.replace("dict()", counts)), "--function f");
    assert!(with("collections.defaultdict(int)").state("--at-line 8").starts_with("counts=[0: 0]"));
    assert!(with("{0: 0}").state("--at-line 10").contains("item=Counted(tests=7)"));
}

#[test]
#[ignore = "needs a JDK and c++"]
fn compiled_loops_have_a_step_before_each_test_or_turn() {
    let function = "int f(int n) {
    int a[] = {4, 5};
    for (int x : a) if (x == 4) continue;
    for (int i = 0; i < 1; i++) n++;
    do n--; while (n > 1);
    while ((n = n - 1) > 5) {}
    for (;;) { if (n++ == 1) break; }
    return n == 2 ? 0 : f(n); }";
    let expected = "
        2: int a[] = {4, 5};
        3: for (int x : a)
        3: if (4 == 4)
        3: continue;
        3: for (int x : a)
        3: if (5 == 4)
        4: for (int i = 0; i < 1; i++)
        4: for (int i = 0; 0 < 1; i++)
        4: n++;
        4: for (int i = 0; 1 < 1; i++)
        5: n--;
        5: (1 > 1)
        6: while ((n = n - 1) > 5)
        7: for (;;)
        7: if (n++ == 1)
        7: for (;;)
        7: if (n++ == 1)
        7: break;
        8: return 2 == 2 ? 0 : f(2);";
    let java = format!(
        "class Main {{ static {function}\npublic static void main(String[] s) {{ f(1); }} }}"
    );
    assert_steps(Source::new("Main.java", &java), expected);
    assert_steps(Source::new("main.cpp", &format!("{function}\nint main() {{ f(1); }}")), expected);
}
