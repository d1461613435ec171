//! The recorders state what a value is, so neither its text nor its type's name misleads a view.

use serde_json::{Value, json};

use crate::fixtures::Fixture;
use crate::saved::Saved;
use crate::source::Source;

const KINDS: &str = "python/stated_kinds";

#[test]
fn a_string_is_filled_in_whatever_it_holds() {
    let saved = Saved::fixture(KINDS);
    for (call, string) in [(2, "'#'"), (4, "'…'"), (6, "'<b>'")] {
        let waiting = &saved.pending(&format!("--at-call {call}"))[0];
        assert_eq!(*waiting, format!("return {string} + ▢"));
    }
}

#[test]
fn a_subclass_has_the_kind_of_its_base() {
    let picture = Saved::fixture(KINDS).picture("--at-call 7");
    let rows: Vec<&str> = picture.lines().map(str::trim).collect();
    assert_eq!(rows, ["0  1", "row  7  8", "━", "▲i", "", "bag  5  6"]);
}

#[test]
fn an_item_is_filled_in_unless_the_class_has_its_own_indexing() {
    let saved = Saved::fixture(KINDS);
    assert_eq!(saved.pending("--at-call 8")[0], "return 7 + ▢");
    assert_eq!(saved.pending("--at-call 11")[0], "return row[0] + ▢");
}

#[test]
fn the_stated_facts_are_saved_again_as_they_were_read() {
    for name in [KINDS, "c/values", "cpp/values", "java/values"] {
        let saved_again = Saved::fixture(name).text("run.jsonl -f jsonl");
        assert_eq!(saved_again, Fixture::named(name).recording(), "{name}");
    }
}

#[test]
fn a_whole_string_of_dots_makes_the_same_call_twice() {
    let summary = |facts: Value| {
        let call = json!({"event": "call", "function": "f", "args": {"s": "'…'"}, "facts": facts});
        let recording = format!("{call}\n{{\"event\":\"return\"}}\n").repeat(2);
        Source::new("run.jsonl", &recording).run("FILE").stdout
    };
    assert!(summary(json!({"s": {"kind": "string"}})).contains("1 of them different"));
    assert!(!summary(json!({})).contains("different"));
}

#[test]
fn a_stated_kind_must_fit() {
    let with_object = |object: Value| json!({"event": "call", "function": "f", "data": {"objects": {"1": object}}});
    for (event, complaint) in [
        (with_object(json!({"type": "T", "items": ["1"], "kind": "map"})), "has items, so its"),
        (
            json!({"event": "call", "function": "f", "facts": {"x": {"kind": "big"}}}),
            "\"facts\" must be",
        ),
    ] {
        let run = Source::new("run.jsonl", &format!("{event}\n")).run("FILE");
        assert!(run.status == 2 && run.stderr.contains(complaint), "{}", run.stderr);
    }
}
