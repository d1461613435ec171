//! Pictures of data.

use std::collections::HashMap;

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
#[ignore = "needs Python, a JDK and a C compiler"]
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
#[ignore = "needs a JDK and a C compiler"]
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
#[ignore = "needs Python"]
fn python_names_play_no_part_and_only_indices_point() {
    let saved = Saved::python(
        "
        def tree(grid, lo, i):
            if grid[lo] < 7: tree(grid, lo + 1, i)
        tree([5, 6, 7], 0, 1)",
    );
    assert_eq!(
        saved.picture("--at-call 3"),
        "      0  1  2\ngrid  5  6  7\n      ────  ━\n            ▲lo"
    );
}

#[test]
#[ignore = "needs Python"]
fn python_links_of_any_kind_make_a_list_or_a_tree() {
    let node = "
        class N:
            def __init__(self, v, prev=None): self.v, self.prev, self.next = v, prev, None
        def walk(node, n):
            if n: walk(node.next, n - 1)
        a = N(1); b = a.next = N(2, a); c = b.next = N(3, b)
        ";
    assert!(
        Saved::python(&format!("{node}walk(a, 1)")).picture("").starts_with("(1) ←→ [2] ←→  3")
    );
    assert!(Saved::python(&format!("{node}c.next = a; walk(a, 1)")).picture("").contains("3 ─→ 1"));
    let dicts = Saved::python(
        "
        def size(t): return 0 if t is None else 1 + size(t['l']) + size(t['r'])
        size({'k': 1, 'l': None, 'r': {'k': 2, 'l': None, 'r': None}})",
    );
    assert_eq!(dicts.picture("--at-call 3"), "(1)\n └─ r: [2]  ◄ t");
}

#[test]
#[ignore = "needs Python, a JDK and a C compiler"]
fn a_result_is_drawn_though_no_variable_holds_it() {
    for (name, text) in [
        (
            "new.py",
            "class N:\n  def __init__(s, v, next): s.v, s.next = v, next\ndef up(n): return N(n, up(n - 1)) if n else None\nup(2)",
        ),
        (
            "New.java",
            "public class New { static class N { int v; N next; N(int a, N b) { v = a; next = b; } }\nstatic N up(int n) { return n == 0 ? null : new N(n, up(n - 1)); }\npublic static void main(String[] a) { up(2); } }",
        ),
        (
            "new.c",
            "#include <stdlib.h>\nstruct n { int v; struct n *next; };\nstruct n *make(int v, struct n *next) { struct n *m = malloc(sizeof *m); m->v = v; m->next = next; return m; }\nstruct n *up(int n) { return n ? make(n, up(n - 1)) : 0; }\nint main(void) { up(2); }",
        ),
    ] {
        let saved = Saved::of(Source::new(name, text));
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
#[ignore = "needs Python"]
fn python_too_much_data_shows_what_changes_and_says_what_is_left_out() {
    let saved = Saved::python(
        "
        class N:
            def __init__(self, v, next): self.v, self.next = v, next
        def f(words, node, n):
            words[70] = 'new'
            if n: f(words, node.next, n - 1)
        head = None
        for v in range(100): head = N(v, head)
        f(['old'] * 90, head, 50)",
    );
    let picture = saved.picture("--at-call 2");
    assert!(
        picture.contains("'new'*")
            && picture.contains("of 90 are shown")
            && picture.contains("Not shown: 93 more nodes."),
        "{picture}"
    );
    assert!(saved.picture("--at-call 50").contains("[50]"));
    let bars = Saved::python("def f(a, i):\n    if a[i]: f(a, i - 1)\nf(list(range(200)), 3)");
    assert_eq!(bars.text("stack run.jsonl -f svg").matches("number-bar").count(), 200);
}

#[test]
#[ignore = "needs Python, pdflatex and pdftotext"]
fn python_data_stays_text_in_every_format() {
    let saved = Saved::python(
        r"
        def f(row, table, n):
            if n: f(row, table, n - 1)
        f(['</svg>&', '\\x{$}%', '\x1b[2J'], {'#_^~': '<b>'}, 1)",
    );
    let texts = svg_texts(&saved.text("stack run.jsonl -f svg"));
    assert!(
        ["'</svg>&'", r"'\x1b[2J'", "'#_^~'", "'<b>'"]
            .iter()
            .all(|it| texts.contains(&it.to_string())),
        "{texts:?}"
    );
    assert!(compile(saved.text("stack run.jsonl -f tikz --standalone")).contains("x{$}%"));
    assert!(!saved.text("slides run.jsonl").contains("</svg>&"));
}

#[test]
#[ignore = "needs Python"]
fn python_walls_are_shaded_however_many_there_are() {
    // Only the open cell at the start is marked, and the rest of the maze stays as it is.
    let shaded_cells = |rows: &str| {
        let saved = Saved::python(&format!(
            "
            def visit(maze, n):
                maze[0][0] = '*'
                if n: visit(maze, n - 1)
            visit([list(row) for row in '{rows}'.split()], 1)"
        ));
        saved.text("stack run.jsonl --at-call 1 -f svg").matches("fill=\"#b9c0c9\"").count()
    };
    assert_eq!(shaded_cells(".#.# .#.# .#.. ...."), 5);
    assert_eq!(shaded_cells(".### .### ..## #..#"), 10);
}

#[test]
#[ignore = "needs Python"]
fn python_stack_figures_explain_their_marks_and_never_misstate_the_depth() {
    let saved = Saved::python(
        "
        def add(items, i):
            return items[i] + add(items, i + 1) if i < len(items) else 0
        add([20, 30, 40, 50, 60, 70, 80], 0)",
    );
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
