//! The names that Moodle, Canvas and Blackboard give to the files in a download.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Named {
    pub(super) system: System,
    /// The same for all the files of one submission. Two students may share a name.
    pub(super) owner: String,
    pub(super) student: String,
    /// `None` for a student's whole folder, and for Blackboard's receipt.
    pub(super) original: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum System {
    Moodle,
    Canvas,
    Blackboard,
}

const FORMS: [(System, &str); 4] = [
    // `Ada King_12_assignsubmission_file`, with `_hanoi.py` if the download has no folders.
    (
        System::Moodle,
        r"^(?<owner>(?<student>.+?)(_[0-9]+)?)_assignsubmission_[a-z0-9]+(_(?<original>.+)|_?)$",
    ),
    // `Week 3_aking_attempt_2026-03-01-12-00-00_hanoi.py`. The word "attempt" is translated.
    (
        System::Blackboard,
        r"^(?<owner>.+_(?<student>[^_]+)_[^_]+_[0-9]{4}(-[0-9]{2}){5})(_(?<original>.+)|\.txt)$",
    ),
    // `kingada_LATE_12_345_hanoi.py`, or `kingada_12_text.html` for an answer that was typed in.
    (
        System::Canvas,
        r"^(?<owner>(?<student>[^. ]+?)(_LATE|_late)?_[0-9]+)_([0-9]+_(?<original>.+)|(text|link)\.html)$",
    ),
    // The same, where students are anonymous.
    (
        System::Canvas,
        r"^(LATE_)?(?<owner>(?<student>anon_[A-Za-z0-9]+))_([0-9]+_(?<original>.+)|(text|link)\.html)$",
    ),
];

pub(super) fn read_name(name: &str) -> Option<Named> {
    static PATTERNS: LazyLock<[(System, Regex); FORMS.len()]> = LazyLock::new(|| {
        FORMS.map(|(system, form)| (system, Regex::new(form).expect("the pattern is valid")))
    });
    let (system, parts) =
        PATTERNS.iter().find_map(|(system, form)| Some((*system, form.captures(name)?)))?;
    let original = parts.name("original").map(|part| part.as_str().into());
    Some(Named {
        system,
        owner: parts["owner"].into(),
        student: parts["student"].into(),
        original: original.or((system == System::Canvas).then(|| name.into())),
    })
}

/// Blackboard's receipt starts with `Name: Ada King (a_king)`. A file's name cannot tell where a
/// user name with an underscore begins.
pub(super) fn user_in_receipt(receipt: &str) -> Option<&str> {
    receipt.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(').map(|(_, user)| user)
}

/// Canvas turns the `hanoi.py` of a second attempt into `hanoi-1.py`.
pub(super) fn without_attempt_number(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (original, number) = stem.rsplit_once('-')?;
    number.parse::<u8>().is_ok().then(|| format!("{original}.{extension}"))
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
            ("Week 3_aking_poging_2026-03-01-12-00-00.txt", "aking", None),
        ] {
            let named = read_name(name).expect(name);
            assert_eq!((&*named.student, named.original.as_deref()), (student, original));
        }
        for name in ["hanoi.py", "lab_3_hanoi.py", "hanoi_1_2.py", "ada_king"] {
            assert_eq!(read_name(name), None);
        }
    }
}
