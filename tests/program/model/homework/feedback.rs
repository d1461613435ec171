//! Each student's feedback, and the names under which it goes back.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;

use zip::ZipArchive;

use super::handouts::IN_FOUR_LANGUAGES;
use super::{FACTORIAL, FACTORIAL_TASK, Homework, NEEDS_A_MODULE, WRONG_FROM_FOUR};
use crate::source::{Source, files_in};

/// The text of each file, by its path.
fn feedback_of(homework: &Homework) -> BTreeMap<String, String> {
    let folder = homework.on_desk("feedback");
    let run = homework.run("--run class --feedback desk/feedback");
    assert!(folder.exists(), "{}", run.stderr);
    let as_text = |(name, bytes): (std::path::PathBuf, Vec<u8>)| {
        (name.display().to_string(), String::from_utf8(bytes).unwrap())
    };
    files_in(&folder).into_iter().map(as_text).collect()
}

fn ann_and_ben() -> Homework {
    Homework::of_factorial(&[("ann/main.py", FACTORIAL), ("ben/main.py", WRONG_FROM_FOUR)])
}

#[test]
fn python_pages_give_the_score_the_case_the_call_and_the_line() {
    let pages = feedback_of(&ann_and_ben());
    assert_eq!(pages.keys().collect::<Vec<_>>(), ["ann.html", "ben.html"]);
    assert!(pages["ann.html"].contains("4 of 4 points") && !pages["ann.html"].contains("<iframe"));
    for part in [
        "2.67 of 4 points",
        "<pre>fact(4)</pre>",
        "returned 25, on line 4. It should return 24.",
        "<mark data-number=\"4\">    return n * fact(n - 1) + n // 4</mark>",
        "<iframe",
    ] {
        assert!(pages["ben.html"].contains(part), "{part}");
    }
}

#[test]
fn python_pages_hold_nothing_of_the_model_or_of_a_classmate() {
    let model = "def fact(n):\n    return secret_of_model(n)\ndef secret_of_model(n):\n    return n * fact(n - 1) if n else 1";
    let classmate = "def fact(secret_of_classmate): return 7";
    let students = [WRONG_FROM_FOUR, classmate, NEEDS_A_MODULE];
    let pages = feedback_of(&Homework::saved("main.py", model, FACTORIAL_TASK, &students));
    let holding = |secret: &str| -> Vec<&String> {
        pages.iter().filter(|(_, page)| page.contains(secret)).map(|(name, _)| name).collect()
    };
    assert!(holding("secret_of_model").is_empty() && holding("if n else").is_empty());
    assert_eq!(holding("secret_of_classmate"), ["01.html"]);
    assert_eq!(holding("could not be marked automatically"), ["02.html"]);
}

#[test]
fn python_feedback_for_moodle_lies_in_the_folders_of_the_download() {
    let homework = Homework::of_factorial(&[
        ("Zoë Li_12_assignsubmission_file/main.py", FACTORIAL),
        ("Zoë Li_13_assignsubmission_file/main.py", WRONG_FROM_FOUR),
    ]);
    let path = homework.on_desk("feedback.zip");
    homework.run("--run class --feedback desk/feedback.zip");
    let mut archive = ZipArchive::new(File::open(&path).unwrap()).unwrap();
    assert_eq!(archive.len(), 2);
    for (id, score) in [(12, ">4 of 4 points"), (13, ">2.67 of 4 points")] {
        let entry = archive.by_name(&format!("Zoë Li_{id}_assignsubmission_file/feedback.html"));
        assert!(io::read_to_string(entry.unwrap()).unwrap().contains(score));
    }
    assert_eq!(files_in(&homework.on_desk("")).len(), 1);
}

#[test]
fn python_feedback_for_canvas_is_the_students_source_under_its_own_name() {
    let name = "lizoe_LATE_13_901_main.py";
    let source = &feedback_of(&Homework::of_factorial(&[(name, WRONG_FROM_FOUR)]))[name];
    for (line, original) in source.lines().zip(WRONG_FROM_FOUR.lines()) {
        assert!(line.starts_with(original), "{source}");
    }
    assert!(source.lines().nth(3).unwrap().contains("# <-- Look at this line"), "{source}");
    assert!(source.lines().skip(4).all(|line| line.is_empty() || line.starts_with('#')));
    assert!(source.contains("2.67 of 4 points") && source.contains("It should return 24."));
}

#[test]
fn python_feedback_keeps_the_letters_of_a_file_from_windows() {
    let (name, homework) = ("lizoe_13_901_main.py", Homework::of_factorial(&[]));
    let path = homework.source.folder().join("class").join(name);
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(path, [WRONG_FROM_FOUR.as_bytes(), b"\r\n# Zo\xeb"].concat()).unwrap();
    assert!(feedback_of(&homework)[name].contains("# Zoë"));
}

#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn sources_with_feedback_in_comments_get_the_same_marks() {
    for (file, model, student) in IN_FOUR_LANGUAGES {
        // In a comment, Java would end the line at this escape, and C would join the next line.
        let keys = FACTORIAL_TASK.replace("Homework 3", r"Homework \u000a 3 */ \");
        let homework = Homework::new(file, model, &keys, &[]);
        let name = format!("lizoe_13_901_{file}");
        let homework = homework.with(&format!("class/{name}"), student);
        let (before, source) = (homework.results(), feedback_of(&homework).remove(&name).unwrap());
        assert!(source.contains("It should return 24."), "{source}");
        assert_eq!(homework.with(&format!("class/{name}"), &source).results(), before);
    }
}

#[test]
fn python_pages_that_a_person_edited_are_kept() {
    let homework = ann_and_ben();
    let fresh = feedback_of(&homework);
    fs::write(homework.on_desk("feedback/ben.html"), "See me.").unwrap();
    assert_eq!(feedback_of(&homework), fresh);
    let kept = files_in(&homework.on_desk("feedback.1"));
    assert_eq!(kept.into_iter().collect::<Vec<_>>(), [("ben.html".into(), b"See me.".to_vec())]);
}

#[test]
fn feedback_never_goes_among_the_inputs() {
    let Homework { source, .. } = ann_and_ben();
    let before = files_in(source.folder());
    for place in ["class", "class/feedback", "class/feedback.zip", ".", "main.py"] {
        let run = source.run(&format!("check FILE --run class --feedback {place}"));
        assert!(run.status == 2 && run.stderr.contains("would mix with"), "{}", run.stderr);
    }
    assert!(files_in(source.folder()) == before);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn an_interrupted_run_leaves_the_earlier_zip_file() {
    let students = [FACTORIAL, "def fact(n):\n    while True: pass"];
    let source: Source = Homework::new("main.py", FACTORIAL, FACTORIAL_TASK, &students).source;
    let source = source.with("feedback.zip", "earlier");
    let before = files_in(source.folder());
    let mut command = source.command("check FILE --run class --feedback feedback.zip --timeout 20");
    let output = command.timeout(std::time::Duration::from_secs(2)).output().unwrap();
    assert_eq!(output.status.code(), None);
    assert!(files_in(source.folder()) == before);
}
