//! Ten exercises in Python with planted faults, against an oracle that runs both programs plainly.

use serde_json::Value;

use super::{Exercise, with_planted_faults};
use crate::source::Source;

/// It prints the verdict, and each test's first wrong call.
const ORACLE: &str = r#"
import ast, contextlib, copy, io, json, sys

def load(path):
    names = {}
    exec(open(path).read(), names)
    return names

def plain(value):
    if isinstance(value, (list, tuple)):
        return type(value)(map(plain, value))
    return {k: plain(v) for k, v in vars(value).items()} if hasattr(value, "__dict__") else value

def outcome(function, arguments):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        result = function(*arguments)
    return plain(result), plain(arguments), printed.getvalue()

def arguments_of(test, names):
    return [eval(compile(ast.Expression(it), "", "eval"), names) for it in ast.parse(test, mode="eval").body.args]

verdicts, wrong_calls = set(), []
for test in sys.argv[1:]:
    model, student, name = load("model.py"), load("student.py"), test.partition("(")[0]
    own = student[name]
    try:
        same = outcome(own, arguments_of(test, student)) == outcome(model[name], arguments_of(test, model))
    except Exception:
        same = None
    verdicts.add({None: "failed", True: "right", False: "wrong"}[same])
    found = []
    def watched(*arguments):
        label, expected = f"{name}({', '.join(map(repr, arguments))})", outcome(model[name], copy.deepcopy(arguments))
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                result = own(*arguments)
            except Exception:
                found.append(label)
                raise
        print(printed.getvalue(), end="")
        if (plain(result), plain(arguments), printed.getvalue()) != expected:
            found.append(label)
        return result
    student[name] = watched
    with contextlib.suppress(Exception):
        outcome(watched, arguments_of(test, student))
    wrong_calls += found[:1]
print(json.dumps([min(verdicts, key=["failed", "wrong", "right"].index), wrong_calls]))
"#;

const EXERCISES: [(&str, &[&str]); 10] = [
    ("def fact(n):\n    if n == «0¦1¦-1»: return «1¦0»\n    «return ¦»n * fact(n - «1¦2»)", &["fact(0)", "fact(5)"]),
    ("def fib(n):\n    if n «<¦<=» 2: return «n¦1»\n    return fib(n - 1) + fib(n - «2¦1¦3»)", &["fib(1)", "fib(7)"]),
    ("def power(b, e):\n    if e == 0: return «1¦b¦0»\n    h = power(b, e // 2)\n    return h * h * (b if e % 2 «== 1¦== 0» else 1)", &["power(3, 5)"]),
    ("def total(xs):\n    if len(xs) «== 0¦<= 1»: return 0\n    return xs[«0¦-1»] + total(xs[«1¦2»:])", &["total([4, 1, 7])", "total([])"]),
    ("def reverse(s):\n    if not s: return «''¦' '¦None»\n    return «reverse(s[1:]) + s[0]¦s[0] + reverse(s[1:])»", &["reverse('stop')"]),
    (
        "def search(xs, t, lo, hi):\n    if lo «>¦>=» hi: return -1\n    m = (lo + hi) // 2\n    if xs[m] == t: return m
    if xs[m] < t: «return ¦»search(xs, t, m«+ 1¦», hi)\n    else: return search(xs, t, lo, m - «1¦2»)",
        &["search([1, 3, 5, 7, 9], 9, 0, 4)", "search([1, 3, 5, 7, 9], 3, 0, 4)"],
    ),
    (
        "def flip(a, i, j):\n    if i «>= j¦>= j - 1¦== j»: return\n    a[i], a[j] = a[j], a[i]\n    flip(a, i + «1¦2», j - 1)",
        &["flip([1, 2, 3, 4, 5, 6], 0, 5)", "flip([1], 0, 0)"],
    ),
    (
        "def hanoi(n, a, b, c):\n    if n == «0¦1»: return\n    «hanoi(n - 1, a, c, b); print(a, b)¦print(a, b); hanoi(n - 1, a, c, b)»
    hanoi(n - 1, «c, b, a¦b, c, a»)",
        &["hanoi(3, 'A', 'C', 'B')"],
    ),
    (
        "def inorder(t):\n    if t is None: return «[]¦[None]»\n    return «inorder(t[0]) + [t[1]] + inorder(t[2])¦inorder(t[2]) + [t[1]] + inorder(t[0])¦inorder(t[0]) + [t[1]]»",
        &["inorder((((None, 1, None), 2, None), 3, (None, 4, None)))"],
    ),
    (
        "class Node:\n    def __init__(self, value, rest): self.value, self.rest = value, rest
def count_down(n):\n    if n == «0¦1»: return None\n    «return ¦»Node(n«¦ - 1», count_down(n - 1))",
        &["count_down(4)"],
    ),
];

#[test]
#[ignore = "needs Python"]
fn python_faults_get_the_oracles_verdict_and_its_first_wrong_call() {
    let (mut wrong, mut named) = (0, 0);
    for (seed, (template, tests)) in (0..).zip(EXERCISES) {
        let (model, faulty) = with_planted_faults(template, seed, 3);
        let students: Vec<&str> = faulty.iter().map(String::as_str).chain([&*model]).collect();
        for (student, result) in
            students.iter().zip(Exercise::new("main.py", &model, &students, tests).results(""))
        {
            let script = format!("import sys; sys.argv[1:] = {tests:?}{ORACLE}");
            let said = Source::python(&script)
                .with("model.py", &model)
                .with("student.py", student)
                .run_plainly()
                .0;
            let (verdict, calls): (String, Vec<Value>) =
                serde_json::from_str(&said.stdout).expect(&said.stderr);
            assert_eq!(result["verdict"], verdict, "{student}\n{result:#}");
            let call = &result["first_wrong"]["call"];
            assert!(call.is_null() || calls.contains(call), "{student}\n{calls:?}\n{result:#}");
            wrong += usize::from(verdict == "wrong");
            named += usize::from(verdict == "wrong" && !call.is_null());
        }
    }
    assert!(wrong >= 18 && named == wrong, "{named} of {wrong}");
}
