//! What the steps say of exceptions, of failures, and of a student's own Hanoi.

use serde_json::json;

use super::Saved;
use crate::player::Player;
use crate::source::Source;
use crate::support::view;

/// The player's steps that tell of an exception.
fn told(saved: &Saved) -> Vec<String> {
    let is_about_one =
        |text: &str| [" raises ", " ends ", " catches "].iter().any(|it| text.contains(it));
    let steps = Player::of(saved, "").steps().into_iter();
    let about_one = steps.filter(|step| is_about_one(&step.happened));
    about_one.map(|step| format!("{}: {}", step.line, step.happened)).collect()
}

#[test]
fn python_exceptions_are_told_as_they_happened() {
    let saved = Saved::fixture("python/exceptions");
    assert_eq!(
        told(&saved),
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
        saved.text("run.jsonl").contains("The program catches ValueError: none left, on line 13")
    );
    assert_eq!(
        told(&saved).len(),
        Player::of(&saved, "--function dig")
            .steps()
            .iter()
            .filter(|it| it.happened.contains("ValueError"))
            .count()
    );
}

#[test]
fn java_and_cpp_exceptions_are_told_as_they_happened() {
    for (name, kind) in
        [("java/exceptions", "IllegalStateException"), ("cpp/exceptions", "std::range_error")]
    {
        let expected = [
            format!("5: dig(0) raises {kind}: deep, on line 5."),
            format!("5: {kind} ends dig(0)."),
            format!("6: {kind} ends dig(1)."),
            format!("3: dig(2) catches {kind}: deep, on line 3."),
        ];
        assert_eq!(told(&Saved::fixture(name)), expected);
    }
}

#[test]
fn the_last_step_marks_the_line_that_failed() {
    for (name, line) in [("python/fails_after_recursing", "4"), ("c/null_pointer", "2")] {
        let last = Player::of(&Saved::fixture(name), "").steps().pop().unwrap();
        assert_eq!(last.line, line);
        assert!(last.upcoming.starts_with("The run failed"), "{}", last.upcoming);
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
fn python_hanois_that_go_wrong_are_told_why() {
    let remarks = |name: &str| {
        let steps = Player::of(&Saved::fixture(name), "--disks 3").steps();
        let sentences = steps.into_iter().map(|step| step.upcoming);
        sentences.filter(|it| !it.starts_with("Next")).collect::<Vec<_>>()
    };
    let early = remarks("python/hanoi_early");
    assert_eq!(early[0], "Move 1 names disk 3, but disk 1 is on top of A.");
    let right = remarks("python/hanoi_right");
    assert_eq!(right, ["The verdict is optimal: 7 legal moves, the fewest possible."]);
    let crash = remarks("python/hanoi_crashing").pop().unwrap();
    assert!(
        crash.starts_with("The run failed: TypeError") && crash.contains("breaks a rule"),
        "{crash}"
    );
    let swapped = remarks("python/hanoi_swapped");
    assert!(swapped[0].starts_with("Move 1 is read as from C to A"), "{swapped:?}");
}

#[test]
fn a_move_that_names_the_wrong_disk_is_told_so() {
    let remarks = |moves: &str| {
        let print = |(line, made): (u32, &str)| {
            let [disk, from, to] = [0, 2, 4].map(|at| &made[at..=at]);
            let text = format!("Move disk {disk} from {from} to {to}\n");
            json!({"event": "print", "text": text, "line": line})
        };
        let call = json!({"event": "call", "function": "hanoi"});
        let prints = (1..).zip(moves.split(',')).map(print);
        let events = [call].into_iter().chain(prints).chain([json!({"event": "return"})]);
        view(events.map(|it| format!("{it}\n")).collect::<String>(), "slides - --disks 3").stdout
    };
    let page = remarks("1 A B,2 A C,1 A B,3 A C");
    assert!(page.contains("it names disk 1, which is not on A. The rods stop there."));
    assert!(page.contains("The rods have stopped, since move 3 breaks a rule."));
    let page = remarks("2 A B,3 A C,2 B C");
    assert!(page.contains("is named in 3 moves. By the rods alone, the verdict is unsolved"));
}
