//! What the figures show. `geometry` checks where they put it.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::support::{
    AWKWARD_RODS, outcome, program, rods_option, run, snapshot, snapshots, succeed, svg_texts, tool,
};

#[test]
fn each_figure_in_each_format() {
    let drawn = ["dot", "mermaid", "svg", "tikz"];
    for (name, arguments, formats) in [
        ("tree-at-move", "2 --at 2", &drawn[..]),
        ("tree-compact-right-folded", "3 --compact --direction right --max-depth 2", &drawn),
        ("merged", "3 --merged", &drawn),
        ("stack", "stack 2 --at 2", &["svg", "tikz"]),
        ("timeline", "timeline 2 --at 2", &["text", "svg", "tikz"]),
        ("growth", "growth 3", &["text", "csv", "json", "svg", "tikz"]),
    ] {
        for format in formats {
            snapshot(&format!("figure-{name}-{format}"), &run(&format!("{arguments} -f {format}")));
        }
    }
    snapshots(&[
        ("figure-tree-standalone-tikz", "1 -f tikz --standalone"),
        ("timeline-4-disks-at-move", "timeline 4 --at 11"),
        ("timeline-base-0-ascii", "timeline 4 --base-case 0 --ascii"),
        ("timeline-folded", "timeline 6 --moves 20..22"),
    ]);
}

/// Each node's label in DOT, split into lines.
fn dot_labels(arguments: &str) -> Vec<Vec<String>> {
    let dot = run(&format!("{arguments} -f dot"));
    let labels = dot.lines().filter_map(|line| line.split_once(" [label=\"")?.1.split_once('"'));
    labels.map(|(label, _)| label.split("\\n").map(String::from).collect()).collect()
}

fn merged_counts(arguments: &str) -> BTreeMap<String, u128> {
    let count =
        |lines: Vec<String>| (lines[0].clone(), lines[1].replace(['×', ','], "").parse().unwrap());
    dot_labels(&format!("{arguments} --merged")).into_iter().map(count).collect()
}

#[test]
fn merged_counts_are_those_of_the_full_tree() {
    for options in ["", "--base-case 0", "--from B --to A", "--max-depth 4"] {
        for disks in 1..=8 {
            let mut counted = BTreeMap::new();
            for lines in dot_labels(&format!("{disks} {options}")) {
                *counted.entry(lines[0].clone()).or_insert(0) += 1;
            }
            assert_eq!(merged_counts(&format!("{disks} {options}")), counted, "{disks} {options}");
        }
    }
}

#[test]
fn merged_edges_lead_to_the_first_and_the_second_call() {
    let (dot, labels) = (
        run("6 --merged -f dot --call-text {n}{from}{to}{aux}"),
        dot_labels("6 --merged --call-text {n}{from}{to}{aux}"),
    );
    let edges: Vec<_> = dot.lines().filter_map(|line| line.trim().split_once(" -> ")).collect();
    assert_eq!(edges.len(), 2 * (15 - 3));
    for (caller, callee) in edges {
        let call = |id: &str| {
            labels[id.split([' ', ';']).next().unwrap()[1..].parse::<usize>().unwrap()][0]
                .as_bytes()
        };
        let &[n, from, to, aux] = call(caller) else { panic!("{caller}") };
        assert_eq!(
            call(callee),
            if callee.contains("dashed") { [n - 1, aux, to, from] } else { [n - 1, from, aux, to] }
        );
    }
}

#[test]
fn sixty_four_disks_merge_into_189_calls() {
    for (base_case, nodes, calls) in [(1, 189, (1 << 64) - 1), (0, 192, (1 << 65) - 1)] {
        let counts = merged_counts(&format!("64 --base-case {base_case}"));
        assert_eq!((counts.len(), counts.values().sum::<u128>()), (nodes, calls));
    }
}

#[test]
fn every_call_is_done_on_the_stack_or_to_come() {
    for at in 1..=15 {
        // The calls that have started, and those still live, by a replay of the events.
        let (mut started, mut live) = (0, 0);
        for line in run("4 --base-case 0 -f jsonl")
            .lines()
            .take_while(|line| !line.contains(&format!("\"number\":{at},")))
        {
            started += usize::from(line.contains("\"call\""));
            live = live + usize::from(line.contains("\"call\""))
                - usize::from(line.contains("\"return\""));
        }
        for command in ["trace", "timeline"] {
            let svg = run(&format!("{command} 4 --base-case 0 --at {at} -f svg"));
            let boxes = |class| svg.matches(&format!("<rect class=\"{class}\"")).count() - 1; // One is the legend's.
            assert_eq!(
                [boxes("done"), boxes("live"), boxes("pending")],
                [started - live, live, 31 - started]
            );
        }
    }
}

#[test]
fn a_tree_on_a_slide_is_no_smaller_than_graphviz_draws_it() {
    for (arguments, least_points) in
        [("4", 12.0), ("4 --at 11", 12.0), ("5 --compact", 15.0), ("5 --compact --at 11", 15.0)]
    {
        let svg = run(&format!("{arguments} -f svg"));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let side = |name| document.root_element().attribute(name).unwrap().parse::<f64>().unwrap();
        let points = 16.0 * (960.0 / side("width")).min(540.0 / side("height"));
        assert!(points >= least_points, "{arguments}: {points} pt");
    }
}

#[test]
fn the_text_timeline_of_4_disks_fits_80_columns() {
    for options in
        ["", "--base-case 0", "--at 15", "--rods source,auxiliary,destination", "--rods 左,中,右"]
    {
        assert!(
            run(&format!("timeline 4 {options}")).lines().all(|line| line.width() <= 80),
            "{options}"
        );
    }
    assert!(run("timeline 5 --max-depth 3 --at 2 --ascii").is_ascii());
}

#[test]
fn hints_go_to_standard_error() {
    for (arguments, hint) in [
        ("4 -f svg", ""),
        ("6 -f svg", "too large to read"),
        ("8 -f dot", "too large to read"),
        ("timeline 7", "too large to read"),
        ("2 -f tikz --rods Ä,é,→", ""),
        ("2 -f tikz --rods α,β,γ", "cannot set 'α'; compile with lualatex"),
        ("stack 2 -f tikz --rods A,B,柱", "cannot set '柱'"),
    ] {
        let outcome = outcome(&mut program(arguments));
        assert_eq!(
            (outcome.status, outcome.stderr.lines().count()),
            (0, usize::from(!hint.is_empty())),
            "{arguments}"
        );
        assert!(outcome.stderr.contains(hint), "{arguments}: {}", outcome.stderr);
    }
}

#[test]
fn any_name_stays_text_in_svg() {
    for names @ [from, aux, to] in AWKWARD_RODS {
        for command in ["trace", "trace --merged", "stack", "timeline"] {
            let texts = svg_texts(&run(&format!("{command} 2 -f svg {}", rods_option(names))));
            assert!(
                texts.contains(&format!("hanoi(2, {from}, {to}, {aux})")),
                "{command}: {texts:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs rsvg-convert"]
fn rsvg_draws_the_largest_figures() {
    let folder = tempfile::tempdir().unwrap();
    let rods = rods_option(AWKWARD_RODS[0]);
    let figures = ["13", "13 --direction right", "64 --merged", "stack 64", "timeline 13"]
        .map(|figure| format!("{figure} {rods}"));
    for arguments in figures.iter().map(String::as_str).chain(["growth 64 --measure"]) {
        succeed(
            tool("rsvg-convert -o figure.png")
                .current_dir(&folder)
                .write_stdin(run(&format!("{arguments} -f svg"))),
        );
        assert!(
            std::fs::read(folder.path().join("figure.png")).unwrap().starts_with(b"\x89PNG"),
            "{arguments}"
        );
    }
}
