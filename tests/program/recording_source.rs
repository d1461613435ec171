//! A saved recording holds only the source that its views show, and loses none of those views.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::fixtures::{Fixture, LANGUAGES};
use crate::source::Source;
use crate::support::{self, Outcome};

const VIEWS: [&str; 4] = [
    "trace",
    "slides -f html",
    "stack --at-call 2",
    "trace --max-depth 2 --blank results --paper a4 -f pdf",
];

fn view(recording: &str, arguments: &str) -> Outcome {
    support::view(recording, &format!("{arguments} -"))
}

fn start_event(recording: &str) -> Value {
    serde_json::from_str(recording.lines().next().unwrap()).unwrap()
}

/// Compares the views of a saved run with those of the same run with its whole sources, which is
/// what older recordings hold.
#[track_caller]
fn assert_saved_without_loss(source: &Source, saved: &str) {
    // The texts are replaced in place, since the order of the files matters.
    let mut whole = saved.replacen(r#""floats_in":"#, r#""ignored":"#, 1);
    for (name, text) in start_event(saved)["sources"].as_object().unwrap() {
        let whole_text = json!(fs::read_to_string(source.folder().join(name)).unwrap());
        whole = whole.replacen(&format!("{name}\":{text}"), &format!("{name}\":{whole_text}"), 1);
    }
    assert_ne!(whole, saved);
    let [first, second] = [&whole, saved].map(|it| view(it, "trace -f jsonl").stdout);
    // A run that has no calls cannot be saved again.
    assert!(first == second && (second == saved || !saved.contains(r#""event":"call""#)));
    for arguments in VIEWS {
        let [of_saved, of_whole] = [saved, &whole].map(|it| view(it, arguments));
        assert!(
            (&of_saved.stdout, of_saved.status) == (&of_whole.stdout, of_whole.status),
            "{arguments}: {}",
            source.folder().display()
        );
    }
}

/// Each line with `key` must go, and `helper` must stay for the worksheet.
#[track_caller]
fn assert_keeps_no_key(name: &str) {
    let fixture = Fixture::named(name);
    let saved = fixture.recording();
    assert_saved_without_loss(&fixture.source(), &saved);
    assert!(!start_event(&saved).to_string().to_lowercase().contains("key"), "{saved}");
    assert!(saved.contains("n % 12345"));
    for arguments in VIEWS {
        assert_eq!(view(&saved, arguments).status, 0, "{arguments}");
    }
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn a_program_has_the_views_of_its_recording() {
    for language in LANGUAGES {
        let fixture = Fixture::named(&format!("{language}/other_source"));
        for arguments in VIEWS {
            let of_program = fixture.source().run(&format!("{arguments} FILE"));
            assert!(
                view(&fixture.recording(), arguments).stdout == of_program.stdout,
                "{language} {arguments}: {}",
                of_program.stderr
            );
        }
    }
}

#[test]
fn an_old_recording_loses_its_other_lines_when_it_is_saved_again() {
    let text = "KEY = 1\ndef f(n):\n    return n and f(n - 1)\nf(0)\n";
    let start = json!({"event": "start", "sources": {"a.py": text, "b.txt": "KEY"}});
    let call = json!({"event": "call", "function": "f", "line": 2});
    let saved = view(&format!("{start}\n{call}\n{{\"event\":\"return\"}}\n"), "trace -f jsonl");
    assert_eq!(
        start_event(&saved.stdout)["sources"],
        json!({"a.py": "\ndef f(n):\n    return n and f(n - 1)\n\n", "b.txt": "\n"})
    );
}

#[test]
fn python_recordings_keep_no_other_source() {
    assert_keeps_no_key("python/other_source");
}

#[test]
fn java_recordings_keep_no_other_source() {
    assert_keeps_no_key("java/other_source");
}

#[test]
fn c_recordings_keep_no_other_source_and_still_tell_floats() {
    assert_keeps_no_key("c/other_source");
}

#[test]
fn cpp_recordings_keep_no_other_source() {
    assert_keeps_no_key("cpp/other_source");
}

fn course_recordings_lose_no_view(language: &str, main_file: &str) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/course").join(language);
    for entry in fs::read_dir(samples).unwrap() {
        let folder = entry.unwrap().path();
        println!("{}", folder.display());
        let flags = format!("-std=c++17 {}", std::env::var("CXXFLAGS").unwrap_or_default());
        let source = Source::copied_from(&folder, main_file).with_variable("CXXFLAGS", &flags);
        // The player of a whole run is slow to make in a debug build.
        assert_saved_without_loss(&source, &source.run("FILE -f jsonl --max-depth 3").stdout);
    }
}

#[test]
#[ignore = "needs Python"]
fn python_course_recordings_lose_no_view() {
    course_recordings_lose_no_view("python", "main.py");
}

#[test]
#[ignore = "needs Java"]
fn java_course_recordings_lose_no_view() {
    course_recordings_lose_no_view("java", "Main.java");
}

#[test]
#[ignore = "needs a C compiler"]
fn c_course_recordings_lose_no_view() {
    course_recordings_lose_no_view("c", "main.c");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_course_recordings_lose_no_view() {
    course_recordings_lose_no_view("cpp", "main.cpp");
}

#[test]
fn a_local_variable_or_a_field_gives_away_nothing_of_the_same_name() {
    let saved = crate::saved::Saved::fixture("python/namesakes");
    let recording = saved.text("run.jsonl -f jsonl");
    assert!(recording.contains("def add_up"), "{recording}");
    assert!(!recording.contains("SECRET") && !recording.contains("NEXT WEEK"), "{recording}");
}
