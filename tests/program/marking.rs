//! A student's own Hanoi: its rods, and `check --run`.

use serde_json::{Value, json};

use crate::languages::{FILES, hanoi};
use crate::source::Source;
use crate::support::{run, snapshot, view};

pub(crate) fn results(source: &Source, arguments: &str) -> (i32, Vec<Value>) {
    let checked = source.run(&format!("check 3 -f json {arguments}"));
    let document: Value = serde_json::from_str(&checked.stdout).expect(&checked.stderr);
    (checked.status, document["results"].as_array().unwrap().clone())
}

/// Three moves of two disks, of which the second is illegal.
fn recording() -> String {
    let call =
        |n: u32| format!("{{\"event\":\"call\",\"function\":\"move\",\"args\":{{\"n\":{n}}}}}\n");
    let end = "{\"event\":\"return\"}\n";
    format!("{}{}L -> R\n{end}L -> R\n{}R -> M\n{end}{end}", call(2), call(1), call(1))
}

#[test]
fn a_recording_shows_its_rods_and_its_illegal_move() {
    let shown = |arguments: &str| view(recording(), &format!("{arguments} --disks 2 --rods L,M,R"));
    snapshot("own-hanoi-stack", &shown("stack - --at 1").stdout);
    let after: Value = serde_json::from_str(&shown("stack - --at 3 -f json").stdout).unwrap();
    assert_eq!(
        after["rods"],
        json!([{"name": "L", "disks": [2]}, {"name": "M", "disks": []}, {"name": "R", "disks": [1]}])
    );
    let deck = shown("slides - -f beamer").stdout;
    assert_eq!(deck.matches("\\begin{frame}").count(), 4);
    assert!(
        deck.split("\\begin{frame}")
            .nth(3)
            .unwrap()
            .contains("Move 2 breaks a rule: no disk may lie")
    );
    assert!(shown("slides -").stdout.contains("class=\"piece\""));
    assert!(shown("stack - --at 4").stderr.contains("which prints 3 moves"));
    assert!(view(recording(), "stack - --disks 2").stderr.contains("--rods"));
}

#[test]
fn without_run_nothing_is_run() {
    let source = Source::python("open('ran', 'w')");
    for file in ["FILE", "."] {
        let checked = source.run(&format!("check 3 {file}"));
        assert!(
            checked.status == 2
                && checked.stderr.contains("--run")
                && !source.folder().join("ran").exists()
        );
    }
}

#[test]
fn no_cell_of_the_gradebook_is_a_formula() {
    let source = Source::new("=1+1.txt", &run("moves 3"))
        .with("@b.txt", "Move from A to C\nMove from A to C");
    snapshot("check-csv", &source.run("check 3 FILE @b.txt -f csv").stdout);
}

#[test]
fn no_verdict_is_given_while_skipped_lines_look_like_moves() {
    let right = run("moves 3 --move-text '{from} to {to}'") + "C to A\nA to C\n";
    let ordinals = (1..).zip(right.lines()).map(|(n, line)| {
        format!("{n}{} move: {line}\n", ["st", "nd", "rd"].get(n - 1).unwrap_or(&"th"))
    });
    for (text, rods) in [
        (format!("How many? Move disk 1 from rod A to rod C\n{}", run("moves 3")), "A,B,C"),
        (ordinals.collect(), "A,B,C"),
        (run("moves 3 --rods 1,2,3 --move-text {from}{to}") + "Done: 3 disks are on 3\n", "1,2,3"),
    ] {
        let checked = view(text, &format!("check 3 - --rods {rods}"));
        assert!(checked.stdout.starts_with("-: unreadable: line "), "{}", checked.stdout);
    }
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn each_mutant_gets_its_verdict_and_its_line() {
    // The statement to change, which is on line 3 plus its index; the verdict; the call as it should be.
    let mutants = [
        (None, "optimal", None),
        (
            Some((0, "n > 1", "hanoi(n - 1, start, goal, spare)")),
            "illegal",
            Some("hanoi(2, 'A', 'B', 'C')"),
        ),
        (
            Some((2, "n > 1", "hanoi(n - 1, spare, start, goal)")),
            "illegal",
            Some("hanoi(1, 'C', 'B', 'A')"),
        ),
        (Some((1, "", "print n, start, spare")), "illegal", None),
        (Some((0, "n > 1", "hanoi(n, start, spare, goal)")), "failed", None),
        (Some((2, "", "hanoi(n - 1,")), "failed", None),
    ];
    for file in FILES {
        let class = hanoi(file, None);
        for (index, (change, ..)) in mutants.iter().enumerate() {
            let folder = class.folder().join(format!("class/{index}"));
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::copy(hanoi(file, *change).folder().join(file), folder.join(file)).unwrap();
        }
        let (status, results) = results(&class, "--run class");
        assert_eq!((status, results.len()), (1, mutants.len()));
        assert_eq!((&results[0]["calls"], &results[0]["max_depth"]), (&7.into(), &3.into()));
        for ((change, verdict, should_be), result) in mutants.iter().zip(&results) {
            let found = (
                result["verdict"].as_str(),
                result["line"].as_u64(),
                result["first_astray"]["should_be"].as_str(),
            );
            assert_eq!(
                found,
                (Some(*verdict), change.map(|(index, ..)| 3 + index as u64), *should_be),
                "{result}"
            );
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_class_of_python_programs() {
    let solver = "def solve(n, a, c, b):\n    if n:\n        solve(n - 1, a, b, c)\n        print(f'{a} -> {c}')\n        solve(n - 1, b, c, a)\n";
    let class = Source::new(
        "asks.py",
        &format!("{solver}open('litter', 'w')\nsolve(int(input('Disks: ')), 'A', 'C', 'B')"),
    )
    .with("crashes.py", "print('A -> C')\nprint(1 / 0)")
    .with("defines.py", solver)
    .with("loops.py", "while True: pass")
    .with("typed.py", &format!("print({:?})", run("moves 3")))
    .with("waits.py", &format!("{solver}solve(int(input()), 'A', 'C', 'B')\ninput('Press Enter')"))
    .with("wrong.py", &(solver.replace("b, c, a", "b, a, c") + "solve(3, 'A', 'C', 'B')"));
    snapshot("check-class", &class.run("check 3 --run . --timeout 3").stdout);
    snapshot("check-program", &class.run("check 3 --run wrong.py").stdout);
    assert!(!class.folder().join("litter").exists());
    assert_eq!(results(&class, r#"--run defines.py -e 'solve({n}, "A", "C", "B")'"#).0, 0);
}

#[test]
fn a_right_list_for_more_disks_and_another_rod_is_named() {
    let checked = view(run("moves 4 --to B"), "check 3 - -f csv");
    assert!(
        checked
            .stdout
            .ends_with("These are the optimal moves for 4 disks from A to B.,'-,,false\n")
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn the_disks_reach_a_program_as_they_do_in_check() {
    let source = Source::python(include_str!("../../docs/examples/class/right.py")).with(
        "notes.md",
        "<!-- hanoi-trace stack main.py --disks 2 --at 3 -->\n<!-- hanoi-trace end -->",
    );
    let without_input = |arguments: &[&str]| {
        let mut command = std::process::Command::new(crate::support::PROGRAM);
        let output = command.args(arguments).current_dir(source.folder()).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(
        without_input(&["main.py", "--disks", "2"])
            .ends_with("7 calls, 6 of them different, stack depth 3\n")
    );
    let failed = without_input(&["main.py", "-o", "trace.txt"]);
    assert!(failed.contains("hint: the run did not finish: EOFError"), "{failed}");
    let called = source.run(r#"FILE --disks 1 -e 'hanoi({n}, "A", "C", "B")'"#);
    assert!(called.stdout.contains("hanoi(1, 'A', 'C', 'B')"), "{}", called.stderr);

    assert_eq!(source.run("embed --run notes.md").status, 0);
    let unchecked = source.run("embed --check notes.md");
    assert!(
        unchecked
            .stderr
            .ends_with("the check fails, since a program's block may be stale; add --run\n")
    );
}

#[test]
fn a_slide_quotes_the_first_printed_line_that_is_not_blank() {
    let events = [
        json!({"event": "call", "function": "f"}),
        json!({"event": "print", "text": "\n A to C"}),
        json!({"event": "return"}),
    ];
    let deck = view(events.map(|event| format!("{event}\n")).concat(), "slides - -f beamer").stdout;
    assert!(deck.contains("A to C") && !deck.contains("more line"), "{deck}");
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_falls_back_when_its_input_ends_is_not_called_wrong() {
    let verdict = |start: &str| {
        let moves = "print('A -> B', 'A -> C', 'B -> C', sep='\\n')";
        let source = Source::python(&format!("{start}\n{moves}"));
        results(&source, "--run FILE").1[0]["verdict"].clone()
    };
    assert_eq!(verdict("input()\ntry: input()\nexcept EOFError: pass"), "unreadable");
    assert_eq!(verdict("input()"), "unsolved");
}
