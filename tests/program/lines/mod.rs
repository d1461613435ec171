//! Stepping by lines. `tests/fixtures/lines` has programs with their recordings. `FILES` are one quicksort.

mod limits;
mod recorders;
mod views;

use crate::docs::read;
use crate::player::Player;
use crate::saved::Saved;
use crate::source::Source;

const FILES: [&str; 4] = ["sort.py", "Sort.java", "sort.c", "sort.cpp"];

fn program(file: &str) -> Source {
    Source::new(file, &read(format!("tests/fixtures/lines/{file}")))
}

fn fixture(file: &str) -> Saved {
    Saved(program(file).with("run.jsonl", &read(format!("tests/fixtures/lines/{file}.jsonl"))))
}

#[track_caller]
fn recorded(source: Source, options: &str) -> Saved {
    let run = source.run(&format!("FILE --every line -o run.jsonl --timeout 60 {options}"));
    assert!(run.status < 2, "{}", run.stderr);
    Saved(source)
}

/// The sentence of each step by lines.
fn story(saved: &Saved, options: &str) -> Vec<String> {
    let player = Player::of(saved, &format!("--every line {options}"));
    player.steps().drain(player.by_lines()).map(|step| step.happened).collect()
}

/// Such as `6: if 7 < 4:`, for each statement that is about to run.
fn statements(saved: &Saved) -> Vec<String> {
    let story = story(saved, "");
    story.iter().filter_map(|it| it.strip_prefix("About to run line ")).map(Into::into).collect()
}
