//! Seeded random call trees, held against an oracle that walks the tree by plain recursion.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::geometry::assert_tidy;
use crate::support::{json, run, svg_texts, view};

#[derive(Clone, Debug)]
struct Tree {
    argument: u8,
    prints: bool,
    raises: bool,
    callees: Vec<Tree>,
}

fn forests() -> impl Strategy<Value = Vec<Tree>> {
    let tree = |callees: BoxedStrategy<Vec<Tree>>| {
        (0..5u8, any::<bool>(), prop::bool::weighted(0.2), callees).prop_map(
            |(argument, prints, raises, callees)| Tree { argument, prints, raises, callees },
        )
    };
    let any_tree = tree(Just(vec![]).boxed())
        .prop_recursive(6, 30, 3, move |inner| tree(prop::collection::vec(inner, 1..4).boxed()));
    prop::collection::vec(any_tree, 1..4)
}

fn record(trees: &[Tree]) -> String {
    let lines = trees.iter().map(|tree| {
        let call = json!({"event": "call", "function": "f", "args": {"n": tree.argument}});
        let end = json!({"event": if tree.raises { "raise" } else { "return" }, "value": tree.callees.len()});
        format!("{call}\n{}{}{end}\n", record(&tree.callees), if tree.prints { "out\n" } else { "" })
    });
    lines.collect()
}

/// For each call in order: the arguments on the stack, how many calls it stands for, and whether it prints.
fn oracle(trees: &[Tree], outer: &[u8]) -> Vec<(Vec<u8>, usize, bool)> {
    let calls_of = |tree: &Tree| {
        let stack = [outer, &[tree.argument]].concat();
        let inner = oracle(&tree.callees, &stack);
        [vec![(stack, 1 + inner.len(), tree.prints)], inner].concat()
    };
    trees.iter().flat_map(calls_of).collect()
}

fn shown(recording: &str, arguments: &str) -> String {
    let outcome = view(recording, arguments);
    assert_eq!(outcome.status, 0, "{arguments}: {}", outcome.stderr);
    outcome.stdout
}

fn document(recording: &str, arguments: &str) -> Value {
    serde_json::from_str(&shown(recording, &format!("{arguments} -f json"))).unwrap()
}

fn each<T>(list: &Value, part: impl Fn(&Value) -> T) -> Vec<T> {
    list.as_array().unwrap().iter().map(part).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1202), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_view_counts_as_the_oracle_does(trees in forests(), pick in any::<prop::sample::Index>()) {
        let (recording, calls) = (record(&trees), oracle(&trees, &[]));
        let depths: Vec<usize> = calls.iter().map(|(stack, ..)| stack.len()).collect();
        let deepest = *depths.iter().max().unwrap();

        let whole = document(&recording, "-");
        assert_eq!(whole["totals"], json!({"calls": calls.len(), "max_depth": deepest}));
        assert_eq!(each(&whole["calls"], |call| call["depth"].as_u64().unwrap() as usize), depths);
        let text = shown(&recording, "-");
        let margins = text.lines().filter(|line| line.contains("f(")).map(|line| line[..5].trim().parse().unwrap());
        assert_eq!(margins.collect::<Vec<usize>>(), depths);
        assert_eq!(text.matches("prints: out").count(), calls.iter().filter(|call| call.2).count());
        assert_eq!(shown(&recording, "- -f dot").matches(" -> ").count(), calls.len() - trees.len());
        assert_eq!(shown(&recording, "- -f mermaid").matches("(\"f(").count(), calls.len());
        assert_eq!(shown(&recording, "timeline -").lines().count(), deepest + 3);
        for arguments in ["- -f svg", "- -f svg --direction right", "timeline - -f svg"] {
            let svg = shown(&recording, arguments);
            assert_tidy(&svg);
            assert_eq!(svg.matches("<g class=\"call\"").count(), calls.len());
        }
        assert_eq!(shown(&recording, "slides -").matches("<g class=\"call\"").count(), calls.len());

        let number = pick.index(calls.len());
        let stack = |arguments: &str| each(&document(&recording, arguments)["frames"], |frame| frame["args"]["n"].as_str().unwrap().parse::<u8>().unwrap());
        assert_eq!(stack(&format!("stack - --at-call {}", number + 1)), calls[number].0);
        assert_eq!(stack("stack -"), calls.iter().find(|call| call.0.len() == deepest).unwrap().0);
        assert_eq!(shown(&recording, &format!("- --at-call {}", number + 1)).matches('◄').count(), depths[number]);
    }

    #[test]
    fn the_merged_graph_counts_each_distinct_call(trees in forests()) {
        let mut times = BTreeMap::new();
        oracle(&trees, &[]).iter().for_each(|(stack, ..)| *times.entry(format!("{}", stack[stack.len() - 1])).or_insert(0) += 1);
        let svg = shown(&record(&trees), "- --merged --compact -f svg");
        assert_tidy(&svg);
        let texts = svg_texts(&svg);
        let drawn = texts.windows(2).filter_map(|pair| Some((pair[0].split(' ').next()?.to_string(), pair[1].strip_prefix('×')?.parse().unwrap())));
        // Calls that end with different results have a node each.
        let mut summed = BTreeMap::new();
        drawn.for_each(|(call, count): (String, usize)| *summed.entry(call).or_insert(0) += count);
        assert_eq!(summed, times);
    }

    #[test]
    fn folds_count_exactly(trees in forests(), depth in 1..5usize) {
        let (recording, calls) = (record(&trees), oracle(&trees, &[]));
        let folded = document(&recording, &format!("- --max-depth {depth}"));
        assert_eq!(folded["totals"], document(&recording, "-")["totals"]);
        let expected = (1..).zip(&calls).filter(|(_, call)| call.0.len() <= depth)
            .map(|(number, call)| (number, if call.0.len() == depth { call.1 as u64 } else { 1 }));
        let counts = each(&folded["calls"], |call| (call["number"].as_u64().unwrap(), call["folded"]["calls"].as_u64().unwrap_or(1)));
        assert_eq!(counts, expected.collect::<Vec<_>>());
    }

    #[test]
    fn an_export_reads_back_the_same(trees in forests(), depth in 1..8usize, kept in 1..200usize) {
        let recording: String = record(&trees).split_inclusive('\n').take(kept).collect();
        let export = view(recording.as_str(), &format!("- --max-depth {depth} -f jsonl")).stdout;
        for arguments in ["-", "- -f jsonl", "- -f json", "- -f svg", "- --merged -f dot", "timeline -", "slides -"] {
            let (direct, exported) = (view(recording.as_str(), &format!("{arguments} --max-depth {depth}")), view(export.as_str(), arguments));
            assert!(direct.status < 2, "{}", direct.stderr);
            assert_eq!((direct.status, direct.stdout), (exported.status, exported.stdout), "{arguments}");
        }
    }
}

#[test]
fn hanoi_as_a_recording_gives_the_solvers_stacks() {
    const KEYS: [&str; 4] = ["n", "from", "to", "aux"];
    for (puzzle, calls) in [("4", 15), ("3 --base-case 0 --from C --to B", 15)] {
        let convert = |line: &str| {
            let event: Value = serde_json::from_str(line).unwrap();
            match event["event"].as_str().unwrap() {
                "call" => {
                    format!("{}\n", json!({"event": "call", "function": "hanoi", "args": event}))
                }
                "return" => format!("{line}\n"),
                _ => String::new(),
            }
        };
        let recording: String = run(&format!("{puzzle} -f jsonl")).lines().map(convert).collect();
        let words = |frame: &Value| KEYS.map(|key| frame[key].to_string().replace('"', ""));
        for call in 1..=calls {
            let solved = json(&format!("stack {puzzle} --at-call {call} -f json"));
            let recorded = document(&recording, &format!("stack - --at-call {call}"));
            assert_eq!(
                each(&recorded["frames"], |frame| words(&frame["args"])),
                each(&solved["frames"], words),
                "call {call}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    /// With a mark, the trace is printed from a whole tree. Without one, it is streamed.
    #[test]
    fn a_mark_changes_nothing_else_in_the_trace(trees in forests(), chain in 0..3usize, cut in 0..3usize) {
        let link = |callees| vec![Tree { argument: 9, prints: true, raises: false, callees }];
        let deep = (0..20 * chain).fold(trees.clone(), |below, _| link(below));
        let recording = record(&[deep, trees].concat());
        let kept = recording.lines().count() * (3 - cut) / 3;
        let recording: String = recording.split_inclusive('\n').take(kept.max(1)).collect();
        for options in ["", "--returns", "--max-depth 2 --returns", "--max-depth 38"] {
            let [streamed, marked] = ["", "--at-call 1"].map(|mark| view(&*recording, &format!("- {options} {mark}")).stdout);
            prop_assert!(marked.contains('◄'));
            prop_assert_eq!(streamed, marked.replace("  ◄━ now, at call 1", ""));
        }
    }
}
