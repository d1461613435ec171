//! The room for lines, and the call on which it is spent.

use super::{recorded, story};
use crate::saved::Saved;
use crate::source::Source;
use crate::support::refusal;

/// Each of its three calls has some 30,000 lines.
fn long_run(file: &str) -> Source {
    let function = "int f(int n) {\n int i = 0;\n while (i < 15000)\n  i++;\n return n == 0 ? 0 : f(n - 1);\n}";
    let text = match file {
        "main.py" => {
            "def f(n):\n i = 0\n while i < 15000:\n  i += 1\n return n and f(n - 1)\nf(2)".into()
        }
        "main.c" => format!("{function}\nint main(void) {{ return f(2); }}"),
        _ => format!(
            "class Main {{ static {function} public static void main(String[] a) {{ f(2); }} }}"
        ),
    };
    Source::new(file, &text)
}

#[test]
#[ignore = "needs Python, a JDK and cc"]
fn after_the_limit_a_run_goes_on_by_calls_and_the_root_gets_the_room() {
    for file in ["main.py", "Main.java", "main.c"] {
        let saved = recorded(long_run(file), "");
        let recording = saved.text("run.jsonl -f jsonl");
        assert_eq!(recording.matches(r#"{"event":"line","line""#).count(), 50_000, "{file}");
        assert_eq!(saved.summary(), "3 calls, 3 of them different, stack depth 3");
        let message = refusal(&mut saved.0.command("stack run.jsonl --at-line 5 --visit 2"));
        assert!(
            message.contains("runs 1 time in the part") && message.contains("--root"),
            "{message}"
        );

        let stack = long_run(file).run("stack FILE --root 3 --at-line 5").stdout;
        assert!(
            stack.starts_with("Line 5, visit 1 of 1: f(0) is about to run it"),
            "{file}: {stack}"
        );
    }
}

#[test]
fn the_player_says_where_the_lines_end() {
    let events = [r#""call","function":"f""#, r#""line","line":2"#, r#""line""#, r#""return""#];
    let recording: String = events.map(|it| format!("{{\"event\":{it}}}\n")).concat();
    let saved = Saved(Source::new("run.jsonl", &recording));
    assert_eq!(story(&saved, "")[3], "No more lines are recorded, so the run goes on by calls.");
    assert!(
        saved.text("slides run.jsonl --every line").contains("At most 50,000 lines are recorded")
    );
}
