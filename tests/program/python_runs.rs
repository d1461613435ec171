//! How a Python program is run: its streams, its limits, `-e` and `growth`.

use std::fs;

use crate::source::{Source, outline, totals};
use crate::support::{outcome, refusal, snapshot};

const DOWN: &str = "def down(n):\n    if n: down(n - 1)\n";

fn after_down(rest: &str) -> Source {
    Source::python(&format!("{DOWN}{rest}"))
}

#[test]
#[ignore = "needs Python"]
fn the_program_sees_what_it_would_see_alone() {
    let source = after_down(
        "import sys, os, pickle, dis, table
class Point: pass
print(__name__, os.path.basename(__file__), sys.argv, os.path.samefile(sys.path[0], '.'), __doc__)
print(dis.ours, type(pickle.loads(pickle.dumps(Point()))), sys.stdout.name, sys.stdout.isatty())
print(sys.getrecursionlimit(), set('abcdef'))
sys.stdout.buffer.write('é\\n'.encode()); os.write(1, b'raw\\n'); os.system('echo child')
down(1)",
    )
    .with("table.py", "print('imported')")
    .with("dis.py", "ours = True");
    assert_eq!(totals(&source.unchanged()), (2, 2));
    let mut files: Vec<_> =
        fs::read_dir(source.folder()).unwrap().map(|it| it.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["dis.py", "main.py", "table.py"]);
}

#[test]
#[ignore = "needs Python"]
fn input_arguments_and_errors_pass_through() {
    let source =
        after_down("import sys\ndown(int(input('n? ')))\nprint(sys.argv[1:], file=sys.stderr)");
    let run = outcome(source.command("FILE -- -e '$HOME; x' --").write_stdin("1\n"));
    assert_eq!(run.stderr, "['-e', '$HOME; x', '--']\n");
    assert!(
        run.stdout.contains("prints: n?\n    1  down(1)\n    2  └─ down(0)\n"),
        "{}",
        run.stdout
    );
}

#[test]
#[ignore = "needs Python"]
fn the_recursion_limit_strikes_where_it_would_alone() {
    for (before, after) in [
        ("", ""),
        ("sys.setrecursionlimit(77)", ""),
        ("sys.setrecursionlimit(300)\n@functools.lru_cache(None)", ""),
        ("", "threading.Thread(target=main).start(); main = int"),
    ] {
        let run = Source::python(&format!(
            "import functools, sys, threading
deepest = 0
{before}
def sink(n):
    global deepest
    deepest = n
    sink(n + 1)
def main():
    for attempt in 1, 2:
        try: sink(1)
        except RecursionError: print(deepest)
{after}
main()"
        ))
        .unchanged();
        let (calls, depth) = totals(&run);
        assert_eq!((calls, &run["output"]), (2 * depth, &format!("{depth}\n{depth}\n").into()));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_runaway_recursion_is_a_lesson_on_one_screen() {
    for (setting, reason) in
        [("", "RecursionError"), ("sys.setrecursionlimit(10**6)", "depth 10,000")]
    {
        let text = format!("import sys\n{setting}\ndef fact(n):\n    return n * fact(n)\nfact(3)");
        let run = Source::python(&text).run("FILE");
        assert_eq!((run.status, run.stderr.as_str()), (1, ""));
        assert!(run.stdout.lines().count() <= 24 && run.stdout.contains(reason), "{}", run.stdout);
        assert!(run.stdout.contains("fact(3) calls fact(3) again, with the same arguments"));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_failure_keeps_pythons_own_traceback() {
    let source = Source::python("def inverse(n):\n    return 1 / n + inverse(n - 1)\ninverse(1)");
    let (run, plain) = (source.run("FILE"), source.run_plainly().0);
    let without_folder = |text: &str| {
        text.lines()
            .map(|line| line.rsplit("main.py").next().unwrap().into())
            .collect::<Vec<String>>()
    };
    assert_eq!((run.status, without_folder(&run.stderr)), (1, without_folder(&plain.stderr)));
    assert!(run.stdout.contains("The run failed: ZeroDivisionError: division by zero."));
}

#[test]
#[ignore = "needs Python"]
fn what_was_recorded_is_shown_however_the_program_ends() {
    for (last_act, status, outcome, reason) in [
        ("sys.exit()", 0, "finished", ""),
        ("os._exit(0)", 0, "finished", "exited before its calls returned"),
        ("sys.stdout.close(); os.closerange(0, 99)", 0, "finished", ""),
        ("sys.exit(3)", 1, "failed", "status 3"),
        ("os.abort()", 1, "failed", "SIGABRT"),
        ("while True: pass", 1, "stopped", "raise --timeout"),
        ("while True: print('柱' * 9999)", 1, "stopped", "16 MiB"),
    ] {
        let text = format!(
            "import os, sys\ndef down(n):\n    if n: return down(n - 1)\n    {last_act}\ndown(2)"
        );
        let timeout = if reason.contains("timeout") { "--timeout 2" } else { "" };
        let (found, run) = Source::python(&text).json(timeout);
        assert_eq!(
            (found, totals(&run), run["outcome"].as_str()),
            (status, (3, 3), Some(outcome)),
            "{last_act}"
        );
        assert!(run["reason"].as_str().unwrap_or_default().contains(reason), "{}", run["reason"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_program_is_stopped_at_exactly_the_limit_of_calls() {
    let source = Source::python("def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)");
    let (status, run) = source.json("-e fib(40) --max-depth 2 --timeout 100");
    assert_eq!((status, totals(&run)), (1, (1 << 18, 40)));
    assert!(run["reason"].as_str().unwrap().contains("-e"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn stopping_a_program_stops_what_it_started() {
    let source = after_down(
        "import subprocess, time
for alone in False, True: print(subprocess.Popen(['sleep', '600'], start_new_session=alone).pid)
down(1), time.sleep(600)",
    );
    let scratch = tempfile::tempdir().unwrap();
    let run = outcome(source.command("FILE --timeout 2").env("TMPDIR", scratch.path()));
    let children: Vec<_> =
        run.stdout.lines().filter_map(|line| line.split_once("prints: ")).collect();
    assert_eq!((children.len(), fs::read_dir(scratch.path()).unwrap().count()), (2, 0));
    for (_, pid) in children {
        let command = fs::read_to_string(format!("/proc/{pid}/cmdline")).unwrap_or_default();
        assert!(!command.contains("sleep"), "{pid} lives on");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_expression_gets_the_data_but_not_the_main_part() {
    let source = Source::python(
        r#"
        from __future__ import annotations
        import sys
        sys.setrecursionlimit(5000)
        memo = {0: 0}
        memo[1] = 1
        primes = []
        for p in 2, 3: primes.append(p)
        def fib(n: Unknown):
            if n not in memo: memo[n] = fib(n - 1) + fib(n - 2)
            return memo[n]
        def each(items):
            if items: yield from each(items[1:])
        n = int(input("n? "))
        print(fib(n))
        for k in range(9): memo.clear(); fib(k)
        if __name__ == "__main__":
            primes = sys.exit(5)
        "#,
    );
    let (status, run) = source.json("-e fib(primes[0])");
    assert_eq!((status, &run["output"]), (0, &"".into()));
    assert_eq!(
        outline(&run),
        "fib(n=2) returned 1\n  fib(n=1) returned 1\n  fib(n=0) returned 0\n"
    );
    assert_eq!(totals(&source.json("-e fib(3000)").1).1, 3000);
    assert_eq!(totals(&source.json("-e each(primes)").1), (3, 3));
    assert!(refusal(&mut source.command("FILE -e fbi(3)")).contains("'fbi' is not defined"));
}

#[test]
#[ignore = "needs Python"]
fn what_cannot_be_run_or_shown_says_why() {
    for (run, words) in [
        (Source::python("x = 1\ndef f(:").run("FILE"), ["main.py\", line 2", "SyntaxError"]),
        (after_down("").run("FILE -e 'down(1'"), ["<-e>", "SyntaxError"]),
        (after_down("").run("stack FILE"), ["none of its own functions", "-e"]),
        (after_down("down(1)").run("FILE --function up"), ["'up'", "down"]),
        (
            after_down("for _ in range(20): down(31)").run("FILE -f tikz"),
            ["--max-depth", "-e 'f(4)'"],
        ),
    ] {
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{}", run.stderr);
        assert!(words.iter().all(|word| run.stderr.contains(word)), "{}", run.stderr);
    }
    let run = after_down("print('hello')").run("FILE");
    assert!(run.status == 0 && run.stdout.contains("prints: hello") && run.stderr.contains("-e"));
}

#[test]
#[ignore = "needs Python"]
fn a_file_as_it_is_really_saved_gives_the_same_recording() {
    let (source, clean) = (after_down(""), format!("{DOWN}down(1)\n"));
    let recording = |text: String| {
        fs::write(source.folder().join("main.py"), text).unwrap();
        source.run("FILE -f jsonl").stdout
    };
    let expected = recording(clean.clone());
    assert!(expected.contains(r#""line":1,"from_line":3"#));
    for saved in
        [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}")]
    {
        assert_eq!(recording(saved), expected);
    }
}

#[test]
#[ignore = "needs Python"]
fn an_export_looks_like_the_program() {
    let source = after_down("print('a'); down(2); print('b', end=''); down(0); 1 / 0");
    source.run("FILE -o run.jsonl");
    for view in [
        "trace",
        "trace -f svg",
        "trace -f json",
        "stack",
        "timeline",
        "slides",
        "slides -f beamer",
    ] {
        let [program, export] =
            ["FILE", "run.jsonl"].map(|subject| source.run(&format!("{view} {subject}")));
        assert!(!program.stdout.is_empty() && program.stdout == export.stdout, "{view}");
        assert_eq!((program.status, export.status), (1, 1));
    }
}

#[test]
#[ignore = "needs Python"]
fn growth_counts_a_fresh_run_for_each_size() {
    let source = Source::python(
        "
        import functools
        def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
        @functools.lru_cache(None)
        def memo(n, _): return n if n < 2 else memo(n - 1, _) + memo(n - 2, _)
        ",
    );
    let growth = |options: &str| source.run(&format!(r#"growth FILE -e 'fib({{n}})' {options}"#));
    let both = r#"-e '-memo({n}, "<&")' --sizes 0..7"#;
    for format in ["text", "csv", "json", "svg"] {
        snapshot(
            &format!("program_growth_{format}"),
            &growth(&format!("{both} -f {format}")).stdout,
        );
    }
    assert!(growth("--sizes 27 -f csv --timeout 100").stdout.ends_with("fib({n}),27,635621,27\n"));
    let cut_short = growth("-e 'fib(1 // (2 - {n}))' --sizes 1..3 -f csv");
    assert_eq!((cut_short.status, cut_short.stdout.lines().count()), (1, 5));
    assert!(cut_short.stderr.contains("fib(1 // (2 - 2)) did not finish"), "{}", cut_short.stderr);
}
