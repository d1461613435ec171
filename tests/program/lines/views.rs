//! What the views show of a saved recording by lines.

use std::path::Path;

use serde_json::json;

use super::{FILES, fixture, statements, story};
use crate::player::Player;
use crate::saved::Saved;
use crate::source::files_in;
use crate::support::{program, refusal, snapshot, view};

#[test]
fn all_four_languages_take_the_same_steps_with_the_same_variables() {
    let steps = |file: &str| {
        let player = Player::of(&fixture(file), "--every line");
        let lines = player.steps();
        let step = |number: usize| {
            let frames = player.frames(number).into_iter().map(|it| it.variables);
            let is_a_line = lines[number].happened.starts_with("About to run");
            // At a return, only Python still has the variables of an inner block to draw.
            let line =
                is_a_line.then(|| (lines[number].line.clone(), player.picture_texts(number)));
            (line, frames.collect::<Vec<_>>())
        };
        player.by_lines().map(step).collect::<Vec<_>>()
    };
    let in_python = steps(FILES[0]);
    assert!(in_python.len() > 70);
    for file in &FILES[1..] {
        let steps = steps(file);
        assert_eq!(steps.len(), in_python.len(), "{file}");
        steps.iter().zip(&in_python).for_each(|(it, same)| assert_eq!(it, same, "{file}"));
    }
}

#[test]
fn a_line_is_shown_with_its_values_before_it_runs() {
    let expected = [
        "22: if (0 < 3)",
        "23: int p = partition(a, 0, 3);",
        "8: int pivot = 4;",
        "9: int i = 0;",
        "10: int j = 0;",
        "11: while (0 < 3)",
        "12: if (7 < 4)",
        "16: j = 0 + 1;",
        "11: while (1 < 3)",
        "12: if (2 < 4)",
        "13: swap(a, 0, 1);",
        "3: int t = 7;",
        "4: a[0] = 2;",
    ];
    assert_eq!(statements(&fixture("sort.c"))[..expected.len()], expected);
}

#[test]
fn the_stack_at_a_line_has_its_helpers_and_marks_what_is_read_and_changed() {
    let saved = fixture("sort.c");
    let stacks = ["--at-line 12 --visit 3", "--at-line sort.c:5", "--at-line 11 --visit 2"];
    let texts = stacks.map(|it| saved.text(&format!("stack run.jsonl {it}")));
    snapshot("lines-stack", &texts.join("\n"));
    assert!(saved.text("stack run.jsonl --at-line 12 -f svg").contains("read-outline"));

    let frames = &saved.stack("--at-line 4")["frames"];
    let keys = ["function", "number", "helper", "line", "pending"];
    let of_frame = |place: usize| json!(keys.map(|key| &frames[place][key]));
    assert_eq!(of_frame(0), json!(["quicksort", 1, null, 23, "int p = ▢;"]));
    assert_eq!(of_frame(2), json!(["swap", null, true, 4, "a[0] = 2;"]));
}

#[test]
fn views_of_calls_learn_nothing_of_lines() {
    for file in FILES {
        let saved = fixture(file);
        let [by_calls, by_lines] = ["", "--every line"].map(|it| Player::of(&saved, it));
        assert_eq!(by_calls.tree(), by_lines.tree());
        let sentences = |player: &Player| -> Vec<String> {
            player.steps().drain(..player.by_lines().start).map(|it| it.happened).collect()
        };
        assert_eq!(sentences(&by_calls), sentences(&by_lines));
        assert!(by_lines.says("pivot") && !by_calls.says("pivot"));
        assert_eq!(saved.summary(), "5 calls, 5 of them different, stack depth 3");
    }
}

#[test]
fn a_recording_that_is_saved_again_keeps_its_lines() {
    for file in FILES {
        let saved = fixture(file);
        assert_eq!(
            saved.text("run.jsonl -f jsonl").as_bytes(),
            files_in(saved.0.folder())[Path::new("run.jsonl")]
        );
    }
}

#[test]
fn a_part_of_a_run_has_only_its_own_lines() {
    let saved = fixture("sort.py");
    let part = story(&saved, "--root 3");
    assert_eq!(
        part[1..3],
        ["The program calls quicksort(a, 2, 3).", "About to run line 22: if 2 < 3:"]
    );
    let folded = story(&saved, "--max-depth 2");
    assert!(folded.iter().any(|it| it.contains("folded")), "{folded:#?}");
    assert!(!folded.iter().any(|it| it.contains("if 2 < 3")), "{folded:#?}");
    assert!(!saved.text("stack run.jsonl --at-line 12 --hide pivot").contains("pivot ="));
}

#[test]
fn a_deck_has_a_page_for_each_step_by_lines() {
    let saved = fixture("sort.py");
    saved.text("slides run.jsonl --every line -f svg -o pages/");
    let pages = files_in(&saved.0.folder().join("pages"));
    assert_eq!(pages.len(), story(&saved, "").len());
    let page = String::from_utf8_lossy(pages.values().nth(9).unwrap());
    assert!(page.contains("About to run line 12: if 7 &lt; 4:"), "{page}");
}

#[test]
fn a_visit_that_never_happens_is_an_error_that_gives_the_count() {
    let (saved, by_calls) = (fixture("sort.c"), Saved::fixture("c/fib"));
    let refused = |saved: &Saved, arguments: &str| refusal(&mut saved.0.command(arguments));
    let cases = [
        ("stack run.jsonl --at-line 12 --visit 5", "line 12 runs only 4 times"),
        (
            "stack run.jsonl --at-line 15",
            "runs 0 times inside the calls that are shown; try line 14 or line 16",
        ),
        ("stack run.jsonl --at-line other.c:3", "name sort.c"),
        ("stack run.jsonl --at-line 12 --visit 0", "from 1 up"),
        ("stack run.jsonl --visit 2", "--at-line"),
        ("run.jsonl --every line", "jsonl"),
        ("run.jsonl --every line -f jsonl --max-depth 2", "is not folded"),
    ];
    for (arguments, cause) in cases {
        assert!(refused(&saved, arguments).contains(cause), "{}", refused(&saved, arguments));
    }
    assert!(
        refused(&by_calls, "slides run.jsonl --every line").contains("save it with --every line")
    );
    assert!(refusal(&mut program("slides 3 --every line")).contains("only to a program"));
}

#[test]
fn lines_that_a_program_prints_itself_are_checked() {
    let (call, line) = (r#"{"event":"call","function":"f"}"#, r#"{"event":"line","line":2}"#);
    let helper = r#"{"event":"call","function":"g","helper":true}"#;
    let shown = |events: &[&str]| view(events.join("\n"), "stack - --at-line 2 --visit 2");
    let stack = shown(&[call, line, helper, line]);
    assert!(stack.stdout.starts_with("Line 2, visit 2 of 2: g() is about"), "{}", stack.stderr);
    assert!(shown(&[line, call]).stderr.contains("this line is in no call"));
    assert!(shown(&[helper, line]).stderr.contains("drop its \"helper\""));
}

#[test]
fn an_index_that_only_a_helper_uses_is_beside_its_cell() {
    for file in FILES {
        let stack = fixture(file).text("stack run.jsonl --at-line 12 --visit 3");
        let column = |text: &str| {
            let line = stack.lines().find(|line| line.contains(text)).expect(&stack);
            line[..line.find(text).unwrap()].chars().count()
        };
        assert_eq!(column("▲i"), column("1  2  3"), "{stack}");
    }
}

#[test]
fn a_cell_that_a_condition_skips_is_not_marked_as_read() {
    let saved = fixture("insert.py");
    let has_a_read_cell = |visit: u32| {
        let picture = saved.text(&format!("stack run.jsonl --at-line 2 --visit {visit} -f svg"));
        picture.contains("read-outline")
    };
    assert_eq!([1, 2, 3].map(has_a_read_cell), [true, true, false]);
}

#[test]
#[ignore = "needs Python"]
fn the_kind_in_a_handlers_heading_is_no_statement() {
    let source = crate::saved::Saved::fixture("python/raises_at_the_bottom").0;
    let stack = source.run("stack FILE --at-line 6").stdout;
    assert!(stack.contains("at line 6") && !stack.contains("  ValueError"), "{stack}");
}
