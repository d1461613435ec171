//! Python programs that use `turtle`.

use serde_json::json;

use super::{drawers, shapes};
use crate::docs::{read, root};
use crate::source::Source;
use crate::support::{PROGRAM, succeed, tool};

/// It can neither open a display nor import tkinter.
fn koch() -> Source {
    Source::new("koch.py", &read("docs/examples/koch.py"))
        .with("tkinter.py", "raise ImportError")
        .with_variable("DISPLAY", "")
}

fn stack(source: &Source, options: &str) -> serde_json::Value {
    let run = source.run(&format!("stack FILE -f json {options}"));
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

#[test]
#[ignore = "needs Xvfb, and Python with tkinter"]
fn shapes_and_answers_are_those_of_the_real_turtle() {
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let script = root().join("tests/program/drawing/against_the_real_turtle.py");
    let report = succeed(tool("xvfb-run --auto-servernum").arg(python).arg(script).arg(PROGRAM));
    assert!(report.contains("40 programs agree"), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn python_draws_with_no_window_under_e_and_growth() {
    assert_eq!(drawers(&stack(&koch(), "-e 'koch(9, 1)' --at-return 1")), [2, 3, 4, 5]);
    let growth = koch().run("growth FILE -e 'koch(81, {n})' --sizes 0,1,2,3 -f csv").stdout;
    assert!(growth.contains("3,85,4"), "{growth}");
}

#[test]
#[ignore = "needs Python"]
fn python_by_lines_draws_each_stroke_after_its_line() {
    let counts = ["--at-line 6 --visit 3", "--at-line 7 --visit 3"]
        .map(|moment| drawers(&stack(&koch(), moment)));
    assert_eq!(counts, [vec![3, 4], vec![3, 4, 5]]);
}

#[test]
#[ignore = "needs Python"]
fn python_names_what_the_drawing_leaves_out_and_accepts_the_windows_settings() {
    let source = Source::python(
        "
        from turtle import *
        def draw():
            setup(300, 200); title('t'); tracer(0); speed('fastest'); delay(0); shape('turtle')
            reset(); clear(); forward(window_width()); update()
            clear(); stamp(); stamp(); undo(); goto(float('nan'), 0)
        draw()
        Screen().exitonclick(); mainloop(); done()
        print('over')
        ",
    );
    let (status, run) = source.json("");
    assert_eq!((status, &run["output"]), (0, &json!("over\n")));
    let left_out = |name: &str| format!("The drawing leaves out the effect of turtle.{name}");
    let numbers =
        "The drawing leaves out shapes whose coordinates are too large, or are not numbers";
    assert_eq!(
        run["notes"],
        json!([left_out("clear"), left_out("stamp"), left_out("undo"), numbers])
    );
    assert_eq!(shapes(&stack(&source, "--at-return 1"))[0]["points"][1], json!([300.0, 0.0]));
}

#[test]
#[ignore = "needs Python"]
fn python_shows_only_the_fields_that_a_subclass_adds() {
    let source = Source::python(
        "
        import turtle
        class Walker(turtle.Turtle):
            def __init__(self):
                super().__init__(visible=False)
                self.stride = 7
        def walk(walker, n):
            if n:
                walker.forward(walker.stride)
                walk(walker, n - 1)
        walk(Walker(), 1)
        ",
    );
    assert_eq!(source.json("").1["calls"][0]["args"]["walker"], "Walker(stride=7)");
}

#[test]
#[ignore = "needs Python"]
fn python_prefers_a_courses_own_turtle() {
    let source = Source::python("import turtle\ndef f():\n    print(turtle.MINE)\nf()\n");
    assert_eq!(source.with("turtle.py", "MINE = 3\n").unchanged()["output"], "3\n");
}

#[test]
#[ignore = "needs Python"]
fn python_goes_on_when_the_drawing_is_cut() {
    let source = Source::python(
        "
        import turtle
        def walk():
            for _ in range(100_005):
                turtle.forward(1)
            print(turtle.xcor())
        walk()
        ",
    );
    let (_, run) = source.json("--timeout 60");
    assert_eq!(run["output"], "100005.0\n");
    assert_eq!(run["notes"], json!(["The drawing is cut after its first 100,000 shapes"]));
}

#[test]
#[ignore = "needs Python"]
fn a_model_that_only_draws_is_refused() {
    let source = koch().with("class/ann.py", &read("docs/examples/koch.py"));
    for tests in ["", "-e 'koch(9, 1)'"] {
        let run = source.run(&format!("check FILE --run class {tests}"));
        assert_eq!(run.status, 2);
        assert!(
            run.stderr.contains("it only draws, and drawings cannot be marked"),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_model_whose_turtle_draws_nothing_is_not_said_to_draw() {
    let model = "import turtle\npen = turtle.Turtle()\ndef turn(angle):\n    pen.left(angle)\n";
    let source = Source::python(model).with("class/ann.py", model);
    let run = source.run("check FILE --run class -e 'turn(9)'");
    assert!(run.stderr.contains("it returns nothing, prints nothing"), "{}", run.stderr);
}
