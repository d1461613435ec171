//! What is compared with the model, and when two values count as equal.

use serde_json::json;

use super::{Exercise, saved_python, says};
use crate::support::outcome;

/// The verdicts on functions that return these values, where the model returns the first.
fn python_values(values: &[&str], verdicts: &str) -> Vec<serde_json::Value> {
    let imports =
        "import itertools, math\nfrom decimal import Decimal\nfrom fractions import Fraction";
    let programs: Vec<String> =
        values.iter().map(|it| format!("{imports}\ndef f(): return {it}")).collect();
    let students: Vec<&str> = programs[1..].iter().map(String::as_str).collect();
    saved_python(&programs[0], &students, &["f()"]).has_verdicts("", verdicts)
}

#[test]
fn python_values_of_another_kind_are_wrong() {
    let values =
        ["'BA'", "'ba'.upper", "reversed('AB')", "math", "lambda: 'BA'", "{'BA': 1}.keys()", "str"];
    let results = python_values(&values, "wrong wrong wrong wrong wrong wrong");
    assert!(says(&results[0], "returned a method") && says(&results[0], "should return 'BA'"));
    assert!(says(&results[1], "returned a reversed that yields ['B', 'A']"), "{results:#?}");
    python_values(&["[1, 2]", "itertools.chain([1], [2])", "iter([2, 1])"], "right wrong");
}

#[test]
fn python_numbers_are_equal_as_in_python() {
    python_values(
        &["Fraction(3)", "3", "3.0", "Decimal('3.00')", "3 + 0j", "Fraction(3, 2)"],
        "right right right right wrong",
    );
    python_values(
        &["{Decimal('1.10')}", "{Decimal('1.1')}", "{Fraction(11, 10)}", "{1.1}"],
        "right right wrong",
    );
    python_values(&["Decimal(1) / 3 * 2", "Decimal(2) / 3", "Decimal('0.667')"], "right wrong");
    python_values(&["1j ** 2", "-1", "complex(-1, 1e-17)", "1"], "right right wrong");
}

#[test]
fn python_sums_may_round_differently_near_zero_but_small_powers_may_not() {
    let model = "def add(xs): return xs[0] + add(xs[1:]) if xs else 0.0\ndef power(b, e): return b * power(b, e - 1) if e else 1";
    let backwards = model.replace("xs[0] + add(xs[1:])", "add(xs[:-1]) + xs[-1]");
    let one_too_many = model.replace("if e else 1", "if e else b");
    saved_python(
        model,
        &[&backwards, &one_too_many],
        &["add([0.1, 0.2, -0.3])", "add([0.7, -0.6, -0.1])", "power(0.1, 30)"],
    )
    .has_verdicts("", "right wrong");
}

#[test]
fn floats_and_characters_are_compared_as_their_types_need() {
    let slow = "float power(float b, int e) { return e == 0 ? 1 : b * power(b, e - 1); }";
    let fast = "float power(float b, int e) { if (e == 0) return 1; float h = power(b, e / 2); return e % 2 == 1 ? b * h * h : h * h; }";
    let off = "float power(float b, int e) { return e == 0 ? 1.001f : b * power(b, e - 1); }";
    for (file, start, end) in [("main.c", "", ""), ("Main.java", "class Main { ", " }")] {
        let program = |power: &str, kind: &str| {
            format!("{start}{power} {kind} last() {{ return 'z'; }}{end}")
        };
        let students = [program(fast, "char"), program(slow, "int"), program(off, "char")];
        let tests = ["power(1.1f, 20)", "power(0.9f, 5)", "last()"];
        Exercise::saved(file, &program(slow, "char"), &students.each_ref().map(|it| &**it), &tests)
            .has_verdicts("", "right right wrong");
    }
}

#[test]
fn python_fields_match_by_name_and_then_by_what_the_test_puts_in_them() {
    let program = |[key, left, right]: [&str; 3], mirrors: bool| {
        let [first, second] = if mirrors { [right, left] } else { [left, right] };
        format!(
            "class T:\n    def __init__(s, k, l=None, r=None): s.{right} = r; s.{left} = l; s.{key} = k
def mirror(t): return t and T(t.{key}, mirror(t.{first}), mirror(t.{second}))"
        )
    };
    let model = program(["key", "left", "right"], true)
        .replace("s.right = r; s.left = l; s.key = k", "s.key = k; s.left = l; s.right = r");
    let students = [["item", "left", "right"], ["item", "low", "high"]]
        .map(|names| [program(names, true), program(names, false)]);
    let students: Vec<&str> = students.iter().flatten().map(String::as_str).collect();
    saved_python(&model, &students, &["mirror(T(1, T(2), T(3, T(4))))"])
        .has_verdicts("", "right wrong right wrong");
}

#[test]
fn python_fields_may_be_slots_or_defaults_of_the_class() {
    let with = |class: &str| {
        format!("class Node:\n{class}\ndef down(n): return Node(n, down(n - 1)) if n else None")
    };
    let plain =
        "    made = 0\n    def __init__(s, v, rest): s.head = v; s.rest = rest; Node.made += 1";
    let classes = [
        "    __slots__ = ('z', 'a')\n    def __init__(s, v, rest): s.z = v; s.a = rest",
        "    rest = None\n    made = -1\n    def __init__(s, v, rest):\n        s.head = v\n        if rest: s.rest = rest",
        "    def __init__(s, v, rest): s.rest = rest; s.item = v",
        "    def __init__(s, v, rest): s.rest = rest; s.item = -v",
    ];
    let students = classes.map(with);
    saved_python(&with(plain), &students.each_ref().map(|it| &**it), &["down(3)"])
        .has_verdicts("", "right right right wrong");
}

#[test]
fn python_results_decide_where_the_model_returns_the_argument_that_it_changed() {
    let students = [
        "def order(a): return sorted(a)",
        "def order(a): return [a.pop(a.index(min(a)))] + order(a) if a else []",
        "def order(a): a.sort(); return a[::-1]",
        "def order(a): a.sort()",
    ];
    let results = saved_python(
        "def order(a): a.sort(); return a",
        &students,
        &["order([2, 3, 1])", "order([1])"],
    )
    .has_verdicts("", "right right wrong wrong");
    assert!(says(&results[0], "Its result is a copy"), "{results:#?}");
    // An equal list is not the argument itself.
    saved_python("def order(a): a.sort(); return a[:]", &students[..1], &["order([2, 1])"])
        .has_verdicts("", "wrong");
}

#[test]
fn compiled_results_decide_where_the_model_returns_the_argument_that_it_changed() {
    let in_java = |body: &str| format!("class Main {{ static int[] zero(int[] a) {{ {body} }} }}");
    let students = ["return new int[] {0, a[1]};", "return new int[2];"].map(in_java);
    Exercise::saved(
        "Main.java",
        &in_java("a[0] = 0; return a;"),
        &students.each_ref().map(|it| &**it),
        &["zero(new int[] {4, 5})"],
    )
    .has_verdicts("", "right wrong");

    let in_c = |copy: &str| {
        format!(
            "#include <stdlib.h>\n#include <string.h>
            char *big(char *s) {{ char *t = {copy}; *t -= 32; return t; }}
            int *zero(int *a) {{ int *b = {}; b[1] = a[1]; *b = 0; return b; }}",
            if copy == "s" { "a" } else { "malloc(2 * sizeof *b)" }
        )
    };
    let tests = [r#"big((char[]){"ab"})"#, "zero((int[]){4, 5})"];
    Exercise::saved("main.c", &in_c("s"), &[&in_c("strcpy(malloc(9), s)")], &tests)
        .has_verdicts("", "right");
}

#[test]
fn python_copies_that_share_with_their_argument_get_a_note() {
    let model = "def clone(x): return [clone(y) for y in x] if type(x) is list else x";
    let results = saved_python(
        model,
        &["def clone(x): return x", "def clone(x): return x[:]", model],
        &["clone([1, [2]])"],
    )
    .has_verdicts("", "right right right");
    assert!(says(&results[0], "is the argument itself") && says(&results[1], "shares data"));
    assert_eq!(results[2]["notes"], json!([]));
}

#[test]
fn python_functions_may_return_something_where_the_model_only_has_an_effect() {
    let results = saved_python(
        "def flip(a): a.reverse()",
        &["def flip(a): a.reverse(); return a", "def flip(a): return a[::-1]"],
        &["flip([1, 2])"],
    )
    .has_verdicts("", "right wrong");
    assert!(says(&results[0], "where the model returns nothing"));
    // Here None is an answer.
    saved_python(
        "def find(a): return a[0] if a else None",
        &["def find(a): return a[0] if a else -1"],
        &["find([1])", "find([])"],
    )
    .has_verdicts("", "wrong");
}

#[test]
fn python_memos_are_not_compared_but_boards_and_sums_are() {
    let paths = |memo: &str, stores_base_case: bool| {
        let early = if stores_base_case { "" } else { "if n < 2: return 1\n        " };
        format!(
            "class Stairs:\n    def __init__(self): self.known = {{}}\n    def ways(self, n, table):
        {early}if n not in {memo}: {memo}[n] = 1 if n < 2 else self.ways(n - 1, table) + self.ways(n - 2, table)
        return {memo}[n]"
        )
    };
    for memo in ["table", "self.known"] {
        let wrong = paths(memo, true).replace("= 1 if", "= n if");
        let results = saved_python(
            &paths(memo, false),
            &[&paths(memo, true), &wrong],
            &["Stairs().ways(6, {})"],
        )
        .has_verdicts("", "right wrong");
        assert_eq!(results[0]["notes"], json!([]));
    }
    let marks = "def walk(i, seen):\n    if i == len(seen) or walk(i + 1, seen):\n        if i < len(seen): seen[i] = True\n        return True";
    saved_python(marks, &["def walk(i, seen): return True"], &["walk(0, [False] * 3)"])
        .has_verdicts("", "wrong");
    let sums = "def sums(a, i):\n    if i: a[i] = a[i] + sums(a, i - 1)\n    return a[i]";
    saved_python(sums, &["def sums(a, i): return sum(a)"], &["sums([1, 2, 3], 2)"])
        .has_verdicts("", "wrong");
}

#[test]
fn compiled_memos_are_not_compared() {
    for (file, start, memo, end, test) in [
        ("Main.java", "class Main { static", "long[] memo", "}", "fib(7, new long[5000])"),
        ("main.c", "", "long *memo", "", "fib(7, (long[8]){0})"),
        ("main.cpp", "#include <map>\n", "std::map<int, long> &memo", "", "fib(7, {})"),
    ] {
        let program = |base_case: &str| {
            format!("{start} long fib(int n, {memo}) {{ if (n < 2) return {base_case};
                if (memo[n] == 0) memo[n] = fib(n - 1, memo) + fib(n - 2, memo); return memo[n]; }} {end}")
        };
        Exercise::saved(file, &program("n"), &[&program("memo[n] = n"), &program("1")], &[test])
            .has_verdicts("", "right wrong");
    }
}

#[test]
#[ignore = "needs cc"]
fn c_programs_get_the_input_even_if_the_model_would_do_without() {
    let program = |reads: &str, operator: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n = 2; {reads} printf(\"%d\\n\", n {operator} 2); }}"
        )
    };
    let students =
        [program("while (scanf(\"%d\", &n) == 1)", "*"), program("scanf(\"%d\", &n);", "+")];
    let exercise = Exercise::new(
        "main.c",
        &program("scanf(\"%d\", &n);", "*"),
        &students.each_ref().map(|it| &**it),
        &[],
    );
    let arguments = ["check", "main.c", "--run", "class"];
    let from_a_pipe =
        outcome(exercise.source.command(&arguments.join(" ")).write_stdin("7\n")).stdout;
    assert!(
        from_a_pipe.contains("00/main.c: right") && from_a_pipe.contains("01/main.c: wrong"),
        "{from_a_pipe}"
    );

    let input = exercise.source.folder().join("input.txt");
    std::fs::write(&input, "\u{feff}7\r\n").unwrap();
    let mut command = std::process::Command::new(crate::support::PROGRAM);
    command.args(arguments).current_dir(exercise.source.folder());
    let from_a_file = command.stdin(std::fs::File::open(input).unwrap()).output().unwrap().stdout;
    assert_eq!(String::from_utf8(from_a_file).unwrap(), from_a_pipe);
}
