//! Testing an assignment's tests, by planting faults in its model.

use serde_json::{Value, json};

use super::Homework;

fn trial_of(file: &str, model: &str, tests: &str) -> Value {
    let homework = Homework::new(file, model, &format!("[[task]]\nname = 'a'\n{tests}"), &[]);
    assert_eq!(homework.run("").status, 0);
    homework.json("")["tasks"][0].clone()
}

#[test]
#[ignore = "needs Python"]
fn python_faults_survive_weak_tests_and_no_others() {
    let model = "def digits(n):\n    if n < 10:\n        return 1\n    return 1 + digits(n // 10)\ndef unused(): return 1 + 1";
    let weak = trial_of("main.py", model, "tests = ['digits(5)', 'digits(345)']");
    let survivors = weak["survivors"].as_array().unwrap().iter();
    let lines: Vec<String> =
        survivors.map(|it| format!("{} {}", it["line"], it["code"].as_str().unwrap())).collect();
    let expected = [
        "2 if n <= 10:",
        "2 if n < 11:",
        "2 if n < 9:",
        "4 return 1 + digits(n // 11)",
        "4 return 1 + digits(n // 9)",
    ];
    assert_eq!(
        (lines, &weak["cases"], &weak["planted"]),
        (expected.map(String::from).into(), &json!(2), &json!(12))
    );
    let strong = trial_of(
        "main.py",
        model,
        "tests = ['digits({n})']\nvalues = { n = '0..120' }\ncases = 200",
    );
    assert_eq!((&strong["survivors"], &strong["cases"]), (&json!([]), &json!(121)));
}

#[test]
#[ignore = "needs a C compiler"]
fn compiled_faults_include_a_dropped_call() {
    let model = "void clear(int *a, int n) {\n    if (!n) return;\n    *a = 0;\n    clear(a + 1, n - 1);\n}";
    let trial = trial_of("main.c", model, "tests = ['clear((int[]){7}, 1)']");
    assert!(
        trial["survivors"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["line"] == 4 && it["code"] == ";"),
        "{trial:#}"
    );
}
