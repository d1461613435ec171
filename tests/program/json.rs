use serde_json::{Value, json};

use crate::support::{AWKWARD_RODS, json, rods_option, run};

#[test]
fn counts_become_strings_where_javascript_would_round_them() {
    assert_eq!(
        json("53 --max-depth 1 -f json")["totals"]["moves"],
        json!(9_007_199_254_740_991_u64)
    );
    assert_eq!(json("stack 54 --at 2^53 -f json")["move"]["number"], json!("9007199254740992"));
    assert_eq!(
        json("64 --base-case 0 --max-depth 1 -f json")["root"]["folded"],
        json!({"first_move": 1, "last_move": "18446744073709551615", "calls": "36893488147419103231"})
    );
}

#[test]
fn the_deepest_tree_is_within_the_nesting_limit_of_serde_json() {
    let tree = json("64 --base-case 0 --moves 1 -f json");
    let deepest =
        std::iter::successors(Some(&tree["root"]), |frame| frame.get("first")).last().unwrap();
    assert_eq!((&deepest["n"], &deepest["depth"]), (&json!(0), &json!(65)));
}

#[test]
fn the_tree_the_lines_and_the_list_hold_the_same_moves() {
    fn collect(frame: &Value, moves: &mut Vec<Value>) {
        frame.get("first").inspect(|first| collect(first, moves));
        moves.extend(frame.get("move").cloned());
        frame.get("second").inspect(|second| collect(second, moves));
    }
    let mut in_tree = Vec::new();
    collect(&json("5 --base-case 0 -f json")["root"], &mut in_tree);
    let mut in_lines: Vec<Value> =
        run("5 -f jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    in_lines.retain_mut(|line| line.as_object_mut().unwrap().remove("event").unwrap() == "move");

    assert_eq!(in_tree.len(), 31);
    assert_eq!(in_tree, in_lines);
    assert_eq!(json!(in_tree), json("moves 5 -f json")["moves"]);
}

#[test]
fn any_name_comes_back_whole() {
    for names in AWKWARD_RODS.into_iter().chain([["move", "first", "rods"], ["\"", "\\", "柱"]]) {
        for command in ["trace", "moves", "stack"] {
            assert_eq!(
                json(&format!("{command} 2 -f json {}", rods_option(names)))["puzzle"]["rods"],
                json!(names)
            );
        }
    }
}
