//! Gradescope's export, which has a folder for each submission, and the names in one file beside them.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, ensure};
use yaml_rust2::{Yaml, YamlLoader};

use super::StudentIdentity;
use super::handed_in::HandedInFile;

pub(super) const METADATA: &str = "submission_metadata.yml";

/// A student may well call a folder of their own `submission_2`, so the name alone is not enough.
pub(super) fn is_submission(entry: &HandedInFile) -> bool {
    let is_numbered = |name: &str, start: &str, end: &str| {
        let number = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
        number.is_some_and(|it| it.parse::<u64>().is_ok())
    };
    let export = HandedInFile::at(&entry.shown.with_file_name("")).file_name();
    is_numbered(&entry.file_name(), "submission_", "")
        && entry.location.is_dir()
        && (entry.location.with_file_name(METADATA).is_file()
            || is_numbered(&export, "assignment_", "_export"))
}

/// Who handed in each submission, by the name of its folder.
pub(super) fn submitters(
    metadata: &HandedInFile,
) -> anyhow::Result<HashMap<String, StudentIdentity>> {
    read(metadata).with_context(|| {
        format!(
            "cannot read the students' names in '{}'; export it again, or delete that file",
            metadata.shown.display()
        )
    })
}

fn read(metadata: &HandedInFile) -> anyhow::Result<HashMap<String, StudentIdentity>> {
    let bytes = fs::read(&metadata.location)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "it is not UTF-8");
    let documents = YamlLoader::load_from_str(&text)?;
    let submissions = documents.iter().filter_map(Yaml::as_hash).flatten();
    Ok(submissions
        .filter_map(|(folder, about)| Some((folder.as_str()?.into(), identity(about)?)))
        .collect())
}

/// The members of a group share one submission.
fn identity(submission: &Yaml) -> Option<StudentIdentity> {
    let members = submission[":submitters"].as_vec()?;
    let of_all = |key: &str| {
        let values: Vec<String> = members.iter().filter_map(|it| text(&it[key])).collect();
        (!values.is_empty()).then(|| values.join(", "))
    };
    Some(StudentIdentity { name: of_all(":name")?, id: of_all(":sid"), is_late: false })
}

fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()).filter(|it| !it.is_empty()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
