//! The visible tests, as a student runs them without the model.

use std::fs;

use serde_json::{Value, json};

use super::{FACTORIAL, FACTORIAL_TASK, Homework, WRONG_FROM_FOUR, assert_says};
use crate::docs::read;
use crate::source::Source;
use crate::support::{Outcome, refusal};

const C_MODEL: &str =
    "long fact(int n) {\n    if (n == 0) return 1;\n    return n * fact(n - 1);\n}";
const C_STUDENT: &str =
    "long fact(int n) {\n    if (n == 0) return 1;\n    return n * fact(n - 1) + n / 4;\n}";

/// A file's name, its model, and a student's program that is wrong from 4 on.
pub(super) const IN_FOUR_LANGUAGES: [(&str, &str, &str); 4] = [
    ("main.py", FACTORIAL, WRONG_FROM_FOUR),
    (
        "Main.java",
        "class Main {\n    static long fact(int n) {\n        return n == 0 ? 1 : n * fact(n - 1);\n    }\n}",
        "class Main {\n    static long fact(int n) {\n        return n == 0 ? 1 : n * fact(n - 1) + n / 4;\n    }\n}",
    ),
    ("main.c", C_MODEL, C_STUDENT),
    ("main.cpp", C_MODEL, C_STUDENT),
];

impl Homework {
    fn handout(&self) -> String {
        let path = self.on_desk("tests.json");
        let run = self.run("--handout desk/tests.json");
        fs::read_to_string(path).expect(&run.stderr)
    }

    /// The student has only the handout and their own file.
    fn at_home(&self, handout: &str, (file, text): (&str, &str), options: &str) -> Outcome {
        let laptop = Source::new(file, text).with("desk/tests.json", handout);
        self.tools.run(&laptop, &format!("check desk/tests.json --run FILE {options}"))
    }

    fn result_at_home(&self, handout: &str, program: (&str, &str)) -> Value {
        let run = self.at_home(handout, program, "-f json");
        serde_json::from_str::<Value>(&run.stdout).expect(&run.stderr)["results"][0].clone()
    }

    /// It must have no hidden test.
    #[track_caller]
    fn marks_as_its_handout_does(&self, file: &str, verdicts: &str) {
        let (handout, results) = (self.handout(), self.results());
        let found: Vec<&str> = results.iter().map(|it| it["verdict"].as_str().unwrap()).collect();
        assert_eq!(found.join(" "), verdicts, "{results:#?}");
        for (number, marked) in results.iter().enumerate() {
            let path = self.source.folder().join(format!("class/{number:02}/{file}"));
            let at_home = self.result_at_home(&handout, (file, &fs::read_to_string(path).unwrap()));
            for key in ["verdict", "broken_rules", "first_wrong", "tests", "message"] {
                assert_eq!(at_home["tasks"][0][key], marked["tasks"][0][key], "{file} {number}");
            }
        }
    }
}

const VISIBLE_TASK: &str = "recursive = true\n[[task]]\nname = 'fact'\ntests = ['fact(6)']";

#[test]
fn python_handouts_give_the_markers_verdicts_and_calls() {
    let students = [
        FACTORIAL,
        WRONG_FROM_FOUR,
        "import math\ndef fact(n): return math.prod(range(1, n + 1))",
        "def fact(n): return n * fact(n - 1) if n else [][0]",
        "def other(n): return 1",
    ];
    Homework::saved("main.py", FACTORIAL, VISIBLE_TASK, &students)
        .marks_as_its_handout_does("main.py", "right wrong wrong failed failed");
}

#[test]
fn compiled_handouts_give_the_markers_verdicts_and_calls() {
    for (file, model, student) in &IN_FOUR_LANGUAGES[1..] {
        Homework::saved(file, model, VISIBLE_TASK, &[model, student])
            .marks_as_its_handout_does(file, "right wrong");
    }
}

#[test]
fn python_handouts_carry_helpers_objects_changed_arguments_and_output() {
    let helper =
        "class Node:\n    def __init__(self, item, rest): self.item, self.rest = item, rest";
    let model = "from nodes import Node
def drain(xs):
    if not xs: return None
    print(xs[-1] / 4)
    return Node(xs.pop(), drain(xs))";
    let keys = "helpers = ['nodes.py']\n[[task]]\nname = 'drain'\ntests = ['drain({xs})']
        values = { xs = { list = '1..2', length = '0..2' } }";
    let students = [
        model,
        &model.replace("/ 4", "// 4"),
        &model.replace("xs.pop(), drain(xs)", "xs[-1], drain(xs[:-1])"),
        &model.replace("xs.pop()", "-xs.pop()"),
    ];
    Homework::saved("main.py", model, keys, &students)
        .with("nodes.py", helper)
        .marks_as_its_handout_does("main.py", "right wrong wrong wrong");
}

#[test]
fn python_handouts_and_their_reports_hold_no_hidden_case_and_no_line_of_the_model() {
    let model = "def digits(secret_number):
    # A secret comment.
    return secret_helper(secret_number)
def secret_helper(secret_number):
    return 1 + digits(secret_number // 10) if secret_number > 9 else 1
def secret_task(secret_text): return secret_text * 2";
    let keys = "recursive = true\n[[task]]\nname = 'digits'\ntests = ['digits(123)']
        hidden = ['digits(777001)', 'digits({n})']\nvalues = { n = '777002..777009' }
        [[task]]\nname = 'other'\nrecursive = false\nhidden = ['secret_task(\"secret\")']";
    let homework = Homework::saved("main.py", model, keys, &[]);
    let mut texts = vec![homework.handout()];
    let student = ("main.py", "def digits(n): return 1 + digits(n // 10) if n else 1");
    for format in ["text", "json", "csv", "junit"] {
        texts.push(homework.at_home(&texts[0], student, &format!("-f {format}")).stdout);
    }
    for text in &texts {
        assert!(text.contains("digits(1"), "{text}");
        for secret in ["secret", "7770", "// 10) if secret", "> 9"] {
            assert!(!text.contains(secret), "{secret} is in {text}");
        }
    }
}

#[test]
fn no_handout_is_made_with_a_backup_of_a_secret_among_its_helpers() {
    let keys = format!("helpers = ['lib']\n{FACTORIAL_TASK}");
    let older_model = format!("{FACTORIAL}\nprint(fact(3))");
    for (name, text) in
        [("main.py~", FACTORIAL), ("old.py", &older_model), ("hw.bak", &keys), ("main.pyc", "?")]
    {
        let homework = Homework::saved("main.py", FACTORIAL, &keys, &[]);
        let homework = homework.with(&format!("lib/{name}"), text);
        let (path, run) =
            (homework.on_desk("tests.json"), homework.run("--handout desk/tests.json"));
        assert!(run.stderr.contains(&format!("'lib/{name}' is much like")), "{}", run.stderr);
        assert!(!path.exists());
    }
}

#[test]
fn python_reports_count_the_hidden_tests_and_give_no_points() {
    let homework = Homework::saved("main.py", FACTORIAL, FACTORIAL_TASK, &[]);
    let (handout, student) = (homework.handout(), ("main.py", WRONG_FROM_FOUR));
    let run = homework.at_home(&handout, student, "");
    assert!(
        run.stdout.contains("2 of 2 visible tests, and 1 hidden test remains"),
        "{}",
        run.stdout
    );
    assert!(run.status == 0 && !run.stdout.contains("point"), "{}", run.stdout);
    assert_eq!(homework.result_at_home(&handout, student)["score"], Value::Null);
}

/// Never make this file again. It stands for those that students already have.
const VERSION_1: &str = "tests/fixtures/handouts/version-1.json";

#[test]
fn python_handouts_of_version_1_open_as_people_save_them() {
    let homework = Homework::saved("main.py", FACTORIAL, FACTORIAL_TASK, &[]);
    let tidied = format!("{:#}", serde_json::from_str::<Value>(&read(VERSION_1)).unwrap());
    for handout in [read(VERSION_1), format!("\u{feff}{tidied}")] {
        let student =
            "def power(base, exponent): return base * power(base, exponent - 1) if exponent else 0
def is_palindrome(text): return all(a == b for a, b in zip(text, reversed(text)))";
        let result = homework.result_at_home(&handout, ("homework.py", student));
        let expected = json!({"call": "power(2, 0)", "expected": "1", "got": "0", "line": 1});
        assert_eq!(result["tasks"][0]["first_wrong"], expected);
        assert_eq!(result["tasks"][1]["broken_rules"], json!(["recursive", "loops"]));
        assert_says(&result["message"], "2 hidden tests remain");
    }
}

#[test]
fn a_damaged_or_newer_handout_is_refused() {
    let whole = read(VERSION_1);
    let with = |place: &str, value: Value| {
        let mut handout: Value = serde_json::from_str(&whole).unwrap();
        *handout.pointer_mut(place).unwrap() = value;
        handout.to_string()
    };
    let cases = [
        (whole[..whole.len() / 2].into(), "is damaged"),
        (with("/version", json!(2)), "update hanoi-trace"),
        (with("/problem", json!("hanoi")), "it is no handout"),
        (with("/expected", json!([])), "get a fresh copy"),
        (with("/assignment/timeout", json!(-1)), "get a fresh copy"),
        (with("/helpers", json!([{"name": "../up.py", "text": ""}])), "leads out of its folder"),
    ];
    for (handout, cause) in cases {
        let laptop = Source::new("homework.py", "").with("tests.json", &handout);
        let message = refusal(&mut laptop.command("check tests.json --run FILE --no-sandbox"));
        assert!(message.contains(cause), "{cause}: {message}");
    }
}
