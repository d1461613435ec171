//! Points, rows and the summary of a class.

use serde_json::json;

use super::{Homework, assert_says};

const MODEL: &str = "def fact(n): return n * fact(n - 1) if n else 1\ndef digits(n): return 1 + digits(n // 10) if n > 9 else 1";
const TASKS: &str = "[[task]]
    name = 'fact'
    points = 3
    tests = ['fact(0)', 'fact(3)']
    hidden = ['fact({n})']
    values = { n = '0..12' }
    [[task]]
    name = 'digits'
    tests = ['digits(5)', 'digits({n})']
    values = { n = '0..1000000000' }
    partial = false";

#[test]
#[ignore = "needs Python"]
fn python_tasks_are_scored_apart_and_faults_are_grouped() {
    let from_one = MODEL.replace("if n else 1", "if n > 1 else n");
    let students = [
        MODEL,
        &from_one,
        &from_one,
        &MODEL.replace("n > 9", "n > 10"),
        MODEL.lines().next().unwrap(),
        &format!(
            "import absent_module\n{}",
            MODEL.replace("1 + digits", "absent_module.ONE + digits")
        ),
        "def fact(n) return",
    ];
    let homework = Homework::new("main.py", MODEL, TASKS, &students);
    let results = homework.has_scores("4 2 2 3 3 - 0");
    let expected = json!({"eval": "digits(10)", "expected": "2", "got": "1", "passed": false, "hidden": false});
    assert_eq!(results[3]["tasks"][1]["tests"][1], expected);
    assert_eq!(results[1]["tasks"][0]["first_wrong"]["call"], "fact(0)");
    assert_eq!(
        (&results[5]["tasks"][0]["score"], &results[5]["verdict"]),
        (&json!(3.0), &json!("unreadable"))
    );

    let table = homework.run("--run class -f csv");
    let lines: Vec<&str> = table.stdout.lines().collect();
    assert_eq!(
        lines[..2],
        ["student,id,late,score,out_of,fact,digits,message", "00,,false,4,4,3,1,4 of 4 points"]
    );
    assert!(lines[6].starts_with("05,,false,,4,3,,") && table.status == 2, "{}", table.stdout);
    let text = homework.run("--run class").stdout;
    assert!(
        text.contains("fact: 4 right, 2 wrong, 1 failed\n  2 students: `fact(0)` returned 0\n"),
        "{text}"
    );
}

#[test]
fn python_helpers_replace_a_students_copy_and_break_no_rule() {
    let helper = "class Node:\n    def __init__(self, rest): self.rest = rest\ndef chain(xs):\n    for _ in xs: pass\n    return Node(chain(xs[1:])) if xs else None";
    let model = "def size(node): return 1 + size(node.rest) if node else 0";
    let keys = "helpers = ['nodes.py']\nrecursive = true\n[[task]]\nname = 'size'\ntests = ['size(chain({xs}))']
        values = { xs = { list = '0..1', length = '0..4' } }";
    let iterative =
        "def size(node):\n    n = 0\n    while node: n, node = n + 1, node.rest\n    return n";
    let own_chain = format!("{model}\ndef chain(): return 'my demonstration'");
    let homework = Homework::saved("main.py", model, keys, &[model, iterative, &own_chain]);
    let homework =
        homework.with("nodes.py", helper).with("class/00/nodes.py", "def chain(xs): return None");
    assert_eq!(homework.has_scores("1 0 1")[1]["tasks"][0]["broken_rules"], json!(["recursive"]));
}

#[test]
fn python_students_with_several_versions_get_one_row() {
    let with_draft = |keys: &str| {
        Homework::saved("main.py", MODEL, keys, &[MODEL, MODEL])
            .with("class/00/draft.py", "def fact(n): return 0\ndef digits(n): return 0")
    };
    assert_says(&with_draft(TASKS).has_scores("- 4")[0]["message"], "draft.py and main.py");
    with_draft(&format!("file = 'main.py'\n{TASKS}")).has_scores("4 4");
}

#[test]
#[ignore = "needs Python"]
fn python_limits_on_time_and_memory_come_from_the_file() {
    let keys = "timeout = 0.5\nmemory = 100\n[[task]]\nname = 'fact'\ntests = ['fact(2)']";
    let students = [
        "def fact(n):\n    while True: pass",
        "import time\ndef fact(n):\n    x = b'x' * 200_000_000\n    time.sleep(0.3)\n    return 2",
    ];
    let results = Homework::new("main.py", MODEL, keys, &students).has_scores("0 0");
    assert_says(&results[0]["message"], "more than 0.5 s");
    assert_says(&results[1]["message"], "100 MiB");
}
