//! Three rules of `embed`, over seeded random notes: no marker is skipped in silence, what it
//! writes passes its check, and a block builds without touching its neighbours.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::embed::{Course, blocks};
use crate::support::{succeed, tool};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Filled,
    Example,
    Reported,
}
use Fate::{Example, Filled, Reported};

/// What comes before a block, the indent of its markers, what comes after, and what must become of it.
type Place = (&'static str, &'static str, &'static str, Fate);

/// The first seven are CommonMark.
const MARKDOWN: &[Place] = &[
    ("", "", "## Next\n", Filled),
    ("Text\n", "", "More\n", Filled),
    ("1. Item\n\n", "   ", "2. Item\n", Filled),
    ("> Quoted\n", "> ", "", Filled),
    ("<details>\n", "    ", "</details>\n", Filled),
    ("<details>\n", "", "\n</details>\n", Filled),
    ("", "\u{a0}", "", Filled),
    ("!!! example\n", "    ", "", Filled),
    ("??? tip \"Tip\"\n\n    === \"Tab\"\n\n", "        ", "", Filled),
    ("Text[^é]\n\n[^é]: Note\n\n", "    ", "", Filled),
    ("````{tab-set}\n```{admonition} Title\n", "", "```\n````\n", Filled),
    (":::{note}\n", "", ":::\n", Filled),
    ("Text\n", "    ", "", Filled),
    ("~~~\n", "", "~~~\n", Example),
    ("!!! note\n\n    ```md\n", "    ", "    ```\n", Example),
    ("````{note}\n```\n", "", "```\n````\n", Example),
    ("Text\n\n", "    ", "", Reported),
    ("a.  Item\n\n", "    ", "", Reported),
    ("```{unheard-of}\n", "", "```\n", Reported),
    ("", "Text ", "", Reported),
];
const TYPST: &[Place] = &[
    ("A 3\" disk is `s = \"a\"` here.\n", "", "", Filled),
    ("#let tick = \"`\"\n- Item\n", "  ", "", Filled),
    ("```\n", "", "```\n", Example),
    ("/*\n", "", "*/\n", Reported),
    ("A ` tick\n", "", "and ` another\n", Reported),
];
const RST: &[Place] = &[
    ("Text ``a::``\n\n", "", "", Filled),
    (".. note::\n\n", "   ", "", Filled),
    ("Like so::\n\n", "   ", "", Example),
    (".. code-block:: rst\n\n", "   ", "", Example),
    ("", "* ", "", Reported),
];
const MDX: &[Place] = &[
    ("A ` tick\n\n", "", "", Filled),
    ("<Tabs>\n\n", "    ", "\n</Tabs>\n", Filled),
    ("<Tabs>\n    ```mdx\n", "    ", "    ```\n</Tabs>\n", Example),
    ("", "Text ", "", Reported),
];
const LATEX: &[Place] = &[
    ("\\item One\n", "  ", "", Filled),
    ("\\begin{verbatim}\n", "", "\\end{verbatim}\n", Example),
    ("", "%", "", Reported),
    ("\\begin{comment}\n", "", "\\end{comment}\n", Reported),
];

/// Notes with a block in each place, and the line of each opening marker.
fn notes(name: &str, places: &[(Place, bool)]) -> (String, Vec<usize>) {
    let (mut text, mut lines) = (String::new(), Vec::new());
    for (index, ((before, indent, after, _), is_figure)) in places.iter().enumerate() {
        let output =
            if *is_figure { format!("-o block{index}x.png --width 16") } else { String::new() };
        text += &format!("Part {index}.\n\n{before}");
        lines.push(text.lines().count() + 1);
        let markers = blocks(name, &[&format!("stack 1 --call-text block{index}x {output}")]);
        text.extend(markers.lines().map(|marker| format!("{indent}{marker}\n")));
        text += &format!("{after}\n");
    }
    (text, lines)
}

fn for_random_notes(places: &'static [Place], cases: u32, check: impl Fn(&[(Place, bool)])) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    };
    let chosen = prop::collection::vec((prop::sample::select(places), any::<bool>()), 1..8);
    let every: Vec<_> = places.iter().flat_map(|&place| [(place, false), (place, true)]).collect();
    check(&every);
    let checked = TestRunner::new(config).run(&chosen, |chosen| {
        check(&chosen);
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn every_marker_is_filled_or_an_example_or_reported_and_then_passes_the_check() {
    for (name, places) in
        [("a.md", MARKDOWN), ("a.typ", TYPST), ("a.rst", RST), ("a.mdx", MDX), ("a.tex", LATEX)]
    {
        for_random_notes(places, 8, |chosen| {
            let (text, lines) = notes(name, chosen);
            let course = Course::new(name, &text);
            let first = course.attempt("");
            assert_eq!(
                (first.status, course.attempt("--check").status),
                (0, 0),
                "{text}\n{}",
                first.stderr
            );
            let filled = course.read(name);
            let content: String =
                filled.lines().filter(|line| !line.contains("hanoi-trace")).collect();
            for (index, (((.., fate), _), line)) in chosen.iter().zip(lines).enumerate() {
                let found = (
                    content.contains(&format!("block{index}x")),
                    first.stderr.contains(&format!("{name}:{line}:")),
                );
                assert_eq!(
                    found,
                    (*fate == Filled, *fate == Reported),
                    "block {index}\n{filled}\n{}",
                    first.stderr
                );
            }
        });
    }
}

#[test]
#[ignore = "needs pandoc"]
fn a_block_builds_and_leaves_its_neighbours_alone() {
    for_random_notes(&MARKDOWN[..7], 10, |chosen| {
        let course = Course::new("a.md", notes("a.md", chosen).0);
        let build = |dialect: &str| {
            succeed(
                tool(&format!("pandoc a.md --wrap=none --strip-comments -f {dialect}"))
                    .current_dir(&course.folder),
            )
        };
        let before = ["markdown", "gfm"].map(build);
        course.embed();
        for (before, after) in before.iter().zip(["markdown", "gfm"].map(build)) {
            for tag in
                ["<h2", "<ol", "<li>", "<blockquote>", "<details>", "<figure", "```", "hanoi-trace"]
            {
                assert!(
                    after.matches(tag).count() == before.matches(tag).count()
                        || tag == "hanoi-trace" && !after.contains(tag),
                    "{tag}\n{after}"
                );
            }
            let shown = after.matches("<pre").count() + after.matches("<img").count();
            assert_eq!(shown, chosen.len(), "{after}");
        }
    });
}

#[test]
fn lines_that_would_fill_the_parsers_memory_are_refused() {
    for mark in [">", "*a"] {
        let course =
            Course::new("a.md", blocks("a.md", &["1"]) + &mark.repeat(15_000_000 / mark.len()));
        assert!(course.attempt("").stderr.contains("a.md:1: the notes have more than 2,000,000"));
    }
}

#[test]
fn a_block_that_would_not_read_back_is_not_written() {
    let text = "Text\n\n<!-- hanoi-trace 1 -->\n<!-- hanoi-trace end -->\n<div>\n<!-- hanoi-trace 1 -->\n    <!-- hanoi-trace end -->\n";
    let course = Course::new("a.md", text);
    assert!(course.attempt("").stderr.contains("a.md:6: this block could not be found again"));
    assert_eq!(fs::read_to_string(course.path("a.md")).unwrap(), text);
}
