//! Pictures of data.

use std::collections::HashMap;

use serde_json::json;

use super::Saved;
use crate::geometry::assert_tidy;
use crate::latex::compile;
use crate::source::Source;
use crate::support::{snapshot, svg_texts};

const EXAMPLES: [(&str, &str); 5] = [
    ("binary_search.py", "--at-call 2"),
    ("maze.py", "--at-call 9"),
    ("memo.py", "--at-return 2"),
    ("reverse.c", "--at-return 2"),
    ("SearchTree.java", "--at-return 17"),
];

/// Where each text of the data's picture stands.
fn places(svg: &str) -> HashMap<String, [String; 2]> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document
        .descendants()
        .filter(|it| it.has_tag_name("text") && it.attribute("text-anchor") == Some("middle"));
    texts
        .filter_map(|it| {
            Some((it.text()?.into(), ["x", "y"].map(|name| it.attribute(name).unwrap().into())))
        })
        .collect()
}

#[test]
fn each_shape_has_its_picture() {
    let mut texts = String::new();
    for (name, moment) in EXAMPLES {
        let saved = Saved::example(name);
        texts += &format!("{}\n\n", saved.picture(moment));
        for theme in ["light", "dark", "print"] {
            assert_tidy(&saved.text(&format!("stack run.jsonl {moment} -f svg --theme {theme}")));
        }
        assert!(saved.text(&format!("stack run.jsonl {moment} --ascii")).is_ascii());
    }
    snapshot("data-pictures", &texts);
}

#[test]
fn nodes_keep_their_places() {
    for (name, calls) in [("SearchTree.java", 2..=18), ("reverse.c", 1..=4)] {
        let (saved, mut known) = (Saved::example(name), HashMap::new());
        for moment in
            calls.flat_map(|call| [format!("--at-call {call}"), format!("--at-return {call}")])
        {
            let drawn = places(&saved.text(&format!("stack run.jsonl {moment} -f svg")));
            for (key, place) in drawn.into_iter().filter(|(text, _)| text.parse::<u32>().is_ok()) {
                assert_eq!(*known.entry(key).or_insert(place.clone()), place, "{name} {moment}");
            }
        }
        assert!(known.len() >= 4);
    }
}

#[test]
fn python_names_play_no_part_and_only_indices_point() {
    let saved = Saved::fixture("python/misleading_names");
    assert_eq!(
        saved.picture("--at-call 3"),
        "      0  1  2\ngrid  5  6  7\n      ────  ━\n            ▲lo"
    );
}

#[test]
fn python_links_of_any_kind_make_a_list_or_a_tree() {
    assert!(Saved::fixture("python/doubly_linked").picture("").starts_with("(1) ←→ [2] ←→  3"));
    assert!(Saved::fixture("python/ring").picture("").contains("3 ─→ 1"));
    let dicts = Saved::fixture("python/tree_of_dicts");
    assert_eq!(dicts.picture("--at-call 3"), "(1)\n └─ r: [2]  ◄ t");
}

#[test]
fn a_result_is_drawn_though_no_variable_holds_it() {
    for name in ["python/new_nodes", "java/new_nodes", "c/new_nodes"] {
        let saved = Saved::fixture(name);
        assert_eq!(
            saved.picture("--at-return 1").replace('*', " "),
            " 2  ─→  1\n ▲returned",
            "{name}"
        );
        let frame = &saved.stack("--at-return 1")["frames"][0];
        assert!(
            frame["result"]["ref"].is_u64() && frame["variables"].as_object().unwrap().len() == 1
        );
    }
}

#[test]
fn python_too_much_data_shows_what_changes_and_says_what_is_left_out() {
    let saved = Saved::fixture("python/too_much_data");
    let picture = saved.picture("--at-call 2");
    assert!(
        picture.contains("'new'*")
            && picture.contains("of 90 are shown")
            && picture.contains("Not shown: 93 more nodes."),
        "{picture}"
    );
    assert!(saved.picture("--at-call 50").contains("[50]"));
    let bars = Saved::fixture("python/two_hundred_bars");
    assert_eq!(bars.text("stack run.jsonl -f svg").matches("number-bar").count(), 200);
}

#[test]
fn python_data_stays_text_in_every_format() {
    let saved = Saved::fixture("python/awkward_data");
    let texts = svg_texts(&saved.text("stack run.jsonl -f svg"));
    assert!(
        ["'</svg>&'", r"'\x1b[2J'", "'#_^~'", "'<b>'"]
            .iter()
            .all(|it| texts.contains(&it.to_string())),
        "{texts:?}"
    );
    assert!(!saved.text("slides run.jsonl").contains("</svg>&"));
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn pdflatex_shows_data_as_it_is() {
    let saved = Saved::fixture("python/awkward_data");
    assert!(compile(saved.text("stack run.jsonl -f tikz --standalone")).contains("x{$}%"));
}

#[test]
fn python_walls_are_shaded_however_many_there_are() {
    // Only the open cell at the start is marked, and the rest of the maze stays as it is.
    let shaded_cells = |name: &str| {
        let saved = Saved::fixture(name);
        saved.text("stack run.jsonl --at-call 1 -f svg").matches("fill=\"#b9c0c9\"").count()
    };
    assert_eq!(shaded_cells("python/few_walls"), 5);
    assert_eq!(shaded_cells("python/many_walls"), 10);
}

#[test]
fn the_legend_shows_the_marks_that_cells_or_bars_have() {
    for (length, changed, read) in
        [(5, "changed-outline", "read-outline"), (30, "changed", "read-bar")]
    {
        let row = json!({"type": "list", "items": Vec::from_iter(0..length)});
        let events = [
            json!({"event": "start", "sources": {"f.py": "def f(a):\n    a[0] = 9\n    return a[1]\n"}}),
            json!({"event": "call", "function": "f", "line": 1,
                "data": {"frames": {"1": {"a": {"ref": 1}}}, "objects": {"1": row}}}),
            json!({"event": "line", "line": 2, "column": 4, "data": {}}),
            json!({"event": "line", "line": 3, "column": 4,
                "data": {"objects": {"1": {"type": "list", "length": length, "new_items": {"0": 9}}}}}),
            json!({"event": "return", "line": 3, "data": {}}),
        ];
        let saved = Saved(Source::new("run.jsonl", &events.map(|it| format!("{it}\n")).concat()));
        let svg = saved.text("stack run.jsonl -f svg --at-line 3");
        let (picture, legend) =
            svg.split_once("on the stack (at most 1), after 1 call</text>").unwrap();
        for class in [changed, read].map(|it| format!("class=\"{it}\"")) {
            assert!(picture.contains(&class) && legend.contains(&class), "{class} in {svg}");
        }
        assert!(legend.contains("just changed") && legend.contains("read by this line"));
    }
}

#[test]
fn python_stack_figures_explain_their_marks_and_never_misstate_the_depth() {
    let saved = Saved::fixture("python/add_items");
    let figure = |options: &str| saved.text(&format!("stack run.jsonl -f svg {options}"));
    let has = |svg: &str, words: &str| svg_texts(svg).iter().any(|it| it.contains(words));
    let (first, second) = (figure("--at-call 1"), figure("--at-call 2"));
    assert!(has(&first, "the running call") && !has(&first, "waiting"));
    assert!(has(&second, "the waiting calls") && !has(&second, "just changed"));
    assert!(has(&figure("--at-return 7"), "add(items, 6) returns 80"));
    // An empty slot has a dashed outline. There is one for each free depth, or there are none.
    let empty_slots = |svg: &str| svg.matches("stroke-dasharray").count();
    let part = figure("--root 5 --at-call 6");
    assert_eq!([empty_slots(&second), empty_slots(&part)], [0, 2]);
    assert!(has(&part, "Call 6 of calls 5 to 8"));
}
