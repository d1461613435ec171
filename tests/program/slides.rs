//! The Beamer deck and the SVG pages. The HTML player is driven in `browser`.

use std::fs;
use std::path::Path;

use crate::geometry::assert_tidy;
use crate::latex::pdflatex;
use crate::support::{
    AWKWARD_RODS, json, program, refusal, rods_option, run, run_in, snapshot, snapshot_refusals,
    svg_texts,
};

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn pages(arguments: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("slides {arguments} -f svg -o ."));
    names_in(folder.path())
        .iter()
        .map(|name| fs::read_to_string(folder.path().join(name)).unwrap())
        .collect()
}

fn moves_shown(arguments: &str) -> Vec<u64> {
    let counter = |page: &String| {
        svg_texts(page)
            .iter()
            .find_map(|text| text.strip_prefix("move ")?.split_once(" of ")?.0.parse().ok())
    };
    pages(arguments).iter().map(|page| counter(page).unwrap()).collect()
}

#[test]
fn the_look_and_the_story() {
    snapshot("slides-svg-page", &pages("2")[2]);
    snapshot("slides-beamer", &run("slides 1 -f beamer"));
    for (name, arguments) in [
        ("base-1", "2"),
        ("base-0", "1 --base-case 0"),
        ("folded", "3 --max-depth 2 --move-text {from}{to}"),
    ] {
        let story = pages(&format!("{arguments} --every event"))
            .into_iter()
            .map(|page| svg_texts(&page)[..2].join(" ") + "\n");
        snapshot(&format!("slides-story-{name}"), &story.collect::<String>());
    }
}

#[test]
fn there_is_a_page_for_the_start_and_for_each_move_or_event() {
    assert_eq!(moves_shown("3"), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(moves_shown("4 --moves 6..9"), [5, 6, 7, 8, 9]);
    assert_eq!(moves_shown("4 --moves 8"), [7, 8]);
    assert_eq!(moves_shown("4 --max-depth 2"), [0, 7, 8, 15]);
    assert_eq!(moves_shown("2 --moves 2..3 --every event"), [1, 1, 2, 2, 3, 3, 3]);
    assert_eq!(moves_shown("0 --base-case 0"), [0]);
    for base_case in [0, 1] {
        let events = run(&format!("3 --base-case {base_case} -f jsonl")).lines().count() - 2;
        assert_eq!(pages(&format!("3 --base-case {base_case} --every event")).len(), 1 + events);
    }
}

#[test]
fn each_page_shows_the_stack_of_its_move() {
    for (number, page) in pages("4").iter().enumerate().skip(1) {
        let label = |frame: &serde_json::Value| {
            format!("hanoi({}, {}, {}, {})", frame["n"], frame["from"], frame["to"], frame["aux"])
                .replace('"', "")
        };
        let stack: Vec<String> = json(&format!("stack 4 --at {number} -f json"))["frames"]
            .as_array()
            .unwrap()
            .iter()
            .map(label)
            .collect();
        let texts = svg_texts(page);
        let shown: Vec<String> = texts
            .windows(2)
            .filter(|pair| pair[1].contains(", then "))
            .map(|pair| pair[0].clone())
            .collect();
        assert_eq!(shown, stack, "move {number}");
    }
}

#[test]
fn nothing_overlaps_or_jumps_from_page_to_page() {
    let long_names = rods_option(["left", &"W".repeat(32), "右"]);
    for arguments in
        ["3 --every event", "5 --base-case 0", "64 --moves 1..4", &format!("3 {long_names}")]
    {
        let placing = |page: &str| {
            let lines = page
                .lines()
                .filter(|line| line.starts_with("<svg") || line.starts_with("<g transform"));
            let fonts = page
                .lines()
                .filter(|line| line.starts_with("<text"))
                .take(2)
                .map(|line| line.split('>').next().unwrap());
            lines.chain(fonts).map(String::from).collect::<Vec<_>>()
        };
        let pages = pages(arguments);
        for page in &pages {
            assert_tidy(page);
            assert_eq!(placing(page), placing(&pages[0]), "{arguments}");
        }
    }
}

#[test]
fn stale_pages_go_and_other_files_stay() {
    let folder = tempfile::tempdir().unwrap();
    let frames = folder.path().join("frames");
    run_in(folder.path(), "slides 3 -o frames/");
    run_in(folder.path(), "3 -o frames/tree.svg");
    fs::copy(frames.join("page-005.svg"), frames.join("page-5.svg")).unwrap();
    fs::write(frames.join("page-009.svg"), "<svg>mine</svg>").unwrap();
    run_in(folder.path(), "slides 1 -o frames");
    let kept = ["page-000.svg", "page-001.svg", "page-009.svg", "page-5.svg", "tree.svg"];
    assert_eq!(names_in(&frames), kept);

    assert!(
        refusal(program("slides 4 -o frames").current_dir(&folder))
            .contains("page-009.svg' was not made by hanoi-trace")
    );
    assert_eq!(names_in(&frames), kept);
    assert!(fs::read_to_string(frames.join("page-000.svg")).unwrap().contains("of 1 disk"));
}

#[test]
fn the_player_for_10_disks_is_under_2_megabytes() {
    let long_names = ["柱", "棒", "杭"].map(|letter| letter.repeat(32));
    for options in [String::new(), rods_option(long_names.each_ref().map(String::as_str))] {
        assert!(run(&format!("slides 10 --base-case 0 {options}")).len() < 2_000_000);
    }
}

#[test]
fn refusals() {
    let commands = [
        "step 3",
        "slides 12",
        "slides 8 -f beamer",
        "slides 3 -f svg",
        "slides 3 -o a.svg",
        "slides 3 --every event",
    ];
    snapshot_refusals("error-slides", &commands);
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn pdflatex_compiles_the_deck() {
    let awkward = format!("2 --every event {}", rods_option(AWKWARD_RODS[0]));
    for (arguments, page_count, expected) in [
        ("3", 8, "move 7 of 7"),
        (&awkward, 10, "<b>$x_%#"),
        ("9 --moves ..25", 26, "of 511"),
        ("7", 128, "move 127"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), &format!("slides {arguments} -o deck.tex"));
        let text = pdflatex(folder.path(), "deck");
        assert!(
            text.matches('\x0c').count() == page_count && text.contains(expected),
            "{arguments}: {text}"
        );
    }
}
