//! Each rule, with programs that break it and right ones that only look as if they did.

use serde_json::json;

use super::{Homework, assert_says};

/// The first of those that keep the rule is the model.
#[track_caller]
fn judges(
    file: &str,
    rule: &str,
    test: &str,
    keeping: &[&str],
    breaking: &[&str],
) -> Vec<serde_json::Value> {
    let keys =
        format!("[[task]]\nname = 'a'\ntests = [{test:?}]\nvalues = {{ n = '0..9' }}\n{rule}");
    let scores = [vec!["1"; keeping.len()], vec!["0"; breaking.len()]].concat().join(" ");
    let homework = Homework::saved(file, keeping[0], &keys, &[keeping, breaking].concat());
    let results = homework.has_scores(&scores).split_off(keeping.len());
    for result in &results {
        let task = &result["tasks"][0];
        assert_eq!(
            (&task["verdict"], &task["broken_rules"]),
            (&json!("wrong"), &json!([rule.split(' ').next()]))
        );
        assert_eq!(task["tests"][0]["passed"], true, "{task:#}");
    }
    results
}

const TWOS: &str = "def twos(n): return 2 * twos(n - 1) if n else 1";

#[test]
fn python_recursion_must_happen_in_the_cases() {
    let keeping = [
        TWOS,
        "def twos(n): return double(n) if n else 1\ndef double(n): return 2 * twos(n - 1)",
        "def twos(n):\n    def inner(k): return 2 * inner(k - 1) if k else 1\n    return inner(n)",
        "import functools\n@functools.lru_cache(None)\ndef twos(n): return 2 * twos(n - 1) if n else 1",
        "twos = lambda n: 2 * twos(n - 1) if n else 1",
    ];
    let breaking = [
        "def twos(n): return 1 << n  # twos(n - 1)",
        "def twos(n): return twos(-n) if n < 0 else 1 << n",
        "def twos(n): return 1 << n\ndef other(n): return n and other(n - 1)\nother(3)",
    ];
    judges("main.py", "recursive = true", "twos({n})", &keeping, &breaking);
}

#[test]
fn python_loops_count_only_in_functions_that_run() {
    let keeping = [
        TWOS,
        &format!(
            "{TWOS}\ndef main():\n    for n in range(3): print(twos(n))\nmain()\nprint([twos(n) for n in (1, 2)])"
        ),
        "def twos(n):\n    'for n in range'\n    def unused():\n        while True: pass\n    return 1 << n  # while",
    ];
    let breaking = [
        "def twos(n):\n    r = 1\n    while n: r, n = 2 * r, n - 1\n    return r",
        "def twos(n): return 1 + below(n)\ndef below(n): return sum(1 << k for k in range(n))",
    ];
    let results = judges("main.py", "loops = false", "twos({n})", &keeping, &breaking);
    assert_says(&results[0]["message"], "twos has a loop, at line 3");
    assert_says(&results[1]["message"], "below has a comprehension, at line 2");
}

#[test]
fn python_forbidden_names_are_followed_through_aliases() {
    let keeping = [
        TWOS,
        "def twos(n, **options):\n    pow = 1 << n  # 2 ** n\n    return dict(pow=pow, **options)['pow']",
        "def pow(b, n): return b * pow(b, n - 1) if n else 1\ndef twos(n): return pow(2, n)\nprint(2 ** 3)",
        "class Two:\n    def pow(self, n): return 1 << n\ndef twos(n): return Two().pow(n)",
        "from math import pow\ndef twos(n): return 1 << n\ndef check(): return pow(2, 3)",
    ];
    let breaking = [
        "def twos(n): return 2 ** n",
        "def twos(n):\n    r = 2\n    r **= n\n    return r",
        "def twos(n): return pow(2, n)",
        "from math import pow as p\ndef twos(n): return p(2, n)",
        "import math as m\ndef pow(n): return m.pow(2, n)\ndef twos(n): return pow(n)",
        "import operator\np = operator.pow\nq = p\ndef twos(n): return q(2, n)",
        "def twos(n, p=pow): return p(2, n)",
        "from functools import partial\ntwos = partial(pow, 2)",
        "from functools import partial\nup = partial(pow, 2)\ndef twos(n): return up(n)",
    ];
    judges("main.py", "forbid = ['**', 'pow']", "twos({n})", &keeping, &breaking);
    let own = "def sort(xs): return xs and [min(xs)] + sort([it for it in xs if it > min(xs)])";
    judges(
        "main.py",
        "forbid = ['sort']",
        "sort([10, {n}])",
        &[own],
        &["def sort(xs):\n    ys = xs[:]\n    ys.sort()\n    return ys"],
    );
}

#[test]
fn python_calls_are_set_beside_those_of_a_fresh_model() {
    let body = "    if n < 2: return n\n    if n not in memo: memo[n] = fib(n - 1, memo) + fib(n - 2, memo)\n    return memo[n]";
    let keeping = [
        &format!("def fib(n, memo={{}}):\n{body}") as &str,
        &format!("def fib(n, memo=None):\n    memo = {{}} if memo is None else memo\n{body}"),
    ];
    let results =
        judges("main.py", "max_calls_ratio = 2", "fib({n})", &keeping, &[super::super::FIB]);
    assert_says(
        &results[0]["message"],
        "it makes 276 calls, which is more than 2 times the model's 82",
    );
}

#[test]
fn java_rules_see_through_imports() {
    let class = |body: &str| format!("class Main {{ {body} }}");
    let keeping = [
        class(
            "static int twos(int n) { return n == 0 ? 1 : 2 * twos(n - 1); } void show() { Math.pow(1, 2); }",
        ),
        class(
            "static int pow(int n) { return 1 << n; } static int twos(int n) { int pow = Main.pow(n); return pow; }",
        ),
    ];
    let breaking = [
        class(
            "static int pow(int n) { return (int) Math.pow(2, n); } static int twos(int n) { return pow(n); }",
        ),
        format!(
            "import static java.lang.Math.pow; {}",
            class("static int twos(int n) { return (int) pow(2, n); }")
        ),
    ];
    judges(
        "Main.java",
        "forbid = ['pow']",
        "twos({n})",
        &keeping.each_ref().map(|it| &**it),
        &breaking.each_ref().map(|it| &**it),
    );
}

#[test]
fn compiled_rules_see_through_macros() {
    let model = "int twos(int n) { /* for (;;) pow(); */ return n ? 2 * twos(n - 1) : 1; }";
    let grouped = "#define SET(r, x) do { r = x; } while (0)\nint twos(int n) { int pow; SET(pow, 1 << n); return pow; }";
    let looping = [
        "int twos(int n) { int r = 1; again: if (n--) { r *= 2; goto again; } return r; }",
        "#define TIMES(n, s) for (int i = 0; i < n; i++) s\nint twos(int n) { int r = 1; TIMES(n, r *= 2); return r; }",
    ];
    judges("main.c", "loops = false", "twos({n})", &[model, grouped], &looping);
    let with_pow = [
        "#include <cmath>\nint twos(int n) { return std::pow(2, n); }",
        "#include <cmath>\n#define UP(n) pow(2, n)\nint twos(int n) { return UP(n); }",
    ];
    judges("main.cpp", "forbid = ['std::pow']", "twos({n})", &[model, grouped], &with_pow);
}

#[test]
fn python_models_must_keep_their_own_rules() {
    for (rule, words) in [
        ("forbid = ['*']", "twos uses *, at line 1"),
        ("recursive = true", "no case makes it recurse"),
    ] {
        let keys = format!("{rule}\n[[task]]\nname = 'a'\ntests = ['twos(0)']");
        let run = Homework::saved("main.py", TWOS, &keys, &[TWOS]).run("--run class");
        assert!(run.status == 2 && run.stdout.is_empty(), "{}", run.stdout);
        assert!(
            run.stderr.contains("homework.toml:5: ") && run.stderr.contains(words),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn python_forbidden_names_are_found_however_they_are_imported() {
    let own = "def factorial(n): return n * factorial(n - 1) if n else 1";
    let keeping = [own, &format!("from math import *\n{own}")];
    let breaking = ["from math import factorial as f\ndef factorial(n): return f(n)"];
    judges("main.py", "forbid = ['math.factorial']", "factorial({n})", &keeping, &breaking);
    let by_star = "from math import *\ndef twos(n): return pow(2, n)";
    let other_name = "from math import *\ndef twos(n): return abs(1 << n)";
    judges("main.py", "forbid = ['math.pow']", "twos({n})", &[TWOS, other_name], &[by_star]);
    judges("pow.py", "forbid = ['pow']", "twos({n})", &[TWOS], &["def twos(n): return pow(2, n)"]);
}

#[test]
fn python_hints_and_own_fields_use_no_forbidden_name() {
    let keeping = [
        TWOS,
        "def twos(n: int) -> int:\n    one: int = 1\n    return one << n",
        "class Span:\n    def __init__(self, n): self.min, self.max = 1 << n, 0\ndef twos(n): return Span(n).min",
    ];
    let breaking = ["def twos(n: int): return int(1 << n)"];
    judges("main.py", "forbid = ['int', 'min']", "twos({n})", &keeping, &breaking);
}

#[test]
fn python_keywords_can_be_forbidden() {
    let keeping = [TWOS, "def twos(n): return 1 << len('while' * 0) + n  # while"];
    let breaking = ["def twos(n):\n    r = 1\n    while n: r, n = 2 * r, n - 1\n    return r"];
    judges("main.py", "forbid = ['while']", "twos({n})", &keeping, &breaking);
    let with_a_loop = "def twos(n):\n    for it in [n]: return 1 << it";
    let with_a_search = "def twos(n): return 1 if n in [0] else 1 << n";
    judges("main.py", "forbid = ['in']", "twos({n})", &[with_a_loop], &[with_a_search]);
}

#[test]
fn java_records_and_whole_imports_are_understood() {
    let keeping = [
        "class Main { static int twos(int n) { return 1 << n; } }",
        "class Main { record Best(int max) {} static int twos(int n) { return new Best(1 << n).max(); } }",
    ];
    let breaking = [
        "import static java.lang.Math.*;\nclass Main { static int twos(int n) { return (int) pow(2, n); } }",
    ];
    judges("Main.java", "forbid = ['max', 'Math.pow']", "twos({n})", &keeping, &breaking);
}

#[test]
fn a_c_macro_hides_no_loop() {
    let keeping = [
        "int twos(int n) { return 1 << n; }",
        "#define SET(r, n) do { r <<= n; } while (0)\nint twos(int n) { int r = 1; SET(r, n); return r; }",
    ];
    let breaking = [
        "#define SET(r, n) do { r <<= n > 0; } while (--n > 0)\nint twos(int n) { int r = 1; SET(r, n); return r; }",
    ];
    judges("main.c", "loops = false", "twos({n})", &keeping, &breaking);
}
