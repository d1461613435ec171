//! Work that is unusual in some way, and must get neither more nor less than it deserves.

use super::{Homework, assert_says};

/// One task for each test, named by its position.
fn tasks(keys: &str, tests: &[&str]) -> String {
    let task = |(number, test)| format!("[[task]]\nname = 't{number}'\ntests = [{test:?}]\n");
    format!("{keys}\n{}", tests.iter().enumerate().map(task).collect::<String>())
}

const C_SUM: &str = "int sum(int *a, int n) { return n ? a[n - 1] + sum(a, n - 1) : 0; }\n";

#[test]
fn a_c_read_beside_a_generated_array_is_found() {
    let keys =
        tasks("", &["sum({xs}, 2)"]) + "values = { xs = { list = '1..3', length = '2..2' } }";
    let students = [
        C_SUM,
        "int sum(int *a, int n) { return n < 0 ? 0 : a[n] + sum(a, n - 1); }",
        "int sum(int *a, int n) { return n < 0 ? 0 : a[n - 1] + sum(a, n - 1); }",
    ];
    Homework::saved("main.c", C_SUM, &keys, &students).has_scores("1 0 0");
}

#[test]
#[ignore = "needs a C compiler"]
fn compiled_c_main_may_call_a_function_that_is_not_written() {
    let model = format!("{C_SUM}int twice(int n) {{ return n ? 2 + twice(n - 1) : 0; }}");
    let student = format!("{C_SUM}int twice(int n);\nint main(void) {{ return twice(2); }}");
    let keys = tasks("", &["sum((int[]){1, 2}, 2)", "twice(3)"]);
    Homework::new("main.c", &model, &keys, &[&student]).has_scores("1");
}

#[test]
fn a_c_pointer_that_leaves_its_string_repeats_no_call() {
    let model = "int len(char *s) { return *s ? 1 + len(s + 1) : 0; }";
    let student = "int len(char *s) { return 1 + len(s + 1); }";
    let keys = tasks("", &["len({s})"]) + "values = { s = { string = 'a', length = '0..1' } }";
    let rows = Homework::saved("main.c", model, &keys, &[student]).has_scores("0");
    assert!(!rows[0].to_string().contains("the same arguments"), "{:#}", rows[0]);
}

#[test]
fn no_rule_on_recursion_is_broken_in_a_test_that_cannot_be_judged() {
    let model = "long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }";
    let student = "long memo[9];
        long fib(int n) {
            if (n < 2) return n;
            if (memo[n] == -1) memo[n] = fib(n - 1) + fib(n - 2);
            return memo[n];
        }
        int main(void) { for (int n = 0; n < 9; n++) memo[n] = -1; return fib(8) != 21; }";
    let keys = tasks("recursive = true", &["fib({n})"]) + "values = { n = '0..5' }";
    let rows = Homework::saved("main.c", model, &keys, &[student]).has_scores("-");
    assert_says(&rows[0]["message"], "set up by the program's main part");
}

#[test]
fn a_java_method_that_needs_an_object_costs_no_other_task() {
    let class = |members: &str| {
        format!("public class Main {{ static int one() {{ return 1; }} {members} }}")
    };
    let model = class("static int two() { return 2; }");
    let student = class("Main(int size) {} int two() { return 2; }");
    let keys = tasks("", &["one()", "two()"]);
    let rows = Homework::saved("Main.java", &model, &keys, &[&student]).has_scores("-");
    let verdicts = [0, 1].map(|task| rows[0]["tasks"][task]["verdict"].as_str().unwrap());
    assert_eq!(verdicts, ["right", "unreadable"]);
    assert_says(&rows[0]["message"], "its two is not static");
}

#[test]
fn a_java_helper_joins_the_package_of_the_student() {
    let model = "public class Main { static int next(Box box) { return box.value + 1; } }";
    let keys = tasks("helpers = ['Box.java']", &["next(new Box())"]);
    Homework::saved("Main.java", model, &keys, &[&format!("package week3;\n{model}")])
        .with("Box.java", "class Box { int value = 4; }")
        .has_scores("1");
}

#[test]
fn a_method_of_an_unknown_class_is_not_taken_to_keep_a_rule() {
    let model = "def sort(xs):\n    seen = set()\n    seen.add(0)\n    return [min(xs), max(xs)]";
    let student = "def sort(xs):\n    ys = xs[:]\n    ys.sort()\n    return ys";
    let keys = tasks("forbid = ['list.sort', 'operator.add']", &["sort([2, 1])"]);
    let rows = Homework::saved("main.py", model, &keys, &[model, student]).has_scores("1 -");
    assert_says(&rows[1]["message"], "the sort at line 3 may or may not be list.sort");
}

#[test]
fn a_function_with_a_syntax_error_is_not_called_missing() {
    let keys = tasks("", &["one()", "two()"]);
    let model = "def one(): return 1\ndef two(): return 2";
    let rows = Homework::saved("main.py", model, &keys, &["def one(): return 1"])
        .with("class/00/two.py", "def two()\n    pass")
        .has_scores("1");
    assert_says(&rows[0]["message"], "two.py has a syntax error at line 1");
}

#[test]
fn a_case_that_needs_the_main_part_keeps_no_state() {
    let model = "def twice(n): return 2 * n";
    let student = "def helper(n): return 2 * n\ndef twice(n): return helper(n)\nprint(twice(1))
def helper(n, other): return n + other";
    let keys = tasks("", &["twice({n})"]) + "values = { n = '0..3' }";
    let rows = Homework::saved("main.py", model, &keys, &[student]).has_scores("1");
    assert!(!rows[0].to_string().contains("keeps something"), "{:#}", rows[0]);
}

#[test]
fn neither_of_two_attempts_is_chosen_in_silence() {
    let model = "def one(): return 1";
    let rows = Homework::saved("main.py", model, &tasks("file = 'hw.py'", &["one()"]), &[])
        .with("class/lizoe_13_901_hw.py", "def one(): return 2")
        .with("class/lizoe_13_902_hw-1.py", model)
        .has_scores("-");
    assert_says(&rows[0]["message"], "hw.py and hw-1.py");
}
