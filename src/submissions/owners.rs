//! Gathering the files that a learning system's names give to each student.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::StudentIdentity;
use super::gradescope;
use super::handed_in::HandedInFile;
use super::learning_systems::{
    System, UploadName, read_name, user_in_receipt, without_attempt_number,
};
use super::outline::Outline;
use super::student::{Ownership, Student};
use crate::program::read_source;

/// Under blind marking, Moodle calls everyone by this word, in the marker's language.
const ANONYMOUS: &str = "Participant";

type Upload<'a> = (&'a HandedInFile, UploadName);

/// The folder in which a learning system has named this path, or a folder above it.
pub(super) fn download_around(path: &Path) -> Option<&Path> {
    let is_named = |it: &&Path| {
        let entry = HandedInFile::at(it);
        read_name(&entry.file_name(), it.is_dir()).is_some() || gradescope::is_submission(&entry)
    };
    path.ancestors().filter(is_named).last().filter(|_| path.exists())?.parent()
}

/// The students among the entries of one folder, and the paths of the entries that are theirs.
pub(super) fn students_among(
    entries: &[HandedInFile],
) -> anyhow::Result<(Vec<Student>, HashSet<PathBuf>)> {
    let mut students = from_gradescope(entries)?;
    let mut owned: HashSet<PathBuf> = students.iter().map(|it| it.shown.clone()).collect();
    let mut by_owner: IndexMap<String, Vec<Upload>> = IndexMap::new();
    for entry in entries {
        if let Some(named) = read_name(&entry.file_name(), entry.location.is_dir()) {
            by_owner.entry(named.owner.clone()).or_default().push((entry, named));
        }
    }
    let names: HashSet<&String> = by_owner.values().map(|it| &it[0].1.student.name).collect();
    let share_a_word =
        by_owner.len() > 1 && names.len() == 1 && !names.iter().any(|it| it.contains(' '));
    for uploads in by_owner.values() {
        let system = uploads[0].1.system;
        if system == System::Canvas && only_look_like_canvas(uploads, names.len()) {
            continue;
        }
        owned.extend(uploads.iter().map(|(file, _)| file.shown.clone()));
        let identity = identity_of(uploads, share_a_word);
        students.extend(attempts(uploads).iter().map(|it| student_with(it, identity.clone())));
    }
    Ok((students, owned))
}

/// Canvas never repeats a name within a submission, and gives each file a number of its own. A
/// class's `lab_3_1_ann.py` and `lab_3_1_bob.py` would all be the work of one student, `lab`.
fn only_look_like_canvas(uploads: &[Upload], student_names: usize) -> bool {
    let mut numbers = uploads.iter().filter_map(|(_, named)| named.file_number.as_ref());
    !repeated_in(uploads).is_empty() || student_names == 1 && !numbers.all_unique()
}

fn from_gradescope(entries: &[HandedInFile]) -> anyhow::Result<Vec<Student>> {
    let folders: Vec<_> = entries.iter().filter(|it| gradescope::is_submission(it)).collect();
    let mut submitters = match entries.iter().find(|it| it.file_name() == gradescope::METADATA) {
        Some(metadata) if !folders.is_empty() => gradescope::submitters(metadata)?,
        _ => HashMap::new(),
    };
    let student = |folder: &HandedInFile| {
        let unnamed = Student::of_entry(folder.clone(), Ownership::Own);
        let identity = submitters.remove(&folder.file_name()).unwrap_or(unnamed.identity);
        Student { identity, ..unnamed }
    };
    Ok(folders.into_iter().map(student).collect())
}

fn identity_of(uploads: &[Upload], all_share_a_word: bool) -> StudentIdentity {
    let UploadName { system, owner, student, .. } = &uploads[0].1;
    let mut identity = student.clone();
    identity.is_late = uploads.iter().any(|(_, named)| named.student.is_late);
    if *system == System::Moodle
        && (student.name == ANONYMOUS || all_share_a_word)
        && let Some(id) = &student.id
    {
        identity.name = format!("{} {id}", student.name);
    }
    if let Some((receipt, _)) = uploads.iter().find(|(_, named)| named.is_receipt()) {
        let receipt = read_source(&receipt.location).unwrap_or_default();
        let receipt = encoding_rs::UTF_8.decode(&receipt).0;
        if let Some(user) = user_in_receipt(&receipt).filter(|user| owner.contains(user)) {
            (identity.name, identity.id) = (user.into(), Some(user.into()));
        }
    }
    identity
}

/// The uploads whose original name another has too.
fn repeated_in<'a>(uploads: &'a [Upload]) -> Vec<&'a UploadName> {
    let all = || uploads.iter().map(|(_, named)| named);
    all().filter(|one| all().filter(|other| other.original == one.original).count() > 1).collect()
}

/// Brightspace keeps every upload. If a file was handed in again, each of its dates is marked by
/// itself, and takes the files that it lacks from the other dates.
fn attempts<'a>(uploads: &'a [Upload<'a>]) -> Vec<Vec<&'a Upload<'a>>> {
    let dates: IndexSet<&String> =
        repeated_in(uploads).into_iter().filter_map(|it| it.date.as_ref()).collect();
    if dates.len() < 2 {
        return vec![uploads.iter().collect()];
    }
    let attempt = |date: &String| {
        let (mut own, others): (Vec<&Upload>, Vec<&Upload>) =
            uploads.iter().partition(|(_, named)| named.date.as_ref() == Some(date));
        for other in others.into_iter().rev() {
            if !own.iter().any(|(_, named)| named.original == other.1.original) {
                own.push(other);
            }
        }
        own
    };
    dates.into_iter().map(attempt).collect()
}

fn student_with(uploads: &[&Upload], identity: StudentIdentity) -> Student {
    let part = |(file, named): &&Upload| {
        let is_plain =
            |name: &&String| Path::new(name).file_name().is_some_and(|own| own == &***name);
        let name = match named.original.as_ref().filter(is_plain) {
            _ if file.location.is_dir() => PathBuf::new(),
            Some(original) => original.into(),
            None => file.file_name().into(),
        };
        HandedInFile { name, ..(*file).clone() }
    };
    let mut parts: Vec<_> = uploads.iter().filter(|it| !it.1.is_receipt()).map(part).collect();
    if uploads[0].1.system == System::Canvas {
        remove_attempt_numbers(&mut parts);
    }
    Student { identity, parts, ..Student::of_entry(uploads[0].0.clone(), Ownership::Own) }
}

/// A name stays as it is if another of the files has its shorter form, or mentions it.
fn remove_attempt_numbers(parts: &mut [HandedInFile]) {
    for index in 0..parts.len() {
        let name = parts[index].file_name();
        let Some(original) = without_attempt_number(&name) else { continue };
        let mentions = |other: &HandedInFile| Outline::of(other).names_file(&name);
        if !parts.iter().any(|other| other.file_name() == original || mentions(other)) {
            parts[index].name = original.into();
        }
    }
}
