//! Every score equals that of an oracle which runs each case plainly, in a fresh process.

use serde_json::Value;

use super::super::with_planted_faults;
use super::{Homework, assert_says};
use crate::source::Source;

/// For each test, it prints the cases that the student does not pass.
const ORACLE: &str = r#"
import ast, contextlib, io, itertools, json, os, signal

def lists(items, most):
    return [list(it) for n in range(most + 1) for it in itertools.product(items, repeat=n)]

def outcome(path, case):
    reader, writer = os.pipe()
    if os.fork() == 0:
        signal.alarm(1)
        with contextlib.suppress(BaseException), contextlib.redirect_stdout(io.StringIO()) as printed:
            names = {}
            exec(open(path).read(), names)
            call = ast.parse(case, mode="eval").body
            arguments = [ast.literal_eval(it) for it in call.args]
            result = names[call.func.id](*arguments)
            os.write(writer, repr((result, arguments, printed.getvalue())).encode())
        os._exit(0)
    os.close(writer)
    os.wait()
    with open(reader) as said:
        return said.read()

def failing(path, cases):
    return [case for case in cases if outcome(path, case) != outcome("model.py", case)]

print(json.dumps([[failing(f"{number}.py", cases) for cases in TESTS] for number in range(STUDENTS)]))
"#;

/// A program, a plain test, a generated test, its values, and its cases in the oracle's own words.
type Exercise = [&'static str; 5];

const EXERCISES: [Exercise; 10] = [
    [
        "def fact(n):\n    if n == «0¦1»: return «1¦0»\n    return n * fact(n - «1¦2»)",
        "fact(4)",
        "fact({n})",
        "n = '0..8'",
        "f'fact({n})' for n in range(9)",
    ],
    [
        "def fib(n):\n    return «n¦1» if n «<¦<=» 2 else fib(n - 1) + fib(n - «2¦1»)",
        "fib(1)",
        "fib({n})",
        "n = '0..9'",
        "f'fib({n})' for n in range(10)",
    ],
    [
        "def power(b, e):\n    return «1¦b» if e == 0 else «b¦abs(b)¦2» * power(b, e - 1)",
        "power(2, 5)",
        "power({b}, {e})",
        "b = '-2..2', e = '0..3'",
        "f'power({b}, {e})' for b in range(-2, 3) for e in range(4)",
    ],
    [
        "def gcd(a, b):\n    return a if b «== 0¦<= 1» else gcd(«b, a % b¦a % b, b¦b, a - b»)",
        "gcd(12, 8)",
        "gcd({a}, {b})",
        "a = '1..4', b = '0..4'",
        "f'gcd({a}, {b})' for a in range(1, 5) for b in range(5)",
    ],
    [
        "def total(xs):\n    if len(xs) «== 0¦<= 1»: return 0\n    return xs[«0¦-1»] + total(xs[«1¦2»:])",
        "total([2, 2])",
        "total({xs})",
        "xs = { list = '0..2', length = '0..2' }",
        "f'total({xs})' for xs in lists(range(3), 2)",
    ],
    [
        "def same(s):\n    if len(s) «< 2¦== 1¦< 3»: return True\n    return s[0] == s[-1]« and same(s[1:-1])¦»",
        "same('level')",
        "same({s})",
        "s = { string = 'ab', length = '0..4' }",
        "'same(\"%s\")' % ''.join(s) for s in lists('ab', 4)",
    ],
    [
        "def flip(a, i, j):\n    if i «>= j¦== j¦>= j - 1»: return\n    a[i], a[j] = a[j], a[i]\n    flip(a, i + «1¦2», j - 1)",
        "flip([1, 2, 3], 0, 2)",
        "flip([1, 2, 3, 4, 5], 0, {j})",
        "j = '0..4'",
        "f'flip([1, 2, 3, 4, 5], 0, {j})' for j in range(5)",
    ],
    [
        "def down(n):\n    if n «== 0¦<= 1»: return\n    «print(n); down(n - 1)¦down(n - 1); print(n)¦print(n); down(n - 2)»",
        "down(1)",
        "down({n})",
        "n = '0..5'",
        "f'down({n})' for n in range(6)",
    ],
    [
        "def flat(x):\n    if not isinstance(x, list): return [x]\n    return «flat(x[0])¦[x[0]]» + flat(x[1:]) if «x¦len(x) > 1» else «[]¦x»",
        "flat([1, 2])",
        "flat({x})",
        "x = ['[]', '[[]]', '[1, [2]]', '[[[3]], 4]']",
        "f'flat({x})' for x in ['[]', '[[]]', '[1, [2]]', '[[[3]], 4]']",
    ],
    [
        "def find(xs, t):\n    if not xs: return False\n    m = len(xs) // 2\n    return xs[m] == t or find(xs[«:m¦:m - 1»] if t «<¦>» xs[m] else xs[m + «1¦2»:], t)",
        "find([1, 2, 3], 2)",
        "find({xs}, {t})",
        "xs = { list = '0..3', length = '3..4', sorted = true, distinct = true }, t = '0..3'",
        "f'find({list(xs)}, {t})' for n in (3, 4) for xs in itertools.combinations(range(4), n) for t in range(4)",
    ],
];

/// Gives the rows.
fn agrees_with_the_oracle(
    model: &str,
    students: &[&str],
    [_, plain, generated, values, cases]: Exercise,
) -> Vec<Value> {
    let keys = format!(
        "timeout = 1\n[[task]]\nname = 'a'\npoints = 2\ntests = [{plain:?}]\nhidden = [{generated:?}]\nvalues = {{ {values} }}"
    );
    let results = Homework::new("main.py", model, &keys, students).results();
    let script = ORACLE
        .replace("TESTS", &format!("[[{plain:?}], [{cases}]]"))
        .replace("STUDENTS", &students.len().to_string());
    let add =
        |source: Source, (number, text): (usize, &&str)| source.with(&format!("{number}.py"), text);
    let said = students
        .iter()
        .enumerate()
        .fold(Source::python(&script).with("model.py", model), add)
        .run_plainly()
        .0;
    let failing: Vec<Vec<Vec<Value>>> = serde_json::from_str(&said.stdout).expect(&said.stderr);
    for ((student, result), failing) in students.iter().zip(&results).zip(failing) {
        let passed = failing.iter().filter(|cases| cases.is_empty()).count();
        assert_eq!(result["score"], passed as f64, "{student}\n{failing:?}\n{result:#}");
        let reported = &result["tasks"][0]["tests"][1]["eval"];
        assert!(
            failing[1].is_empty() || failing[1].contains(reported),
            "{student}\n{failing:?}\n{result:#}"
        );
    }
    results
}

#[test]
#[ignore = "needs Python"]
fn python_planted_faults_get_the_oracles_scores() {
    for (seed, exercise) in (0..).zip(EXERCISES) {
        let (model, faulty) = with_planted_faults(exercise[0], seed, 3);
        let students: Vec<&str> = faulty.iter().map(String::as_str).chain([&*model]).collect();
        let results = agrees_with_the_oracle(&model, &students, exercise);
        assert!(results.iter().any(|row| row["score"] != 2.0), "{model}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_cases_that_share_a_process_get_the_verdict_of_a_fresh_one() {
    let model = "def fact(n): return n * fact(n - 1) if n else 1";
    let on_five = |action: &str| {
        format!(
            "import os, sys\ndef fact(n, top=True):\n    if n == 5 and top: {action}\n    return n * fact(n - 1, False) if n else 1"
        )
    };
    let students = [
        "def fact(n, seen=[1]):\n    seen[0] *= max(n, 1)\n    return fact(n - 1) if n else seen[0]",
        "known = {0: 1}\ndef fact(n):\n    if n: known[n] = n * known.get(n - 1, 6)\n    return known[n]",
        "runs = []\ndef fact(n, top=True):\n    if top: runs.append(n)\n    assert len(runs) < 4\n    return n * fact(n - 1, False) if n else 1",
        &on_five("raise ValueError"),
        &on_five("sys.exit(0)"),
        &on_five("os._exit(0)"),
        &on_five("os.abort()"),
        &on_five("any(iter(int, 1))"),
    ];
    let results = agrees_with_the_oracle(model, &students, EXERCISES[0]);
    assert_says(&results[0]["tasks"][0]["notes"], "keeps something between calls");
    assert_says(&results[2]["tasks"][0]["notes"], "keeps something between calls");
    for result in &results[3..] {
        assert_eq!(result["tasks"][0]["tests"][1]["eval"], "fact(5)");
    }
    // A model may keep something too.
    agrees_with_the_oracle(students[0], &[model, students[1]], EXERCISES[0]);
}
