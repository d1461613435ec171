//! C and C++ as students write them.

use crate::saved::Saved;
use crate::source::{Source, totals};
use crate::support::outcome;

#[test]
fn c_functions_structs_strings_and_headers() {
    Saved::fixture("c/headers").prints_and_shows(
        "1100b\n",
        r#"
        halve(p=Point(x=1, y=4, name="a")) returned Point(x=-1, y=2, name="a")
          halve(p=Point(x=0, y=2, name="a")) returned Point(x=-1, y=2, name="a")
        write(items=[5], n=1, text="a\"\n", wild=char*#1) returned
          write(items=[5], n=0, text=NULL, wild=char*#1) returned
        last(text="ab") returned "b"
          last(text="b") returned "b"
        "#,
    );
}

#[test]
#[ignore = "needs cc"]
fn a_crash_keeps_every_call_and_says_what_happened() {
    for (last_act, reason) in [
        ("return *(volatile int *)0;", "null pointer, at line 6"),
        ("abort();", "aborted, at line 6"),
        ("{ char huge[1 << 26]; return !fgets(huge, 1, stdin); }", "stack overflow"),
    ] {
        let text = format!(
            "#include <stdio.h>\n#include <stdlib.h>\nstatic int bottom(void);\n\
             int down(int n) {{ printf(\"%d\", n); return n ? down(n - 1) : bottom(); }}\n\
             int main(void) {{ return down(2); }}\n__attribute__((noinline)) static int bottom(void) {{ {last_act} }}"
        );
        let crashed =
            outcome(Source::new("main.c", &text).command("FILE -f json").env("CFLAGS", "-O2"));
        let run: serde_json::Value = serde_json::from_str(&crashed.stdout).expect(&crashed.stderr);
        assert_eq!((crashed.status, totals(&run), &run["output"]), (1, (3, 3), &"210".into()));
        assert!(run["reason"].as_str().unwrap().contains(reason), "{}", run["reason"]);
    }
}

#[test]
#[ignore = "needs cc"]
fn the_c_of_old_textbooks() {
    let text = "sum(int n, int (*f)(void)) { return n ? n + sum(n - 1, f) : 0; }\nint one(void) { return 1; }\nvoid main() { sum(1, one); }";
    Source::new("MAIN.C", text)
        .prints_and_shows("", "sum(f=one, n=1) returned 1\n  sum(f=one, n=0) returned 0");
    let split = "void f(int n) {\n#ifdef A\nif (n) {\n#else\nif (n > 0) {\n#endif\nf(n - 1); } }\nint main(void) { f(1); }";
    assert!(Source::new("main.c", split).run("FILE").stdout.contains("is not understood"));
}

#[test]
#[ignore = "needs clang"]
fn a_type_that_the_parser_does_not_know_hides_no_other_function() {
    let text = "int f(int n) { return n ? f(n - 1) + 1 : 0; }
_BitInt(100) g(_BitInt(100) n) { return n; }
int main() { f(1); }";
    let source = Source::new("main.c", text).with_variable("CC", "clang");
    assert_eq!(source.calls(""), "f(n=1) returned 1\n  f(n=0) returned 0\n");
}

#[test]
fn the_instances_of_a_template_are_one_function() {
    let expected = "sum(a=1, r=2, 'a') returned 100\n  sum(a=2, r='a') returned 99\n    sum(a='a') returned 97";
    Saved::fixture("cpp/variadic_template").prints_and_shows("", expected);
}

#[test]
fn cpp_methods_templates_lambdas_and_containers() {
    Saved::fixture("cpp/kinds_of_function").prints_and_shows(
        "10",
        r#"
        Link(n=1) returned
          Link(n=0) returned
        length(this=Link(key=1)) returned 2
          length(this=Link(key=0)) returned 1
        twice(n=1, step=2) returned 2
          twice(n=0, step=2) returned 0
        first(again=true, all=({"k": {1, 2}}, [3])) returned ({"k": {1, 2}}, [3])
          first(again=false, all=({"k": {1, 2}}, [3])) returned ({"k": {1, 2}}, [3])
        braces(seen=[true]) returned (1, 'a')
          braces(seen=[]) returned (1, 'a')
        walk(n=1) returned
          walk(n=0) returned
        "#,
    );
}

#[test]
fn cpp_exceptions_caught_or_not() {
    for (name, status) in [("cpp/caught", 0), ("cpp/uncaught", 1)] {
        let saved = Saved::fixture(name);
        let (found, run) = (saved.0.run("run.jsonl").status, saved.json("run.jsonl"));
        let expected =
            "fall(n=1) raised std::range_error: low\n  fall(n=0) raised std::range_error: low\n";
        assert_eq!((found, crate::source::outline(&run).as_str()), (status, expected));
    }
}

#[test]
fn a_c_program_may_write_the_librarys_functions_for_itself() {
    Saved::fixture("c/own_library").prints_and_shows(
        "ok\n",
        r#"
        strlen(s="\t") returned 1
          strlen(s="") returned 0
        strcmp(a="\t", b=&1) returned -2147483648
          strcmp(a="", b=&1) returned -2147483648
        "#,
    );
}

#[test]
fn output_stands_under_its_call_however_it_is_made() {
    for printing in ["library", "macro", "helper", "pointer", "descriptor", "child"] {
        let trace = Saved::fixture(&format!("c/prints_by_{printing}")).text("run.jsonl --ascii");
        let words: Vec<_> = trace.lines().skip(2).take(5).map(|line| &line[7..]).collect();
        let expected = [
            "+- down(2)",
            "   +- down(1)",
            "   |  +- prints: x",
            "   |  +- down(0)",
            "   +- prints: x",
        ];
        assert_eq!(words, expected, "{printing}");
    }
}

#[test]
#[ignore = "needs cc and c++"]
fn only_the_end_of_the_first_call_of_main_ends_the_program() {
    let again = "#include <stdio.h>\nint n = 3;
        void main() { int m = n--; if (m > 1) main(); printf(\"%d\", m); }";
    let (status, run) = Source::new("main.c", again).json("");
    assert_eq!((status, totals(&run), &run["output"]), (0, (3, 3), &"123".into()));
    let others = "struct Menu { static void main() {} };\nnamespace game { void main() {} }
        int f(int n) { return n ? f(n - 1) : 0; }
        int main() { Menu::main(); game::main(); f(1); }";
    Source::new("main.cpp", others).shows("f(n=1) returned 0\n  f(n=0) returned 0");
}

#[test]
#[ignore = "needs c++"]
fn a_cpp_variable_that_looks_like_a_prototype_is_shown() {
    let text = "#include <string>\n#include <vector>\nusing namespace std;
        #define N 1
        #define ll long long
        vector<int> memo(N * N);
        ll twice(ll *n);
        int size_of(string);
        int f(int n, int m, int *t) {
            int size_of(string text);
            bool is_empty(string);
            vector<int> grid(n * m);
            vector<int> row(t[n]);
            return n > 1 ? f(n - 1, m, t) : memo[0];
        }
        bool is_empty(string text) { return text.empty(); }
        ll twice(ll *n) { return 2 * *n; }
        int main() { int t[] = {0, 1, 2}; f(2, 2, t); }";
    let saved = Saved::of(Source::new("main.cpp", text));
    let expected = "grid=[0, 0] m=2 n=1 row=[0] t=[0, 1, 2] memo=[0]";
    assert_eq!(saved.state("--at-return 2"), expected);
}

#[test]
#[ignore = "needs c++"]
fn a_constructor_recurses_in_its_initializers_only_if_it_makes_an_object_there() {
    for (kind, initializer, recurses) in [
        ("Node **", "new Node*[26]()", false),
        ("vector<Node *>", "vector<Node *>(n)", false),
        ("vector<unique_ptr<Node>>", "vector<unique_ptr<Node>>(n)", false),
        ("Node *", "static_cast<Node *>(nullptr)", false),
        ("Node *", "n ? new Node(n - 1) : nullptr", true),
        ("unique_ptr<Node>", "n ? std::make_unique<Node>(n - 1) : nullptr", true),
    ] {
        let text = format!(
            "#include <memory>\n#include <vector>\nusing namespace std;
            struct Node {{ {kind} next; Node(int n) : next({initializer}) {{}} }};
            int f(int n) {{ return n ? f(n - 1) : 0; }}
            int main() {{ Node node(1); f(1); }}"
        );
        let trace = Source::new("main.cpp", &text).run("FILE").stdout;
        assert!(trace.contains("f(0)"), "{trace}");
        assert_eq!(trace.contains("Node cannot be traced"), recurses, "{initializer}");
    }
}

#[test]
#[ignore = "needs c++"]
fn a_type_with_auto_in_its_name_is_not_deduced() {
    let text = "struct auto_part { int id; };
        auto_part g(int n) { if (n) return g(n - 1); auto_part part{7}; return part; }
        int main() { g(1); }";
    Source::new("main.cpp", text)
        .shows("g(n=1) returned auto_part(id=7)\n  g(n=0) returned auto_part(id=7)");
}
