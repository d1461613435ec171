//! A recording through every view: the look, awkward shapes and awkward text.

use std::fs;

use crate::geometry::assert_tidy;
use crate::latex::compile;
use crate::support::{
    json, program, refusal, run, run_in, sample, snapshot, succeed, svg_texts, tool, view,
};

const VIEWS: [&str; 16] = [
    "-",
    "- --returns",
    "- -f json",
    "- -f jsonl",
    "- -f dot",
    "- -f mermaid",
    "- -f svg",
    "- -f tikz",
    "- -f svg --compact --direction right",
    "stack -",
    "stack - -f svg",
    "stack - -f json",
    "timeline -",
    "timeline - -f svg",
    "slides -",
    "slides - -f beamer",
];

fn call(function: &str, n: usize) -> String {
    format!("{{\"event\":\"call\",\"function\":\"{function}\",\"args\":{{\"n\":{n}}}}}\n")
}

const RETURN: &str = "{\"event\":\"return\"}\n";

fn chain(depth: usize) -> String {
    (0..depth).map(|n| call("down", n)).collect::<String>() + &RETURN.repeat(depth)
}

fn leaves(count: usize) -> String {
    (0..count).map(|n| call("leaf", n) + RETURN).collect()
}

#[test]
fn the_look_of_each_view() {
    let fib = sample("recordings/fib.jsonl");
    for (name, arguments) in [
        ("text", ""),
        ("text-folded", "--max-depth 3 --at-call 4 --returns --ascii"),
        ("json", "-f json --max-depth 3"),
        ("jsonl", "-f jsonl --max-depth 2"),
        ("dot", "-f dot --at-call 6"),
        ("mermaid", "-f mermaid --compact"),
        ("svg", "-f svg --max-depth 2"),
        ("tikz", "-f tikz --max-depth 2"),
        ("merged-dot", "--merged -f dot"),
        ("merged-svg", "--merged -f svg"),
        ("stack", "stack --at-call 5"),
        ("stack-json", "stack --at-call 6 -f json"),
        ("stack-svg", "stack --at-call 6 -f svg"),
        ("timeline", "timeline --at-call 5"),
        ("timeline-svg", "timeline -f svg --max-depth 2"),
    ] {
        snapshot(&format!("recorded-{name}"), &run(&format!("{arguments} {fib}")));
    }
}

#[test]
fn slides_tell_the_story_and_keep_each_result_until_its_return() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("slides {} -o .", sample("recordings/fib.jsonl")));
    let page =
        |number: usize| fs::read_to_string(folder.path().join(format!("page-{number:03}.svg")));
    let pages: Vec<String> = (0..).map_while(|number| page(number).ok()).collect();
    snapshot(
        "recorded-slides-story",
        &pages.iter().map(|page| svg_texts(page)[..2].join(" ") + "\n").collect::<String>(),
    );
    snapshot("recorded-slides-page", &pages[9]);
    let mut returns = 0;
    for page in &pages {
        assert_tidy(page);
        let texts = svg_texts(page);
        returns += usize::from(texts[0].contains(" returns "));
        assert_eq!(texts.iter().filter(|text| text.starts_with('→')).count(), returns);
        assert!(texts.contains(&"return fib(n - 1) + fib(n - 2)".into()));
    }
    assert_eq!(returns, 9);
}

#[test]
fn awkward_shapes_are_readable_in_every_view() {
    let comb = (0..3_000).map(|n| call("down", n) + &leaves(1)).collect::<String>()
        + &RETURN.repeat(3_000);
    let cycle =
        ["a", "b", "c", "a", "b", "b"].map(|name| call(name, 1)).concat() + &RETURN.repeat(6);
    for (recording, calls) in [
        (chain(10_000), "10,000 calls"),
        (comb, "6,000 calls"),
        (call("top", 0) + &leaves(1_000) + RETURN, "1,001 calls"),
        (leaves(1_000), "1,000 calls"),
        (chain(3) + &chain(3_000) + &chain(2), "3,005 calls"),
        (cycle, "6 calls"),
        (leaves(1), "1 call"),
    ] {
        for arguments in VIEWS {
            let shown = view(recording.as_str(), arguments);
            assert_eq!(shown.status, 0, "{calls}: {arguments}\n{}", shown.stderr);
            if arguments.contains("svg") {
                assert_tidy(&shown.stdout);
                assert!(shown.stdout.matches("<rect").count() < 40, "{calls}: {arguments}");
            }
        }
        let text = view(recording.as_str(), "-").stdout;
        assert!(
            text.lines().last().unwrap().starts_with(calls)
                && text.lines().all(|line| line.chars().count() <= 80)
        );
        let merged = view(recording, "- --merged -f svg");
        match merged.status {
            0 => assert_tidy(&merged.stdout),
            _ => assert!(merged.stderr.contains("--root 2"), "{}", merged.stderr),
        }
    }
}

#[test]
fn a_long_row_keeps_its_ends_unless_it_is_wanted_whole() {
    snapshot(
        "recorded-chain",
        &(view(chain(10_000), "-").stdout + &view(chain(10_000), "stack -").stdout),
    );
    assert_eq!(view(chain(1_024), "-").stdout.lines().count(), 1_026);
    assert!(view(chain(1_025), "-").stdout.contains("1,017 more calls, down to depth 1,022"));
    assert_eq!(view(chain(1_025), "- --no-limit").stdout.lines().count(), 1_027);
    assert!(view(leaves(33), "- -f dot").stdout.contains("\"25 more calls\""));
    assert_eq!(view(chain(8_000), "- --no-limit -f svg").stdout.matches("down(").count(), 8_001);

    let flood = call("f", 1) + &"again\n".repeat(5_000) + RETURN;
    assert!(view(flood.as_str(), "-").stdout.contains("… 4,990 more lines"));
    assert_eq!(view(flood, "- --no-limit").stdout.matches("prints: again").count(), 5_000);
}

#[test]
fn only_a_recursion_that_never_ended_is_cut_as_a_runaway() {
    let unfinished = |depth: usize| (0..depth).map(|n| call("down", n)).collect::<String>();
    let raises = "{\"event\":\"raise\",\"value\":\"Found\"}\n";
    for arguments in ["-", "- -f dot", "timeline -", "slides -"] {
        let is_cut = |run: String| {
            let shown = view(run, arguments);
            assert!(shown.status < 2, "{}", shown.stderr);
            !shown.stdout.contains("(20)")
        };
        assert!(!is_cut(chain(120)), "{arguments}");
        assert!(!is_cut(chain(120) + &call("later", 0)), "{arguments}");
        assert!(!is_cut(unfinished(40) + &raises.repeat(40)), "{arguments}");
        assert!(is_cut(unfinished(120)), "{arguments}");
    }
}

#[test]
fn the_player_has_every_call_of_a_finished_run_that_it_can_hold() {
    let has_the_middle = |run| view(run, "slides -").stdout.contains("(150)");
    assert!(has_the_middle(chain(300)) && has_the_middle(leaves(300)));
    assert!(view(chain(2_048), "slides -").stdout.contains("2,040 more calls"));
}

#[test]
fn a_cycle_is_drawn_with_all_its_arrows() {
    let cycle = ["a", "b", "c", "a", "b", "b"].map(|name| call(name, 1)).concat();
    let dot = view(cycle, "- --merged -f dot").stdout;
    let arrows: Vec<&str> = dot.lines().filter(|line| line.contains("->")).map(str::trim).collect();
    assert_eq!(arrows, ["n0 -> n1;", "n1 -> n2;", "n2 -> n0;", "n1 -> n1;"]);
    assert!(dot.contains(r"b(1) (unfinished)\n×3"));
}

#[test]
fn a_runaway_recursion_gets_a_sentence_on_what_was_seen() {
    for (recording, sentence) in [
        (call("f", 3).repeat(500), "f(3) calls f(3) again, with the same arguments."),
        (
            (call("f", 3) + &call("g", 3)).repeat(250),
            "f(3) leads to f(3) again, with the same arguments, through g(3).",
        ),
        (
            (0..500).map(|n| call("f", 2 * n)).collect(),
            "In f, n goes 0, 2, 4, 6, … 998, and no base case",
        ),
    ] {
        let shown = view(recording, "-");
        assert!(shown.status == 1 && shown.stdout.contains(sentence), "{}", shown.stdout);
    }
    assert!(!view(chain(500), "-").stdout.contains("base case"));
}

#[test]
fn function_and_hide_narrow_the_view() {
    let recording = [
        call("Tree.walk", 1),
        call("helper", 7),
        "hi\n".into(),
        call("Tree.walk", 2),
        RETURN.repeat(3),
    ]
    .concat();
    let expected = "depth\n    1  Tree.walk()\n       ├─ prints: hi\n    2  └─ Tree.walk()\n2 calls, stack depth 2\n";
    assert_eq!(view(recording.as_str(), "- --function walk --hide n").stdout, expected);
    assert!(
        view(recording.as_str(), "- --function alk")
            .stderr
            .contains("choose from Tree.walk or helper")
    );
    assert!(
        view(recording, "- --hide m")
            .stderr
            .contains("no parameter or variable is named 'm'; choose from n")
    );
}

#[test]
fn any_call_of_64_disks_can_be_picked() {
    // The first half of the run makes 2^63 − 1 calls, after the first call itself.
    let moment = json("stack 64 --at-call 2^63+1 -f json");
    assert_eq!(moment["move"]["disk"], 64);
    assert_eq!(
        moment["frames"][1],
        serde_json::json!({"n": 63, "from": "B", "to": "C", "aux": "A", "depth": 2, "doing": "called"})
    );
    assert_eq!(json("stack 64 --base-case 0 --at-call 2^65-1 -f json")["frames"][64]["n"], 0);
    assert!(
        refusal(&mut program("3 --at-call 8"))
            .contains("there is no call 8 in this run; choose from 1 to 7")
    );
    snapshot(
        "trace-at-call",
        &(run("2 --base-case 0 --at-call 5") + &run("timeline 3 --at-call 5")),
    );
}

#[test]
fn users_text_stays_text() {
    let recording =
        fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/recordings/awkward.jsonl"))
            .unwrap();
    for arguments in VIEWS.into_iter().chain(["- --merged -f svg"]) {
        let shown = view(recording.clone(), arguments);
        assert_eq!(shown.status, 0, "{arguments}: {}", shown.stderr);
        let is_harmless = |character: char| {
            character == '\n' || !(character.is_control() || character == '\u{202e}')
        };
        assert!(arguments.contains("json") || shown.stdout.chars().all(is_harmless), "{arguments}");
    }
    snapshot("recorded-awkward", &view(recording.clone(), "-").stdout);
    let document: serde_json::Value =
        serde_json::from_str(&view(recording.clone(), "- -f json").stdout).unwrap();
    assert_eq!(document["calls"][2]["args"]["totals"], "a\nb\x01\x1b[2J\u{202e}");
    assert_eq!(document["calls"][1]["args"][""], "");
    assert_shows_awkward_text(&svg_texts(&view(recording, "- -f svg").stdout).concat());
}

#[track_caller]
fn assert_shows_awkward_text(shown: &str) {
    let squeezed = shown.replace([' ', '\n', '`'], "");
    for expected in [
        r#"<f>&"%%{init}%%\("#,
        r#""q"{b}</script>"#,
        r"\input{x}$$y$$%%{init}%%",
        r"a\nb\u{1}",
        "&lt;#35;t<b>",
    ] {
        assert!(squeezed.contains(expected), "{expected} is not in\n{shown}");
    }
}

#[test]
#[ignore = "needs Graphviz, pdflatex and pdftotext"]
fn graphviz_and_pdflatex_show_users_text_as_it_is() {
    let awkward = sample("recordings/awkward.jsonl");
    let drawn = succeed(tool("dot -Tsvg").write_stdin(run(&format!("{awkward} -f dot"))));
    assert_shows_awkward_text(&svg_texts(&drawn).concat());
    for arguments in ["-f tikz --standalone", "--merged -f tikz --standalone", "slides -f beamer"] {
        assert_shows_awkward_text(&compile(run(&format!("{arguments} {awkward}"))));
    }
    for arguments in ["stack", "timeline"] {
        let text = compile(run(&format!("{arguments} {awkward} -f tikz --standalone")));
        assert!(text.contains("</script>"), "{text}");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn the_recorder_in_the_manual_works() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/recorder.js");
    let shown = view(succeed(tool("node").arg(script)), "-").stdout;
    let manual = include_str!("../../docs/recordings.md");
    assert!(
        manual.contains(&fs::read_to_string(script).unwrap())
            && manual.contains(&format!("```text\n{shown}```"))
    );
    assert!(shown.ends_with("5 calls, 4 of them different, stack depth 3\n"));
}

#[test]
fn equal_calls_count_once_however_far_apart_they_are() {
    let near_and_far = (0..3).flat_map(|_| 0..5_000).flat_map(|n| [n, n]);
    let recording: String = near_and_far.map(|n| call("f", n) + RETURN).collect();
    let shown = view(recording, "-").stdout;
    assert_eq!(shown.lines().last(), Some("30,000 calls, 5,000 of them different, stack depth 1"));
}
