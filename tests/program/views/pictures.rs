//! Pictures of data that are the same in every language.

use super::in_each_language;
use crate::saved::Saved;
use crate::support::svg_texts;

#[test]
fn a_linked_list_is_drawn_alike_whatever_kind_of_pointer_links_it() {
    for saved in in_each_language("list") {
        assert_eq!(saved.picture("--at-call 2"), "(10) ─→ [20] ─→  30\n         ▲node");
        assert_eq!(saved.picture("--at-call 4"), "(10) ─→ (20) ─→ (30)");
    }
}

#[test]
fn a_maze_marks_the_path_of_the_waiting_calls() {
    let expected = [
        "maze",
        "      0   1   2",
        "  0  (*) (*)  #",
        "  1   #  [.]  #   ◄ row",
        "  2   #   #   #",
        "          ▲col",
    ];
    for saved in in_each_language("maze_walk") {
        assert_eq!(saved.picture("--at-call 4"), expected.join("\n"));
    }
}

#[test]
fn a_string_that_the_code_indexes_is_a_row_of_letters() {
    for saved in in_each_language("palindrome") {
        let picture = saved.picture("--at-call 2");
        let lines: Vec<&str> = picture.lines().collect();
        let letters: Vec<&str> = lines[1].split_whitespace().take(6).collect();
        assert_eq!(letters, ["word", "l", "e", "v", "e", "l"]);
        let columns_of = |line: &str, mark: char| -> Vec<usize> {
            (0..)
                .zip(line.chars())
                .filter(|(_, it)| *it == mark)
                .map(|(column, _)| column)
                .collect()
        };
        assert_eq!(columns_of(lines[3], '▲'), columns_of(lines[1], 'e'), "{picture}");
    }
}

#[test]
fn a_map_gains_a_column_for_each_new_key() {
    for language in ["python", "java", "cpp"] {
        let saved = Saved::fixture(&format!("{language}/stairs"));
        assert!(saved.picture("--at-return 4").starts_with("      2\nmemo  2*\n"), "{language}");
        assert!(saved.picture("--at-return 2").starts_with("      2  3  4\nmemo  2  3  5*\n"));
    }
}

#[test]
fn a_theme_changes_the_colours_of_a_picture_and_nothing_that_it_says() {
    for saved in in_each_language("maze_walk") {
        let [light, dark, print] = ["light", "dark", "print"].map(|theme| {
            saved.text(&format!("stack run.jsonl --at-call 4 -f svg --theme {theme}"))
        });
        assert!(light != dark && light != print && dark != print);
        assert_eq!(svg_texts(&light), svg_texts(&dark));
        assert_eq!(svg_texts(&light), svg_texts(&print));
    }
}

#[test]
fn tikz_draws_every_cell_and_node_that_svg_draws() {
    for (program, cells) in
        [("quicksort", &["10", "20", "50", "70", "90"][..]), ("tree", &["30", "50"])]
    {
        for saved in in_each_language(program) {
            let figure =
                |format: &str| saved.text(&format!("stack run.jsonl --at-call 4 -f {format}"));
            let (texts, tikz) = (svg_texts(&figure("svg")), figure("tikz"));
            for cell in cells {
                assert!(texts.iter().any(|it| it == cell), "{cell}: {texts:?}");
                assert!(tikz.contains(&format!("{{{cell}}}")), "{cell}: {tikz}");
            }
        }
    }
}

#[test]
fn a_map_is_a_grid_only_if_every_key_is_a_pair_of_small_integers() {
    let saved = Saved::fixture("python/pair_keys");
    assert_eq!(saved.picture("--at-call 2"), "data\n      0   1\n  0   _   5\n  1   6   _");
    for near_miss in 2..=7 {
        let picture = saved.picture(&format!("--at-call {}", 2 * near_miss));
        assert!(picture.contains("(0, 1)"), "{picture}");
    }
}

#[test]
fn a_grid_has_marks_only_if_every_cell_is_a_boolean() {
    let saved = Saved::fixture("python/pair_keys");
    assert_eq!(saved.picture("--at-call 16"), "data\n      0   1\n  0   ●   ·\n  1   ·   ·");
    assert!(saved.picture("--at-call 18").contains("True"));
}

#[test]
fn a_tree_keeps_its_root_and_its_sides_however_it_is_first_reached() {
    let picture = Saved::fixture("python/parent_links").picture("");
    let rows: Vec<&str> = picture.lines().map(str::trim).take(5).collect();
    let expected = [
        "[50]  ◄ node",
        "├─ left: (30)",
        "│   ├─ left: (20)",
        "│   └─ right:  40",
        "└─ right:  70",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_board_that_is_nearly_full_shows_both_players_marks() {
    let texts =
        crate::support::svg_texts(&Saved::fixture("python/tic_tac_toe").text("run.jsonl -f svg"));
    let marks = ["X", "O", "."].map(|mark| texts.iter().filter(|it| *it == mark).count());
    assert_eq!(marks, [22, 19, 0]);
}
