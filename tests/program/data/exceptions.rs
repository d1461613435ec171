//! What the steps say of exceptions, of failures, and of a student's own Hanoi.

use serde_json::Value;

use crate::docs::between;
use crate::source::Source;

/// Each step of the player: its marked line, and its two sentences.
fn steps(source: &Source, options: &str) -> Vec<(String, String, String)> {
    let run = source.run(&format!("slides FILE -f html {options}"));
    let data = between(&run.stdout, r#"type="application/json">"#, "</script>");
    let data: Value = serde_json::from_str(data.first().expect(&run.stderr)).unwrap();
    let lines = between(between(&run.stdout, r#"<ol id="code""#, "</ol>")[0], "<li", "style");
    let words = |label: &Value| {
        let spans = data["labels"][label.as_u64().unwrap() as usize].as_array().unwrap();
        spans.iter().map(|span| span[0].as_str().unwrap()).collect::<String>()
    };
    let step = |(story, line): (&Value, &Value)| {
        let marked = line.as_u64().map_or("", |index| lines[index as usize]);
        (marked.replace(|it: char| !it.is_ascii_digit(), ""), words(&story[0]), words(&story[1]))
    };
    let [stories, marks] = ["story", "line"].map(|key| data["steps"][key].as_array().unwrap());
    stories.iter().zip(marks).map(step).collect()
}

/// Those that tell of an exception.
fn told(source: &Source) -> Vec<String> {
    let is_about_one =
        |text: &str| [" raises ", " ends ", " catches "].iter().any(|it| text.contains(it));
    let about_one = steps(source, "").into_iter().filter(|(_, happened, _)| is_about_one(happened));
    about_one.map(|(line, happened, _)| format!("{line}: {happened}")).collect()
}

#[test]
#[ignore = "needs Python"]
fn python_exceptions_are_told_as_they_happened() {
    let source = Source::python(
        "
        import contextlib
        def check(n):
            if n == 0: raise ValueError('none left')
        def dig(n):
            try:
                check(n)
                return dig(n - 1)
            except KeyError: return 0
            finally:
                print('leaving')
        try:
            dig(1)
        except ValueError: dig.x = 1; print('short')
        def quiet():
            with contextlib.suppress(ValueError):
                dig(0)
            return 1
        quiet()",
    );
    assert_eq!(
        told(&source),
        [
            "3: check raises ValueError: none left, on line 3.",
            "6: ValueError ends dig(0).",
            "7: ValueError ends dig(1).",
            "13: The program catches ValueError: none left, on line 13.",
            "3: check raises ValueError: none left, on line 3.",
            "6: ValueError ends dig(0).",
            "15: quiet catches ValueError: none left, on line 15.",
        ]
    );
    assert!(
        source.run("FILE").stdout.contains("The program catches ValueError: none left, on line 13")
    );
    assert_eq!(
        told(&source).len(),
        steps(&source, "--function dig").iter().filter(|it| it.1.contains("ValueError")).count()
    );
}

#[test]
#[ignore = "needs a JDK and c++"]
fn java_and_cpp_exceptions_are_told_as_they_happened() {
    let java = r#"
        class Main { static int dig(int n) {
            if (n == 2) { try { return dig(1); }
                catch (IllegalStateException e) { return -1; } }
            try { if (n == 0)
                throw new IllegalStateException("deep");
                return dig(n - 1); }
            finally { System.out.println(n); }
        } public static void main(String[] a) { dig(2); } }"#;
    let cpp = r#"
        #include <stdexcept>
        int dig(int n) { if (n == 2) { try { return dig(1); }
            catch (const std::exception &) { return -1; } }
            if (n == 0)
                throw std::range_error("deep");
            return dig(n - 1);
        } int main() { dig(2); }"#;
    for (file, text, kind) in
        [("Main.java", java, "IllegalStateException"), ("main.cpp", cpp, "std::range_error")]
    {
        let expected = [
            format!("5: dig(0) raises {kind}: deep, on line 5."),
            format!("5: {kind} ends dig(0)."),
            format!("6: {kind} ends dig(1)."),
            format!("3: dig(2) catches {kind}: deep, on line 3."),
        ];
        assert_eq!(told(&Source::new(file, text)), expected);
    }
}

#[test]
#[ignore = "needs Python and cc"]
fn the_last_step_marks_the_line_that_failed() {
    let python = Source::python("def f(n):\n    return n and f(n - 1)\nx = f(1)\nprint('is ' + x)");
    let c = Source::new(
        "main.c",
        "int sum(int *p) {\n    int here = *p;\n    return here + sum(0);\n}\nint main(void) { int n = 1; sum(&n); }",
    );
    for (source, line) in [(python, "4"), (c, "2")] {
        let (marked, _, ending) = steps(&source, "").pop().unwrap();
        assert!(marked == line && ending.starts_with("The run failed"), "{marked} {ending}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_notes_and_waiting_reach_every_view() {
    let source = Source::python(
        "
        import threading, time
        def down(n): time.sleep(0.05); return n and down(n - 1)
        for thread in [threading.Thread(target=down, args=(2,)) for _ in 'ab']: thread.start()
        time.sleep(30)",
    );
    source.run("FILE --timeout 1 -o run.jsonl");
    assert!(
        source
            .run("run.jsonl")
            .stdout
            .contains("the recursion finished, but the program was still running")
    );
    for view in [
        "run.jsonl",
        "run.jsonl -f svg",
        "run.jsonl -f dot",
        "stack run.jsonl",
        "stack run.jsonl -f json",
        "timeline run.jsonl",
        "slides run.jsonl -f html",
        "slides run.jsonl -f beamer",
    ] {
        assert!(source.run(view).stdout.contains("Threads overlapped"), "{view}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_hanois_that_go_wrong_are_told_why() {
    let remarks = |calls: &str| {
        let source = Source::python(&format!(
            "def say(n, a, b): print(f'Move disk {{n}} from {{a}} to {{b}}')\n\
             def h(n, a, c, b):\n    if n: {calls}\nh(3, 'A', 'C', 'B')"
        ));
        let sentences = steps(&source, "--disks 3").into_iter().map(|(.., upcoming)| upcoming);
        sentences.filter(|it| !it.starts_with("Next")).collect::<Vec<_>>()
    };
    let early = remarks("say(n, a, c); h(n-1, a, b, c); h(n-1, b, c, a)");
    assert_eq!(early[0], "Move 1 names disk 3, but disk 1 is on top of A.");
    let right = remarks("h(n-1, a, b, c); say(n, a, c); h(n-1, b, c, a)");
    assert_eq!(right, ["The verdict is optimal: 7 legal moves, the fewest possible."]);
    let crash =
        remarks("h(n-1, a, c, b); say(n, a, c); n == 3 and h(0); h(n-1, b, c, a)").pop().unwrap();
    assert!(
        crash.starts_with("The run failed: TypeError") && crash.contains("breaks a rule"),
        "{crash}"
    );
    let swapped = remarks("h(n-1, a, b, c); say(n, c, a); h(n-1, b, c, a)");
    assert!(swapped[0].starts_with("Move 1 is read as from C to A"), "{swapped:?}");
}
