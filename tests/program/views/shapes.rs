//! The less common shapes of data, and data that is too large to show whole.

use crate::saved::Saved;

/// The cells of each row of a grid, without their marks and the indices beside them.
fn grid_rows(picture: &str) -> Vec<String> {
    let cells = |line: &str| {
        let unmarked = line.split('◄').next().unwrap().replace(['(', ')', '[', ']', '*'], " ");
        unmarked.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    picture.lines().skip(1).map(cells).collect()
}

#[test]
fn strings_that_are_indexed_twice_are_a_grid() {
    let picture = Saved::fixture("java/strings_as_grid").picture("--at-call 2");
    assert_eq!(grid_rows(&picture), ["0 1 2", "0 a b #", "1 c d #", "▲c"]);
}

#[test]
fn an_array_of_structs_is_a_grid_with_a_column_for_each_field() {
    let picture = Saved::fixture("c/row_of_structs").picture("--at-call 2");
    assert_eq!(grid_rows(&picture), ["weight worth", "0 3 40", "1 5 60"]);
    assert!(picture.ends_with("60]  ◄ i"), "{picture}");
}

#[test]
fn nested_lists_that_the_recursion_descends_into_are_a_tree() {
    assert_eq!(
        Saved::fixture("python/nested_lists").picture("--at-call 5"),
        "(1 _)\n └─ (2 _)\n     └─ [3 4]  ◄ item"
    );
}

#[test]
fn a_pointer_that_walks_an_array_points_into_one_picture() {
    let saved = Saved::fixture("c/pointer_walk");
    assert_eq!(
        saved.picture("--at-call 2"),
        "        0   1   2\narray  10  20  30\n       ──  ━━━━━━\n            ▲p"
    );
    assert_eq!(saved.lines("")[2..4], ["sum([30], 1) → 30", "sum([], 0) → 0"]);
}

#[test]
fn of_many_rows_those_that_change_or_are_indexed_are_drawn_first() {
    let stack = Saved::fixture("python/six_rows").text("stack run.jsonl --at-call 2");
    let data = stack.split_once("\nData\n").unwrap().1;
    let is_row =
        |line: &&str| line.trim_start().starts_with(char::is_alphabetic) && line.starts_with(' ');
    let rows: Vec<&str> = data.lines().filter(is_row).map(str::trim).collect();
    assert_eq!(
        rows,
        ["changed  5* 0", "e  5  5", "a  1  1", "b  2  2", "c = [3, 3]", "d = [4, 4]"]
    );
}

#[test]
fn the_part_of_a_tall_grid_that_is_shown_follows_the_running_call() {
    let saved = Saved::fixture("java/tall_grid");
    for (moment, row) in [("--at-call 1", 0), ("--at-return 2", 9), ("--at-return 3", 18)] {
        let picture = saved.picture(moment);
        let marked = picture.lines().find(|line| line.ends_with("◄ row")).expect(&picture);
        assert_eq!(marked.split_whitespace().next().unwrap(), row.to_string());
        // Besides the rows, it has a name, the columns' numbers and a note.
        assert!(
            picture.lines().count() <= 12 + 3 && picture.ends_with("of 20 are shown."),
            "{picture}"
        );
    }
}

#[test]
fn a_large_tree_shows_the_running_call_and_counts_the_other_nodes() {
    let saved = Saved::fixture("cpp/big_tree");
    for (call, key) in (1..).zip([32, 48, 56, 60, 62, 63]) {
        let picture = saved.picture(&format!("--at-call {call}"));
        let (tree, note) = picture.split_once("\nNot shown: ").expect(&picture);
        let left_out: usize = note.split(' ').next().unwrap().parse().unwrap();
        assert!(tree.contains(&format!("[{key}]  ◄ node")), "{picture}");
        assert_eq!(tree.lines().count() + left_out, 63, "{picture}");
    }
}
