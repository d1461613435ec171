//! What the views claim of generated programs, checked against an independent tracer.

mod programs;

use std::collections::HashSet;

use regex::{Captures, Regex};
use serde::Deserialize;

use super::Saved;
use super::random_programs::seeded;
use crate::source::Source;
use programs::{CASES, NAMES, Trait, program, shuffled};

const SEEDS: u8 = 8;

/// A call as the oracle saw it.
#[derive(Deserialize)]
struct RealCall {
    function: String,
    caller: Option<usize>,
    /// The cells of its row, which are all different as the root call starts.
    before: Vec<i32>,
    after: Vec<i32>,
    /// The positions that it or its callees read.
    reads: Vec<usize>,
    /// Each variable of each frame as it starts, in the form `x = 1`.
    frames: Vec<Vec<String>>,
    result: String,
}

impl RealCall {
    fn has(&self, wanted: Trait) -> bool {
        CASES[self.function["case".len()..].parse::<usize>().unwrap()].0 == wanted
    }
}

fn real_calls(program: &str) -> Vec<RealCall> {
    let oracle = Source::new("oracle.py", include_str!("oracle.py")).with("main.py", program);
    let (run, _) = oracle.run_plainly();
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

/// Returns all that the trace says of each call. A remark may stand on a line of its own.
fn labels(saved: &Saved) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for line in saved.lines("") {
        if line.starts_with("case") {
            labels.push(line);
        } else if line.starts_with(['[', '(']) {
            *labels.last_mut().unwrap() += &format!("  {line}");
        }
    }
    labels
}

fn assert_range_is_true(label: &str, call: &RealCall) {
    let numbers =
        |text: &str| Vec::from_iter(text.split_whitespace().map(|it| it.parse().unwrap()));
    let Some((_, range)) = label.split_once("  [") else {
        let needs_one = call.has(Trait::HasRange) && call.caller.is_none();
        return assert!(!needs_one, "no range in {label}");
    };
    let (before, rest) = range.split_once(']').unwrap();
    let before: Vec<i32> = numbers(before);
    let after = rest.strip_prefix(" becomes [").map(|it| numbers(it.split(']').next().unwrap()));
    let start = call.before.iter().position(|it| Some(it) == before.first()).unwrap_or(0);
    let cells = start..start + before.len();
    assert_eq!(call.before[cells.clone()], before, "{label}");
    assert_eq!(call.after[cells.clone()], after.unwrap_or(before), "{label}");
    assert!(call.reads.iter().all(|it| cells.contains(it)), "{label} reads {:?}", call.reads);
}

fn assert_frames_are_true(saved: &Saved, number: usize, call: &RealCall) {
    let stack = saved.text(&format!("stack run.jsonl --at-call {number}"));
    let frames = stack.split("\n\n").nth(1).unwrap();
    let variable = Regex::new(&format!(r"\b({}) = (\[.*?\]|-?\d+)", NAMES.join("|"))).unwrap();
    let shown = Regex::new(r"(?m)^ +\d+  case").unwrap();
    let shown: Vec<HashSet<&str>> = (shown.split(frames).skip(1))
        .map(|frame| variable.find_iter(frame).map(|it| it.as_str()).collect())
        .collect();
    let real = call.frames.iter().map(|frame| frame.iter().map(String::as_str).collect());
    assert_eq!(shown, real.collect::<Vec<HashSet<&str>>>(), "{stack}");
}

#[test]
#[ignore = "needs Python"]
fn every_claim_agrees_with_an_independent_tracer() {
    for seed in 0..SEEDS {
        let text = program(seed, &shuffled(NAMES.to_vec(), &mut seeded(seed)));
        println!("{text}");
        let (saved, calls) = (Saved::python(&text), real_calls(&text));
        let labels = labels(&saved);
        assert_eq!(labels.len(), calls.len());
        let mut tries = HashSet::new();
        for (index, (label, call)) in labels.iter().zip(&calls).enumerate() {
            assert_range_is_true(label, call);
            if label.contains("(seen before)") {
                let is_alike = |it: &RealCall| {
                    (&it.function, &it.result) == (&call.function, &call.result)
                        && it.frames.last() == call.frames.last()
                };
                assert!(calls[..index].iter().any(is_alike), "{label}");
            }
            assert!(!call.has(Trait::Backtracks) || tries.insert((call.caller, label)), "{label}");
            if index % usize::from(SEEDS) == usize::from(seed) {
                assert_frames_are_true(&saved, index + 1, call);
            }
        }
        let mut of_memo = labels.iter().zip(&calls).filter(|(_, call)| call.has(Trait::HasMemo));
        assert!(of_memo.any(|(label, _)| label.contains("(seen before)")));
    }
}

#[test]
#[ignore = "needs Python"]
fn other_names_and_comments_change_nothing_but_the_names() {
    let views = |text: &str| {
        let saved = Saved::python(text);
        let stacks = (3..100).step_by(12).map(|call| format!("stack run.jsonl --at-return {call}"));
        stacks.chain(["run.jsonl".into()]).map(|view| saved.text(&view)).collect::<String>()
    };
    for seed in 0..SEEDS / 2 {
        let names = shuffled(NAMES.to_vec(), &mut seeded(seed));
        let comment = "  # except arr[0], arr[low - 1] = memo(top), \"…\" pragma\n";
        let renamed = views(&program(seed, &names).replace('\n', comment));
        let former =
            |found: &Captures| NAMES[names.iter().position(|it| *it == &found[0]).unwrap()];
        let any_name = Regex::new(&format!(r"\b({})\b", NAMES.join("|"))).unwrap();
        let (restored, expected) =
            (any_name.replace_all(&renamed, former), views(&program(seed, &NAMES)));
        assert_eq!(restored.lines().count(), expected.lines().count());
        restored.lines().zip(expected.lines()).for_each(|(one, other)| assert_eq!(one, other));
    }
}
