//! The data that the player is given. What it does with them is tested in `tests/browser`.

use serde_json::{Value, json};

use super::in_each_language;
use crate::player::Player;
use crate::saved::Saved;
use crate::support::json;

fn calls_of(saved: &Saved) -> Vec<Value> {
    saved.json("run.jsonl")["calls"].as_array().unwrap().clone()
}

#[test]
fn a_call_lives_within_its_caller_and_after_its_elder_siblings() {
    for saved in in_each_language("tree") {
        let (player, calls) = (Player::of(&saved, ""), calls_of(&saved));
        assert_eq!(player.steps().len(), 1 + 2 * calls.len());
        for (index, call) in calls.iter().enumerate() {
            let [start, end] = player.life(index);
            let living = (0..calls.len()).filter(|&other| {
                let [other_start, other_end] = player.life(other);
                other_start <= start && end <= other_end
            });
            assert_eq!(call["depth"], living.count());
            assert_eq!(call["depth"], player.frames(start).len());
            assert!(index == 0 || player.life(index - 1)[0] < start);
        }
    }
}

#[test]
fn waiting_frames_have_the_statements_of_the_stack_view() {
    for saved in in_each_language("fib") {
        let player = Player::of(&saved, "");
        for index in 0..9 {
            let mut frames = player.frames(player.life(index)[0]);
            let mut expected = saved.pending(&format!("--at-call {}", index + 1));
            frames.pop().zip(expected.pop()).expect("the call is on both stacks");
            assert_eq!(frames.into_iter().map(|it| it.statement).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_result_takes_the_place_of_its_call_in_the_caller() {
    for saved in in_each_language("list") {
        let player = Player::of(&saved, "");
        let [start, end] = player.life(1);
        let in_root = |step: usize| player.frames(step)[0].statement.replace(';', "");
        assert!((start..end).all(|step| in_root(step) == "return 10 + ▢"));
        assert_eq!(in_root(end), "return 10 + 50");
    }
}

#[test]
fn a_frame_gains_its_locals_as_they_get_values() {
    for saved in in_each_language("rooks") {
        let player = Player::of(&saved, "");
        let in_root = |call: usize| player.frames(player.life(call)[0])[0].variables.clone();
        assert_eq!(in_root(0), "");
        assert_eq!(in_root(1), "ways = 0, col = 0");
        assert_eq!(in_root(7), "ways = 4, col = 2");
    }
}

#[test]
fn a_call_has_no_result_in_its_name_until_it_is_done() {
    for saved in in_each_language("fib") {
        let player = Player::of(&saved, "");
        for (index, call) in calls_of(&saved).iter().enumerate() {
            let name = format!("fib({})", call["args"]["n"].as_str().unwrap());
            let done = format!("{name} → {}", call["value"].as_str().unwrap());
            assert_eq!(player.names(index), [name, done]);
        }
    }
}

#[test]
fn a_question_on_a_call_asks_for_the_arguments_that_differ() {
    for saved in in_each_language("maze_walk") {
        let player = Player::of(&saved, "");
        let before = |call: usize| player.answers(player.life(call)[0] - 1);
        assert_eq!(before(0), Value::Null);
        assert_eq!(before(1), json!([["col", "1"]]));
        assert_eq!(before(3), json!([["row", "1"]]));
    }
}

#[test]
fn a_question_on_a_return_asks_for_the_result_if_there_is_one() {
    for program in ["stairs", "maze_walk"] {
        for saved in in_each_language(program) {
            let player = Player::of(&saved, "");
            for (index, call) in calls_of(&saved).iter().enumerate() {
                let expected = call.get("value").map_or(Value::Null, |it| json!([["result", it]]));
                assert_eq!(player.answers(player.life(index)[1] - 1), expected);
            }
        }
    }
}

#[test]
fn the_output_grows_by_a_line_at_each_print() {
    for saved in in_each_language("ping_pong") {
        let (player, mut expected) = (Player::of(&saved, ""), String::new());
        for (index, step) in player.steps().iter().enumerate() {
            if let Some((_, line)) = step.happened.split_once("prints: ") {
                expected += &format!("{line}\n");
            }
            assert_eq!(player.output(index).trim_end(), expected.trim_end(), "step {index}");
        }
        assert_eq!(saved.json("run.jsonl")["output"], expected);
    }
}

#[test]
fn the_marked_line_is_the_one_that_prints() {
    for saved in in_each_language("ping_pong") {
        let (program, steps) = (saved.0.text(), Player::of(&saved, "").steps());
        let prints: Vec<_> = steps
            .iter()
            .filter_map(|step| Some((&step.line, step.happened.split_once("prints: ")?.1)))
            .collect();
        assert_eq!(prints.len(), 5);
        for (number, word) in prints {
            let line = program.lines().nth(number.parse::<usize>().unwrap() - 1).unwrap();
            assert!(line.contains(&format!("(\"{word}\")")), "{line}");
        }
    }
}

#[test]
fn the_cells_of_a_row_follow_the_sort() {
    for saved in in_each_language("quicksort") {
        let player = Player::of(&saved, "");
        let cells = |step: usize| {
            let texts = player.picture_texts(step).into_iter();
            texts.filter(|it| it.len() == 2 && it.ends_with('0')).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(cells(player.life(0)[0]), "70 20 90 10 50");
        assert_eq!(cells(player.life(1)[0]), "20 10 50 70 90");
        assert_eq!(cells(player.life(0)[1]), "10 20 50 70 90");
    }
}

#[test]
fn a_node_is_drawn_from_the_step_that_makes_it() {
    for saved in in_each_language("tree") {
        let player = Player::of(&saved, "");
        let has_40 = |step: usize| player.picture_texts(step).contains(&"40".to_string());
        let steps: Vec<usize> = (0..player.steps().len()).filter(|&step| has_40(step)).collect();
        assert_eq!(steps, [7, 6, 5].map(|call| player.life(call)[1]));
    }
}

#[test]
fn a_run_with_only_numbers_or_with_its_data_hidden_has_no_pictures() {
    for (program, options, expected) in
        [("fib", "", false), ("stairs", "", true), ("stairs", "--hide memo", false)]
    {
        for saved in in_each_language(program) {
            assert_eq!(Player::of(&saved, options).has_pictures(), expected, "{options}");
        }
    }
}

#[test]
fn the_rods_of_a_students_hanoi_go_through_the_states_of_the_solver() {
    let after = |number: u32| {
        let rods = &json(&format!("stack 3 --at {number} -f json"))["rods"];
        json!([rods[0]["disks"], rods[1]["disks"], rods[2]["disks"]])
    };
    let expected: Vec<Value> =
        [json!([[3, 2, 1], [], []])].into_iter().chain((1..=7).map(after)).collect();
    for saved in in_each_language("hanoi") {
        let player = Player::of(&saved, "--disks 3");
        let mut states: Vec<Value> =
            (0..player.steps().len()).map(|step| player.rods(step)).collect();
        states.dedup();
        assert_eq!(states, expected);
    }
}

#[test]
fn a_folded_call_has_no_steps_inside_it_but_leaves_its_changes() {
    for saved in in_each_language("stairs") {
        let player = Player::of(&saved, "--max-depth 2");
        let steps = 0..player.steps().len();
        assert_eq!(steps.map(|step| player.frames(step).len()).max(), Some(2));
        let [start, end] = player.life(1);
        assert!(end - start <= 1);
        // The memo now has `ways(4)`, which is 5, and a key or an index 4.
        let texts = player.picture_texts(player.life(2)[0]);
        assert!(["4", "5"].iter().all(|it| texts.contains(&it.to_string())), "{texts:?}");
    }
}

#[test]
fn an_answer_that_is_too_long_to_type_is_not_asked_for() {
    let player = Player::of(&Saved::fixture("python/long_result"), "");
    let on_result = |call: usize| player.answers(player.life(call)[1] - 1);
    assert_eq!(on_result(1), json!([["result", format!("'{}'", "*".repeat(20))]]));
    assert_eq!(on_result(0), Value::Null);
}

#[test]
fn the_story_of_a_generator_has_its_yields_and_resumptions() {
    let steps = Player::of(&Saved::fixture("python/yields"), "").steps();
    let story: Vec<&str> = steps.iter().map(|step| step.happened.as_str()).collect();
    assert_eq!(
        story[3..9],
        [
            "upto(1) yields 1 to upto(2).",
            "upto(2) yields 1 to the program.",
            "The program resumes upto(2).",
            "upto(2) resumes upto(1).",
            "upto(1) returns to upto(2).",
            "upto(2) yields 2 to the program.",
        ]
    );
}

#[test]
fn the_story_says_which_result_comes_from_a_cache() {
    let steps = Player::of(&Saved::fixture("python/lru_cache"), "").steps();
    assert_eq!(steps[3].happened, "ways(0, 1) returns 1 to ways(1, 1).");
    assert_eq!(steps[5].happened, "ways(0, 1) returns 1 from the cache to ways(1, 1).");
}

#[test]
fn the_code_pane_follows_the_run_into_another_file_and_back() {
    let player = Player::of(&Saved::fixture("c/headers"), "");
    let mut files: Vec<String> = (0..player.steps().len()).map(|step| player.file(step)).collect();
    files.dedup();
    assert_eq!(files, ["headers.c", "lib/tools.c", "headers.c"]);
}

#[test]
fn an_exception_of_the_runtime_empties_the_stack_frame_by_frame() {
    let player = Player::of(&Saved::fixture("java/uncaught"), "");
    let steps = player.steps();
    let mut depths: Vec<usize> = (0..steps.len()).map(|step| player.frames(step).len()).collect();
    depths.dedup();
    assert_eq!(depths, [0, 1, 2, 1, 0]);
    let last = steps.last().unwrap();
    assert_eq!(last.happened, "ArithmeticException ends share(6, 1).");
    assert!(last.upcoming.starts_with("The run failed: ArithmeticException: / by zero"));
}
