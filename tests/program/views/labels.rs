//! The labels of a call tree, and the options that change them.

use super::in_each_language;
use crate::saved::Saved;

#[test]
fn a_change_that_stays_is_told_at_the_call_that_made_it() {
    for saved in in_each_language("maze_walk") {
        assert_eq!(
            saved.lines("")[1..5],
            [
                "walk(maze, 0, 0)  (sets maze[0][0] = '*')",
                "walk(maze, 0, 1)  (sets maze[0][1] = '*')",
                "walk(maze, 0, 2)",
                "walk(maze, 1, 1)  (sets maze[1][1] = '*')",
            ]
        );
    }
}

#[test]
fn a_range_of_a_string_shows_its_letters() {
    for saved in in_each_language("palindrome") {
        let lines = saved.lines("");
        let ranges: Vec<_> = lines[..3].iter().filter_map(|it| it.rsplit("  ").next()).collect();
        assert_eq!(ranges, ["[level]", "[eve]", "[v]"]);
    }
}

#[test]
fn a_function_that_is_left_out_hands_on_its_output_and_its_changes() {
    for saved in in_each_language("ping_pong") {
        assert_eq!(
            saved.lines("--function pong")[..5],
            [
                "prints: ping",
                "pong(1)",
                "prints: pong",
                "prints: ping",
                "pong(0)  (after hits = 2; sets hits = 3)"
            ]
        );
    }
}

#[test]
fn a_part_keeps_its_ranges_and_starts_from_the_data_of_its_time() {
    for saved in in_each_language("quicksort") {
        let lines = saved.lines("--root 5");
        assert_eq!(
            lines[..2],
            ["items = [10, 20, 50, 70, 90]", "sort(items, 3, 4)  work 1  [70 90]"]
        );
        saved.text("run.jsonl --root 5 -o part.jsonl");
        assert_eq!(saved.text("part.jsonl"), saved.text("run.jsonl --root 5"));
    }
}

#[test]
fn a_template_words_the_call_but_not_its_result_or_its_effect() {
    for saved in in_each_language("stairs") {
        let lines = saved.lines("--call-text W{n}");
        assert!(lines.contains(&"W4 → 5  (sets memo[4] = 5)".into()), "{lines:?}");
    }
}

#[test]
fn an_exception_that_ends_the_program_fails_every_view() {
    let saved = Saved::fixture("cpp/uncaught");
    assert_eq!(
        saved.lines("")[..2],
        ["fall(1) raises std::range_error", "fall(0) raises std::range_error: low"]
    );
    for view in ["trace", "trace -f svg", "trace -f dot", "timeline", "slides", "slides -f beamer"]
    {
        let run = saved.0.run(&format!("{view} run.jsonl"));
        assert!(run.status == 1 && run.stdout.contains("The run failed"), "{view}");
    }
}

#[test]
fn structs_that_are_passed_by_value_are_the_same_if_their_fields_are() {
    let saved = Saved::fixture("c/struct_by_value");
    assert_eq!(saved.summary(), "11 calls, 8 of them different, stack depth 4");
    assert!(saved.text("run.jsonl --merged -f dot").contains("paths(point(x=1, y=1))"));
    assert_eq!(saved.text("run.jsonl --merged -f dot").matches("×2").count(), 3);
}

#[test]
fn a_short_shared_list_is_written_out_and_keeps_calls_apart() {
    let saved = Saved::fixture("cpp/subsets");
    let leaves: Vec<String> =
        saved.lines("").into_iter().filter(|it| it.starts_with("subsets(0")).collect();
    assert_eq!(leaves, ["[]", "[1]", "[2]", "[2, 1]"].map(|it| format!("subsets(0, {it}) → 1")));
    assert_eq!(saved.summary(), "7 calls, 7 of them different, stack depth 3");
}

#[test]
fn a_generator_that_is_resumed_gets_a_number_but_is_no_new_call() {
    assert_eq!(
        Saved::fixture("python/yields").lines("")[..5],
        [
            "upto(2) yields 1  (call 1)",
            "upto(1) yields 1",
            "upto(2) (resumed) yields 2  (call 3)",
            "upto(1) (resumed) ends",
            "upto(2) (resumed) ends  (call 5)",
        ]
    );
    assert!(Saved::fixture("python/yields").summary().starts_with("2 calls"));
}

#[test]
fn a_call_that_takes_a_token_is_no_hit_in_a_memo() {
    let trace = Saved::fixture("python/takes_tokens").text("run.jsonl");
    assert!(trace.contains("→ 3  (removes 'x' from tokens)"), "{trace}");
}

#[test]
fn an_end_that_happens_to_be_the_last_index_gives_no_range() {
    assert_eq!(Saved::fixture("python/stops_short").lines("")[1], "total(a, 0, 4) → 10");
}

#[test]
fn many_values_are_summed_up_truly() {
    let summary = "rotate([1, 2, 3, 4], 2)  (changes 5 values in a and moves)";
    assert_eq!(Saved::fixture("python/rotates_and_counts").lines("")[0], summary);
    let state = "walk()  (with pos = 1, line = 1, col = 2, depth = 1)";
    assert_eq!(Saved::fixture("python/four_counters").lines("")[1], state);
}

#[test]
fn a_field_behind_two_pointers_has_its_brackets() {
    let line = &Saved::fixture("c/pointer_to_pointer").lines("")[1];
    assert!(line.contains("sets (*t).size = 2"), "{line}");
}

#[test]
fn a_recursion_whose_branches_come_back_is_not_said_to_lack_a_base_case() {
    let call =
        |n: u32| format!("{{\"event\":\"call\",\"function\":\"f\",\"args\":{{\"n\":\"{n}\"}}}}\n");
    let returns = "{\"event\":\"return\",\"value\":\"1\"}\n";
    let stopped_at = |returned: usize| {
        let down: String = (1..=150).rev().map(call).collect();
        crate::support::view(down + &returns.repeat(returned), "-").stdout
    };
    assert!(stopped_at(0).contains("no base case"), "{}", stopped_at(0));
    assert!(!stopped_at(20).contains("no base case"));
}

#[test]
fn two_functions_of_one_name_make_different_calls() {
    let trace = Saved::fixture("python/two_inner_functions").text("run.jsonl");
    assert!(trace.contains("8 calls, 7 of them different"), "{trace}");
}

#[test]
fn a_private_field_of_a_class_is_shared_data_if_a_function_uses_it() {
    let state = Saved::fixture("python/private_class_memo").state("--at-return 1");
    assert!(state.contains("Fib._memo=") && !state.contains("_abc"), "{state}");
}
