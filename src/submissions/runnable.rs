//! One program among a student's files, and what its source says.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use itertools::Itertools;

use super::handed_in::HandedInFile;
use super::neighbours::{self, Neighbours};
use super::outline::Outline;
use super::{programs, set_up};
use crate::source::{Language, SourceFile, names_in_expression};

/// A program, with all the files that it may see.
#[derive(Clone)]
pub(crate) struct Runnable {
    pub(super) files: Arc<[HandedInFile]>,
    pub(super) outlines: Arc<OnceLock<Vec<Outline>>>,
    /// The index of the one to start.
    pub(super) main: usize,
    /// So many of the files, at the end, are the course's helpers.
    pub(super) helper_count: usize,
    /// The files beside a loose file, which may or may not be the same student's. It sees none of them.
    pub(super) neighbours: Option<Arc<Neighbours>>,
}

impl Runnable {
    /// A file of the marker's own, with the files beside it that it uses.
    pub(crate) fn at(path: &Path) -> Self {
        Self {
            files: neighbours::with_files_beside(&HandedInFile::at(path)).into(),
            outlines: Arc::default(),
            main: 0,
            helper_count: 0,
            neighbours: None,
        }
    }

    pub(crate) fn language(&self) -> Option<Language> {
        self.files[self.main].language()
    }

    /// Returns one for each of the files.
    pub(super) fn outlines(&self) -> &[Outline] {
        self.outlines.get_or_init(|| self.files.iter().map(Outline::of).collect())
    }

    /// The name is a path from the main file's folder. No name stands for the main file.
    pub(super) fn outline_named(&self, file: Option<&str>) -> Option<&Outline> {
        let main = &self.files[self.main];
        let name = file.map_or(main.name.clone(), |file| main.name.with_file_name(file));
        self.outlines().iter().find(|it| it.file.name == name)
    }

    pub(super) fn own_outlines(&self) -> &[Outline] {
        &self.outlines()[..self.files.len() - self.helper_count]
    }

    /// The source files that are not the course's helpers.
    pub(crate) fn own_sources(&self) -> Vec<&Arc<SourceFile>> {
        let sources = self.own_outlines().iter().map(|it| &it.source);
        sources.filter(|it| it.syntax().is_some()).collect()
    }

    /// Takes a path among its files, which may lead through `..`.
    pub(crate) fn own_source_at(&self, path: &Path) -> Option<&Arc<SourceFile>> {
        let mut direct = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir => drop(direct.pop()),
                _ => direct.push(part),
            }
        }
        Some(&self.own_outlines().iter().find(|it| it.file.name == direct)?.source)
    }

    /// The same program, but with another text for one of its sources. That is saved in `folder`.
    pub(crate) fn with_text(
        &self,
        source: &Arc<SourceFile>,
        text: &str,
        folder: &Path,
    ) -> io::Result<Self> {
        let mut files = self.files.to_vec();
        for (file, _) in
            files.iter_mut().zip(self.outlines()).filter(|(_, it)| Arc::ptr_eq(&it.source, source))
        {
            file.location = folder.join(file.file_name());
            fs::write(&file.location, text)?;
        }
        Ok(Self { files: files.into(), outlines: Arc::default(), ..self.clone() })
    }

    /// The same program, with none of its files read yet. What this one reads is freed with it.
    pub(crate) fn unread(&self) -> Self {
        Self { outlines: Arc::default(), ..self.clone() }
    }

    pub(crate) fn defines(&self, function: &str) -> bool {
        self.own_outlines().iter().any(|it| it.functions.contains(function))
    }

    /// The same files, started at the one that defines this function. The main file stays as it is
    /// if it defines the function, or if no file does.
    pub(crate) fn starting_at_definition_of(&self, function: &str) -> Runnable {
        let defines_it = |&index: &usize| {
            let file = &self.files[index];
            file.language() == self.language()
                && self.outlines()[index].functions.contains(function)
        };
        // A student may have handed in tests, or older versions in other folders.
        let folder = self.files[self.main].name.parent();
        let distance = |&index: &usize| {
            let file = &self.files[index];
            (
                index != self.main,
                programs::is_named_like_scaffolding(file),
                file.name.parent() != folder,
            )
        };
        let main = (0..self.own_outlines().len()).filter(defines_it).min_by_key(distance);
        Runnable { main: main.unwrap_or(self.main), ..self.clone() }
    }

    /// The file and the line of a definition of this function that does not parse.
    pub(crate) fn broken_definition_of(&self, function: &str) -> Option<(&str, usize)> {
        self.own_sources().into_iter().find_map(|source| {
            let tokens = source.nodes().filter(|it| it.child_count() == 0);
            let mut pairs = tokens.tuple_windows();
            let (_, name) =
                pairs.find(|(word, name)| (word.text(), name.text()) == ("def", function))?;
            Some((&*source.name, name.line()))
        })
    }

    /// The function that the student may have meant by this name.
    pub(crate) fn function_named_like(&self, name: &str) -> Option<String> {
        const LEAST_LIKENESS: f32 = 0.6;
        let own = self.own_outlines().iter().flat_map(|it| &it.functions);
        let own: Vec<&str> = own.map(String::as_str).collect();
        similar::get_close_matches(name, &own, 1, LEAST_LIKENESS).pop().map(Into::into)
    }

    /// A variable that this expression depends on, and that only the program's main part sets up.
    pub(crate) fn set_up_by_main(&self, expression: &str) -> Option<String> {
        set_up::variable_for(&names_in_expression(self.language()?, expression), self.outlines())
    }

    pub(crate) fn main_source(&self) -> &Arc<SourceFile> {
        &self.outlines()[self.main].source
    }

    /// A program with one source file need not name it.
    pub(super) fn source_named(&self, file: Option<&str>) -> Option<Arc<SourceFile>> {
        let has_one_source = self.files.iter().filter(|it| it.language().is_some()).count() == 1;
        (file.is_some() || has_one_source).then_some(())?;
        Some(Arc::clone(&self.outline_named(file)?.source))
    }

    /// Why this failure may not be the student's.
    pub(crate) fn excuse_for(&self, cause: &str, line: Option<u32>) -> Option<String> {
        let needed =
            self.neighbours.as_ref()?.needed_by(&self.outlines()[self.main], cause, line)?;
        Some(format!(
            "it needs {}, which may be a classmate's; if both are one student's, name both with --one-student",
            needed.file_name()
        ))
    }
}
