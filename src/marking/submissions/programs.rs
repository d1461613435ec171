//! Telling a student's programs from their helpers.

use std::collections::BTreeSet;

use super::handed_in::File;
use super::outline::{Outline, stem};
use crate::program::Language;

/// The indices of the files to start. With an expression, those are the ones that define its function.
pub(super) fn programs_among(files: &[File], expression: Option<&str>) -> Vec<usize> {
    let sources = || (0..files.len()).filter(|&index| files[index].language().is_some());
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
    let tests: [&dyn Fn(&Outline) -> bool; 3] = [&defines_the_call, &|it| it.can_start, &is_python];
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
fn is_scaffolding(file: &File) -> bool {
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
