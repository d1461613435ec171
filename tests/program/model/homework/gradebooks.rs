//! Filling in exports from Moodle and Canvas.

use std::fs;

use super::{FACTORIAL, Homework, NEEDS_A_MODULE, WRONG_FROM_FOUR};
use crate::support::Outcome;

const MOODLE: &str = "\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 13,Zoë Li,\"Submitted, late\",,4.00,-,
Participant 12,Zoë Li,Submitted,,4.00,-,
Participant 14,Bo Ray,Submitted,,4.00,-,
Participant 15,Cy Fox,No submission,,4.00,-,
";
const GERMAN_MOODLE: &str = "\
ID;Vollständiger Name;Bewertung;Bestwertung;Zuletzt geändert (Bewertung);Feedback als Kommentar
Teilnehmer/in13;Zoë Li;;4,00;-;
Teilnehmer/in12;Zoë Li;;4,00;-;
";
const CANVAS: &str = "\
Student,ID,SIS User ID,Section,Homework 2 (40),Homework 3 (41),Current Score
    Points Possible,,,,10.00,4.00,(read only)
\"Li, Zoë\",13,007,A,9.50,,95
\"Li, Zoë\",12,008,B,EX,,
";

fn from_moodle() -> Homework {
    Homework::of_factorial(&[
        ("Zoë Li_12_assignsubmission_file/main.py", FACTORIAL),
        ("Zoë Li_13_assignsubmission_file/main.py", WRONG_FROM_FOUR),
        ("Bo Ray_14_assignsubmission_file/main.py", NEEDS_A_MODULE),
        ("Di Moss_16_assignsubmission_file/main.py", FACTORIAL),
    ])
}

fn from_canvas() -> Homework {
    Homework::of_factorial(&[
        ("lizoe_12_900_main.py", FACTORIAL),
        ("lizoe_LATE_13_901_main.py", WRONG_FROM_FOUR),
    ])
}

/// Gives the filled file, which is empty if there is none.
fn fill(homework: &Homework, export: &[u8], options: &str) -> (Vec<u8>, Outcome) {
    fs::write(homework.on_desk("export.csv"), export).unwrap();
    let run = homework
        .run(&format!("--run class --gradebook desk/export.csv -o desk/filled.csv {options}"));
    assert_eq!(fs::read(homework.on_desk("export.csv")).unwrap(), export);
    (fs::read(homework.on_desk("filled.csv")).unwrap_or_default(), run)
}

fn filled_lines(homework: &Homework, export: &str, options: &str) -> (Vec<String>, String) {
    let (filled, run) = fill(homework, export.as_bytes(), options);
    (String::from_utf8(filled).unwrap().lines().map(String::from).collect(), run.stderr)
}

#[test]
fn python_students_of_one_name_get_their_own_marks_and_the_unmarked_are_named() {
    let (lines, remarks) = filled_lines(&from_moodle(), MOODLE, "");
    let before: Vec<&str> = MOODLE.lines().collect();
    let start = "Participant 13,Zoë Li,\"Submitted, late\",2.67,4.00,-,\"2.67 of 4 points.";
    assert!(
        lines[1].starts_with(start) && lines[1].contains("`fact(4)` returned 25"),
        "{lines:#?}"
    );
    assert_eq!(lines[2], "Participant 12,Zoë Li,Submitted,4,4.00,-,4 of 4 points");
    assert_eq!([&lines[0], &lines[3], &lines[4]], [before[0], before[3], before[4]]);
    assert_eq!(lines.len(), 5);
    for remark in [
        "Bo Ray gets no mark, since the work is unreadable",
        "Cy Fox gets no mark, since the download has no work",
        "Di Moss gets no mark, since the gradebook has no id 16",
    ] {
        assert!(remarks.contains(remark), "{remarks}");
    }
}

#[test]
fn python_marks_have_the_separator_and_the_decimal_sign_of_a_german_worksheet() {
    let (lines, _) = filled_lines(&from_moodle(), GERMAN_MOODLE, "");
    assert!(lines[1].starts_with("Teilnehmer/in13;Zoë Li;2,67;4,00;-;"), "{lines:#?}");
    assert_eq!(lines[2], "Teilnehmer/in12;Zoë Li;4;4,00;-;4 of 4 points");
}

#[test]
fn python_marks_fill_only_the_canvas_column_that_has_the_title() {
    let (lines, remarks) = filled_lines(&from_canvas(), CANVAS, "");
    let expected = CANVAS.replace("9.50,,", "9.50,2.67,").replace("EX,,", "EX,4,");
    assert_eq!(lines, expected.lines().collect::<Vec<_>>(), "{remarks}");
}

#[test]
fn python_gradebooks_come_back_as_excel_saved_them() {
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("sep=,\n{text}").into(),
        |text| text.chars().map(|it| u8::try_from(it).unwrap()).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let expected = CANVAS.replace("9.50,,", "9.50,2.67,").replace("EX,,", "EX,4,");
    for save in ways {
        let (filled, run) = fill(&from_canvas(), &save(CANVAS), "");
        assert_eq!(filled, save(&expected), "{}", run.stderr);
    }
}

#[test]
fn python_marks_and_comments_that_a_person_entered_are_kept() {
    let export = MOODLE
        .replace("late\",,4.00,-,", "late\",3.50,4.00,-,")
        .replace("12,Zoë Li,Submitted,,4.00,-,", "12,Zoë Li,Submitted,,4.00,-,Neat!");
    let (lines, remarks) = filled_lines(&from_moodle(), &export, "");
    assert_eq!(lines[1], export.lines().nth(1).unwrap());
    assert!(remarks.contains("the gradebook has 3.50 already; empty that cell to get 2.67"));
    assert!(lines[2].ends_with(",4,4.00,-,Neat!<br>4 of 4 points"), "{lines:#?}");

    let filled_again = filled_lines(&from_moodle(), &lines.join("\n"), "").0;
    assert_eq!(filled_again, lines);
}

#[test]
fn python_students_text_is_no_markup_in_a_comment() {
    let student = "def fact(n): return '<img src=x>&amp;'";
    let homework = Homework::of_factorial(&[("Zoë Li_12_assignsubmission_file/main.py", student)]);
    let (lines, _) = filled_lines(&homework, MOODLE, "");
    assert!(lines[2].contains("&#60;img src=x&#62;&#38;amp;"), "{lines:#?}");
}

#[test]
fn python_columns_can_be_picked_by_name() {
    let export = CANVAS.replace("Homework 3", "Recursion");
    let (lines, _) = filled_lines(&from_canvas(), &export, "--column Recursion");
    assert!(lines[2].ends_with("9.50,2.67,95"), "{lines:#?}");
}

#[test]
fn a_gradebook_that_does_not_fit_is_refused_before_anyone_is_marked() {
    let cases = [
        (CANVAS.replace("4.00", "10.00"), "is 10, but the assignment has 4 points"),
        (CANVAS.replace("Homework 3", "Recursion"), "'Homework 2 (40)' or 'Recursion (41)'"),
        (CANVAS.replace("Homework 2", "Homework 3"), "with --column"),
        (CANVAS.replace(",12,", ",22,").replace(",13,", ",23,"), "no submission has the id"),
        (MOODLE.into(), "it is from Moodle, but the submissions are not"),
        (MOODLE.replace("Maximum Grade", "Scale").replace("4.00", "Pass"), "not on a scale"),
        ("name,mark\nAnn,\n".into(), "name Moodle's grading worksheet"),
        ("PK\x03\x04".into(), "save it as CSV"),
        (String::new(), "it is empty"),
    ];
    for (export, cause) in cases {
        let (filled, run) = fill(&from_canvas(), export.as_bytes(), "");
        assert!(run.status == 2 && run.stderr.contains(cause), "{cause}: {}", run.stderr);
        assert!(filled.is_empty());
    }
}

#[test]
fn the_export_is_never_replaced() {
    let homework = from_canvas();
    fs::write(homework.on_desk("export.csv"), CANVAS).unwrap();
    let run = homework.run("--run class --gradebook desk/export.csv -o desk/export.csv");
    assert!(run.status == 2 && run.stderr.contains("the gradebook's export"), "{}", run.stderr);
    assert_eq!(fs::read_to_string(homework.on_desk("export.csv")).unwrap(), CANVAS);
}
