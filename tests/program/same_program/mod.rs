//! The differential suite: each program is run plainly and traced, and must do the same.
//!
//! `.ci/run` runs each language's part on the oldest and the newest of its tools.

mod c;
mod cpp;
mod java;
mod python;

use std::fs;
use std::path::Path;

use crate::source::{Source, totals};

/// The programs in `tests/samples/course` are model-written, as a course on data structures would.
fn course_programs_are_unchanged(language: &str, main_file: &str) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/course").join(language);
    let mut count = 0;
    for entry in fs::read_dir(samples).unwrap() {
        let folder = entry.unwrap().path();
        println!("{}", folder.display());
        let mut source = Source::copied_from(&folder, main_file);
        if language == "cpp" {
            let flags = std::env::var("CXXFLAGS").unwrap_or_default();
            source = source.with_variable("CXXFLAGS", &format!("-std=c++17 {flags}"));
        }
        let (by_lines, run) = (source.run_by_lines().0, source.unchanged());
        assert_eq!((&by_lines["calls"], &by_lines["notes"]), (&run["calls"], &run["notes"]));
        let is_explained = run["notes"].to_string().contains("cannot be traced");
        assert!(totals(&run).1 > 1 || is_explained, "no recursion is shown");
        assert!(!run["notes"].to_string().contains("our copy"), "{}", run["notes"]);
        count += 1;
    }
    assert_eq!(count, 15);
}

#[track_caller]
fn has_note(run: &serde_json::Value, words: &str) {
    assert!(run["notes"].to_string().contains(words), "{}", run["notes"]);
}
