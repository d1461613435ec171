//! Recognising students' work and the model among the course's helpers.
//!
//! A marker often unzips the download, or compiles the model, in a folder that `PYTHONPATH` or
//! `CLASSPATH` names.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::archive::{self, is_archive};
use super::handed_in::{HandedInFile, compiled_from};
use super::learning_systems::read_name;
use super::neighbours::with_files_beside;
use super::outline::{Outline, stem};
use super::programs::ProgramSearch;
use super::student::Student;
use crate::program::{Language, Program, Secret, Secrets, read_source};

pub(crate) struct SecretFinder {
    /// The students' files and folders and the named archives, by their names in the download.
    originals: HashMap<OsString, Vec<HandedInFile>>,
    /// What the students' zip files would be called once they are unzipped.
    unzipped: HashSet<String>,
    /// The names in the tests.
    called: HashSet<String>,
    model: Option<Model>,
}

struct Model {
    program: Program,
    text: Vec<u8>,
    tested_functions: Vec<String>,
    /// The real paths of the files that it uses, which may be the course's.
    helpers: Vec<PathBuf>,
}

impl SecretFinder {
    pub(super) fn new<'a>(
        named: &[PathBuf],
        students: impl Iterator<Item = &'a Student>,
        wanted: &ProgramSearch,
    ) -> Self {
        let parts: Vec<HandedInFile> = students.flat_map(|it| it.parts.clone()).collect();
        let unzipped = parts.iter().filter(|it| is_archive(&it.shown)).map(|it| stem(&it.shown));
        let unzipped = unzipped.collect();
        let archives = named.iter().flat_map(|it| it.ancestors()).filter(|it| is_archive(it));
        let mut originals: HashMap<OsString, Vec<HandedInFile>> = HashMap::new();
        for part in parts.into_iter().chain(archives.map(HandedInFile::at)) {
            let name = part.shown.file_name().unwrap_or_default();
            originals.entry(name.into()).or_default().push(part);
        }
        let called = HashSet::from_iter(wanted.names_called(&Language::ALL.into()));
        let model = wanted.model.map(|program| {
            let file = HandedInFile::at(&program.path);
            let helpers = with_files_beside(&file).into_iter();
            Model {
                program: program.clone(),
                text: read_source(&program.path).unwrap_or_default(),
                tested_functions: Outline::of(&file)
                    .functions
                    .intersection(&called)
                    .cloned()
                    .collect(),
                helpers: helpers.filter_map(|it| it.location.canonicalize().ok()).collect(),
            }
        });
        Self { originals, unzipped, called, model }
    }

    fn is_a_students(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        let mut namesakes = self.originals.get(name).into_iter().flatten();
        namesakes.any(|original| self.is_copy_of(original, path))
            || self.unzipped.contains(&*name.to_string_lossy()) && path.is_dir()
    }

    /// The two have the same name. The course's own library may have that name too, or lie in the
    /// download, so a plain name proves nothing.
    fn is_copy_of(&self, original: &HandedInFile, path: &Path) -> bool {
        let name = HandedInFile::at(path).file_name();
        if is_archive(path) || read_name(&name, path.is_dir()).is_some() {
            return true;
        }
        if path.is_dir() {
            let entries = original.entries().unwrap_or_default();
            return entries.iter().any(|it| path.join(it.file_name()).exists());
        }
        let is_a_solution = |it: Outline| it.can_start || !it.functions.is_disjoint(&self.called);
        read_source(&original.location).is_ok_and(|text| has_bytes(path, &text))
            && is_a_solution(Outline::of(original))
    }

    /// Without its source beside it, a compiled file is known by its name.
    fn is_compiled_solution(&self, path: &Path, is_among_work: bool) -> bool {
        let sources = compiled_from(path);
        if let Some(source) = sources.iter().find(|it| it.is_file()) {
            return self.secret_at(source, is_among_work).is_some();
        }
        let model = self.model.as_ref().and_then(|it| it.program.path.file_name());
        let mut names = sources.iter().filter_map(|it| it.file_name());
        names.any(|name| Some(name) == model || self.originals.contains_key(name))
    }
}

impl Secrets for SecretFinder {
    fn secret_at(&self, path: &Path, is_among_work: bool) -> Option<Secret> {
        let is_like_the_model = |model: &Model| {
            has_bytes(path, &model.text)
                || model.is_packed_in(path)
                || is_among_work && model.is_rivalled_by(path)
        };
        if self.is_a_students(path) {
            Some(Secret::PartOfClass)
        } else if self.model.as_ref().is_some_and(is_like_the_model)
            || self.is_compiled_solution(path, is_among_work)
        {
            Some(Secret::Solution)
        } else {
            None
        }
    }
}

impl Model {
    fn is_packed_in(&self, path: &Path) -> bool {
        self.program.language == Language::Java
            && path.extension().is_some_and(|it| it == "jar")
            && archive::lists(path, &format!("{}.class", stem(&self.program.path)))
    }

    /// Whether this file defines a tested function too, and is none that the model needs.
    fn is_rivalled_by(&self, path: &Path) -> bool {
        let file = HandedInFile::at(path);
        if file.language() != Some(self.program.language)
            || self.helpers.iter().any(|it| it == path)
        {
            return false;
        }
        // To search a file is much quicker than to parse it.
        let text = read_source(path).unwrap_or_default();
        self.tested_functions.iter().any(|name| {
            memchr::memmem::find(&text, name.as_bytes()).is_some()
                && Outline::of(&file).functions.contains(name)
        })
    }
}

fn has_bytes(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|own| own == bytes)
}
