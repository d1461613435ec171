//! Telling a folder that holds several students' work from the folder of one student.
//!
//! A learning system's names settle it. Without them, only the programs inside can tell. To divide
//! one student's folder costs at worst an extra row, but to merge a class lets everyone read
//! everyone's work. So a folder is divided wherever its parts can stand by themselves.

use std::collections::HashSet;

use super::gradescope;
use super::handed_in::BUILD_FOLDERS;
use super::learning_systems::{System, read_name};
use super::listing::Listing;
use super::outline::Outline;
use super::programs::{ProgramSearch, programs_among};

/// These are the parts of a project, and not the names of students.
const PROJECT_FOLDERS: [&str; 9] =
    ["data", "doc", "docs", "include", "lib", "resources", "src", "test", "tests"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    /// No source file of the download lies outside it.
    Only,
    AmongOthers,
}

impl Position {
    /// The position of an entry in the folder that has this one.
    pub(super) fn of_entry(self, entry: &Listing, folder: &Listing) -> Self {
        let is_a_rival = |other: &Listing| {
            !std::ptr::eq(other, entry)
                && (other.has_source
                    || other.system().is_some()
                    || !entry.has_source && other.file.is_container())
        };
        if folder.entries.iter().any(is_a_rival) { Self::AmongOthers } else { self }
    }
}

pub(super) fn wraps_students(folder: &Listing, position: Position, wanted: &ProgramSearch) -> bool {
    if holds_a_systems_download(folder, position) {
        return true;
    }
    // An archive such as `cs1_2026_10_all.zip` may only look like a student's from Canvas.
    if position == Position::AmongOthers && folder.system().is_some() {
        return false;
    }
    if position == Position::AmongOthers && (has_own_source(folder) || is_part_of_a_project(folder))
    {
        return false;
    }
    let wraps = |entry: &Listing| wraps_students(entry, position.of_entry(entry, folder), wanted);
    has_separate_parts(folder, position, wanted) || containers(folder).any(wraps)
}

fn holds_a_systems_download(folder: &Listing, position: Position) -> bool {
    let is_certain = |entry: &Listing| {
        gradescope::is_submission(&entry.file)
            || entry.system().is_some_and(|system| system != System::Canvas)
    };
    folder.entries.iter().any(is_certain)
        || is_from_canvas(folder, position)
        || containers(folder).any(|it| holds_a_systems_download(it, position.of_entry(it, folder)))
}

/// A student's own `lab_3_1_hanoi.py` has the form of Canvas's names too.
fn is_from_canvas(folder: &Listing, position: Position) -> bool {
    let students: HashSet<String> = folder
        .entries
        .iter()
        .filter_map(|it| read_name(&it.file.file_name(), it.file.location.is_dir()))
        .map(|it| it.student.name)
        .collect();
    let work = || folder.entries.iter().filter(|it| it.has_source || it.file.is_container());
    let is_named = |entry: &Listing| entry.system().is_some();
    students.len() > 1 && work().any(is_named)
        || position == Position::Only && !students.is_empty() && work().all(is_named)
}

fn has_separate_parts(folder: &Listing, position: Position, wanted: &ProgramSearch) -> bool {
    let parts: Vec<&Listing> = folder
        .entries
        .iter()
        .filter(|it| it.is_source() || it.file.is_container() && !is_part_of_a_project(it))
        .collect();
    if parts.len() < 2 {
        return false;
    }
    let sources = folder.sources();
    let programs = programs_among(&sources, wanted);
    let has_a_program =
        |part: &Listing| programs.iter().any(|&it| sources[it].shown.starts_with(&part.file.shown));
    let with_programs = parts.iter().filter(|part| has_a_program(part)).count();
    if position == Position::Only && (with_programs > 1 || has_own_source(folder)) {
        return with_programs > 1;
    }

    let outlines: Vec<Outline> = sources.iter().map(Outline::of).collect();
    let is_used = |part: &Listing| {
        let mut others = outlines.iter().filter(|it| !it.file.shown.starts_with(&part.file.shown));
        others.any(|it| it.names_folder(&part.file.file_name()))
    };
    let unused = parts.iter().filter(|part| !is_used(part));
    match position {
        Position::Only => unused.count() > 1,
        Position::AmongOthers => {
            let has_a_library = containers(folder).any(|it| !has_a_program(it) && is_used(it));
            !has_a_library && unused.filter(|part| has_a_program(part)).count() > 1
        }
    }
}

fn containers(folder: &Listing) -> impl Iterator<Item = &Listing> {
    folder.entries.iter().filter(|it| !it.entries.is_empty())
}

fn has_own_source(folder: &Listing) -> bool {
    folder.entries.iter().any(Listing::is_source)
}

fn is_part_of_a_project(folder: &Listing) -> bool {
    let name = folder.file.file_name();
    PROJECT_FOLDERS.contains(&&*name) || BUILD_FOLDERS.contains(&&*name)
}
