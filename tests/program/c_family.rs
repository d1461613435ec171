//! C and C++ as students write them.

use crate::source::{Source, totals};
use crate::support::outcome;

#[test]
#[ignore = "needs cc"]
fn c_functions_structs_strings_and_headers() {
    Source::new(
        "main.c",
        r#"
        #include <math.h>
        #include <stdio.h>
        #include "lib/tools.h"
        #define repeat(i, n) for (int i = 0; i < n; i++)
        typedef struct { int x; double y; char name[4]; } Point;
        static Point halve(Point p);
        void write(register unsigned n, const char *text, int items[], char *wild) {
            repeat(i, 2) printf("%u", n);
            if (!n) return;
            write(n - 1, NULL, items, wild);
        }
        int main(void) {
            int items[1] = {5};
            halve((Point){1, 4, "a"});
            write(1, "a\"\n", items, (char *)8);
            printf("%s\n", last("ab"));
        }
        static Point
        halve(Point p) { if (p.x-- == 0) return p; else { p.y = sqrt(p.y); return halve(p); } }
        "#,
    )
    .with("lib/tools.h", "const char *last(const char *text);")
    .with("lib/tools.c", "#include \"tools.h\"\nconst char *last(const char *text) { return text[1] ? last(text + 1) : text; }")
    .prints_and_shows(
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
#[ignore = "needs c++"]
fn the_instances_of_a_template_are_one_function() {
    let text = "int sum() { return 0; }\ntemplate <class A, class... R> int sum(A a, R... r) { return a + sum(r...); }\nint main() { sum(1, 2L, 'a'); }";
    let expected = "sum(a=1, r=2, 'a') returned 100\n  sum(a=2, r='a') returned 99\n    sum(a='a') returned 97";
    Source::new("main.cpp", text).prints_and_shows("", expected);
}

#[test]
#[ignore = "needs c++"]
fn cpp_methods_templates_lambdas_and_containers() {
    Source::new(
        "main.cpp",
        r#"
        #include <functional>
        #include <iostream>
        #include <map>
        #include <memory>
        #include <set>
        #include <stack>
        #include <tuple>
        #include <vector>
        using namespace std;
        class Link {
            int key;
        public:
            unique_ptr<Link> rest;
            explicit Link(int n) : key(n) { if (n) rest.reset(new Link(n - 1)); }
            int length() const;
            static int twice(int n, int step = 2);
        };
        int Link::length() const { return rest ? 1 + rest->length() : 1; }
        int Link::twice(int n, int step) { return n ? step + twice(n - 1) : 0; }
        template <class T> auto first(const T &all, bool again) {
            if (!again) return all;
            return first(all, false);
        }
        pair<int, char> braces(vector<bool> &seen) { cout << seen.size(); if (seen.empty()) return {1, 'a'}; seen.clear(); return braces(seen); }
        int main() {
            ios::sync_with_stdio(false);
            Link(1).length(), Link::twice(1);
            stack<int> pile; pile.push(3);
            first(make_tuple(map<string, set<int>>{{"k", {2, 1}}}, pile), true);
            vector<bool> seen{true};
            braces(seen);
            function<void(int)> walk = [&](int n) { if (n) walk(n - 1); };
            walk(1);
        }
        "#,
    )
    .prints_and_shows(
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
#[ignore = "needs c++"]
fn cpp_exceptions_caught_or_not() {
    let fall = "#include <stdexcept>\nint fall(int n) { if (!n) throw std::range_error(\"low\"); return fall(n - 1); }\n";
    for (main, status) in
        [("int main() { try { fall(1); } catch (...) {} }", 0), ("int main() { fall(1); }", 1)]
    {
        let (found, run) = Source::new("main.cpp", &format!("{fall}{main}")).json("");
        let expected =
            "fall(n=1) raised std::range_error: low\n  fall(n=0) raised std::range_error: low\n";
        assert_eq!((found, crate::source::outline(&run).as_str()), (status, expected));
    }
}

#[test]
#[ignore = "needs cc"]
fn a_c_program_may_write_the_librarys_functions_for_itself() {
    let unused = ["strchr", "strcspn", "strndup", "memcmp", "memmove", "atoi", "kill", "raise"];
    let unused =
        unused.map(|name| format!("int {name}(int n) {{ return n ? {name}(n - 1) : 0; }}"));
    let text = format!(
        r#"
        int puts(const char *);
        int strlen(const char *s) {{ return *s ? 1 + strlen(s + 1) : 0; }}
        int strcmp(char *a, int *b) {{ return *a ? strcmp(a + 1, b) : -2147483647 - 1; }}
        {}
        int main(void) {{ char text[] = "\t"; int n = strlen(text); n = strcmp(text, &n); puts("ok"); }}
        "#,
        unused.join(" ")
    );
    Source::new("main.c", &text).prints_and_shows(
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
#[ignore = "needs cc"]
fn output_stands_under_its_call_however_it_is_made() {
    for printing in [
        "puts(\"x\")",
        "SAY",
        "say()",
        "pointer(\"x\")",
        "write(1, \"x\\n\", 2)",
        "system(\"echo x\")",
    ] {
        let text = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n#define SAY puts(\"x\")\n\
             int (*pointer)(const char *) = puts;\nint say(void) {{ return puts(\"x\"); }}\n\
             void down(int n) {{ if (n == 1) {printing}; if (n) down(n - 1); if (n == 2) {printing}; }}\n\
             int main(void) {{ down(3); }}"
        );
        let trace = Source::new("main.c", &text).run("FILE --ascii").stdout;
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
