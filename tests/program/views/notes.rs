//! What a view says about the run itself, and about what was not recorded.

use serde_json::json;

use crate::saved::Saved;
use crate::source::{Source, totals};

fn saved(events: &[serde_json::Value]) -> Saved {
    let text: String = events.iter().map(|event| format!("{event}\n")).collect();
    Saved(Source::new("run.jsonl", &text))
}

#[test]
fn of_two_threads_at_once_the_first_is_shown_and_every_view_says_so() {
    let saved = Saved::fixture("python/two_threads");
    let run = saved.json("run.jsonl");
    assert_eq!(totals(&run), (3, 3));
    assert!(run["notes"][0].as_str().unwrap().contains("overlapped"));
    for view in [
        "trace",
        "trace -f svg",
        "trace -f dot",
        "stack",
        "stack -f json",
        "timeline",
        "slides -f html",
        "slides -f beamer",
    ] {
        assert!(saved.text(&format!("{view} run.jsonl")).contains("Threads overlapped"), "{view}");
    }
}

#[test]
fn a_stack_says_when_an_object_is_not_recorded_in_full() {
    let stack = |object: serde_json::Value| {
        let data = json!({"frames": {"1": {"xs": {"ref": 1}}}, "objects": {"1": object}});
        let call = json!({"event": "call", "function": "f", "data": data});
        saved(&[call, json!({"event": "return", "data": {}})]).text("stack run.jsonl --at-call 1")
    };
    let whole = stack(json!({"type": "list", "length": 2, "items": ["1", "2"]}));
    let cut = stack(json!({"type": "list", "length": 9000, "items": ["1", "2"], "cut": true}));
    assert!(cut.contains("only the part nearest") && !whole.contains("only the part"), "{cut}");
}

#[test]
fn a_stack_after_the_last_data_has_arguments_but_no_stale_variables() {
    let saved = saved(&[
        json!({"event": "call", "function": "f", "args": {"n": "1"}, "data": {"frames": {"1": {"n": "1", "old": "7"}}}}),
        json!({"event": "call", "function": "f", "args": {"n": "0"}}),
        json!({"event": "return"}),
        json!({"event": "return"}),
    ]);
    assert_eq!(saved.state("--at-call 1"), "n=1 old=7");
    let late = saved.text("stack run.jsonl --at-call 2");
    assert!(
        late.contains("Variables are not recorded")
            && late.contains("f(0)")
            && !late.contains("old"),
        "{late}"
    );
}
