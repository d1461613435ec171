use std::fs;

use super::{course_programs_are_unchanged, has_note};
use crate::source::{Source, outline, totals};
use crate::support::{refusal, succeed, tool};

const COUNTDOWN: &str = "int down(int n) { return n ? down(n - 1) : 0; }";

#[test]
#[ignore = "needs cc"]
fn c_course_programs() {
    course_programs_are_unchanged("c", "main.c");
}

#[test]
#[ignore = "needs cc"]
fn c_macros_and_pragmas_keep_their_meaning() {
    let run = Source::new(
        "main.c",
        r#"
        #include <stdio.h>
        #define TWO(a) putchar(a); /* a comment, and the macro
            goes on */ putchar('!')
        #define SHOW(n) do { \
            /* "quoted" */ printf("%d", n); \
        } while (0)
        typedef struct node { int key; } node;
        node *same(node *node, int n) { return n ? same(node, n - 1) : node; }
        typedef void nothing;
        nothing loop(int n) {
            int i;
        #pragma GCC unroll 2
            for (i = 0; i < n; i++) loop(i);
            if (n == 1) TWO('a');
            if (n) if (n == 2) SHOW(n); else SHOW(-n);
            switch (n) { case 0: break; default: goto end; }
            printf("%s:%d:%s ", __FILE__, __LINE__, __func__);
        end:;
        }
        int main(void) { node one = {1}; loop(same(&one, 1)->key + 1); }
        "#,
    )
    .unchanged();
    assert_eq!((totals(&run), &run["notes"]), ((6, 3), &serde_json::Value::Null));
}

#[test]
#[ignore = "needs cc"]
fn c_names_a_function_that_forgets_its_return() {
    let text = "int last(int n) {\n  if (n == 0) return 0;\n  last(n - 1);\n}\nint main(void) { last(1); }";
    has_note(&Source::new("main.c", text).unchanged(), "last ends without a return, at line 4");
}

#[test]
#[ignore = "needs cc with AddressSanitizer"]
fn c_sanitizers_see_only_the_programs_own_reads() {
    let text = r#"
        #include <stdio.h>
        #include <stdlib.h>
        int skip(char *letters, int n) { return n ? skip(letters + 1, n - 1) + 1 : 0; }
        int main(void) {
            char pair[2] = {'x', 'y'}, *gone = calloc(2, 1);
            free(gone);
            printf("%d", skip(pair, 2) + skip(gone, 1));
        }"#;
    Source::new("main.c", text).with_variable("CFLAGS", "-fsanitize=address,undefined").unchanged();
}

#[test]
#[ignore = "needs cc"]
fn c_is_built_from_the_files_that_it_needs() {
    let main = |header: &str| format!("#include {header}\nint main(void) {{ return down(2); }}");
    let apart = Source::new("src/main.c", &main("\"../include/count.h\""))
        .with("include/count.h", "int down(int n);")
        .with("src/count.c", COUNTDOWN);
    let by_flag = Source::new("main.c", &main("<count.h>"))
        .with("include/count.h", "#pragma once\nint down(int n);")
        .with(
            "unlike_its_header.c",
            "int step(int); int down(int n) { return n ? down(step(n)) : 0; }",
        )
        .with("step.c", "int step(int n) { return n - 1; }")
        .with_variable("CPPFLAGS", "-Iinclude");
    let included =
        Source::new("main.c", &main("\"count.c\"")).with("count.c", &format!("static {COUNTDOWN}"));
    let accented = Source::new("e\u{301}rror \"1\"?/main.c", &main("\"count.h\""))
        .with("e\u{301}rror \"1\"?/count.h", COUNTDOWN);
    for source in [apart, by_flag, included, accented] {
        assert_eq!(totals(&source.unchanged()), (3, 3));
    }
    let with_another_program = Source::new("main.c", &main("\"count.h\""))
        .with("count.h", COUNTDOWN)
        .with("count.c", "#include \"count.h\"\nint main(void) { return 1; }");
    assert_eq!(with_another_program.json("").0, 0);
}

#[test]
#[ignore = "needs cc and ar"]
fn c_links_the_courses_library() {
    let source = Source::new(
        "main.c",
        &format!("#include <course.h>\n{COUNTDOWN} int main(void) {{ return down(ask()); }}"),
    )
    .with("course/course.h", "int ask(void);")
    .with("course/ask.c", "int ask(void) { return 2; }");
    let library = source.folder().join("course");
    succeed(tool("cc -c ask.c").current_dir(&library));
    succeed(tool("ar rcs libcourse.a ask.o").current_dir(&library));
    fs::remove_file(library.join("ask.c")).unwrap();
    let source = source
        .with_variable("CPPFLAGS", "-I course")
        .with_variable("LDFLAGS", "-Lcourse")
        .with_variable("LDLIBS", "-lcourse");
    assert_eq!(totals(&source.unchanged()), (3, 3));
}

#[test]
#[ignore = "needs cc"]
fn c_is_held_to_the_courses_flags() {
    let strict = "-std=c89 -Wall -Wextra -Wpedantic -Wshadow -Werror";
    let clean =
        Source::new("main.c", &format!("{COUNTDOWN}\nint main(void) {{ return down(2); }}"));
    assert!(
        outline(&clean.with_variable("CFLAGS", strict).unchanged())
            .starts_with("down(n=2) returned 0")
    );
    let careless =
        Source::new("main.c", &format!("{COUNTDOWN}\nint main(void) {{ int unused; return 0; }}"));
    let careless = careless.with_variable("CFLAGS", strict).with_variable("LANGUAGE", "de");
    for options in ["FILE", "FILE -e 'down(1)'"] {
        assert!(
            refusal(&mut careless.command(options)).contains("main.c:2:22: error: unused variable")
        );
    }
}
