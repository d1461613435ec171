//! A Hanoi program is not blamed for the way in which it is loaded, built or confined.

use serde_json::Value;

use crate::source::Source;

const HANOI: &str = "def hanoi(n, a, c, b):
    if n:
        hanoi(n - 1, a, b, c)
        show(a, '->', c)
        hanoi(n - 1, b, c, a)
";

#[track_caller]
fn row(source: &Source, arguments: &str) -> Value {
    let run = source.run(&format!("check 3 -f json --run {arguments}"));
    serde_json::from_str::<Value>(&run.stdout).expect(&run.stderr)["results"][0].clone()
}

#[test]
#[ignore = "needs Python"]
fn a_program_imports_from_its_own_package() {
    let main = format!("from .out import show\n{HANOI}hanoi(int(input()), 'A', 'C', 'B')");
    let source =
        Source::new("class/ann/hw/main.py", &main).with("class/ann/hw/out.py", "show = print");
    assert_eq!(row(&source, "class")["verdict"], "optimal");
}

#[test]
#[ignore = "needs Python"]
fn an_expression_gets_what_the_main_part_sets_up() {
    let source = Source::python(&format!(
        "{HANOI}if __name__ == '__main__':\n    show = print\n    hanoi(2, 'A', 'C', 'B')"
    ));
    let row = row(&source, "FILE -e \"hanoi({n}, 'A', 'C', 'B')\"");
    assert_eq!((&row["verdict"], &row["calls"]), (&"optimal".into(), &15.into()), "{row:#}");
}

#[test]
#[ignore = "needs Python and Landlock"]
#[cfg(target_os = "linux")]
fn a_move_that_an_old_sandbox_forbids_is_not_the_students_fault() {
    let source =
        Source::python("import os, tempfile\nos.replace(tempfile.mkstemp()[1], 'moves.txt')");
    let row = row(&source.with_variable("HANOI_TRACE_LANDLOCK", "1"), "FILE");
    assert_eq!(row["verdict"], "unreadable");
    assert!(row["message"].as_str().unwrap().contains("the sandbox"), "{row:#}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_lambda_that_recurses_is_never_said_to_use_no_recursion() {
    let program = |main: &str| {
        let body = r#"{ if (!n) return; h(SELF n - 1, a, b, c); printf("%c -> %c\n", a, c); h(SELF n - 1, b, c, a); }"#;
        let own_body = body.replace("SELF", if main.contains("auto h") { "h," } else { "" });
        let main = main.replace("BODY", &own_body).replace("RODS", "char a, char c, char b");
        Source::new(
            "main.cpp",
            &format!("#include <cstdio>\n#include <functional>\nint main() {{ {main} }}"),
        )
    };
    let named =
        program("std::function<void(int, RODS)> h{[&](int n, RODS) BODY}; h(3, 'A', 'C', 'B');");
    assert_eq!(row(&named, "FILE")["calls"], 15);
    let unnamed =
        program("[](auto f) { f(f, 3, 'A', 'C', 'B'); }([](auto h, int n, RODS) -> void BODY);");
    let row = row(&unnamed, "FILE");
    assert_eq!((&row["verdict"], &row["calls"]), (&"optimal".into(), &Value::Null));
    assert!(!row.to_string().contains("no recursion"), "{row:#}");
}
