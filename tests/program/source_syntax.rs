//! Facts about a program come from its syntax, so a word in a comment, a string or a name changes nothing.

use serde_json::Value;

use crate::saved::Saved;
use crate::source::Source;

/// Returns the line on which each exception is said to be caught.
fn catching_lines(source: Source) -> Vec<u64> {
    let run = source.run("FILE -f jsonl --function dig");
    let events: Vec<Value> =
        run.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let exceptions = events.iter().filter_map(|event| event["before"].as_array()).flatten();
    exceptions.filter(|it| it["is"] == "caught").map(|it| it["line"].as_u64().unwrap()).collect()
}

#[test]
#[ignore = "needs Python"]
fn a_handler_is_known_by_its_syntax() {
    for (statements, line) in [
        ("try:\n    dig()\nexcept KeyError:\n    excepted = 1", 6),
        ("try:\n    dig()\nexcept KeyError:\n    finally_done = 1", 6),
        ("try:\n    dig()\nexcept (\n    OSError,\n    KeyError,\n):\n    pass", 6),
        ("try:\n    dig()\nexcept {'#': KeyError}['#']:\n    pass", 6),
        ("try:\n    dig()\nexcept OSError: pass\nexcept KeyError: table = {1:\n 2}\nprint()", 7),
        ("with contextlib.suppress(KeyError):\n    dig()\nwithout = 1", 4),
        ("for _ in [1]:\n    with contextlib.suppress(KeyError):\n        dig()\nprint()", 5),
    ] {
        let text = format!("import contextlib\ndef dig():\n    raise KeyError\n{statements}\n");
        assert_eq!(catching_lines(Source::python(&text)), [line], "{statements}");
    }
}

#[test]
#[ignore = "needs Python"]
fn reading_the_syntax_repeats_no_warning() {
    let source = Source::python(
        r#"
        import warnings
        warnings.simplefilter("always")
        warnings.showwarning = lambda *details: print("warned")
        PATTERN = "\d"
        def dig(n):
            try:
                return dig(n - 1) if n else 1 / 0
            except ZeroDivisionError:
                return 0
        print(dig(1), len(warnings.filters))
        "#,
    );
    source.unchanged();
}

#[test]
#[ignore = "needs Python"]
fn a_decorated_function_starts_at_its_def() {
    let source = Source::python(
        r#"
        def noted(text):
            return lambda function: function
        @noted("""
        def is only a word here
        """)
        def dig(n):
            return n and dig(n - 1)
        dig(1)
        "#,
    );
    let run = source.run("FILE -f jsonl");
    let first_call = run.stdout.lines().nth(1).expect(&run.stderr);
    assert_eq!(serde_json::from_str::<Value>(first_call).unwrap()["line"], 6);
}

#[test]
#[ignore = "needs cc"]
fn only_a_real_pragma_hides_the_locals() {
    for (line, expected) in [
        ("// no pragma here", "return 2 * 1;"),
        ("/* #pragma omp task */", "return 2 * 1;"),
        ("const char *pragma = \"#pragma\";", "return 2 * 1;"),
        ("#pragma STDC FP_CONTRACT ON", "return 2 * half;"),
    ] {
        let text = format!(
            "int power(int n) {{\n{line}\nif (!n) return 1;\nint half = power(n - 1);\n\
             return 2 * half;\n}}\nint main(void) {{ power(1); }}\n"
        );
        let saved = Saved::of(Source::new("power.c", &text));
        assert_eq!(saved.pending("--at-return 1"), [expected], "{line}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_method_that_is_named_in_a_string_is_not_called() {
    let source = Source::new(
        "Main.java",
        "
        public class Main { static int show(String text) { return 0; } }
        class Words {
            static int size(String s) { return s.isEmpty() ? 0 : 1 + size(s.substring(1)); }
        }
        ",
    );
    let (status, run) = source.json(r#"-e 'size("show(")'"#);
    assert_eq!((status, run["calls"].as_array().unwrap().len()), (0, 6));
}

#[test]
#[ignore = "needs Python"]
fn a_whole_string_is_filled_in_whatever_it_holds() {
    for wall in ["'#'", "'…'", "'<a>'", "'Node#2'"] {
        let text =
            format!("def row(s, n):\n    return s + row(s, n - 1) if n else ''\nrow({wall}, 1)");
        let pending = Saved::python(&text).pending("--at-call 2");
        assert_eq!(pending[0], format!("return {wall} + ▢ if 1 else ''"));
    }
}
