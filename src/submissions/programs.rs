//! Telling a student's programs from their helpers.

use std::collections::BTreeSet;
use std::path::Path;

use super::handed_in::{HandedInFile, compiled_from};
use super::helpers::Helpers;
use super::outline::{Outline, stem};
use super::report_names;
use crate::program::{Language, Program};
use crate::source::names_in_expression;

/// What is looked for among a class's files.
#[derive(Default)]
pub(crate) struct ProgramSearch<'a> {
    /// The code that is run in place of a main part. A program defines one of the functions that it names.
    pub(crate) expression: Option<&'a str>,
    /// No submission gets to see it. Files in its language come first.
    pub(crate) model: Option<&'a Program>,
    /// The file that is about to be written. It and its numbered copies are nobody's work.
    pub(crate) report: Option<&'a Path>,
    pub(crate) helpers: Option<&'a Helpers>,
    /// Whether a student with several programs is unreadable, and does not get a row for each.
    pub(crate) has_one_row_per_student: bool,
    /// The name of the file to take, if a student has several programs.
    pub(crate) file: Option<&'a str>,
}

impl ProgramSearch<'_> {
    pub(super) fn is_the_model(&self, file: &HandedInFile) -> bool {
        file.language().is_some() && self.is_the_model_at(&file.location)
    }

    fn is_the_model_at(&self, path: &Path) -> bool {
        let is_it = |model: &Program| same_file::is_same_file(&model.path, path).unwrap_or(false);
        path.is_file() && self.model.is_some_and(is_it)
    }

    /// Whether it is the model, or was compiled from it.
    pub(super) fn gives_the_model_away(&self, file: &HandedInFile) -> bool {
        self.is_the_model(file)
            || compiled_from(&file.location).iter().any(|source| self.is_the_model_at(source))
    }

    pub(super) fn is_a_report(&self, file: &HandedInFile) -> bool {
        self.report.is_some_and(|report| report_names::is_version_of(report, &file.location))
    }

    /// Returns the names in the expression, as these languages read it.
    pub(super) fn names_called(&self, languages: &BTreeSet<Language>) -> Vec<String> {
        let Some(expression) = self.expression else { return Vec::new() };
        languages.iter().flat_map(|&it| names_in_expression(it, expression)).collect()
    }
}

/// The indices of the files to start.
pub(super) fn programs_among(files: &[HandedInFile], wanted: &ProgramSearch) -> Vec<usize> {
    let &ProgramSearch { expression, model, .. } = wanted;
    let language = model
        .map(|it| it.language)
        .filter(|&it| files.iter().any(|file| file.language() == Some(it)));
    let is_source = |index: &usize| {
        files[*index].language().is_some_and(|own| language.is_none_or(|it| it == own))
    };
    let sources: Vec<usize> = (0..files.len()).filter(is_source).collect();
    if let [only] = sources[..]
        && (expression.is_some() || files[only].language() == Some(Language::Python))
    {
        return sources;
    }

    let outlines: Vec<Outline> = sources.iter().map(|&index| Outline::of(&files[index])).collect();
    let called =
        wanted.names_called(&sources.iter().filter_map(|&it| files[it].language()).collect());
    let defines_a_call = |it: &Outline| called.iter().any(|name| it.functions.contains(name));
    // `PrimeTest.java` may be the work itself, unless it uses another file, or there is a `Prime.java`.
    let stands_alone = |it: &Outline| {
        let Some(subject) = subject_of_test(&it.file) else { return false };
        let mut others = outlines.iter().filter(|other| other.file.name != it.file.name);
        defines_a_call(it)
            && others.all(|other| stem(&other.file.name) != subject && !it.uses(other))
    };
    let is_work = |it: &Outline| !is_named_like_scaffolding(&it.file) || stands_alone(it);
    let own_work: Vec<&Outline> = outlines.iter().filter(|it| is_work(it)).collect();
    let is_own = |it: &Outline| own_work.is_empty() || is_work(it);
    let is_a_driver = |it: &Outline| {
        expression.is_none() && it.can_start && own_work.iter().any(|own| it.uses(own))
    };
    // The first of these that any file passes decides.
    let tests: [&dyn Fn(&Outline) -> bool; 6] = [
        &|it| is_own(it) && defines_a_call(it),
        &defines_a_call,
        &|it| is_own(it) && it.can_start,
        &is_a_driver,
        &|it| is_own(it) && it.file.language() == Some(Language::Python),
        &|it| is_own(it) && expression.is_some() && (model.is_some() || own_work.len() == 1),
    ];
    let mut passing = tests.iter().map(|test| {
        (0..outlines.len()).filter(|&index| test(&outlines[index])).collect::<Vec<_>>()
    });
    let candidates = passing.find(|found| !found.is_empty()).unwrap_or_default();

    let used: Vec<BTreeSet<usize>> =
        candidates.iter().map(|&index| reached_from(index, &outlines)).collect();
    // Of two programs that use each other, neither is the helper.
    let is_helper = |place: usize| {
        (0..candidates.len()).any(|user| {
            used[user].contains(&candidates[place]) && !used[place].contains(&candidates[user])
        })
    };
    let mut programs: Vec<usize> =
        (0..candidates.len()).filter(|&it| !is_helper(it)).map(|it| candidates[it]).collect();

    // Each test runs in the file that defines its function. So files with different functions are
    // one submission, and only versions of the same function get a row each.
    let versions_of = |name: &String| -> Vec<usize> {
        programs.iter().copied().filter(|&it| outlines[it].functions.contains(name)).collect()
    };
    let most_versions = called.iter().rev().map(versions_of).max_by_key(Vec::len);
    if let Some(versions) = most_versions.filter(|it| model.is_some() && !it.is_empty()) {
        programs = versions;
    }
    programs.into_iter().map(|index| sources[index]).collect()
}

/// A test imports the program, and must not turn it into a helper.
pub(super) fn is_named_like_scaffolding(file: &HandedInFile) -> bool {
    let name = stem(&file.name);
    ["__init__", "conftest", "setup", "test", "tests", "module-info", "package-info"]
        .contains(&&*name)
        || name.starts_with("test_")
        || subject_of_test(file).is_some()
}

/// Returns `Prime` for `PrimeTest.java`, and `prime` for `prime_test.py`.
fn subject_of_test(file: &HandedInFile) -> Option<String> {
    let name = stem(&file.name);
    name.strip_suffix("_test").or(name.strip_suffix("Test")).map(Into::into)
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
