//! Choices, repeats and walls: programs that have them, and near misses. Each root call is one case.

use super::Saved;

/// Returns the lines of the trace below the first call of a function, up to the next root call.
fn below(saved: &Saved, function: &str) -> Vec<String> {
    let run = saved.json("run.jsonl");
    let is_its_call = |call: &&serde_json::Value| call["function"] == function;
    let root = run["calls"].as_array().unwrap().iter().find(is_its_call).expect(function);
    let lines = saved.lines(&format!("--root {}", root["number"]));
    lines.into_iter().skip_while(|line| !line.starts_with(function)).skip(1).collect()
}

#[test]
fn each_of_two_siblings_shows_its_own_choice() {
    let saved = Saved::fixture("python/choices");
    for (function, choices) in [
        ("in_a_row", ["after board[0] = 0", "after board[0] = 1"]),
        ("left_in_place", ["after board[0] = 0", "after board[0] = 1"]),
        ("on_a_shared_path", ["after adding 'L' to PATH", "after PATH[0] = 'R'"]),
        ("in_many_places", ["after USED[0] = 1, SUMS[0] = 1,", "after USED[1] = 1, SUMS[1] = 1,"]),
        ("under_another_name", ["after board[0][0] = 1", "after board[0][1] = 1"]),
        ("in_a_variable", ["with side = 'L'", "with side = 'R'"]),
    ] {
        let lines = below(&saved, function).join("\n");
        assert!(choices.iter().all(|choice| lines.contains(choice)), "{function}\n{lines}");
    }
}

#[test]
fn a_change_that_is_not_one_of_several_tries_is_no_choice() {
    let saved = Saved::fixture("python/choices");
    for function in [
        "marks_for_good",
        "counts",
        "own_list",
        "copies",
        "stores_afterwards",
        "undoes_before_the_call",
    ] {
        let lines = below(&saved, function).join("\n");
        assert!(!lines.contains("(after ") && !lines.contains("(with "), "{function}\n{lines}");
    }
}

#[test]
fn calls_that_differ_in_their_receiver_or_in_a_shared_board_are_different() {
    let parser = Saved::fixture("python/parser");
    assert_eq!(parser.summary(), "5 calls, 5 of them different, stack depth 3");
    assert_eq!(parser.lines("")[3], "expression() → 1  (with position = 3; sets position = 4)");
    let path = below(&Saved::fixture("python/choices"), "on_a_shared_path");
    assert!(path.last().unwrap().contains(" 3 of them different"), "{path:?}");
    let memo = below(&Saved::fixture("python/repeats"), "shared_memo");
    assert!(memo.last().unwrap().contains(" 5 of them different"), "{memo:?}");
}

#[test]
fn only_a_call_that_gives_the_earlier_result_is_seen_before() {
    let saved = Saved::fixture("python/repeats");
    let hits = |function| below(&saved, function).join("\n").matches("(seen before)").count();
    assert_eq!(["shared_memo", "passed_memo", "own_memo", "long_results"].map(hits), [1; 4]);
    assert_eq!(["no_memo", "parse", "other_result", "other_long_result"].map(hits), [0; 4]);
}

#[test]
fn walls_are_what_the_calls_neither_stand_on_nor_write_over() {
    let saved = Saved::fixture("python/walls");
    let shaded = |call: u32| {
        let figure = saved.text(&format!("stack run.jsonl --at-call {call} -f svg"));
        figure.matches("fill=\"#b9c0c9\"").count()
    };
    assert_eq!([1, 5].map(shaded), [11, 11]);
    assert_eq!([9, 11].map(shaded), [0, 0]);
}
