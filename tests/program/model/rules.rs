//! The rules of marking against a model, in Python.

use serde_json::json;

use super::{Exercise, FIB, python, saved_python, says};
use crate::docs::{between, read, root};
use crate::support::{outcome, program};

#[test]
fn other_ways_to_be_right_are_right() {
    let students = [
        "def fib(k):\n    a, b = 0, 1\n    for _ in range(k): a, b = b, a + b\n    return a",
        "def fib(n, a=0, b=1):\n    return a if n == 0 else fib(n - 1, b, a + b)",
        "memo = {}\ndef fib(n):\n    if n not in memo: memo[n] = n if n < 2 else fib(n - 1) + fib(n - 2)\n    return memo[n]",
        "def pair(n):\n    if n == 0: return 0, 1\n    a, b = pair(n - 1)\n    return b, a + b\ndef fib(n): return pair(n)[0]",
        "import sys\ndef fib(n):\n    print('in', n); print(n, file=sys.stderr)\n    return n if n < 2 else fib(n - 2) + fib(n - 1)\nn = int(input('n? '))\nprint(fib(n))",
        "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2) + 0 * fib(n - 1)",
    ];
    let results = saved_python(FIB, &students, &["fib(0)", "fib(9)"])
        .has_verdicts("", "right right right right right right");
    let recursive: Vec<_> = results.iter().map(|it| it["recursive"].as_bool().unwrap()).collect();
    assert_eq!(recursive, [false, true, true, true, true, true]);
    assert!(says(&results[0], "no recursion") && says(&results[5], "where the model makes 109"));
    assert!(results[1..5].iter().all(|it| it["notes"] == json!([])));
    assert_eq!((&results[4]["calls"], &results[4]["max_depth"]), (&json!(109), &json!(9)));
}

#[test]
fn the_model_is_asked_about_calls_that_it_never_makes() {
    let student =
        "def power(b, e):\n    if e == 0:\n        return b\n    return b * power(b, e - 1)";
    let results =
        saved_python("def power(b, e): return b ** e", &[student], &["power(3, 4)"]).results("");
    assert_eq!(
        results[0]["first_wrong"],
        json!({"call": "power(3, 0)", "expected": "1", "got": "3", "line": 3})
    );
    assert!(says(
        &results[0],
        "`power(3, 0)` returned 3, on line 3. It should return 1. It makes no calls, so look at the base case."
    ));

    let class =
        "class Node:\n    def __init__(self, rest): self.rest = rest\n    def size(self):\n";
    let model = format!(
        "{class}        n = 0\n        while self: n, self = n + 1, self.rest\n        return n"
    );
    let student = format!("{class}        return 2 * self.rest.size() if self.rest else 1");
    let results =
        saved_python(&model, &[&student], &["Node(Node(Node(Node(None)))).size()"]).results("");
    assert_eq!(
        (&results[0]["first_wrong"]["expected"], &results[0]["first_wrong"]["got"]),
        (&json!("3"), &json!("4"))
    );
}

#[test]
fn no_call_is_blamed_without_good_grounds() {
    let students = [
        "def fib(n, a=1, b=1):\n    return a if n == 0 else fib(n - 1, b, a + b)",
        "total = 0\ndef fib(n):\n    global total\n    total += n\n    return fib(n - 1) if n else total",
        "def helper(n): return 1 if n < 2 else helper(n - 1) + helper(n - 2)\ndef fib(n): return helper(n)",
    ];
    let results = saved_python(FIB, &students, &["fib(6)"]).has_verdicts("", "wrong wrong wrong");
    assert!(results.iter().all(|it| it["first_wrong"].is_null()), "{results:#?}");
}

#[test]
#[ignore = "needs Python"]
fn whole_values_are_compared_past_every_limit_of_a_recording() {
    let model = "def big(n): return 10 ** n\ndef many(n): return list(range(n))\ndef ones(n): return 1 if n < 2 else ones(n - 1) + ones(n - 2)";
    let faults = [
        ("10 ** n", "10 ** n + 1"),
        ("list(range(n))", "[*range(n - 1), n]"),
        ("else ones(n - 1)", "else (n == 27) + ones(n - 1)"),
    ];
    let students: Vec<String> =
        faults.iter().map(|(right, wrong)| model.replace(right, wrong)).collect();
    let students: Vec<&str> = students.iter().map(String::as_str).chain([model]).collect();
    let results = python(model, &students, &["big(5000)", "many(100000)", "ones(27)"])
        .has_verdicts("", "wrong wrong wrong right");
    assert!(
        says(&results[0], "from character 5,001 on")
            && says(&results[1], "at [99999], it has 100000, and should have 99999"),
        "{results:#?}"
    );
    assert!(results.iter().all(|it| it["first_wrong"].is_null()));
}

#[test]
fn order_and_rounding_count_only_where_they_should() {
    let of = |value: &str| format!("def f(): return {value}");
    let students = [
        of("[{2, 1}, {'b': 0.1 + 0.2, 'a': 1}]"),
        of("[{'a': 1, 'b': 0.3}, {1, 2}]"),
        of("[{1, 2}, {'a': 1, 'b': 0.3001}]"),
        of("({1, 2}, {'a': 1, 'b': 0.3})"),
    ];
    let exercise = saved_python(
        &of("[{1, 2}, {'a': 1, 'b': 0.3}]"),
        &students.each_ref().map(String::as_str),
        &["f()"],
    );
    assert!(says(&exercise.has_verdicts("", "right wrong wrong wrong")[1], "only in order"));
    exercise.has_verdicts("--any-order", "right right wrong wrong");

    let exercise = saved_python(
        "print('a\\nb')",
        &["print('a  \\r\\nb')", "print('b\\na')", "print(' a\\nb')", "print('a\\na\\nb')"],
        &[],
    );
    assert!(says(&exercise.has_verdicts("", "right wrong wrong wrong")[1], "only in order"));
    exercise.has_verdicts("--any-order", "right right wrong wrong");
}

#[test]
fn an_argument_that_the_model_changes_in_one_test_is_compared_in_all() {
    let exercise = saved_python(
        "def sort(a): a.sort()",
        &["def sort(a): a.reverse()", "def sort(b): b[:] = sorted(b)"],
        &["sort([2, 1])", "sort([1, 2])"],
    );
    let results = exercise.has_verdicts("", "wrong right");
    assert_eq!(
        results[0]["tests"][1],
        json!({"eval": "sort([1, 2])", "expected": "[1, 2]", "got": "[2, 1]", "passed": false})
    );
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_does_not_finish_has_failed() {
    let students = [
        "def fib(n):\n    return n if n == 0 else fib(n - 2)",
        "def fib(n):\n    while True: pass",
        "def fib(n): exit()",
        "def fob(n): pass",
        "def fib(n)",
    ];
    let results = python(FIB, &students, &["fib(5)"])
        .has_verdicts("--timeout 1", "failed failed failed failed failed");
    let causes = [
        "n goes 5, 3, 1, -1",
        "ran for more than 1 s",
        "before the call has returned",
        "no function named fib, but one named fob",
        "SyntaxError",
    ];
    assert!(results.iter().zip(causes).all(|(result, cause)| says(result, cause)), "{results:#?}");
}

#[test]
#[ignore = "needs Python"]
fn the_cost_of_counting_decides_no_verdict() {
    let student =
        "import sys, time\ndef fib(n):\n    if sys.gettrace(): time.sleep(5)\n    return 5";
    let results = python(FIB, &[student], &["fib(5)"]).has_verdicts("--timeout 1", "right");
    assert!(results[0]["calls"].is_null() && results[0]["recursive"].is_null());
}

#[test]
#[ignore = "needs Python"]
fn a_submission_cannot_read_the_model() {
    let exercise = python(&format!("{FIB}  # SECRET"), &[], &["fib(5)"]);
    let path = exercise.source.folder().join("main.py");
    let source = exercise
        .source
        .with("class/a.py", &format!("def fib(n): return open({path:?}).read()"))
        .with("b.py", "from main import fib");
    let exercise = Exercise { source: source.with_variable("PYTHONPATH", "."), ..exercise };
    for submission in ["class", "b.py"] {
        let run = exercise.run(submission);
        assert!(
            run.status == 2
                && run.stdout.contains(": unreadable: ")
                && !run.stdout.contains("SECRET"),
            "{}{}",
            run.stdout,
            run.stderr
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn nobody_is_marked_against_a_model_that_cannot_be_trusted() {
    let models = [
        ("import os\ndef f(): return os.urandom(9)", "different answers on two runs of f()"),
        ("def f(): return 1 // 0", "it fails on f(): ZeroDivisionError"),
        ("def f(): pass", "every submission would pass"),
        ("def f(): return open(__file__)", "cannot be looked into"),
    ];
    for (model, cause) in models {
        let run = python(model, &[model], &["f()"]).run("class");
        assert_eq!((run.status, &*run.stdout), (2, ""));
        assert!(
            run.stderr.contains(cause) && run.stderr.ends_with("Nobody is marked.\n"),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn everyone_gets_the_input_that_the_model_asks_for() {
    let exercise = python(
        "print(int(input()) * 2)",
        &["print(2 * int(input()))", "print(input()); input()"],
        &[],
    );
    let run = outcome(exercise.source.command("check FILE --run class").write_stdin("21\n"));
    assert!(
        run.stdout.contains("00/main.py: right")
            && run.stdout.contains("01/main.py: unreadable: it asks for input"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn options_that_do_not_apply_are_refused() {
    let exercise = python(FIB, &[FIB], &[]);
    for (arguments, advice) in [
        ("FILE class", "add --run"),
        ("FILE --run class --rods a,b,c", "only to a Tower"),
        ("3 FILE --any-order", "only with a model"),
    ] {
        let run = exercise.source.run(&format!("check {arguments}"));
        assert!(run.status == 2 && run.stderr.contains(advice), "{}", run.stderr);
    }
}

#[test]
#[ignore = "needs Python"]
fn the_worked_examples_are_real() {
    for (page, folder, count) in [("model-solutions", "", 1), ("assignments", "homework", 2)] {
        let (page, folder) =
            (read(format!("docs/{page}.md")), root().join("docs/examples").join(folder));
        let commands = between(&page, "```console\n$ hanoi-trace ", "```");
        assert_eq!(commands.len(), count);
        for (command, output) in commands.into_iter().filter_map(|it| it.split_once('\n')) {
            assert_eq!(outcome(program(command).current_dir(&folder)).stdout, output);
        }
    }
    assert!(read("docs/assignments.md").contains(&read("docs/examples/homework/homework.toml")));
}

#[test]
fn a_forgotten_return_is_named_although_its_caller_fails() {
    let student = "def fib(n):\n    if n < 2: return n\n    fib(n - 1) + fib(n - 2)";
    let results = saved_python(FIB, &[student], &["fib(6)"]).has_verdicts("", "failed");
    assert_eq!(
        results[0]["first_wrong"],
        json!({"call": "fib(2)", "expected": "1", "got": "None", "line": 3})
    );
    assert!(says(&results[0], "TypeError") && says(&results[0], "`fib(2)` returned None"));
    assert!(says(&results[0], "every way through the function returns its answer"));
}

const NODE: &str = "class Node:
    def __init__(self, value, next=None): self.value, self.next = value, next
def of(*values): return Node(values[0], of(*values[1:])) if values else None
";

#[test]
fn the_links_of_a_removed_node_do_not_count() {
    let remove = |body: &str| format!("{NODE}def remove(h):\n    if not h: return None\n{body}");
    let skips = remove(
        "    if h.value == 7: return remove(h.next)\n    h.next = remove(h.next)\n    return h",
    );
    let links_first =
        remove("    h.next = remove(h.next)\n    return h.next if h.value == 7 else h");
    let copies =
        remove("    return remove(h.next) if h.value == 7 else Node(h.value, remove(h.next))");
    let stops_early =
        remove("    if h.value == 7: return h.next\n    h.next = remove(h.next)\n    return h");
    let tests = [
        "remove(of(1, 7, 3, 7))",
        "remove(of(7, 7, 2))",
        "remove(of(7, 7, 1, 7))",
        "remove(of(7, 7))",
    ];
    for model in [&skips, &links_first] {
        saved_python(model, &[&skips, &links_first, &copies, &stops_early], &tests)
            .has_verdicts("", "right right right wrong");
    }
}

#[test]
fn a_change_in_place_is_waived_when_arguments_are_ignored() {
    let exercise = saved_python(
        "def flip(a): a.reverse(); return len(a)",
        &["def flip(a): return len(a)", "def flip(a): return 0"],
        &["flip([1, 2, 3])"],
    );
    exercise.has_verdicts("", "wrong wrong");
    exercise.has_verdicts("--ignore-arguments", "right wrong");
    let advises = |file: &str| exercise.run(file).stderr.contains("--ignore-arguments");
    assert!(advises("class/00") && !advises("class/01"));
}

#[test]
fn a_merge_may_take_either_of_two_equal_nodes_first() {
    let merge = |is_before: &str| {
        format!(
            "{NODE}def merge(a, b):
    if not a or not b: return a or b
    if not a.value {is_before} b.value: a, b = b, a
    a.next = merge(a.next, b)
    return a"
        )
    };
    saved_python(
        &merge("<="),
        &[&merge("<"), &merge(">")],
        &["merge(of(1, 3), of(1, 2))", "merge(of(1), of(1))"],
    )
    .has_verdicts("", "right wrong");
}

#[test]
fn a_list_that_is_not_returned_is_compared_whole() {
    let pop = |unlink: &str| {
        format!(
            "{NODE}def pop(h):
    if not h.next: return h
    if h.next.next: return pop(h.next)
    last, h.next = h.next, {unlink}
    return last"
        )
    };
    saved_python(&pop("None"), &[&pop("None"), &pop("h")], &["pop(of(1))", "pop(of(1, 2, 3))"])
        .has_verdicts("", "right wrong");
}

#[test]
fn a_memo_that_the_main_part_sets_up_is_not_held_against_the_student() {
    let fib = "def fib(n):\n    if n not in memo: memo[n] = fib(n - 1) + fib(n - 2)\n    return memo[n]\n";
    let students = [
        format!("{fib}if __name__ == '__main__':\n    memo = {{0: 0, 1: 1}}\n    print(fib(6))"),
        format!("{fib}memo = None\ndef main():\n    global memo\n    memo = {{0: 0, 1: 1}}\n    print(fib(6))\nmain()"),
        // These have faults of their own: no memo at all, a wrong base case, and a mistyped parameter.
        format!("{fib}if __name__ == '__main__':\n    print(fib(6))"),
        "calls = 0\ndef fib(n):\n    global calls\n    calls += 1\n    return 1 if n < 2 else fib(n - 1) + fib(n - 2)\nif __name__ == '__main__':\n    calls = 0\n    n = 6\n    print(fib(n), calls)".into(),
        "calls = 0\ndef fib(n):\n    global calls\n    calls = calls + 1\n    return 1 if n < 2 else fib(n - 1) + fib(n - 2)\nif __name__ == '__main__':\n    calls = 0\n    print(fib(6), calls)".into(),
        "def fib(k):\n    return k if n < 2 else fib(k - 1) + fib(k - 2)\nif __name__ == '__main__':\n    n = 1\n    print(fib(n))".into(),
    ];
    saved_python(FIB, &students.each_ref().map(String::as_str), &["fib(6)"])
        .has_verdicts("", "right right failed wrong wrong failed");
}

#[test]
fn printing_in_place_of_returning_is_named() {
    let students = ["def fib(n):\n    print(n if n < 2 else 5)", "def fib(n):\n    n + 1"];
    let results = saved_python(FIB, &students, &["fib(5)"]).has_verdicts("", "wrong wrong");
    let is_named = |result| says(result, "printing a value does not return it");
    assert!(is_named(&results[0]) && !is_named(&results[1]), "{results:#?}");
}

#[test]
fn a_call_that_stops_where_the_model_recurses_is_not_called_a_base_case() {
    let students = [
        "def fib(n):\n    return n if n < 4 else fib(n - 1) + fib(n - 2)",
        "def fib(n):\n    return 1 if n < 2 else fib(n - 1) + fib(n - 2)",
    ];
    let results = saved_python(FIB, &students, &["fib(5)"]).has_verdicts("", "wrong wrong");
    assert!(says(&results[0], "this is not yet a base case"), "{results:#?}");
    assert!(says(&results[1], "It makes no calls, so look at the base case."), "{results:#?}");
}

#[test]
fn a_right_answer_that_uses_up_its_input_gets_a_note() {
    let model = "def total(xs):\n    return xs[0] + total(xs[1:]) if xs else 0";
    let students = [model, "def total(xs):\n    return xs.pop() + total(xs) if xs else 0"];
    let exercise = saved_python(model, &students, &["total([])", "total([4, 1])"]);
    let notes = |options: &str| -> Vec<usize> {
        let results = exercise.has_verdicts(options, "right right");
        results.iter().map(|it| it["notes"].as_array().unwrap().len()).collect()
    };
    assert_eq!([notes(""), notes("--ignore-arguments")], [[0, 1], [0, 0]]);
}

#[test]
fn a_dropped_result_is_named_with_its_line() {
    let program = |last_lines: &str| {
        format!("def last(xs):\n    if len(xs) == 1: return xs[0]\n{last_lines}")
    };
    let model = program("    return last(xs[1:])");
    let students =
        ["    last(xs[1:])", "    last(xs[1:])\n    return -1", "    return -last(xs[1:])"]
            .map(program);
    let results = saved_python(&model, &students.each_ref().map(|it| &**it), &["last([4, 7])"])
        .has_verdicts("", "wrong wrong wrong");
    let is_named =
        |result| says(result, "The call on line 3 returns a result, but nothing is done");
    assert_eq!(results.iter().map(is_named).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
#[ignore = "needs Python"]
fn a_test_that_never_ends_leaves_the_largest_depth_unknown() {
    let student = "def fib(n):\n    return n if n == 0 else fib(n - 2)";
    let results = python(FIB, &[student], &["fib(0)", "fib(5)"]).has_verdicts("", "failed");
    assert!(results[0]["calls"].is_null() && results[0]["max_depth"].is_null(), "{results:#?}");
}
