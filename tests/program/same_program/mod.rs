//! The differential suite: each program is run plainly and traced, and must do the same.
//!
//! `.ci/run` runs each language's part on the oldest and the newest of its tools.

mod c;
mod cpp;
mod java;
mod python;

use std::fs;
use std::path::Path;

use serde_json::Value;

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
        // Whether threads overlap is a matter of timing.
        if ![&by_lines, &run].iter().any(|it| it["notes"].to_string().contains("Threads")) {
            assert_eq!((shape(&by_lines), &by_lines["notes"]), (shape(&run), &run["notes"]));
        }
        let is_explained = run["notes"].to_string().contains("cannot be traced");
        assert!(totals(&run).1 > 1 || is_explained, "no recursion is shown");
        assert!(!run["notes"].to_string().contains("our copy"), "{}", run["notes"]);
        count += 1;
    }
    assert_eq!(count, 15);
}

/// The call tree without its values, since memory that a program never sets differs between runs.
fn shape(run: &Value) -> Vec<[&Value; 3]> {
    let calls = run["calls"].as_array().unwrap().iter();
    calls.map(|call| [&call["function"], &call["parent"], &call["end"]]).collect()
}

#[track_caller]
fn has_note(run: &Value, words: &str) {
    assert!(run["notes"].to_string().contains(words), "{}", run["notes"]);
}
