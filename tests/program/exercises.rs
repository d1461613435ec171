//! Sheets with gaps, and their answers.

use serde_json::json;

use crate::support::{program, refusal, run, sample, snapshots, svg_texts, view};

const FORMATS: [&str; 7] = ["text", "dot", "mermaid", "svg", "tikz", "pdf", "png --width 300"];

#[test]
fn the_look_of_sheets() {
    let fib = sample("recordings/fib.jsonl");
    snapshots(&[
        ("exercise-moves", "2 --blank moves"),
        ("exercise-share", "3 --blank calls,moves --blank-share 0.5 --seed 7"),
        ("exercise-answers", "3 --blank calls,moves --blank-share 0.5 --seed 7 --answers"),
        ("exercise-results", &format!("{fib} --blank results --max-depth 3")),
        ("exercise-stack", "stack 3 --at 3 --blank calls,moves --answers"),
        ("exercise-stack-results", &format!("stack {fib} --blank calls,results --answers")),
    ]);
}

/// A first call with two callees, each of which prints and ends as given.
fn recording(callees: [(&str, &str, &str, bool); 2]) -> String {
    let mut events = vec![json!({"event": "call", "function": "f", "args": {"n": 9}})];
    for (argument, end, value, cached) in callees {
        events.push(
            json!({"event": "call", "function": "f", "args": {"n": argument}, "cached": cached}),
        );
        events.push(json!({"event": "print", "text": format!("{argument}\n")}));
        events.push(json!({"event": end, "value": value}));
    }
    events.push(json!({"event": "return", "value": callees[0].2}));
    events.push(json!({"event": "print", "text": callees[0].2}));
    events.iter().map(|event| format!("{event}\n")).collect()
}

#[test]
fn runs_with_other_answers_give_the_very_same_sheet() {
    let one = recording([("1", "return", "123456789012", false), ("WWW", "return", "1", true)]);
    let other = recording([("iii", "raise", "Error", false), ("iii", "return", "7", false)]);
    for format in FORMATS {
        let sheet = |run: &str, more| {
            view(run, &format!("- --blank calls,moves,results -f {format} {more}")).stdout
        };
        assert!(!sheet(&one, "").is_empty() && sheet(&one, "") == sheet(&other, ""), "{format}");
        assert_ne!(sheet(&one, "--answers"), sheet(&other, "--answers"), "{format}");
    }
}

#[test]
fn the_answers_fill_the_same_boxes_with_what_the_plain_figure_says() {
    let boxes =
        |svg: &str| svg.lines().filter(|line| !line.starts_with("<text")).collect::<String>();
    let letters = |svg: &str| svg_texts(svg).concat().replace(' ', "");
    for figure in ["4", "4 --compact --direction right", &sample("recordings/fib.jsonl")] {
        let exercise = format!("{figure} -f svg --blank calls,moves,results --blank-share 0.6");
        let [sheet, answers] = ["", "--answers"].map(|more| run(&format!("{exercise} {more}")));
        assert_eq!(boxes(&sheet), boxes(&answers), "{figure}");
        assert_eq!(
            letters(&answers),
            letters(&run(&format!("{figure} -f svg --title 'Fill in the gaps'"))),
            "{figure}"
        );
    }
}

#[test]
fn a_seed_gives_an_exact_and_repeatable_share() {
    let sheet = |seed: u32| run(&format!("4 --blank calls --blank-share 0.5 --seed {seed}"));
    let mut sheets: Vec<String> = (0..20).map(sheet).collect();
    assert_eq!(sheets[7], sheet(7));
    for sheet in &sheets {
        assert_eq!(sheet.lines().filter(|line| line.contains("___")).count(), 7, "{sheet}");
        assert!(sheet.contains("hanoi(4, A, C, B)"));
    }
    sheets.sort();
    sheets.dedup();
    assert!(sheets.len() >= 18);
}

#[test]
fn an_exercise_that_cannot_be_made_is_refused() {
    for (arguments, cause) in [
        ("3 --blank results", "nothing here would be blank"),
        ("1 --blank calls", "nothing here would be blank"),
        ("3 --blank disks", "calls, moves, results"),
        ("3 --blank calls -f json", "does not apply to json"),
        ("3 --blank calls --merged -f svg", "--merged"),
        ("3 --blank calls --blank-share 50", "at most 1"),
        ("3 --answers", "--blank"),
        ("3 --blank calls --seed 1", "--blank-share"),
        ("20 --blank calls", "the limit is 8,192"),
    ] {
        let message = refusal(&mut program(arguments));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
