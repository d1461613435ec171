//! Decks of a program, with a page for each step.

use super::in_each_language;
use crate::geometry::assert_tidy;
use crate::player::Player;
use crate::saved::Saved;
use crate::source::files_in;
use crate::support::svg_texts;

#[test]
fn each_page_tells_its_step_as_the_player_does() {
    for saved in in_each_language("ping_pong") {
        saved.text("slides run.jsonl -f svg -o pages/");
        let (pages, steps) =
            (files_in(&saved.0.folder().join("pages")), Player::of(&saved, "").steps());
        assert_eq!(pages.len(), steps.len());
        for (page, step) in pages.values().zip(steps) {
            let texts = svg_texts(str::from_utf8(page).unwrap()).join(" ");
            assert!(texts.contains(&step.happened), "{}: {texts}", step.happened);
        }
    }
}

#[test]
fn pages_with_data_are_tidy_and_show_it_as_it_grows() {
    for saved in in_each_language("tree") {
        saved.text("slides run.jsonl -f svg -o pages/");
        let mut counts = Vec::new();
        for page in files_in(&saved.0.folder().join("pages")).values() {
            let svg = str::from_utf8(page).unwrap();
            assert_tidy(svg);
            let keys = ["30", "40", "50", "70"].map(String::from);
            counts.push(svg_texts(svg).iter().filter(|it| keys.contains(it)).count());
        }
        counts.dedup();
        assert_eq!(counts, [0, 1, 2, 3, 4]);
    }
}

#[test]
fn beamer_has_a_frame_for_each_step() {
    for saved in in_each_language("maze_walk") {
        let deck = saved.text("slides run.jsonl -f beamer");
        // There is one for the start, and one for each call and each return.
        assert_eq!(deck.matches(r"\begin{frame}").count(), 1 + 2 * 7);
        assert!(!deck.contains("{#}") && deck.contains(r"\#"), "the walls are not escaped");
    }
}

#[test]
fn a_folded_call_is_on_the_page_that_shows_its_line() {
    let saved = Saved::fixture("python/counts_moves");
    saved.text("slides run.jsonl --max-depth 2 -f svg -o pages/");
    let pages = files_in(&saved.0.folder().join("pages"));
    let texts = pages.values().map(|page| svg_texts(str::from_utf8(page).unwrap()));
    let is_after_a_fold = |texts: &Vec<String>| texts.iter().any(|it| it.contains("folded: 3"));
    let pages: Vec<Vec<String>> = texts.filter(is_after_a_fold).collect();
    assert_eq!(pages.len(), 2);
    for (texts, frame) in pages.iter().flat_map(|it| [(it, "hanoi(2)"), (it, "hanoi(1)")]) {
        assert!(texts.iter().any(|it| it == frame), "{frame}: {texts:?}");
    }
}
