//! Counting the work of each call, and naming the curve on which it grows.

use proptest::prelude::RngExt;
use serde_json::{Value, json};

use super::Saved;
use super::random_programs::seeded;
use crate::languages::FILES;
use crate::source::Source;

/// Each adds 1 to its own counter on every line that ends in `COUNTED`, and prints it at the end.
const COUNTERS: [&str; 4] = [
    "steps = 0
def helper(times):
    global steps
    for i in range(times):
        if i % MODULUS != 0:
            steps += 1  # COUNTED
def walk(n):
    global steps
    if n <= 0: return
    BODY
walk(DEPTH)
print(steps)",
    "class Main {
static int steps;
static void helper(int times) {
    for (int i = 0; i < times; i++)
        if (i % MODULUS != 0)
            steps += 1; // COUNTED
}
static void walk(int n) {
    if (n <= 0) return;
    BODY
}
public static void main(String[] x) { walk(DEPTH); System.out.println(steps); }
}",
    C_COUNTER,
    C_COUNTER,
];
const C_COUNTER: &str = r#"#include <stdio.h>
int steps;
void helper(int times) {
    for (int i = 0; i < times; i++)
        if (i % MODULUS != 0)
            steps += 1; // COUNTED
}
void walk(int n) {
    if (n <= 0) return;
    BODY
}
int main(void) { walk(DEPTH); printf("%d\n", steps); }"#;

/// The program, and its `--work` option.
fn random_counter(language: usize, seed: u8) -> (Source, String) {
    let (mut random, is_python) = (seeded(seed), language == 0);
    let (end, comment) = if is_python { ("", "#") } else { (";", "//") };
    let mut body = vec![format!("walk(n - 1){end}")];
    for _ in 0..6 {
        let number = random.random_range(1..4);
        let statement = match random.random_range(0..5) {
            0 => format!("walk(n - {}){end}", number + 1),
            1 => format!("helper(n * {number}){end}"),
            2 if is_python => {
                format!("for i in range(n + {number}):\n        steps += 1 # COUNTED")
            }
            2 => format!("for (int i = 0; i < n + {number}; i++)\n        steps += 1; // COUNTED"),
            3 if is_python => {
                format!("if n > {number}:\n        steps += ( # COUNTED\n            1\n        )")
            }
            _ => format!("steps += 1{end} {comment} COUNTED"),
        };
        body.insert(random.random_range(0..=body.len()), statement);
    }
    let text = COUNTERS[language].replace("BODY", &body.join("\n    "));
    let text =
        text.replace("MODULUS", &random.random_range(2..5).to_string()).replace("DEPTH", "6");
    let lines = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("COUNTED"));
    let lines: Vec<String> = lines.map(|(number, _): (u32, _)| number.to_string()).collect();
    (Source::new(FILES[language], &text), format!("--work {}", lines.join(",")))
}

fn work_is_what_the_program_counts(language: usize) {
    for seed in 0..4 {
        let (source, option) = random_counter(language, seed);
        let (_, run) = source.json(&option);
        let counted: u64 = run["output"].as_str().unwrap().trim().parse().unwrap();
        let of_calls =
            run["calls"].as_array().unwrap().iter().map(|call| call["work"].as_u64().unwrap());
        assert_eq!(
            (run["totals"]["work"].as_u64(), of_calls.sum()),
            (Some(counted), counted),
            "seed {seed}"
        );
        let growth =
            source.run(&format!("growth FILE -e 'walk({{n}})' --sizes 6 {option} -f json"));
        let growth: Value = serde_json::from_str(&growth.stdout).expect(&growth.stderr);
        assert_eq!(growth["rows"][0]["work"], counted, "seed {seed}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_counts_work() {
    work_is_what_the_program_counts(0);
}

#[test]
#[ignore = "needs a JDK"]
fn java_counts_work() {
    work_is_what_the_program_counts(1);
}

#[test]
#[ignore = "needs cc"]
fn c_counts_work() {
    work_is_what_the_program_counts(2);
}

#[test]
#[ignore = "needs c++"]
fn cpp_counts_work() {
    work_is_what_the_program_counts(3);
}

#[test]
#[ignore = "needs Python"]
fn the_sums_are_the_same_when_folded_and_when_saved() {
    let (source, option) = random_counter(0, 1);
    let saved = Saved(source);
    saved.text(&format!("FILE {option} -o run.jsonl"));
    saved.text("run.jsonl --max-depth 2 -o folded.jsonl");
    let sums = |arguments: &str| {
        saved.text(arguments).lines().find(|it| it.starts_with("Work at")).unwrap().to_string()
    };
    let whole = sums(&format!("FILE {option}"));
    for arguments in
        ["run.jsonl", "run.jsonl --max-depth 3", "folded.jsonl", "folded.jsonl --max-depth 1"]
    {
        assert_eq!(sums(arguments), whole, "{arguments}");
    }
    assert_eq!(saved.text("run.jsonl -f svg"), saved.text(&format!("FILE {option} -f svg")));
}

#[test]
fn a_line_without_a_statement_is_refused_with_its_neighbours() {
    let source =
        Source::python("def f(n):\n    x = 1\n\n    # note\n    return f(n - 1) if n else 0\nf(2)");
    let refused = source.run("FILE --work 4");
    assert_eq!(refused.status, 2);
    assert!(
        refused.stderr.ends_with("starts on line 4; try line 2 or line 5\n"),
        "{}",
        refused.stderr
    );
}

const CLASSICS: &str = "
def search(lo, hi):
    return lo if lo >= hi else search(lo, (lo + hi) // 2)
def factorial(n):
    return n * factorial(n - 1) if n else 1
def merge_sort(xs):
    if len(xs) < 2: return xs
    a, b, merged = merge_sort(xs[::2]), merge_sort(xs[1::2]), []
    while a and b:
        merged.append((a if a[0] < b[0] else b).pop(0))
    return merged + a + b
def selection_sort(xs):
    if not xs: return []
    least = xs[0]
    for x in xs:
        least = min(least, x)
    return [least] + selection_sort([x for x in xs if x != least])
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def hanoi(n, a, b, c):
    if n: hanoi(n - 1, a, c, b); hanoi(n - 1, c, b, a)
def mixed(n):
    return [i * 7919 % 10007 for i in range(n)]";

#[test]
#[ignore = "needs Python"]
fn the_classics_get_the_curves_of_the_textbook() {
    let saved = Saved(Source::python(CLASSICS));
    let cases = [
        ("search(1, {n})", "8,16,32,64", json!({"calls": "log n", "max_depth": "log n"})),
        ("factorial({n})", "1..10", json!({"calls": "n", "max_depth": "n"})),
        (
            "merge_sort(mixed({n}))",
            "8,16,32,64 --work 9",
            json!({"calls": "n", "max_depth": "log n", "work": "n log n"}),
        ),
        (
            "selection_sort(mixed({n}))",
            "8,16,32,64 --work 15",
            json!({"calls": "n", "max_depth": "n", "work": "n²"}),
        ),
        ("fib({n})", "1..15", json!({"calls": "1.62ⁿ", "max_depth": "n"})),
        ("hanoi({n}, 1, 2, 3)", "1..8", json!({"calls": "2ⁿ", "max_depth": "n"})),
        ("fib({n})", "8,16", json!({"calls": null, "max_depth": null})),
    ];
    for (call, sizes, mut expected) in cases {
        expected["eval"] = call.into();
        assert_eq!(
            saved.json(&format!("growth FILE -e '{call}' --sizes {sizes}"))["fits"][0],
            expected
        );
    }
    assert!(saved.text("growth FILE -e 'fib({n})' --sizes 8,16").contains("too few"));
}

#[test]
#[ignore = "needs Python"]
fn python_counts_the_same_work_in_growth_as_in_a_tree() {
    let source = Source::python(
        "import threading
def steps(n):
    for i in range(n): yield i
def idle():
    for i in range(3000):
        busy(i)
def busy(i):
    return i
def walk(n):
    'A docstring stays one.'
    global seen; seen = n
    if n <= 0: return walk.__doc__[0]
    elif n % 2:
        total = sum(
            steps(n))
    while n > 3:
        n -= 1
    try: 1 // (n - 2)
    except ZeroDivisionError: pass
    busy(n)
    return walk(n - 1)
def start(n):
    other = threading.Thread(target=idle)
    other.start()
    walk(n)
    other.join()
busy(0)",
    );
    for (line, expected) in
        [(3, 2), (8, 3), (11, 4), (12, 4), (13, 3), (14, 2), (16, 3), (17, 2), (18, 3), (19, 1)]
    {
        let tree = source.json(&format!("-e 'start(5)' --work {line}")).1;
        let growth =
            source.run(&format!("growth FILE -e 'start({{n}})' --sizes 5 --work {line} -f json"));
        let growth: Value = serde_json::from_str(&growth.stdout).expect(&growth.stderr);
        assert_eq!(
            [&tree["totals"]["work"], &growth["rows"][0]["work"]],
            [expected; 2],
            "line {line}"
        );
    }
}
