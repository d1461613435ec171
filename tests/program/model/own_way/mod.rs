//! A submission never fails because of the way in which it is loaded, built or confined.

mod hanoi;

use std::fs;

use serde_json::Value;

use super::Exercise;

const FACT: &str = "def fact(n):\n    return 1 if n < 2 else n * fact(n - 1)\n";
const C_FACT: &str = "int fact(int n) { return n < 2 ? 1 : n * fact(n - 1); }\n";

fn python(students: &[&str], tests: &[&str]) -> Exercise {
    Exercise::new("main.py", FACT, students, tests)
}

impl Exercise {
    /// Adds a file to the class.
    fn with_file(self, name: &str, text: &str) -> Self {
        Self { source: self.source.with(&format!("class/{name}"), text), ..self }
    }
}

#[track_caller]
fn assert_says(result: &Value, words: &str) {
    assert!(result["message"].as_str().unwrap().contains(words), "{result:#}");
}

#[test]
#[ignore = "needs Python"]
fn what_the_main_part_sets_up_is_there_for_a_test() {
    let with_memo = "def fact(n):\n    if n not in memo: memo[n] = 1 if n < 2 else n * fact(n - 1)\n    return memo[n]\n";
    let with_log = "def fact(n):\n    log.write('.')\n    return 1 if n < 2 else n * fact(n - 1)\n";
    let students = [
        format!("{with_memo}if __name__ == '__main__':\n    memo = {{}}\n    print(fact(3))"),
        format!("log = open('log', 'w')\n{with_log}print(fact(3))\nlog.close()"),
        format!(
            "{with_log}def main():\n    global log\n    with open('log', 'x') as log: fact(3)\nmain()"
        ),
        format!(
            "{with_memo}import threading\ndef main():\n    global memo\n    memo = {{}}\n    fact(3)\nthreading.Thread(target=main).start()"
        ),
        "if __name__ == '__main__':\n    def fact(n): return 1 if n < 2 else n * fact(n - 1)"
            .into(),
        // These never get as far as the call, since they ask for input first.
        format!(
            "{with_memo}if __name__ == '__main__':\n    n = int(input())\n    memo = {{}}\n    print(fact(n))"
        ),
        format!("log = open('log', 'w')\n{with_log}print(fact(int(input())))\nlog.close()"),
    ];
    let results = python(&students.each_ref().map(String::as_str), &["fact(5)"])
        .has_verdicts("", "right right right right right unreadable unreadable");
    assert_eq!(results[0]["calls"], 5);
    assert_says(&results[5], "it uses memo");
}

#[test]
#[ignore = "needs Python"]
fn a_main_part_does_not_excuse_a_fault() {
    let students = [
        "def fact(n):\n    return 0 if n < 2 else mul(n, fact(n - 1))\nif __name__ == '__main__':\n    from operator import mul\n    print(fact(3))",
        "def fact(n):\n    return mul(n, fact(n - 1))\nif __name__ == '__main__':\n    from operator import mul\n    print(fact(3))",
        "def fact(n):\n    return n * fact(n - 1)\nn = int(input('n? '))\nprint(fact(n))",
        "def fact(k):\n    return 1 if n < 2 else k * fact(k - 1)\nn = int(input('n? '))\nprint(fact(n))",
        // It would pass by chance if it saw the demonstration's own data.
        "def fact(k):\n    return 1 if k < 2 else 24 * n\nif __name__ == '__main__':\n    n = 5\n    print(fact(n))",
        "import no_such_plotter\ndef fact(n):\n    return n // 0\nno_such_plotter.show(fact(3))",
    ];
    python(&students, &["fact(5)"]).has_verdicts("", "wrong failed failed failed failed failed");
}

#[test]
#[ignore = "needs Python"]
fn a_file_imports_from_its_own_package() {
    let user = |import: &str| {
        format!("{import} mul\ndef fact(n):\n    return 1 if n < 2 else mul(n, fact(n - 1))")
    };
    let mut exercise = python(&[], &["fact(5)"]);
    for (student, import) in
        [("a", "from hw.util import"), ("b", "from .util import"), ("c", "from mylib import")]
    {
        exercise = exercise
            .with_file(&format!("{student}/hw/fact.py"), &user(import))
            .with_file(&format!("{student}/hw/util.py"), "def mul(a, b): return a * b")
            .with_file(&format!("{student}/hw/__init__.py"), "");
    }
    assert_says(&exercise.has_verdicts("", "right right unreadable")[2], "it imports mylib");
}

#[test]
#[ignore = "needs Python"]
fn a_test_has_room_for_the_depth_of_the_model() {
    let total = "def total(n):\n    return 0 if n == 0 else n + total(n - 1)\n";
    let model = format!("import sys\nsys.setrecursionlimit(5000)\n{total}");
    let endless = "def total(n):\n    return n + total(n - 1)";
    Exercise::new("main.py", &model, &[total, endless], &["total(2000)"])
        .has_verdicts("", "right failed");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_c_test_has_room_for_frames_that_are_larger_than_the_models() {
    let total = |room| {
        format!(
            "int total(int n) {{ volatile char room[{room}] = {{0}}; return n ? n + total(n - 1) : room[0]; }}"
        )
    };
    Exercise::new("main.c", &total(1), &[&total(3000)], &["total(9000)"]).has_verdicts("", "right");
}

#[test]
#[ignore = "needs Python"]
fn a_variable_that_needs_a_missing_module_or_an_argument_is_no_fault() {
    let students = [
        "import no_such_arrays\nones = no_such_arrays.ones(2)",
        "import sys\nones = [1] * int(sys.argv[1])",
        "ones = [1] * mistyped",
    ]
    .map(|start| {
        format!("{start}\ndef fact(n):\n    return ones[n] if n < 2 else n * fact(n - 1)")
    });
    python(&students.each_ref().map(String::as_str), &["fact(5)"])
        .has_verdicts("", "unreadable unreadable failed");
}

#[test]
#[ignore = "needs Python"]
fn every_run_starts_from_fresh_files() {
    let student = "import os\ndef fact(n):\n    if n == 2:\n        os.mkdir('made')\n        os.remove('given.txt')\n    return BASE if n < 2 else n * fact(n - 1)";
    let [right, wrong, failed] = ["1", "0", "1 // 0"].map(|base| student.replace("BASE", base));
    let exercise = (0..3)
        .fold(python(&[&right, &wrong, &failed], &["fact(3)", "fact(4)"]), |it, number| {
            it.with_file(&format!("{number:02}/given.txt"), "data")
        });
    let results = exercise.has_verdicts("", "right wrong failed");
    assert!(results[1]["first_wrong"].to_string().contains("fact(1)"), "{:#}", results[1]);
    assert_says(&results[2], "ZeroDivisionError");
}

/// The students lack `twice`, have it with other parameters, and have it in a file of its own.
fn functions_fail_alone(file: &str, in_a_file: impl Fn(&str, &str) -> String, other_file: &str) {
    let twice = "int twice(int n) { return n == 0 ? 0 : 2 + twice(n - 1); }\n";
    let main = |functions: &[&str]| in_a_file("Main", &functions.concat());
    let students = [
        main(&[C_FACT]),
        main(&[C_FACT, "int twice(int n, int sum) { return sum; }\n"]),
        main(&[C_FACT]),
    ];
    let students = students.each_ref().map(String::as_str);
    let results = Exercise::new(
        file,
        &main(&[C_FACT, twice]),
        &students,
        &["fact(3)", "twice(2)", "fact(4)"],
    )
    .with_file(&format!("02/{other_file}"), &in_a_file("Other", twice))
    .results("");
    for (result, has_twice) in results.iter().zip([false, false, true]) {
        let passed = [0, 1, 2].map(|test| result["tests"][test]["passed"] == true);
        assert_eq!(passed, [true, has_twice, true], "{result:#}");
    }
    assert_says(&results[0], "it has no function named twice");
    assert_says(&results[1], "the test does not compile");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_missing_c_function_fails_only_its_own_tests() {
    functions_fail_alone("main.c", |_, functions| functions.into(), "other.c");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_missing_cpp_function_fails_only_its_own_tests() {
    functions_fail_alone("main.cpp", |_, functions| functions.into(), "other.cpp");
}

#[test]
#[ignore = "needs a JDK"]
fn a_missing_java_method_fails_only_its_own_tests() {
    let in_a_class = |name: &str, methods: &str| format!("class {name} {{\n{methods}}}");
    functions_fail_alone("Main.java", in_a_class, "Other.java");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_is_built_as_its_student_may_have_built_it() {
    let students = [
        format!("namespace course {{ namespace hw {{ {C_FACT} }} }}"),
        format!("namespace unused {{ int fact(int) {{ return 0; }} }}\n{C_FACT}"),
        "consteval int one() { return 1; }\nint fact(int n) { return n < 2 ? one() : n * fact(n - 1); }".into(),
        format!("#include <fact.h>\n{C_FACT}"),
        format!("#include <no_such_console.h>\n{C_FACT}"),
        "template <class T> T fact(int n) { return n < 2 ? 1 : n * fact<T>(n - 1); }".into(),
        "int fact(int n) { return n < 2 ? 1 : n * fact(n - 1) }".into(),
    ];
    let results =
        Exercise::new("main.cpp", C_FACT, &students.each_ref().map(String::as_str), &["fact(5)"])
            .with_file("03/include/fact.h", "int fact(int);")
            .has_verdicts("", "right right right right unreadable unreadable failed");
    assert_says(&results[4], "it includes no_such_console.h");
    assert_says(&results[5], "its fact is a template");
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_tested_in_the_class_that_has_the_method_whatever_the_locale() {
    let model = format!("class Main {{ static {C_FACT} }}");
    let student = format!(
        "// Jürgen\nclass Maths {{ static {C_FACT} }}\nclass Main {{ public static void main(String[] a) {{}} }}"
    );
    let exercise = Exercise::new("Main.java", &model, &[], &["fact(5)"])
        .with_file("a/Türme/Main.java", &student);
    Exercise { source: exercise.source.with_variable("LC_ALL", "C"), ..exercise }
        .has_verdicts("", "right");
}

#[test]
#[ignore = "needs a JDK"]
fn a_stack_overflow_in_java_is_explained_unless_the_student_catches_it() {
    let students = [
        "class Main { static int fact(int n) { return n < 1 ? 1 : fact(0) * fact(n); } }",
        "class Main {\nstatic int dive(int n) { return dive(n) + 1; }\n\
         static int fact(int n) { try { return dive(n); } catch (StackOverflowError error) { return 120; } } }",
    ];
    let exercise = Exercise::new(
        "Main.java",
        &format!("class Main {{ static {C_FACT} }}"),
        &students,
        &["fact(5)"],
    );
    let results = exercise.has_verdicts("", "failed right");
    assert!(results[0].to_string().contains("fact(5) calls fact(5) again"), "{:#}", results[0]);
}

#[test]
#[ignore = "needs Python"]
fn a_timeout_blames_no_header() {
    let results = python(&["def fact(n):\n    while n > 1:\n        n - 1"], &["fact(5)"])
        .has_verdicts("--timeout 1", "failed");
    assert_says(&results[0], "it ran for more than 1 s");
    assert_eq!(results[0]["line"], Value::Null);
}

/// The program has `TEXT` where its function's result goes.
fn encodings_make_no_difference(file: &str, program: &str) {
    let right = program.replace("TEXT", "Türme");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let windows = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<u8>>();
    let saved = [
        format!("\u{feff}{right}").into_bytes(),
        utf16(&format!("\u{feff}{right}")),
        windows(&right),
        windows(&program.replace("TEXT", "wrong")),
        // These bytes may be letters of another alphabet.
        windows(&program.replace("TEXT", "Áàøíÿ")),
    ];
    let exercise = Exercise::new(file, &right, &[""; 5], &["name()"]);
    for (number, bytes) in saved.iter().enumerate() {
        fs::write(exercise.source.folder().join(format!("class/{number:02}/{file}")), bytes)
            .unwrap();
    }
    exercise.has_verdicts("", "right right right wrong unreadable");
}

#[test]
#[ignore = "needs Python"]
fn python_is_marked_however_it_is_saved() {
    encodings_make_no_difference(
        "main.py",
        "def name():\n    'By Jürgen.'\n    return 'TEXT' # ü\n",
    );
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_marked_however_it_is_saved() {
    encodings_make_no_difference(
        "Main.java",
        "class Main { static String name() { /* ü */ return \"TEXT\"; } }",
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn c_is_marked_however_it_is_saved() {
    encodings_make_no_difference("main.c", "const char *name(void) { /* ü */ return \"TEXT\"; }");
}
