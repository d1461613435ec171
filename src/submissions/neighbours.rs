//! The files that lie beside a single-file submission, or beside the model.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use super::handed_in::HandedInFile;
use super::outline::Outline;
use super::programs::reached_from;

/// The search beside a file ends after so many, the nearest first.
const MOST_SEARCHED: usize = 2_000;
/// Java finds the other classes of a package by the names of the folders above them.
const FOLDERS_KEPT: usize = 6;

/// What lies beside the loose files of a class. They are read only if a submission fails.
pub(super) struct Neighbours {
    files: Vec<HandedInFile>,
    outlines: OnceLock<Vec<Outline>>,
}

impl Neighbours {
    pub(super) fn new(files: impl Iterator<Item = HandedInFile>) -> Self {
        Self { files: files.collect(), outlines: OnceLock::new() }
    }

    /// One that this file has failed for want of: its error and its failing line name what that offers.
    pub(super) fn needed_by(
        &self,
        own: &Outline,
        error: &str,
        line: Option<u32>,
    ) -> Option<&HandedInFile> {
        let file = &own.file;
        let is_missed = |name: &String| {
            has_word(error, name) && line.is_none_or(|line| own.has_name_on(line, name))
        };
        let outlines = self.outlines.get_or_init(|| self.files.iter().map(Outline::of).collect());
        let names_for = |other: &Outline| match other.file.file_name() {
            name if other.file.location.is_dir() && own.names_folder(&name) => vec![name],
            _ => own.names_for(other),
        };
        let folder = Path::new(".").join(&file.location).with_file_name("");
        let mut others = outlines.iter().filter(|other| {
            other.file.location.parent() == Some(&folder) && other.file.name != file.name
        });
        others.find(|other| names_for(other).iter().any(is_missed)).map(|it| &it.file)
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let stands_alone = |at: usize| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    };
    text.match_indices(word).any(|(at, _)| stands_alone(at))
}

/// The file itself, and those in its folder and below that it mentions, directly or not.
pub(super) fn with_files_beside(file: &HandedInFile) -> Vec<HandedInFile> {
    let shown = file.location.with_file_name("");
    let location = std::path::absolute(PathBuf::from(".").join(&shown)).unwrap_or_default();
    let above = location
        .components()
        .rev()
        .map_while(|part| matches!(part, Component::Normal(_)).then_some(part));
    let name: PathBuf = above.take(FOLDERS_KEPT).collect::<Vec<_>>().into_iter().rev().collect();

    let own = HandedInFile { name: name.join(&file.name), ..file.clone() };
    let mut outlines = vec![Outline::of(&own)];
    let mut pending =
        VecDeque::from(HandedInFile { name, location, shown }.entries().unwrap_or_default());
    for _ in 0..MOST_SEARCHED {
        let Some(entry) = pending.pop_front() else { break };
        if entry.location.is_symlink() {
            continue;
        } else if entry.location.is_dir() {
            pending.extend(entry.entries().unwrap_or_default());
        } else if entry.location.is_file() && entry.name != own.name {
            outlines.push(Outline::of(&entry));
        }
    }
    reached_from(0, &outlines).into_iter().map(|index| outlines[index].file.clone()).collect()
}
