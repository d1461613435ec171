//! All that a report says to a student is true.

use serde_json::json;

use super::{Exercise, saved_python, says};

const BINARY: &str = "def binary(n):\n    return binary(n // 2) + str(n % 2) if n > 1 else str(n)";

#[test]
fn python_base_cases_with_another_convention_are_not_blamed() {
    let with = |step: &str| format!("def binary(n):\n    if n == 0: return ''\n    return {step}");
    let students = [with("str(n % 2) + binary(n // 2)"), with("binary(n // 2) + str(1 - n % 2)")];
    let results = saved_python(BINARY, &students.each_ref().map(|it| &**it), &["binary(12)"])
        .has_verdicts("", "wrong wrong");
    let blamed = results.iter().map(|it| it["first_wrong"]["call"].as_str().unwrap());
    assert_eq!(blamed.collect::<Vec<_>>(), ["binary(6)", "binary(1)"]);
    assert!(says(&results[1], "goes on to `binary(0)`, which returned ''"), "{results:#?}");
}

#[test]
fn python_calls_with_a_fraction_are_not_put_to_a_model_for_integers() {
    let results = saved_python(BINARY, &[&BINARY.replace("//", "/")], &["binary(5)"])
        .has_verdicts("", "wrong");
    assert_eq!(results[0]["first_wrong"]["call"], "binary(5)");
    assert!(says(&results[0], "It calls `binary(2.5)`, which has a fraction"), "{results:#?}");
}

#[test]
fn python_whole_floats_are_put_to_such_a_model_as_integers() {
    let results = saved_python(BINARY, &[&BINARY.replace("//", "/")], &["binary(4)"])
        .has_verdicts("", "wrong");
    assert!(
        says(&results[0], "`binary(1.0)` returned '1.0', on line 2. It should return '1'."),
        "{results:#?}"
    );
}

#[test]
fn python_fractions_are_no_fault_where_the_model_passes_them_too() {
    let model = "def koch(size, n):\n    return 4 * koch(size / 3, n - 1) if n else size";
    let students = [model.replace("/ 3", "/ 4"), model.replace("n - 1", "n - 0.5")];
    let results = saved_python(model, &students.each_ref().map(|it| &**it), &["koch(10, 2)"])
        .has_verdicts("", "wrong wrong");
    assert!(says(&results[0], "Each call that it made gave the right answer"), "{results:#?}");
    assert!(says(&results[1], ", 0.5)`, which has a fraction"), "{results:#?}");
}

#[test]
fn python_parameters_of_the_students_own_are_not_read_as_the_models() {
    let model =
        "def product(xs, so_far=1):\n    return product(xs[1:], so_far * xs[0]) if xs else so_far";
    let students = [
        "def product(xs, place=1):\n    return xs[place] * product(xs, place + 1) if place < len(xs) else 1",
        "def product(xs, so_far=1):\n    return product(xs[1:], so_far * xs[0]) if xs else 1",
    ];
    let results =
        saved_python(model, &students, &["product([2, 3, 4])"]).has_verdicts("", "wrong wrong");
    assert!(results[0]["first_wrong"].is_null(), "{results:#?}");
    assert_eq!(results[1]["first_wrong"]["call"], "product([], 24)");
}

#[test]
fn python_advice_on_base_cases_appears_only_where_there_is_one() {
    let model = "def down(n):\n    if n > 0: print(n); down(n - 1)";
    let students = [
        "def down(n):\n    for i in range(n): print(i)",
        "def down(n):\n    if n == 1: return print(0)\n    print(n); down(n - 1)",
    ];
    let results = saved_python(model, &students, &["down(3)"]).has_verdicts("", "wrong wrong");
    assert!(!says(&results[0], "base case"), "{results:#?}");
    assert!(says(&results[1], "It makes no calls, so look at the base case."), "{results:#?}");
    // Only the source shows that this one is recursive.
    assert!(says(
        &saved_python(model, &students[1..], &["down(1)"]).results("")[0],
        "look at the base case"
    ));
}

#[test]
fn python_crashes_name_their_call_and_its_stack() {
    let model =
        "def count(xs, x):\n    if not xs: return 0\n    return (xs[0] == x) + count(xs[1:], x)";
    let students = [
        "def count(xs, x):\n    return (xs[0] == x) + count(xs[1:], x)",
        "def walk(xs, x, i):\n    return (xs[i] == x) + walk(xs, x, i + 1)\ndef count(xs, x): return walk(xs, x, 0)",
    ];
    let exercise = saved_python(model, &students, &["count([4, 5], 5)"]);
    let results = exercise.has_verdicts("", "failed failed");
    assert_eq!(
        results[0]["first_wrong"],
        json!({"call": "count([], 5)", "expected": "0", "got": "failed", "line": 2})
    );
    assert!(says(&results[0], "a base case may be missing"), "{results:#?}");
    assert!(says(&results[1], "The call that fails is `walk([4, 5], 5, 2)`."), "{results:#?}");
    let stack = "  walk([4, 5], 5, 0)\n    walk([4, 5], 5, 1)\n      walk([4, 5], 5, 2)\n";
    assert!(exercise.run("class/01").stdout.contains(stack));
}

#[test]
#[ignore = "needs a JDK and C compilers"]
fn compiled_crashes_and_endless_recursions_are_explained() {
    for (file, start, end) in
        [("Main.java", "class Main { static ", "}"), ("main.c", "", ""), ("main.cpp", "", "")]
    {
        let program =
            |body: &str| format!("{start}int gcd(int a, int b) {{\n return {body};\n}}{end}");
        let students = [program("gcd(b, a % b)"), program("b == 0 ? a : 1 + gcd(a, b)")];
        let results = Exercise::new(
            file,
            &program("b == 0 ? a : gcd(b, a % b)"),
            &students.each_ref().map(|it| &**it),
            &["gcd(12, 8)"],
        )
        .has_verdicts("", "failed failed");
        assert!(
            says(&results[0], "`gcd(4, 0)` failed, on line 2. It should return 4."),
            "{results:#?}"
        );
        assert!(says(&results[1], "gcd(12, 8) calls gcd(12, 8) again"), "{results:#?}");
    }
}

#[test]
fn python_generators_are_not_said_to_return_none() {
    let model = "def down(n): return [n] + down(n - 1) if n else []";
    let student = "def down(n):\n    if n:\n        yield -n\n        yield from down(n - 1)";
    for (test, verdict) in
        [("down(2)", "wrong"), ("down(1) + down(0)", "failed"), ("list(down(2))", "wrong")]
    {
        let result = &saved_python(model, &[student], &[test]).has_verdicts("", verdict)[0];
        assert!(result["first_wrong"].is_null() && !says(result, "None"), "{result:#}");
    }
}

#[test]
fn python_output_is_described_so_that_the_difference_shows() {
    let model = "def show(n):\n    if n: print('a b')";
    let students = ["def show(n):\n    if n: print('a\\xa0b')", "def show(n):\n    print('a b')"];
    let results =
        saved_python(model, &students, &["show(1)", "show(0)"]).has_verdicts("", "wrong wrong");
    assert!(
        says(&results[0], r"a\u{a0}b") && says(&results[1], "It should print nothing."),
        "{results:#?}"
    );
}

#[test]
fn cpp_arguments_that_are_passed_by_value_are_said_to_be() {
    let program = |reference: &str| {
        format!(
            "#include <vector>\nvoid clear(std::vector<int>{reference} a, int i) {{ if (i) {{ a[i - 1] = 0; clear(a, i - 1); }} }}"
        )
    };
    let results = Exercise::saved(
        "main.cpp",
        &program("&"),
        &[&program("")],
        &["clear({1, 2}, 2)", "clear({1}, 0)"],
    )
    .has_verdicts("", "wrong");
    assert!(
        says(&results[0], "left its 1st argument as [1, 2]")
            && says(&results[0], "passed by value")
    );
    assert_eq!(results[0]["tests"][1]["passed"], true);
}

#[test]
fn python_recursion_is_looked_for_in_each_function_in_which_the_model_recursed() {
    let model = format!(
        "{BINARY}\ndef chain(n): return (n, chain(n - 1)) if n else ()\ndef size(c): return 1 + size(c[1]) if c else 0"
    );
    let student = model.replace("1 + size(c[1]) if c else 0", "c[0]");
    let results = saved_python(&model, &[&model, &student], &["binary(6)", "size(chain(3))"])
        .has_verdicts("", "right right");
    assert_eq!(results[0]["notes"], json!([]));
    assert_eq!(results[1]["notes"], json!(["The answers are right, but size uses no recursion."]));
    assert_eq!(saved_python(BINARY, &[BINARY], &["binary(1)"]).results("")[0]["notes"], json!([]));
}

#[test]
fn python_quoted_lines_come_from_the_file_at_fault() {
    let main = "from series import fib\nprint('not this line')\nprint(fib(3))";
    let faults = [
        ("def fib(n):\n    return n +* 1", "2 | return n +* 1"),
        ("def fib(n):\n    return 1 if n < 2 else fib(n - 1) + fib(n - 2)", "2 | return 1 if"),
    ];
    for (series, quoted) in faults {
        let exercise = saved_python(super::FIB, &[main], &["fib(4)"]);
        let source = exercise.source.with("class/00/series.py", series);
        let report = Exercise { source, ..exercise }.run("class").stdout;
        assert!(report.contains(quoted) && !report.contains("not this line"), "{report}");
    }
}
