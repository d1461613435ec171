//! A label shows what sets its call apart.

use super::Saved;
use crate::support::svg_texts;

#[test]
fn python_ranges_are_shown_before_and_after() {
    let saved = Saved::fixture("python/merge_in_place");
    let expected = [
        "a = [7, 3, 1, 9]",
        "sort(a, 0, 4)  [7 3 1 9] becomes [1 3 7 9]",
        "sort(a, 0, 2)  [7 3] becomes [3 7]",
        "sort(a, 0, 1)  [7]",
        "sort(a, 1, 2)  [3]",
        "sort(a, 2, 4)  [1 9]",
    ];
    assert_eq!(saved.lines("")[..6], expected);
    assert_eq!(saved.lines("--root 2")[1], expected[2]);
    assert!(saved.text("run.jsonl -f dot").contains(r"7  3\n3  7"));
    let long = Saved::fixture("python/merge_a_hundred");
    assert!(long.text("run.jsonl").lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn python_keys_and_counters_are_not_taken_for_the_end_of_a_range() {
    let searched = |place: &str, key: i32| {
        let saved = Saved::fixture(&format!("python/search_for_{key}_key_{place}"));
        let lines = saved.lines("");
        lines[1..4].iter().map(|it| it.rsplit("  ").next().unwrap().to_string()).collect::<Vec<_>>()
    };
    for place in ["first", "second", "last"] {
        for key in [0, 4, 5] {
            let expected =
                [format!("[-1 {key} 6 8 10]"), format!("[-1 {key}]"), format!("[{key}]")];
            assert_eq!(searched(place, key), expected);
        }
    }
}

#[test]
fn python_choices_and_effects_are_told_apart() {
    let queens = Saved::fixture("python/choices_on_a_board");
    assert_eq!(
        queens.lines("")[2..5],
        [
            "place(board, 1)  (after board[0][0] = 1)",
            "place(board, 2)  (after board[1][0] = 1)",
            "place(board, 2)  (after board[1][1] = 1)"
        ]
    );
    let boxes = queens.text("run.jsonl -f svg");
    assert_eq!(
        [r#"class="changed""#, r#"class="filled""#].map(|it| boxes.matches(it).count()),
        [12, 9]
    );
    assert!(queens.text("run.jsonl -f dot").contains("board[1][2] = 1"));
    assert_eq!(
        Saved::example("maze.py").lines("")[3],
        "solve(maze, 0, 1) → False  (sets maze[0][1] = '*')"
    );

    let path = Saved::fixture("python/choices_on_a_path");
    assert_eq!(path.lines("")[..3], ["walk([])", "walk(['a'])", "walk(['a', 'a'])"]);
}

#[test]
fn python_hits_of_a_memo_are_seen_before() {
    for (saved, memo) in
        [(Saved::example("memo.py"), ""), (Saved::fixture("python/memo_as_argument"), ", memo")]
    {
        let seen: Vec<String> =
            saved.lines("").into_iter().filter(|line| line.contains("seen")).collect();
        assert_eq!(
            seen,
            [format!("fib(2{memo}) → 1 (seen before)"), format!("fib(3{memo}) → 2 (seen before)")]
        );
        assert_eq!(saved.summary().contains("different"), memo.is_empty());
    }
    assert!(!Saved::example("fib.py").text("run.jsonl").contains("seen"));
}

#[test]
fn python_values_keep_what_differs_and_floats_are_rounded_only_in_pictures() {
    let saved = Saved::fixture("python/long_list_and_float");
    let texts = svg_texts(&saved.text("run.jsonl -f svg")).join(" ");
    assert!(
        texts.contains("[100, …, 1], 1.417…") && texts.contains("[100, …, 2], 1.414…"),
        "{texts}"
    );
    assert!(saved.text("run.jsonl").contains("1.4166666666666665"));
}

#[test]
fn python_nodes_go_by_their_links_where_they_look_alike() {
    let saved = Saved::fixture("python/trie");
    assert!(
        saved.lines("").contains(&"add(node.children['b'], '')".into()),
        "{:?}",
        saved.lines("")
    );
}

#[test]
fn c_effects_on_nodes_can_be_read_in_order() {
    let saved = Saved::example("reverse.c");
    assert!(
        saved.lines("")[0].ends_with("(sets head.next.next = head, head.next = NULL)"),
        "{:?}",
        saved.lines("")
    );
}

#[test]
fn c_pointers_to_links_stand_for_their_nodes() {
    let saved = Saved::fixture("c/pointer_to_link");
    let lines = saved.lines("");
    assert!(lines[0].contains("(sets *link = Node(key=1))"), "{lines:?}");
    assert!(lines[2].ends_with("(sets Node(key=1).next = Node(key=2))"), "{lines:?}");
    let stack = saved.text("stack run.jsonl --at-return 3");
    assert!(stack.contains("link = &Node(key=2)") && stack.contains("*link"), "{stack}");
}

#[test]
fn python_helpers_show_the_range_that_they_are_handed() {
    let saved = Saved::fixture("python/helper_with_a_range");
    let text = saved.text("run.jsonl");
    assert!(text.contains("merge(row, 0, 2, 4)  [3 7 1 9] becomes [1 3 7 9]"), "{text}");
    assert_eq!(text.matches(" = [").count(), 1, "{text}");
}

#[test]
fn python_data_of_a_later_root_call_is_not_dated_to_the_start() {
    let saved = Saved::fixture("python/two_root_calls");
    let picture = saved.text("run.jsonl -f svg");
    assert!(picture.contains("At the start, seen = {}"), "{picture}");
    assert!(picture.contains("As count(2, seen) starts, seen = {1: 1, 0: 1}"), "{picture}");
    let stack = saved.text("stack run.jsonl --at-call 2");
    assert!(stack.contains("return (tail call)") && !stack.contains('▢'), "{stack}");
}
