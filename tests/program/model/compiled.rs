//! Java, C and C++ against a model.

use super::{Exercise, with_planted_faults};
use crate::languages::FILES;
use crate::source::Source;

const JAVA: usize = 1;
const C: usize = 2;
const CPP: usize = 3;

/// Each is valid in all three languages, once its capitals are replaced. `ARRAY(…)` is a literal.
const EXERCISES: [(&str, &str); 4] = [
    (
        "FUNCTION int power(int b, int e) {\n if (e == 0) return «1¦b»;\n return b * power(b, e - «1¦2»);\n}",
        "power(3, 4)",
    ),
    (
        "FUNCTION int sum(INTS a, int n) {\n if (n «== 0¦<= 1») return 0;\n return a[n - 1] «+¦-» sum(a, n - 1);\n}",
        "sum(ARRAY(4, 1, 7), 3)",
    ),
    (
        "FUNCTION void flip(INTS a, int i, int j) {\n if (i >= j«¦ - 1») return;\n int t = a[i]; a[i] = a[j]; a[j] = t;\n flip(a, i + «1¦2», j - 1);\n}",
        "flip(ARRAY(1, 2, 3, 4, 5, 6), 0, 5)",
    ),
    (
        "FUNCTION void up(int n) {\n if (n == «0¦1») return;\n «up(n - 1); PRINT(n);¦PRINT(n); up(n - 1);»\n}",
        "up(3)",
    ),
];

fn translated(language: usize, code: &str) -> String {
    let [function, ints, array, print] = match language {
        JAVA => ["static", "int[]", "new int[] {", "System.out.println("],
        C => ["", "int *", "(int[]){", "printf(\"%d\\n\", "],
        _ => ["", "int *", "new int[6]{", "printf(\"%d\\n\", "],
    };
    let code = code.replace("FUNCTION", function).replace("INTS", ints).replace("PRINT(", print);
    code.split_once("ARRAY(").map_or(code.clone(), |(before, after)| {
        format!("{before}{array}{}", after.replacen(')', "}", 1))
    })
}

fn program(language: usize, functions: &str, main: &str) -> String {
    translated(
        language,
        &match language {
            JAVA => format!(
                "class Main {{ {functions}\npublic static void main(String[] x) {{ {main} }} }}"
            ),
            _ => format!("#include <stdio.h>\n{functions}\nint main(void) {{ {main} return 0; }}"),
        },
    )
}

/// The oracle: what a call comes to when it is run plainly, unless it fails.
fn plainly(language: usize, functions: &str, call: &str) -> Option<String> {
    let main = match call
        .split_once("ARRAY(")
        .and_then(|(start, rest)| Some((start, rest.split_once(')')?)))
    {
        Some((start @ "flip(", (items, end))) => format!(
            "INTS a = ARRAY({items}); {start}a{end}; for (int i = 0; i < 6; i++) PRINT(a[i]);"
        ),
        _ if call.starts_with("up") => format!("{call};"),
        _ => format!("PRINT({call});"),
    };
    let run = Source::new(FILES[language], &program(language, functions, &main)).run_plainly().0;
    (run.status == 0).then_some(run.stdout)
}

fn faults_get_the_oracles_verdict(language: usize) {
    for (seed, (template, test)) in (0..).zip(EXERCISES) {
        let (model, faulty) = with_planted_faults(template, seed, 2);
        let all: Vec<&String> = faulty.iter().chain([&model]).collect();
        let programs: Vec<String> =
            all.iter().map(|it| program(language, it, "PRINT(99);")).collect();
        let students: Vec<&str> = programs.iter().map(String::as_str).collect();
        let results =
            Exercise::new(FILES[language], students[2], &students, &[&translated(language, test)])
                .results("");
        let expected = plainly(language, &model, test);
        for (functions, result) in all.into_iter().zip(results) {
            let verdict = plainly(language, functions, test)
                .map_or("failed", |it| if Some(it) == expected { "right" } else { "wrong" });
            assert_eq!(result["verdict"], verdict, "{functions}\n{result:#}");
            if verdict == "wrong" {
                let call = result["first_wrong"]["call"]
                    .as_str()
                    .unwrap_or_else(|| panic!("{functions}\n{result:#}"));
                let call = call.replace('[', "ARRAY(").replace(']', ")");
                assert_ne!(
                    plainly(language, functions, &call),
                    plainly(language, &model, &call),
                    "{call}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_faults_get_the_oracles_verdict() {
    faults_get_the_oracles_verdict(JAVA);
}

#[test]
#[ignore = "needs cc"]
fn c_faults_get_the_oracles_verdict() {
    faults_get_the_oracles_verdict(C);
}

#[test]
#[ignore = "needs c++"]
fn cpp_faults_get_the_oracles_verdict() {
    faults_get_the_oracles_verdict(CPP);
}

/// The model, the same with other names, and one whose last value differs.
fn only_the_last_value_differs(file: &str, template: &str, tests: &[&str]) {
    let (model, faulty) = with_planted_faults(template, 0, 9);
    let renamed = model.replace("value", "item");
    let students: Vec<&str> = [&renamed].into_iter().chain(&faulty).map(String::as_str).collect();
    Exercise::new(file, &model, &students, tests)
        .has_verdicts("", &format!("right{}", " wrong".repeat(faulty.len())));
}

#[test]
#[ignore = "needs a JDK"]
fn java_values_are_compared_whole() {
    let template = "import java.math.BigInteger; import java.util.*;
class Main {
static class Node { int value; Node next; }
static Node chain(int n) { Node head = null; for (int i = 0; i < n; i++) { Node it = new Node(); it.value = i«¦ == 0 ? 1 : i»; it.next = head; head = it; } return head; }
BigInteger big(int n) { return n == 0 ? BigInteger.«ONE¦TWO» : big(n - 1).add(BigInteger.TEN.pow(n)); }
static Map<String, Set<Integer>> table() { return new HashMap<>(Map.of(\"a\", Set.of(1, 2, «3¦4»), \"b\", Set.of())); }
}";
    only_the_last_value_differs("Main.java", template, &["chain(100000)", "big(999)", "table()"]);
}

#[test]
#[ignore = "needs cc"]
fn c_values_are_compared_whole() {
    let template = "#include <stdlib.h>
#include <string.h>
typedef struct node { int value; struct node *next; } Node;
Node *chain(int n) { Node *head = NULL; for (int i = 0; i < n; i++) { Node *it = malloc(sizeof *it); it->value = i«¦ + !i»; it->next = head; head = it; } return head; }
int *range(int n) { int *a = malloc(n * sizeof *a); for (int i = 0; i < n; i++) a[i] = i; a[n - 1] = «7¦8»; return a; }
char *text(int n) { char *s = calloc(n + 1, 1); memset(s, 'x', n); s[n - 1] = «'y'¦'z'»; return s; }
void twice(Node *it) { if (it) { it->value *= it->next ? 2 : «2¦3»; twice(it = it->next); } }
void shout(char *s) { if (*s) { *s -= s[1] ? 32 : «32¦31»; shout(s + 1); } }
double half(double x) { return x / «2¦2.001»; }";
    let tests = [
        "chain(100000)",
        "range(100000)",
        "text(3000000)",
        "twice(&(Node){1, &(Node){2, NULL}})",
        "shout((char[]){\"abc\"})",
        "1 + half(3)",
    ];
    only_the_last_value_differs("main.c", template, &tests);
}

#[test]
#[ignore = "needs c++"]
fn cpp_values_are_compared_whole() {
    let template = "#include <memory>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
struct Node { int value; shared_ptr<Node> next; };
shared_ptr<Node> chain(int n) { return n ? make_shared<Node>(Node{n«¦ + (n == 1)», chain(n - 1)}) : nullptr; }
void fill(vector<int> &a) { a.assign(100000, 1); a.back() = «7¦8»; }
unordered_map<string, vector<int>> table() { return {{\"a\", {1, «2¦3»}}, {\"b\", {}}}; }";
    only_the_last_value_differs(
        "main.cpp",
        template,
        &["chain(500)", "fill(*new vector<int>)", "table()"],
    );
}

#[test]
#[ignore = "needs cc"]
fn c_spare_room_and_reused_memory_make_no_difference_but_a_missing_return_does() {
    let model = "#include <stdlib.h>\nint *squares(int n) {\n int *a = malloc(n * sizeof *a);\n for (int i = 0; i < n; i++) a[i] = i * i;\n return a;\n}";
    let roomy = model.replace("malloc(n *", "malloc(100 *");
    let reused = model.replace("int *squares", "int *first")
        + "\nint *squares(int n) { free(first(n)); return first(n); }";
    let (no_return, no_function) =
        (model.replace("return a;", ""), model.replace("squares", "other"));
    let exercise = Exercise::new(
        "main.c",
        model,
        &[&roomy, &reused, &no_return, &no_function, "int x = ;"],
        &["squares(9)"],
    );
    let results = exercise.has_verdicts("", "right right wrong failed failed");
    assert_eq!(results[3]["message"], "it has no function named squares");
    assert_eq!(results[4]["line"], 1);
}

#[test]
#[ignore = "needs a JDK and C compilers"]
fn a_memo_that_main_fills_is_not_held_against_the_student() {
    let model = "FUNCTION long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }";
    for language in [JAVA, C, CPP] {
        let memo =
            if language == JAVA { "static long[] memo = new long[9];" } else { "long memo[9];" };
        let functions = format!(
            "{memo} FUNCTION void reset() {{ for (int i = 0; i < 9; i++) memo[i] = -1; }}
            FUNCTION long fib(int n) {{ if (memo[n] < 0) memo[n] = n < 2 ? n : fib(n - 1) + fib(n - 2); return memo[n]; }}"
        );
        let students =
            ["reset(); fib(6);", "fib(6);"].map(|main| program(language, &functions, main));
        Exercise::new(
            FILES[language],
            &program(language, model, ""),
            &students.each_ref().map(String::as_str),
            &["fib(6)"],
        )
        .has_verdicts("", "unreadable wrong");
    }
}

#[test]
fn a_method_may_be_static_in_one_program_and_not_in_the_other() {
    let fill = "void fill(INTS a, int i) { if (i < 2) { a[i] = 1; fill(a, i + 1); } }";
    for (language, start, test) in [
        (JAVA, "class Main {", "fill(new int[2], 0)"),
        (CPP, "struct Main {", "Main().fill(new int[2](), 0)"),
    ] {
        let [of_the_class, of_an_object, wrong] =
            [format!("static {fill}"), fill.into(), fill.replace("i < 2", "i < 1")]
                .map(|method| translated(language, &format!("{start} {method} }};")));
        for model in [&of_the_class, &of_an_object] {
            let results = Exercise::saved(
                FILES[language],
                model,
                &[&of_the_class, &of_an_object, &wrong],
                &[test],
            )
            .has_verdicts("", "right right wrong");
            assert!(
                results[2]["message"].as_str().unwrap().contains("its 1st argument"),
                "{results:#?}"
            );
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_file_that_javac_cannot_decode_is_not_the_students_fault() {
    let code = "class Main { static int one() { return 1; } }";
    let exercise = Exercise::new("Main.java", code, &[""], &["one()"]);
    let student = [code.as_bytes(), b" // Jos\xe9"].concat();
    std::fs::write(exercise.source.folder().join("class/00/Main.java"), student).unwrap();
    // Before version 18, javac reads it in the encoding of the system.
    let verdict = &exercise.results("")[0]["verdict"];
    assert!(verdict == "unreadable" || verdict == "right", "{verdict}");
}

#[test]
fn the_links_of_a_removed_node_do_not_count_in_c() {
    let with_body = |body: &str| {
        format!(
            "typedef struct Node {{ int value; struct Node *next; }} Node;
            Node *drop(Node *h) {{ if (!h) return 0; {body} }}"
        )
    };
    let model =
        with_body("if (h->value == 7) return drop(h->next); h->next = drop(h->next); return h;");
    let links_first = with_body("h->next = drop(h->next); return h->value == 7 ? h->next : h;");
    let forgets_to_link =
        with_body("if (h->value == 7) return drop(h->next); drop(h->next); return h;");
    let tests = ["drop(&(Node){1, &(Node){7, 0}})", "drop(&(Node){7, &(Node){7, &(Node){2, 0}}})"];
    Exercise::saved(FILES[C], &model, &[&links_first, &forgets_to_link], &tests)
        .has_verdicts("", "right wrong");
}

#[test]
fn a_dangling_or_wild_link_is_wrong_and_is_not_called_null() {
    let with_body = |body: &str| {
        format!(
            "#include <stdlib.h>
            typedef struct Node {{ int value; struct Node *next; }} Node;
            Node *one(void) {{ Node *node = calloc(1, sizeof *node), *wild = (Node *)0x3298ca96b8ce69c0; {body} return node; }}"
        )
    };
    let students = [
        "node->next = malloc(sizeof *node); free(node->next);",
        "node->next = wild;",
        "node->value = wild->value;",
        "node->value = node->next->value;",
    ]
    .map(with_body);
    let results = Exercise::saved(
        FILES[C],
        &with_body(""),
        &students.each_ref().map(String::as_str),
        &["one()"],
    )
    .has_verdicts("", "wrong wrong failed failed");
    let says = |row: usize, words: &str| results[row]["message"].as_str().unwrap().contains(words);
    assert!(
        says(0, "next=<freed or never set>") && says(1, "next=<freed or never set>"),
        "{results:#?}"
    );
    assert!(says(2, "a bad pointer") && says(3, "a null pointer"), "{results:#?}");
}

#[test]
#[ignore = "needs cc, c++ and a JDK"]
fn a_stack_overflow_is_placed_at_the_recursive_call() {
    let model = "FUNCTION int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }";
    let endless = "FUNCTION int same(int n) {\n return n;\n}\nFUNCTION int sum(int n) {\n int k = same(n);\n return k + sum(k - 1);\n}";
    let causes = [(JAVA, "StackOverflowError"), (C, "a stack overflow"), (CPP, "a stack overflow")];
    for (language, cause) in causes {
        let [model, endless] = [model, endless].map(|it| program(language, it, ""));
        let line = endless.lines().position(|it| it.contains("sum(k - 1)")).unwrap() + 1;
        let exercise = Exercise::new(FILES[language], &model, &[&*endless; 2], &["sum(3)"]);
        for result in exercise.has_verdicts("", "failed failed") {
            let message = result["message"].as_str().unwrap();
            assert!(message.contains(&format!("{cause}, at line {line}.")), "{message}");
            assert_eq!(result["line"], line);
        }
    }
}

#[test]
#[ignore = "needs c++"]
fn cpp_tests_bind_whether_or_not_a_reference_is_const() {
    let program = |items: &str, word: &str, step: &str| {
        format!(
            "#include <algorithm>\n#include <string>\n#include <vector>\nusing namespace std;
            int total({items} a, {word} w, size_t i) {{ return i == a.size() ? w.size() : a[i] + total(a, w, i + {step}); }}"
        )
    };
    let model = program("const vector<int>&", "const string&", "1");
    let students = [
        program("vector<int>&", "string &", "1"),
        program("vector<int>", "string const &", "1"),
        program("std::vector<int>\n&", "string&", "3"),
        program("int*", "string", "1").replace("a.size()", "3"),
    ];
    let tests = [r#"total({4, 1, 7}, "ab", 0)"#, r#"total(vector<int>(3, 2), string("c"), 0)"#];
    let results = Exercise::new(FILES[CPP], &model, &students.each_ref().map(|it| &**it), &tests)
        .has_verdicts("", "right right wrong failed");
    assert!(results[3]["message"].as_str().unwrap().contains("the test does not compile with it"));
}

#[test]
fn cpp_changes_to_a_temporary_argument_are_compared() {
    let flip = |reference: &str| {
        format!(
            "#include <vector>\nvoid flip(std::vector<int>{reference} a, int i, int j) {{
                if (i < j) {{ std::swap(a[i], a[j]); flip(a, i + 1, j - 1); }} }}"
        )
    };
    Exercise::saved(
        FILES[CPP],
        &flip("&"),
        &[&flip("&"), &flip("")],
        &["flip({1, 2, 3, 4}, 0, 3)"],
    )
    .has_verdicts("", "right wrong");
}

#[test]
#[ignore = "needs cc"]
fn c_models_that_change_a_string_literal_get_the_way_to_write_the_test() {
    let model = "void upper(char *s) { if (*s) { *s -= 32; upper(s + 1); } }";
    let run = Exercise::new(FILES[C], model, &[model], &[r#"upper("ab")"#]).run("class");
    assert!(run.status == 2 && run.stderr.contains(r#"(char[]){"text"}"#), "{}", run.stderr);
    Exercise::new(FILES[C], model, &[model], &[r#"upper((char[]){"ab"})"#])
        .has_verdicts("", "right");
}
