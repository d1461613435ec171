//! `--root` and `--call-text`.

use super::Saved;
use crate::support::{program, refusal, view};

const FIB: &str = include_str!("../recordings/fib.jsonl");

#[test]
fn a_part_keeps_its_numbers_and_has_its_own_totals() {
    let whole: serde_json::Value = serde_json::from_str(&view(FIB, "- -f json").stdout).unwrap();
    let calls = whole["calls"].as_array().unwrap();
    for (index, root) in calls.iter().enumerate() {
        let depth = |call: &serde_json::Value| call["depth"].as_u64().unwrap();
        let below = calls[index + 1..].iter().take_while(|call| depth(call) > depth(root));
        let expected: Vec<_> = [root]
            .into_iter()
            .chain(below)
            .map(|it| (&it["number"], &it["args"], depth(it) + 1 - depth(root)))
            .collect();
        let option = format!("--root {}", root["number"]);
        let part: serde_json::Value =
            serde_json::from_str(&view(FIB, &format!("- {option} -f json")).stdout).unwrap();
        let shown: Vec<_> = part["calls"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| (&it["number"], &it["args"], depth(it)))
            .collect();
        assert_eq!((&shown, &part["totals"]["calls"]), (&expected, &expected.len().into()));
        let export = view(FIB, &format!("- {option} -f jsonl")).stdout;
        for shown in ["-", "- -f json", "stack -", "slides -", "timeline -"] {
            assert_eq!(
                view(export.as_str(), shown).stdout,
                view(FIB, &format!("{shown} {option}")).stdout,
                "{shown}"
            );
        }
    }
}

#[test]
fn a_wrong_root_or_call_text_is_refused_with_the_choices() {
    for (arguments, expected) in [
        ("- --root 99", "choose a call from 1 to 9"),
        ("- --root first", "last"),
        ("stack - --root 7 --at-call 2", "choose a call from 7 to 9"),
        ("- --call-text {lo}", "use {depth} or {n}"),
    ] {
        let refused = view(FIB, arguments);
        assert!(refused.status == 2 && refused.stderr.contains(expected), "{}", refused.stderr);
    }
    assert!(refusal(&mut program("3 --root 2")).contains("--moves"));
    let folded = view(FIB, "- --max-depth 2 -f jsonl").stdout;
    assert!(view(folded, "- --root 3").stderr.contains("folded into call 2"));
}

#[test]
fn a_call_text_has_the_parameters_as_fields() {
    assert!(view(FIB, "- --call-text F{{{n}}}@{depth}").stdout.contains("├─ F{3}@2 → 2"));
    assert!(view(FIB, "stack - --call-text n={n}").stdout.contains("n=3"));
}

#[test]
fn java_root_calls_are_numbered_and_the_last_is_found() {
    let saved = Saved::example("SearchTree.java");
    let roots: Vec<String> =
        saved.lines("").into_iter().filter(|line| line.contains("(call ")).collect();
    assert!(roots.len() == 7 && roots[6].ends_with("(call 15)"), "{roots:?}");
    assert_eq!(saved.text("run.jsonl --root last"), saved.text("run.jsonl --root 15"));
}
