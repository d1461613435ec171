//! Mistakes in an assignment's file are found before anything runs, so these tests need no toolchain.

use std::fs;

use super::Homework;
use crate::support::refusal;

const TASK: &str = "[[task]]\nname = 'f'\n";

fn refused(keys: &str) -> String {
    let homework = Homework::new("model.py", "def f(x): return x", keys, &[]);
    refusal(homework.source.command("check FILE").env("PYTHON", "/no/python"))
}

#[track_caller]
fn assert_refused(cases: &[(&str, u32, &str)]) {
    for (keys, line, words) in cases {
        let message = refused(&keys.replace("TASK", TASK));
        let place = format!("error: homework.toml:{line}: ");
        assert!(message.starts_with(&place) && message.contains(words), "{keys}\n{message}");
    }
}

#[test]
fn unknown_keys_and_wrong_types_are_refused_with_their_line() {
    assert_refused(&[
        ("recursve = true\nTASK", 2, "`recursive`"),
        ("TASKtest = ['f(1)']", 4, "`tests`"),
        ("TASKtests = 'f(1)'", 4, "expected a sequence"),
        ("TASKtests = ['f(1)']\npoints = 'two'", 5, "invalid type"),
        ("TASKtests = ['f(1)']\ntimeout = 3", 5, "unknown field `timeout`"),
        ("TASKtests = [f(1)]", 4, "docs/assignments.md"),
    ]);
}

#[test]
fn values_that_make_no_sense_are_refused_with_the_fix() {
    assert_refused(&[
        ("", 1, "add [[task]]"),
        ("TASK", 3, "add tests"),
        ("TASKtests = ['']", 4, "give a call"),
        ("TASKtests = ['f(1)']\npoints = -1", 5, "0 or more"),
        ("TASKtests = ['f(1)']\npoints = nan", 5, "0 or more"),
        ("TASKtests = ['f(1)']\ncases = 0", 5, "1 or more"),
        ("TASKtests = ['f(1)']\nforbid = ['[::-1]']", 5, "names and operators"),
        ("TASKtests = ['f(1)']\nTASKtests = ['f(2)']", 6, "choose another"),
        ("timeout = 0\nTASKtests = ['f(1)']", 2, "above 0"),
        ("memory = 1\nTASKtests = ['f(1)']", 2, "MiB"),
        ("helpers = ['none.py']\nTASKtests = ['f(1)']", 2, "there is no 'none.py'"),
    ]);
}

#[test]
fn generated_values_are_checked() {
    let cases = [
        ("x = '0..3', y = '0..3'", "no test of this task uses {y}"),
        ("x = '3..0'", "write \"0..3\""),
        ("x = '0-3'", "no range of integers"),
        ("x = []", "at least one"),
        ("x = { list = '0..3' }", "length"),
        ("x = { list = '0..3', string = 'a', length = 2 }", "either list or string"),
        ("x = { list = '0..3', length = '5..6', distinct = true }", "too few items"),
        ("x = { list = '0..3', length = '0..99999999' }", "between 0 and 10,000"),
        ("x = { string = 'a', length = 2, sort = true }", "`sorted`"),
    ];
    for (values, words) in cases {
        assert_refused(&[(
            &format!("TASKtests = ['f({{x}})']\nvalues = {{ {values} }}"),
            5,
            words,
        )]);
    }
}

#[test]
fn placeholders_that_cannot_be_filled_are_refused() {
    assert_refused(&[
        ("TASKtests = ['f({x.length})']\nvalues = { x = '0..3' }", 4, "remove .length"),
        (
            "TASKtests = ['f(\"{x}\")']\nvalues = { x = { string = 'a', length = 1 } }",
            4,
            "not in a string",
        ),
    ]);
}

#[test]
fn too_many_cases_are_refused_without_being_made() {
    let huge = "values = { x = '0..1000000000' }\ncases = 50001";
    assert_refused(&[(
        &format!("TASKtests = ['f({{x}})',\n'-f({{x}})']\n{huge}"),
        5,
        "100,000 cases",
    )]);
}

#[test]
fn no_helper_may_give_the_model_or_the_hidden_tests_away() {
    for helper in ["model.py", ".", "homework.toml"] {
        assert_refused(&[(
            &format!("helpers = ['{helper}']\nTASKtests = ['f(1)']"),
            2,
            "every student",
        )]);
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let text = format!("model = 'model.py'\n# Übung\n{TASK}tests = ['f(1)']\npoints = -1\n");
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let homework = Homework::new("model.py", "", "", &[]);
    let message_for = |bytes: Vec<u8>| {
        fs::write(homework.source.folder().join("homework.toml"), bytes).unwrap();
        refusal(&mut homework.source.command("check FILE"))
    };
    for bytes in [format!("\u{feff}{text}").into(), text.replace('\n', "\r\n").into(), utf_16] {
        assert_eq!(message_for(bytes), "error: homework.toml:6: points must be 0 or more\n");
    }
    assert!(
        message_for(b"model = 'model.py'\n# \xdcbung".into())
            .contains(":2: this line is not in UTF-8")
    );
}

#[test]
fn options_that_the_file_replaces_are_refused() {
    let homework = Homework::new("model.py", "", &format!("{TASK}tests = ['f(1)']"), &["pass"]);
    for (arguments, words) in [
        ("--run class -e 'f(2)'", "-e"),
        ("--run class --any-order", "--any-order"),
        ("class", "add --run"),
        ("--run", "name the students' work"),
        ("-f csv", "text or json"),
        ("--run class -f text -o homework.toml", "the assignment"),
    ] {
        let message = refusal(&mut homework.source.command(&format!("check FILE {arguments}")));
        assert!(message.contains(words), "{arguments}: {message}");
    }
}
