//! Finding the files that make up a program, as its author would list them for `cc`.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use indexmap::IndexSet;
use itertools::Itertools;

use super::file::{Export, Include, Parsed, ProjectFile};
use crate::program::file::{Program, read_source};
use crate::program::toolchain::Build;
use crate::source::Language;

const MOST_FILES: usize = 200;

/// Which source files are built with the program's own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Units {
    /// `tree.c` for each `tree.h`, beside that header or beside the program.
    Paired,
    /// Those in the same folders that define a name which the program uses and lacks.
    Needed,
    Alone,
}

pub(super) struct Project<'a> {
    build: &'a Build<'a>,
    program: &'a Program,
    /// The program's own comes first.
    pub(super) files: Vec<ProjectFile>,
}

impl<'a> Project<'a> {
    pub(super) fn gather(
        build: &'a Build<'a>,
        include_folders: &[PathBuf],
        units: Units,
    ) -> anyhow::Result<Self> {
        let mut project = Self { build, program: build.program, files: Vec::new() };
        project.add(build.program.own_path())?;
        let mut searched = 0;
        while searched < project.files.len() {
            project.add_includes_of(searched, include_folders, units)?;
            searched += 1;
            if units == Units::Needed && searched == project.files.len() {
                project.add_needed_neighbour();
            }
        }
        Ok(project)
    }

    pub(super) fn units(&self) -> Vec<PathBuf> {
        self.files.iter().filter(|file| file.is_unit).map(|file| file.path.clone()).collect()
    }

    pub(super) fn is_reworded(&self) -> bool {
        self.files.iter().any(|file| file.parsed.is_reworded)
    }

    fn locate(&self, path: &Path) -> PathBuf {
        self.program.working_directory().join(path)
    }

    fn is_own_file(&self, path: &Path) -> bool {
        let location = self.locate(path);
        location.is_file() && self.build.may_read(&location)
    }

    fn index_of(&self, path: &Path) -> Option<usize> {
        let location = self.locate(path);
        let is_it = |file: &ProjectFile| {
            same_file::is_same_file(&file.location, &location).unwrap_or(false)
        };
        self.files.iter().position(is_it)
    }

    fn read(&self, path: &Path) -> anyhow::Result<ProjectFile> {
        let location = self.locate(path);
        let name = path_from(&self.locate(self.program.own_path()).with_file_name(""), &location);
        let bytes = read_source(&location).with_context(|| path.display().to_string())?;
        let parsed = Parsed::new(self.program.language, &bytes, self.build.parse_cache);
        let (path, name) = (path.into(), name.to_string_lossy().into());
        Ok(ProjectFile { path, location, name, parsed, is_unit: true, includes: Vec::new() })
    }

    /// Returns the file's index.
    fn add(&mut self, path: &Path) -> anyhow::Result<usize> {
        if let Some(known) = self.index_of(path) {
            return Ok(known);
        }
        ensure!(
            self.files.len() < MOST_FILES,
            "it includes more than {MOST_FILES} files; trace a smaller program"
        );
        self.files.push(self.read(path)?);
        Ok(self.files.len() - 1)
    }

    fn add_includes_of(
        &mut self,
        index: usize,
        folders: &[PathBuf],
        units: Units,
    ) -> anyhow::Result<()> {
        for Include { span, name, is_quoted } in self.files[index].named_includes() {
            let beside = is_quoted.then(|| self.files[index].path.with_file_name(&name));
            let mut places = beside.into_iter().chain(folders.iter().map(|it| it.join(&name)));
            let Some(path) = places.find(|path| self.is_own_file(path)) else { continue };
            let header = self.add(&path)?;
            self.files[header].is_unit = header == 0;
            self.files[index].includes.push((span, header));
            if let Some(source) = self.source_for(&path).filter(|_| units == Units::Paired) {
                self.add(&source)?;
            }
        }
        Ok(())
    }

    fn source_for(&self, header: &Path) -> Option<PathBuf> {
        let beside_program = self.program.own_path().with_file_name(header.file_name()?);
        let extensions = self.program.language.table().extensions;
        let sources = [header, &beside_program]
            .map(|place| extensions.iter().map(|extension| place.with_extension(extension)));
        sources.into_iter().flatten().find(|source| self.is_own_file(source))
    }

    /// Adds the one that supplies the most names. A file that has a `main` is another program.
    fn add_needed_neighbour(&mut self) {
        let defined: HashSet<Export> = self.files.iter().flat_map(ProjectFile::exports).collect();
        let used: HashSet<&str> = self.files.iter().flat_map(ProjectFile::words).collect();
        let supplied = |file: &ProjectFile| {
            let is_used = |it: &Export| used.contains(it.scope.as_deref().unwrap_or(&it.name));
            file.exports()
                .iter()
                .filter(|export| is_used(export) && !defined.contains(export))
                .count()
        };
        let others = self.neighbours().into_iter().filter(|path| self.index_of(path).is_none());
        let helpers = others.filter_map(|path| self.read(&path).ok()).filter(|it| !it.has_main());
        let best = helpers.rev().max_by_key(supplied).filter(|file| supplied(file) > 0);
        self.files.extend(best.filter(|_| self.files.len() < MOST_FILES));
    }

    /// The source files near those that are known, the nearest first. `src/` may lie beside `include/`.
    fn neighbours(&self) -> Vec<PathBuf> {
        let own_folder = self.program.own_path().with_file_name("");
        let mut folders = IndexSet::from([own_folder.clone()]);
        for folder in self.files.iter().map(|file| file.path.with_file_name("")) {
            if folder != own_folder {
                folders.extend([folder.clone(), folder.join("..")]);
            }
        }
        let entries = |folder: &PathBuf| {
            let entries = fs::read_dir(self.locate(folder)).into_iter().flatten().flatten();
            entries.map(|it| folder.join(it.file_name())).sorted().collect_vec()
        };
        let beside: Vec<PathBuf> = folders.iter().flat_map(entries).collect();
        let below: Vec<PathBuf> = beside.iter().flat_map(entries).collect();
        let is_source = |path: &PathBuf| {
            Language::of_file(path) == Some(self.program.language) && self.is_own_file(path)
        };
        beside.into_iter().chain(below).filter(is_source).take(MOST_FILES).collect()
    }
}

/// The way from a folder to a file, such as `../include/tree.h`.
pub(super) fn path_from(folder: &Path, file: &Path) -> PathBuf {
    let real = |path: &Path| fs::canonicalize(path).unwrap_or(path.into());
    let (from, to) = (real(folder), real(&file.with_file_name("")));
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(to.components().skip(shared)).collect();
    way.join(file.file_name().unwrap_or_default())
}
