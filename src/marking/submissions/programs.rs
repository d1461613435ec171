//! Telling a student's programs from their helpers.

use std::collections::BTreeSet;

use super::handed_in::HandedInFile;
use super::outline::{Outline, stem};
use crate::program::{Language, Program};

/// What is looked for among a class's files.
#[derive(Default)]
pub(crate) struct Wanted<'a> {
    /// The code that is run in place of a main part. A program defines one of the functions that it names.
    pub(crate) expression: Option<&'a str>,
    /// No submission gets to see it. Files in its language come first.
    pub(crate) model: Option<&'a Program>,
}

impl Wanted<'_> {
    pub(super) fn is_the_model(&self, file: &HandedInFile) -> bool {
        let is_it =
            |model: &Program| same_file::is_same_file(&model.path, &file.location).unwrap_or(false);
        file.language().is_some() && file.location.is_file() && self.model.is_some_and(is_it)
    }
}

/// The indices of the files to start.
pub(super) fn programs_among(
    files: &[HandedInFile],
    &Wanted { expression, model }: &Wanted,
) -> Vec<usize> {
    let language = model
        .map(|it| it.language)
        .filter(|&it| files.iter().any(|file| file.language() == Some(it)));
    let is_source = |index: &usize| {
        files[*index].language().is_some_and(|own| language.is_none_or(|it| it == own))
    };
    let sources = || (0..files.len()).filter(is_source);
    let own_work: Vec<usize> = sources().filter(|&index| !is_scaffolding(&files[index])).collect();
    let sources = if own_work.is_empty() { sources().collect() } else { own_work };
    if let [only] = sources[..]
        && (expression.is_some() || files[only].language() == Some(Language::Python))
    {
        return sources;
    }

    let outlines: Vec<Outline> = sources.iter().map(|&index| Outline::of(&files[index])).collect();
    let words: Vec<&str> = expression
        .unwrap_or_default()
        .split(|it: char| !it.is_alphanumeric() && it != '_')
        .collect();
    let defines_the_call = |it: &Outline| words.iter().any(|word| it.functions.contains(*word));
    let is_python = |it: &Outline| it.file.language() == Some(Language::Python);
    let tests: [&dyn Fn(&Outline) -> bool; 4] =
        [&defines_the_call, &|it| it.can_start, &is_python, &|_| model.and(expression).is_some()];
    let passing = tests.map(|test| {
        (0..outlines.len()).filter(|&index| test(&outlines[index])).collect::<Vec<_>>()
    });
    let candidates = passing.into_iter().find(|found| !found.is_empty()).unwrap_or_default();

    let used: Vec<BTreeSet<usize>> =
        candidates.iter().map(|&index| reached_from(index, &outlines)).collect();
    // Of two programs that use each other, neither is the helper.
    let is_helper = |place: usize| {
        (0..candidates.len()).any(|user| {
            used[user].contains(&candidates[place]) && !used[place].contains(&candidates[user])
        })
    };
    (0..candidates.len())
        .filter(|&place| !is_helper(place))
        .map(|place| sources[candidates[place]])
        .collect()
}

/// A test imports the program, and must not turn it into a helper.
fn is_scaffolding(file: &HandedInFile) -> bool {
    let name = stem(&file.name);
    ["__init__", "conftest", "setup", "test", "tests", "module-info", "package-info"]
        .contains(&&*name)
        || name.starts_with("test_")
        || name.ends_with("_test")
        || name.ends_with("Test")
}

/// That file, and all that it uses in its folder and below, directly or not.
pub(super) fn reached_from(first: usize, outlines: &[Outline]) -> BTreeSet<usize> {
    let folder = outlines[first].file.name.with_file_name("");
    let (mut reached, mut pending) = (BTreeSet::from([first]), vec![first]);
    while let Some(user) = pending.pop() {
        for (index, other) in outlines.iter().enumerate() {
            if !reached.contains(&index)
                && other.file.name.starts_with(&folder)
                && outlines[user].uses(other)
            {
                reached.insert(index);
                pending.push(index);
            }
        }
    }
    reached
}
