//! The work of a quicksort, which compares each other item of a range with its pivot.

use serde_json::{Value, json};

use super::in_each_language;
use crate::fixtures::Fixture;
use crate::support::{refusal, svg_texts};

#[test]
fn each_call_has_as_much_work_as_it_has_comparisons() {
    for saved in in_each_language("quicksort") {
        let run = saved.json("run.jsonl");
        for call in run["calls"].as_array().unwrap() {
            let number = |name: &str| call["args"][name].as_str().unwrap().parse::<i64>().unwrap();
            assert_eq!(call["work"], (number("high") - number("low")).max(0));
        }
        assert_eq!(
            run["totals"],
            json!({"calls": 7, "max_depth": 3, "work": 6, "work_by_depth": [4, 2, 0]})
        );
    }
}

#[test]
fn a_folded_call_has_the_work_of_all_that_it_stands_for() {
    for saved in in_each_language("quicksort") {
        saved.text("run.jsonl --max-depth 1 -o folded.jsonl");
        for subject in ["run.jsonl --max-depth 1", "folded.jsonl"] {
            let root: &Value = &saved.json(subject)["calls"][0];
            assert_eq!([&root["work"], &root["work_by_depth"]], [&json!(6), &json!([4, 2, 0])]);
            assert!(saved.text(subject).contains("Work at each depth: 4 + 2 + 0 = 6."));
        }
    }
}

#[test]
fn a_part_counts_only_its_own_work() {
    for saved in in_each_language("quicksort") {
        assert!(saved.text("run.jsonl --root 2").contains("Work at each depth: 1 + 0 = 1."));
        assert_eq!(saved.json("run.jsonl --root 2")["totals"]["work"], 1);
    }
}

#[test]
fn every_drawn_tree_shows_the_work_and_its_sums() {
    for saved in in_each_language("quicksort") {
        let texts = svg_texts(&saved.text("run.jsonl -f svg"));
        assert!(["1 + 1 = 2", "total 6"].iter().all(|it| texts.contains(&it.to_string())));
        assert!(saved.text("run.jsonl -f tikz").contains("total 6"));
        for format in ["dot", "mermaid"] {
            let graph = saved.text(&format!("run.jsonl -f {format}"));
            let counts = ["work 4", "work 1", "work 0"].map(|it| graph.matches(it).count());
            assert_eq!(counts, [1, 2, 4], "{format}");
        }
    }
}

#[test]
fn a_line_outside_any_function_is_refused_before_a_compiler_is_needed() {
    for (name, nearest) in [("java/fib", 3), ("c/fib", 4), ("cpp/fib", 4)] {
        let source = Fixture::named(name).source();
        let message = refusal(source.command("FILE --work 1").env("PATH", "").env("JAVA_HOME", ""));
        assert!(message.ends_with(&format!("starts on line 1; try line {nearest}\n")), "{message}");
    }
}
