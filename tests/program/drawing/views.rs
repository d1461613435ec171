//! A drawing in each view, from saved runs.

use serde_json::{Value, json};

use super::{drawers, shapes};
use crate::docs::{read, root};
use crate::player::Player;
use crate::saved::Saved;
use crate::support::{snapshot, svg_texts};

fn koch() -> Saved {
    Saved::example("koch.py")
}

fn squares() -> Saved {
    Saved::fixture("python/turtle_shapes")
}

/// One attribute of each element with this class, in the order of painting.
fn attributes(svg: &str, class: &str, attribute: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let found = document.descendants().filter(|it| it.attribute("class") == Some(class));
    found.map(|it| it.attribute(attribute).unwrap_or_default().into()).collect()
}

fn corners(path: &str) -> usize {
    path.matches(['M', 'L']).count()
}

/// The corners of a Koch curve after its start, by cutting each line into four.
fn koch_corners([x, y]: [f64; 2], to: [f64; 2], level: u32) -> Vec<[f64; 2]> {
    if level == 0 {
        return vec![to];
    }
    let (dx, dy, rise) = (to[0] - x, to[1] - y, 3f64.sqrt() / 6.0);
    let along = |share: f64, aside: f64| [x + share * dx - aside * dy, y + share * dy + aside * dx];
    let cuts = [[x, y], along(1.0 / 3.0, 0.0), along(0.5, rise), along(2.0 / 3.0, 0.0), to];
    cuts.windows(2).flat_map(|ends| koch_corners(ends[0], ends[1], level - 1)).collect()
}

#[test]
fn json_has_each_stroke_of_a_curve_and_the_call_that_drew_it() {
    let stack = koch().stack("--at-return 1");
    assert_eq!(drawers(&stack), [3, 4, 5, 6, 8, 9, 10, 11, 13, 14, 15, 16, 18, 19, 20, 21]);
    for (shape, corner) in shapes(&stack).iter().zip(koch_corners([0.0, 0.0], [270.0, 0.0], 2)) {
        let end: [f64; 2] = serde_json::from_value(shape["points"][1].clone()).unwrap();
        assert!((end[0] - corner[0]).hypot(end[1] - corner[1]) < 1e-6, "{end:?} {corner:?}");
    }
    assert_eq!(stack["turtles"], json!([{"at": [270.0, 0.0], "heading": 0.0}]));
}

#[test]
fn a_moment_has_only_what_is_drawn_by_then() {
    let counts = ["--at-call 3", "--at-return 3", "--at-call 7", "--at-return 7"]
        .map(|moment| shapes(&koch().stack(moment)).len());
    assert_eq!(counts, [0, 1, 4, 8]);
    assert_eq!(Saved::example("fib.py").stack("").get("drawing"), None);
}

#[test]
fn a_helpers_shapes_are_its_callers_and_those_of_the_main_part_are_nobodys() {
    let stack = squares().stack("--at-return 1");
    assert_eq!(drawers(&stack), [0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 2]);
    snapshot("drawing_json", &squares().text("stack run.jsonl --at-call 2 -f json"));
}

#[test]
fn a_fold_keeps_its_calls_shapes_and_a_root_only_its_own() {
    let saved = koch();
    saved.text("run.jsonl --max-depth 2 -o folded.jsonl");
    let folded = saved.json("stack folded.jsonl --at-return 1");
    assert_eq!(drawers(&folded), [[2; 4], [7; 4], [12; 4], [17; 4]].concat());
    assert_eq!(drawers(&koch().stack("--root 7 --at-return 7")), [8, 9, 10, 11]);
    let start = koch().stack("--root 7 --at-call 7");
    assert_eq!(start["turtles"], json!([{"at": [90.0, 0.0], "heading": 60.0}]));
}

#[test]
fn the_frame_never_moves_and_the_running_calls_part_has_a_halo() {
    let figure = |moment: &str| koch().text(&format!("stack run.jsonl {moment} -f svg"));
    let [start, middle, end] = ["--at-call 3", "--at-return 7", "--at-return 1"].map(figure);
    let size = |svg: &str| ["width", "height"].map(|side| attributes(svg, "canvas", side));
    assert_eq!([size(&start), size(&middle)], [size(&end), size(&end)]);
    let [halo, pen] = ["halo", "pen"].map(|class| attributes(&middle, class, "d"));
    assert_eq!([corners(&pen[0]), corners(&halo[0])], [5, 5]);
    assert_eq!(halo[0], pen[1]);
    assert!(attributes(&end, "pen", "d")[0].starts_with(&pen[0]));
    assert!(attributes(&end, "halo", "d").is_empty());
    assert_eq!(attributes(&start, "turtle", "d").len(), 1);
}

#[test]
fn a_fill_lies_under_its_outline_and_keeps_its_colour_in_the_dark() {
    let svg = squares().text("stack run.jsonl --at-return 1 --theme dark -f svg");
    assert_eq!(attributes(&svg, "pen-fill", "fill"), ["#ffd700", "#ffd700", "#0080ff", "#ff0000"]);
    assert_eq!(attributes(&svg, "canvas", "fill"), ["#eeeeff"]);
    let classes = svg.split("class=\"").filter_map(|it| it.split('"').next());
    let layers: Vec<&str> = classes.filter(|it| it.starts_with("pen")).take(6).collect();
    assert_eq!(layers[..5], ["pen", "pen-fill", "pen", "pen-fill", "pen"]);
}

#[test]
fn each_box_of_a_small_tree_has_what_its_call_drew() {
    let pictures = |options: &str| -> Vec<usize> {
        let svg = koch().text(&format!("run.jsonl -f svg {options}"));
        attributes(&svg, "pen", "d").iter().map(|path| corners(path) - 1).collect()
    };
    assert_eq!(pictures(""), [vec![16], [4, 1, 1, 1, 1].repeat(4)].concat());
    assert_eq!(pictures("--max-depth 2"), [16, 4, 4, 4, 4]);
    assert_eq!(pictures("--at-call 7"), [4, 1, 1, 1, 1]);
    assert_eq!(pictures("--blank calls"), [0; 0]);
}

#[test]
fn a_hole_in_a_small_picture_is_not_white_on_white() {
    let svg = Saved::fixture("python/cuts_holes").text("run.jsonl -f svg");
    assert_eq!(attributes(&svg, "canvas", "fill"), ["#8c959f"; 2]);
    assert!(!koch().text("run.jsonl -f svg").contains("#8c959f"));
}

#[test]
fn every_page_of_a_deck_has_the_drawing_and_the_last_has_its_end() {
    let saved = squares();
    saved.text("slides run.jsonl -f svg -o pages");
    let mut pages: Vec<_> = std::fs::read_dir(saved.0.folder().join("pages")).unwrap().collect();
    pages.sort_by_key(|page| page.as_ref().unwrap().path());
    let pages =
        pages.into_iter().map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap());
    let pages: Vec<String> = pages.collect();
    assert!(pages.iter().all(|page| attributes(page, "canvas", "x").len() == 1));
    let has_words = |page: &String| svg_texts(page).contains(&r"<b>&\x_1%".into());
    assert_eq!(pages.iter().position(has_words), Some(pages.len() - 1));
    assert!(
        saved
            .text("slides run.jsonl -f beamer")
            .contains(r"\&\texttt{\char92}x\texttt{\char95}1\%")
    );
}

#[test]
fn the_player_knows_each_steps_part_and_each_calls() {
    let player = Player::of(&koch(), "");
    let [start, end] = player.life(6);
    let part =
        |step: usize| -> Value { player.drawing()["steps"][step].as_array().unwrap()[..2].into() };
    assert_eq!([part(start), part(end)], [json!([4, [4, 4]]), json!([8, [4, 8]])]);
    assert_eq!(*player.shapes_of(6), json!([4, 8]));
}

#[test]
fn text_has_the_outlines() {
    let stack = |options: &str| koch().text(&format!("stack run.jsonl --at-return 7 {options}"));
    snapshot("drawing_as_text", &[stack(""), stack("--ascii")].join("\n"));
}

#[test]
fn the_readmes_fractal_is_fresh() {
    assert!(
        read("README.md").contains("`hanoi-trace slides blossom.py --width 720 -o blossom.gif`")
    );
    let saved = Saved::example("blossom.py");
    saved.text("slides run.jsonl --width 720 -o blossom.gif");
    let gifs = [saved.0.folder(), &root().join("docs/figures")]
        .map(|folder| std::fs::read(folder.join("blossom.gif")).unwrap());
    assert!(gifs[0] == gifs[1], "the README's fractal is stale");
}
