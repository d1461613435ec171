//! From a class's download to what each student's program did. `docs/checking.md` has the rules.

mod archive;
mod attempt;
mod builds;
mod class;
mod excuses;
mod handed_in;
mod learning_systems;
mod neighbours;
mod outline;
mod private_copy;
mod programs;
mod set_up;
mod test_runs;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use archive::archive_around;
pub(crate) use attempt::{Attempt, Failure, Runner};
pub(crate) use class::students_in;
use handed_in::HandedInFile;
use neighbours::Neighbours;
use outline::Outline;
pub(crate) use programs::Wanted;
pub(crate) use test_runs::{TestEnding, TestRuns};

use crate::program::Language;

/// What gets one row of the report.
pub(crate) struct Submission {
    pub(crate) student: StudentIdentity,
    /// The path that the marker knows, which may lead into an archive.
    pub(crate) shown: String,
    pub(crate) work: HandedIn,
}

/// What the download says about a student.
#[derive(Clone, Default)]
pub(crate) struct StudentIdentity {
    pub(crate) name: String,
}

pub(crate) enum HandedIn {
    Program(Runnable),
    /// A file that is named on the command line, and is no program.
    Other(PathBuf),
    /// With the reason.
    Unreadable(String),
}

/// A program, with all the files that it may see.
#[derive(Clone)]
pub(crate) struct Runnable {
    files: Arc<[HandedInFile]>,
    /// The index of the one to start.
    main: usize,
    company: Company,
}

impl Runnable {
    /// A file of the marker's own, with the files beside it that it uses.
    pub(crate) fn at(path: &Path) -> Self {
        Self {
            files: neighbours::with_files_beside(&HandedInFile::at(path)).into(),
            main: 0,
            company: Company::Beside,
        }
    }

    pub(crate) fn language(&self) -> Option<Language> {
        self.files[self.main].language()
    }

    pub(crate) fn defines(&self, function: &str) -> bool {
        self.files.iter().any(|file| Outline::of(file).functions.contains(function))
    }

    /// The same files, started at the one that defines this function. The main file stays as it is
    /// if it defines the function, or if no file does.
    pub(crate) fn starting_at_definition_of(&self, function: &str) -> Runnable {
        let defines_it = |&index: &usize| {
            let file = &self.files[index];
            file.language() == self.language() && Outline::of(file).functions.contains(function)
        };
        let main = std::iter::once(self.main).chain(0..self.files.len()).find(defines_it);
        Runnable { main: main.unwrap_or(self.main), ..self.clone() }
    }

    /// The function that the student may have meant by this name.
    pub(crate) fn function_named_like(&self, name: &str) -> Option<String> {
        const LEAST_LIKENESS: f32 = 0.6;
        let own: Vec<String> = self.files.iter().flat_map(|it| Outline::of(it).functions).collect();
        let own: Vec<&str> = own.iter().map(String::as_str).collect();
        similar::get_close_matches(name, &own, 1, LEAST_LIKENESS).pop().map(Into::into)
    }

    /// A variable that this expression depends on, and that only the program's main part sets up.
    pub(crate) fn set_up_by_main(&self, expression: &str) -> Option<String> {
        set_up::variable_for(expression, self.files.iter().map(Outline::of))
    }

    /// The text of a line in one of its files.
    pub(crate) fn line(&self, file: Option<&str>, line: u32) -> Option<String> {
        let main = &self.files[self.main];
        let name = file.map_or(main.name.clone(), |file| main.name.with_file_name(file));
        let text = Outline::of(self.files.iter().find(|it| it.name == name)?).text;
        Some(text.lines().nth(line.checked_sub(1)? as usize)?.trim().into())
    }

    /// Why this failure may not be the student's.
    pub(crate) fn excuse_for(&self, cause: &str, line: Option<u32>) -> Option<String> {
        let Company::Apart(neighbours) = &self.company else { return None };
        let name = neighbours.needed_by(&self.files[self.main], cause, line)?.file_name();
        Some(format!(
            "it needs {name}, which may be a classmate's; if both are one student's, put them in a folder of their own"
        ))
    }
}

#[derive(Clone)]
enum Company {
    /// Its files are one student's.
    Own,
    /// It is alone, and these others may or may not be the same student's.
    Apart(Arc<Neighbours>),
    /// It was the only file to be named, and its files are those beside it that it mentions.
    Beside,
}
