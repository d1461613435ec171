//! The names that Moodle, Canvas, Blackboard and Brightspace give to the files in a download.

use std::sync::LazyLock;

use regex::Regex;

use super::StudentIdentity;

pub(super) struct UploadName {
    pub(super) system: System,
    /// The same for all the files of one submission. Two students may share a name.
    pub(super) owner: String,
    pub(super) student: StudentIdentity,
    /// `None` for a student's whole folder, and for Blackboard's receipt.
    pub(super) original: Option<String>,
    /// Canvas's own number for the file.
    pub(super) file_number: Option<String>,
    /// When it was uploaded, in the system's own words, where one owner has several uploads.
    pub(super) date: Option<String>,
}

impl UploadName {
    pub(super) fn is_receipt(&self) -> bool {
        self.system == System::Blackboard && self.original.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}

const FORMS: [(System, &str); 5] = [
    // `12-345 - Ada King - Sep 24, 2024 926 PM - hanoi.py`, or a folder without the last part.
    (
        System::Brightspace,
        r"^(?<owner>(?<id>[0-9]+)-[0-9]+) - (?<student>.+?) - (?<date>[^-]*[0-9]{4}[^ ]* [0-9].*?)( - (?<original>.+))?$",
    ),
    // `Ada King_12_assignsubmission_file`, with `_hanoi.py` if the download has no folders.
    (
        System::Moodle,
        r"^(?<owner>(?<student>.+?)(_(?<id>[0-9]+))?)_assignsubmission_[a-z0-9]+(_(?<original>.+)|_?)$",
    ),
    // `Week 3_aking_attempt_2026-03-01-12-00-00_hanoi.py`. The word "attempt" is translated.
    (
        System::Blackboard,
        r"^(?<owner>.+_(?<student>(?<id>[^_]+))_[^_]+_[0-9]{4}(-[0-9]{2}){5})(_(?<original>.+)|\.txt)$",
    ),
    // `kingada_LATE_12_345_hanoi.py`, or `kingada_12_text.html` for an answer that was typed in.
    (
        System::Canvas,
        r"^(?<owner>(?<student>[^. ]+?)(?<late>_LATE|_late)?_(?<id>[0-9]+))_((?<file>[0-9]+)_(?<original>.+)|(text|link)\.html)$",
    ),
    // The same, where students are anonymous.
    (
        System::Canvas,
        r"^(?<late>LATE_)?(?<owner>(?<student>anon_[A-Za-z0-9]+))_((?<file>[0-9]+)_(?<original>.+)|(text|link)\.html)$",
    ),
];

/// Only Moodle and Brightspace make folders.
pub(super) fn read_name(name: &str, is_folder: bool) -> Option<UploadName> {
    static PATTERNS: LazyLock<[(System, Regex); FORMS.len()]> = LazyLock::new(|| {
        FORMS.map(|(system, form)| (system, Regex::new(form).expect("the pattern is valid")))
    });
    let is_possible =
        |system: &System| !is_folder || matches!(system, System::Moodle | System::Brightspace);
    let (system, parts) = PATTERNS
        .iter()
        .filter(|(system, _)| is_possible(system))
        .find_map(|(system, form)| Some((*system, form.captures(name)?)))?;
    let part = |name: &str| parts.name(name).map(|it| it.as_str().to_string());
    Some(UploadName {
        system,
        owner: parts["owner"].into(),
        student: StudentIdentity {
            name: parts["student"].into(),
            id: part("id"),
            is_late: part("late").is_some(),
        },
        original: part("original").or((system == System::Canvas).then(|| name.into())),
        file_number: part("file"),
        date: part("date"),
    })
}

/// Blackboard's receipt starts with `Name: Ada King (a_king)`. A file's name cannot tell where a
/// user name with an underscore begins.
pub(super) fn user_in_receipt(receipt: &str) -> Option<&str> {
    receipt
        .split(['\r', '\n'])
        .next()?
        .trim_end()
        .strip_suffix(')')?
        .rsplit_once('(')
        .map(|(_, user)| user)
}

/// Canvas turns the `hanoi.py` of a second attempt into `hanoi-1.py`. From the eighth attempt, it adds
/// a UUID in place of the number.
pub(super) fn without_attempt_number(name: &str) -> Option<String> {
    const FORM: &str =
        r"^(.+?)-(?:[0-9]{1,3}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^.]+)$";
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(FORM).expect("the pattern is valid"));
    PATTERN.captures(name).map(|parts| format!("{}{}", &parts[1], &parts[2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_gives_a_student_and_an_original_name() {
        for (name, student, original) in [
            ("Zoë King_12_assignsubmission_file_", "Zoë King", None),
            ("Zoë King_12_assignsubmission_onlinetext", "Zoë King", None),
            ("Default group_assignsubmission_file", "Default group", None),
            ("Zoë King_12_assignsubmission_file_lab_3_1_a.py", "Zoë King", Some("lab_3_1_a.py")),
            ("kingzoë_12_345_lab_3_1_a.py", "kingzoë", Some("lab_3_1_a.py")),
            ("king_ada_LATE_12_345_a b.c", "king_ada", Some("a b.c")),
            ("LATE_anon_Xy7Qz_345_a.c", "anon_Xy7Qz", Some("a.c")),
            ("Lab_3_1_x_aking_attempt_2026-03-01-12-00-00_a_b.c", "aking", Some("a_b.c")),
            (
                "1-2 - Ada Lee - King - Sep 4, 2024 926 PM - a - b.c",
                "Ada Lee - King",
                Some("a - b.c"),
            ),
            ("1-2 - Ada King - 2024-09-04 0926", "Ada King", None),
            ("Week 3_aking_poging_2026-03-01-12-00-00.txt", "aking", None),
        ] {
            let named = read_name(name, false).expect(name);
            assert_eq!((&*named.student.name, named.original.as_deref()), (student, original));
        }
        for name in
            ["hanoi.py", "lab_3_hanoi.py", "hanoi_1_2.py", "ada_king", "2024-25 - CS1 - Fall 2024"]
        {
            assert!(read_name(name, false).is_none());
        }
        assert!(read_name("lab_3_1001_ann", true).is_none());
    }
}
