//! The frames of a stack.

use serde_json::json;

use super::in_each_language;
use crate::saved::Saved;

#[test]
fn a_field_is_filled_in_through_its_pointer() {
    for saved in in_each_language("list") {
        let statements = |moment: &str| saved.pending(moment).join(" | ").replace(';', "");
        assert_eq!(statements("--at-call 3"), "return 10 + ▢ | return 20 + ▢ | ");
        assert_eq!(statements("--at-return 1"), "return 10 + 50");
    }
}

#[test]
fn only_a_call_with_nothing_after_it_is_a_tail_call() {
    for (program, expected) in
        [("palindrome", json!(true)), ("list", json!(null)), ("tree", json!(null))]
    {
        for saved in in_each_language(program) {
            assert_eq!(saved.stack("--at-call 3")["frames"][0]["tail_call"], expected);
        }
    }
}

#[test]
fn a_waiting_frame_keeps_its_own_variables_but_shares_the_objects() {
    for saved in in_each_language("rooks") {
        let stack = saved.stack("--at-call 7");
        let variables = |depth: usize, name: &str| &stack["frames"][depth]["variables"][name];
        assert_eq!([variables(0, "col"), variables(0, "ways")], ["1", "2"]);
        assert_eq!([variables(1, "col"), variables(1, "ways")], ["2", "1"]);
        assert_eq!(variables(0, "board"), variables(2, "board"));
        assert_eq!(saved.state("--at-call 7"), "board=[[0, 1, 0], [0, 0, 1]] row=2");
    }
}

#[test]
fn a_stack_has_the_shared_variables_and_the_output_of_its_moment() {
    for saved in in_each_language("ping_pong") {
        for (moment, hits, output) in [
            ("--at-call 1", "0", ""),
            ("--at-call 3", "1", "ping\npong\n"),
            ("--at-return 3", "3", "ping\npong\nping\npong\nping\n"),
        ] {
            let stack = saved.stack(moment);
            assert_eq!([&stack["shared"]["hits"], &stack["output"]], [hits, output], "{moment}");
        }
    }
}

#[test]
fn a_hidden_variable_is_in_no_frame_label_or_picture() {
    for (program, name) in [("rooks", "ways"), ("rooks", "board"), ("stairs", "memo")] {
        for saved in in_each_language(program) {
            let is_shown = |options: &str| {
                let stack = saved.stack(&format!("--at-call 3 {options}"));
                let variables = [&stack["frames"][0]["variables"], &stack["shared"]];
                variables.iter().any(|it| it.get(name).is_some())
            };
            let hide = format!("--hide {name}");
            assert!(is_shown("") && !is_shown(&hide), "{name}");
            assert!(!saved.text(&format!("run.jsonl {hide}")).contains(name));
            assert!(!saved.picture(&format!("--at-call 3 {hide}")).contains(name));
        }
    }
}

#[test]
fn a_frame_names_the_line_of_the_call_that_it_waits_for() {
    for saved in in_each_language("tree") {
        let program = saved.0.text();
        let frames = &saved.stack("--at-call 8")["frames"];
        for (depth, side) in ["left = insert", "right = insert"].into_iter().enumerate() {
            let number = frames[depth]["line"].as_u64().unwrap() as usize;
            assert!(program.lines().nth(number - 1).unwrap().contains(side), "line {number}");
        }
    }
}

#[test]
fn a_java_variable_that_its_statement_changes_is_not_shown_while_that_waits() {
    let stack = Saved::fixture("java/decrement").stack("--at-call 2");
    assert_eq!(stack["frames"][0]["variables"], json!({"step": "5"}));
    assert_eq!(stack["frames"][0]["pending"], "return 5 + ▢;");
    assert_eq!(stack["frames"][1]["variables"], json!({"n": "1", "step": "5"}));
}

#[test]
fn a_frame_in_another_file_takes_its_statement_from_that_file() {
    let stack = Saved::fixture("c/headers").stack("--at-call 6");
    let frame = &stack["frames"][0];
    assert_eq!([&frame["function"], &frame["line"]], [&json!("last"), &json!(2)]);
    assert_eq!(frame["pending"], r#"return 'b' ? ▢ : "ab";"#);
}
