//! Which statements of a Python file run under `-e`. Each test is a row of the table in the docs.

use crate::saved::Saved;
use crate::source::{Source, totals};

const LENGTH: &str = "def length(items):\n    return 1 + length(items[1:]) if items else 0\n";

/// The result of the first call, and the hints.
fn evaluate(statements: &str, expression: &str) -> (String, String) {
    let source = Source::python(&format!("{LENGTH}{statements}"));
    let run = source.run(&format!("FILE -f json -e '{expression}'"));
    let json: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    assert_eq!(json["output"], "");
    (json["calls"][0]["value"].as_str().unwrap_or_default().into(), run.stderr)
}

#[test]
#[ignore = "needs Python"]
fn python_statements_that_set_up_data_run() {
    for statements in [
        "data = []\ndef add(item): data.append(item)\nadd(1)\nadd(2)\nprint(data)",
        "data = []\nalias = data\nfor item in 1, 2: alias += [item]",
        "data = [1]\nif data: data = data * 2",
        "data = [0] * length([1, 2])",
    ] {
        assert_eq!(
            evaluate(statements, "length(data)"),
            ("2".into(), String::new()),
            "{statements}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn python_input_and_the_main_block_are_left_out_with_a_hint() {
    for (statements, hint) in [
        (
            "if __name__ == '__main__':\n    data.append(2)",
            "line 4 (if __name__ == '__main__':) is left out",
        ),
        ("n = int(input())\ndata.extend(range(n))", "line 5 (data.extend(range(n))) is left out"),
    ] {
        let (result, hints) = evaluate(&format!("data = [1]\n{statements}"), "length(data)");
        assert!(
            result == "1" && hints.contains(hint) && hints.contains("could have changed data"),
            "{hints}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn python_calls_that_build_the_data_run_and_other_calls_do_not() {
    let insert = "def insert(tree, key):\n    return (tree[0], insert(tree[1], key)) if tree else (key, None)\ntree = None\n";
    for building in [
        "for key in 1, 2: tree = insert(tree, key)",
        "tree = insert(tree, 1)\ntree = insert(tree, 2)",
    ] {
        assert_eq!(
            evaluate(&format!("{insert}{building}"), "insert(tree, 3)").0,
            "(1, (2, (3, None)))"
        );
    }
    let memo = "seen = {}\ndef ways(n):\n    if n not in seen: seen[n] = ways(n - 1) + 1 if n else 0\n    return seen[n]\n";
    for warming in [
        "print(ways(9))",
        "def main(): print(ways(9))\nmain()",
        "for n in 8, 9: print(ways(n))",
        "ways(9)",
    ] {
        let (_, run) = Source::python(&format!("{memo}{warming}")).json("-e 'ways(3)'");
        assert_eq!(totals(&run), (4, 4), "{warming}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_leaves_out_the_tail_but_for_settings() {
    let tail = "import sys, time\ndata = [0] * 1500\ntime.sleep(60)\nsys.setrecursionlimit(2000)";
    assert_eq!(evaluate(tail, "length(data)"), ("1500".into(), String::new()));
}

#[test]
#[ignore = "needs Python"]
fn python_goes_on_loading_after_a_failure() {
    let (result, hints) =
        evaluate("data = [1]\n1 / 0\nraise SystemExit\ndata.append(2)", "length(data)");
    assert!(
        result == "2"
            && hints.contains("line 4 (1 / 0) failed")
            && hints.contains("line 5 (raise SystemExit) exited"),
        "{hints}"
    );
}

#[test]
#[ignore = "needs Python"]
fn python_follows_a_long_chain_of_assignments() {
    let chain: String = (1..4000).map(|n| format!("x{n} = x{}\n", n - 1)).collect();
    assert_eq!(evaluate(&format!("x0 = [1, 2]\n{chain}"), "length(x3999)").0, "2");
}

#[test]
fn python_coroutines_are_run_to_their_end() {
    assert_eq!(totals(&Saved::fixture("python/coroutine").json("run.jsonl")), (3, 3));
}

#[test]
#[ignore = "needs Python"]
fn python_growth_counts_the_same_functions_at_every_size() {
    let source = Source::python(
        "def is_last(n): return n == 0\ndef down(n): return is_last(n) or down(n - 1)",
    );
    let table = source.run("growth FILE -e 'down({n})' --sizes 0..1 -f csv").stdout;
    assert!(table.ends_with("down({n}),0,1,1\ndown({n}),1,2,2\n"), "{table}");
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn an_expression_may_have_a_comment() {
    let in_c = "int f(int n) { return n ? f(n - 1) : 0; }";
    for (name, text, comment) in [
        ("main.py", "def f(n): return n and f(n - 1)", "#"),
        ("Main.java", "class Main { static int f(int n) { return n < 1 ? 0 : f(n - 1); } }", "//"),
        ("main.c", in_c, "//"),
        ("main.cpp", in_c, "//"),
    ] {
        for end in ["", ";"] {
            let calls = Source::new(name, text).calls(&format!("-e 'f(1){end} {comment} one'"));
            assert_eq!(calls, "f(n=1) returned 0\n  f(n=0) returned 0\n", "{name}");
        }
    }
}
