//! Generated values of each type, and tests of several statements, in the compiled languages.

use super::{Homework, assert_says};
use crate::source::Source;

const VALUES: &str = "xs = { list = '-1..2', length = '0..3' }, s = { string = 'a\"', length = '0..3' }, n = '0..4000000000'";

/// `«right¦wrong»` marks a fault in each task. Gives the smallest case that fails in each.
fn smallest_failures(file: &str, template: &str, tests: &[&str]) -> Vec<String> {
    let with = |choice: usize| -> String {
        template
            .split(['«', '»'])
            .map(|piece| piece.split('¦').take(choice + 1).last().unwrap())
            .collect()
    };
    let task = |(number, test): (usize, &&str)| {
        let used = VALUES.split(", s =").flat_map(|it| it.split(", n =")).zip(["xs", "s", "n"]);
        let used = used.filter(|(_, name)| test.contains(&format!("{{{name}}}")));
        let values: Vec<String> = used
            .map(|(value, name)| format!("{name} = {}", value.trim_start_matches("xs =")))
            .collect();
        format!(
            "[[task]]\nname = 't{number}'\ntests = [{test:?}]\nvalues = {{ {} }}\n",
            values.join(", ")
        )
    };
    let keys: String = tests.iter().enumerate().map(task).collect();
    let results = Homework::new(file, &with(0), &keys, &[&with(0), &with(1)])
        .has_scores(&format!("{} 0", tests.len()));
    let tasks = results[1]["tasks"].as_array().unwrap().iter();
    tasks.map(|task| task["tests"][0]["eval"].as_str().unwrap().into()).collect()
}

#[test]
#[ignore = "needs a JDK"]
fn java_cases_have_the_types_that_the_model_takes() {
    let program = "import java.util.*;\nclass Main {
        static long sum(long[] a, int i) { return i == a.length ? 0 : «a[i]¦Math.abs(a[i])» + sum(a, i + 1); }
        static void drop(List<Integer> xs) { if (xs.size() > «1¦2») { xs.remove(0); drop(xs); } }
        static int size(String s) { return s «== \"\" || s.isEmpty()¦.length() < 2» ? 0 : 1 + size(s.substring(1)); }
        static int bits(long n) { return «n¦(int) n» <= 0 ? 0 : 1 + bits(n / 2); }
        static String add(String s, int n) { return s + «n¦0»; } }";
    let tests = [
        "sum({xs}, 0)",
        "drop({xs})",
        "size({s})",
        "bits({n})",
        "String t = {s}; t = add(t, 1); add(t, {s.length})",
    ];
    let failures = smallest_failures("Main.java", program, &tests);
    assert_eq!(
        failures[..3],
        ["sum(new long[] {-1}, 0)", "drop(new ArrayList<>(List.of(0, 0)))", "size(\"a\")"]
    );
    assert!(
        failures[3].ends_with("L)") && failures[4].starts_with("String t = \"\";"),
        "{failures:?}"
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn compiled_c_cases_have_arrays_and_strings_that_can_be_changed() {
    let program = "void flip(long *a, int n) { if (n > «1¦2») { long t = *a; *a = a[n - 1]; a[n - 1] = t; flip(a + 1, n - 2); } }
void shout(char *s) { if (*s) { «if (*s == 'a') ¦»*s = 'A'; shout(s + 1); } }
int bits(«long long¦int» n) { return n <= 0 ? 0 : 1 + bits(n / 2); }
void bump(int *n, int by) { *n += «by¦1»; }";
    let tests = [
        "flip({xs}, {xs.length})",
        "shout({s})",
        "bits({n})",
        "int n = {s.length}; bump(&n, 2); {s}[0] + n",
    ];
    let failures = smallest_failures("main.c", program, &tests);
    assert_eq!(failures[..2], ["flip((long[]){0, 1}, 2)", r#"shout("\"")"#]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_cases_fit_values_and_references() {
    let program = "#include <string>\n#include <vector>\nusing namespace std;
int sum(«const vector<int>&¦vector<int>&» a, size_t i) { return i == a.size() ? 0 : «a[i]¦1» + sum(a, i + 1); }
void pop(vector<long>«&¦» a) { if (a.size() > 1) { a.pop_back(); pop(a); } }
int count(«string¦string&» s, size_t i) { return i == s.size() ? 0 : «(s[i] == 'a')¦1» + count(s, i + 1); }";
    let tests = [
        "sum({xs}, 0)",
        "pop({xs})",
        "count({s}, 0)",
        "vector<int> a = {xs}; a.push_back(3); sum(a, 0)",
    ];
    let failures = smallest_failures("main.cpp", program, &tests);
    assert_eq!(failures[..3], ["sum({0}, 0)", "pop({0, 0})", r#"count("\"", 0)"#]);
}

#[test]
#[ignore = "needs a JDK and a C compiler"]
fn compiled_cases_that_share_a_process_get_the_verdict_of_a_fresh_one() {
    let keys = "timeout = 2\n[[task]]\nname = 'a'\ntests = ['up({n})']\nvalues = { n = '0..9' }";
    for (file, start, end, exit) in [
        ("Main.java", "class Main { ", "}", "System.exit(0)"),
        ("main.c", "#include <stdlib.h>\n", "", "exit(0)"),
    ] {
        let program =
            |body: &str| format!("{start}static int total; static int up(int n) {{ {body} }}{end}");
        let students = [
            program("total += n; return total;"),
            program(&format!("if (n == 5) {exit}; return n;")),
            program("return n == 5 ? 7 / total : n;"),
            program("while (n == 5) total++; return n;"),
        ];
        let results =
            Homework::new(file, &program("return n;"), keys, &students.each_ref().map(|it| &**it))
                .has_scores("1 0 0 0");
        assert_says(&results[0]["notes"], "keeps something between calls");
        results[1..].iter().for_each(|result| assert_says(&result["message"], "`up(5)` fails"));
    }
}

#[test]
#[ignore = "needs Python"]
fn python_expressions_may_follow_statements() {
    let source =
        Source::python("def size(xs): return 1 + size(xs[1:]) if xs else 0\nprint(size(input()))");
    assert_eq!(
        source.calls("-e 'ys = [1]; ys.append(2); size(ys)'").lines().next(),
        Some("size(xs=[1, 2]) returned 2")
    );
}
