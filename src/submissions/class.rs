//! Dividing what is named on the command line among students.
//!
//! Each file goes to exactly one student, or into the list of what is ignored.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use indexmap::IndexMap;
use itertools::Itertools;

use super::archive::{archive_around, is_archive};
use super::download::Download;
use super::handed_in::HandedInFile;
use super::ignored::{Ignored, IgnoredBecause};
use super::neighbours::Neighbours;
use super::owners;
use super::programs::ProgramSearch;
use super::secrets::SecretFinder;
use super::student::{Ownership, Student};
use crate::program::Workshop;

pub(crate) struct Class {
    pub(crate) students: Vec<Student>,
    pub(crate) ignored: Vec<Ignored>,
    pub(crate) copies: SecretFinder,
}

impl Class {
    pub(crate) fn of(
        named: &[PathBuf],
        is_one_student: bool,
        wanted: &ProgramSearch,
        workshop: &Workshop,
    ) -> anyhow::Result<Self> {
        let mut register = Register::new(wanted, workshop);
        if is_one_student {
            register.add_one_student(named)?;
        } else {
            named.iter().try_for_each(|path| register.add(path, named.len() == 1))?;
        }
        Ok(register.into_class(named))
    }
}

struct Register<'a> {
    wanted: &'a ProgramSearch<'a>,
    workshop: &'a Workshop,
    /// The key is the path of a student's first file, so that one who is named twice is marked once.
    students: IndexMap<PathBuf, Student>,
    ignored: Vec<Ignored>,
    /// All the students of each archive or folder from which only some were named.
    classmates: HashMap<PathBuf, Vec<Student>>,
}

impl<'a> Register<'a> {
    fn new(wanted: &'a ProgramSearch, workshop: &'a Workshop) -> Self {
        let (students, ignored, classmates) = Default::default();
        Self { wanted, workshop, students, ignored, classmates }
    }

    fn add(&mut self, path: &Path, is_named_alone: bool) -> anyhow::Result<()> {
        let file = HandedInFile::at(path);
        if let Some(student) = self.owner_of(path)? {
            self.enrol(student).chosen.push(path.into());
        } else if file.is_container() {
            let download = self.read(&file)?;
            self.ignored.extend(download.ignored);
            for student in download.students {
                self.enrol(student);
            }
        } else if self.wanted.is_the_model(&file) && !is_named_alone {
            self.ignored.push(Ignored::new(&file, IgnoredBecause::Model));
        } else if file.language().is_some() {
            self.enrol(Student::of_entry(file, Ownership::Loose(None)));
        } else {
            self.enrol(Student::of_entry(file, Ownership::Other));
        }
        Ok(())
    }

    fn enrol(&mut self, student: Student) -> &mut Student {
        self.students.entry(student.shown.clone()).or_insert(student)
    }

    fn read(&self, download: &HandedInFile) -> anyhow::Result<Download> {
        Download::read(download, self.wanted, self.workshop)
            .with_context(|| download.shown.display().to_string())
    }

    /// The student to whom an archive, or a learning system's names, give this path.
    fn owner_of(&mut self, path: &Path) -> anyhow::Result<Option<Student>> {
        let on_disk = archive_around(path).unwrap_or(path);
        // The name of a class's archive may happen to have a learning system's form.
        let is_a_class =
            || is_archive(on_disk) && Download::is_a_class(on_disk, self.wanted, self.workshop);
        let folder = owners::download_around(on_disk)
            .filter(|&folder| on_disk.parent() != Some(folder) || !is_a_class());
        let archive = archive_around(path).filter(|_| folder.is_none());
        let Some(download) = folder.or(archive) else { return Ok(None) };
        if !self.classmates.contains_key(download) {
            let students = match archive {
                Some(archive) => self.read(&HandedInFile::at(archive))?.students,
                None => owners::students_among(&HandedInFile::beside(download))?.0,
            };
            self.classmates.insert(download.into(), students);
        }
        let classmates = &self.classmates[download];
        let owner = classmates.iter().find(|it| it.shown == path);
        let owner = owner.or_else(|| classmates.iter().find(|it| it.holds(path)));
        ensure!(
            owner.is_some() || archive.is_none(),
            "{} is no student's work; copy the name from the report on all of {}",
            path.display(),
            download.display()
        );
        Ok(owner.cloned())
    }

    fn add_one_student(&mut self, named: &[PathBuf]) -> anyhow::Result<()> {
        let mut identity = None;
        let mut parts = Vec::new();
        for path in named {
            match self.owner_of(path)? {
                Some(owner) => {
                    identity.get_or_insert(owner.identity);
                    parts.extend(owner.parts);
                }
                None => parts.push(part_among(path, named)?),
            }
        }
        let first = HandedInFile::at(&named[0]);
        let mut student = Student::of_entry(first, Ownership::Declared);
        student.identity = identity.unwrap_or(student.identity);
        self.enrol(Student { parts, ..student });
        Ok(())
    }

    fn into_class(self, named: &[PathBuf]) -> Class {
        let mut students: Vec<Student> = self.students.into_values().collect();
        tell_namesakes_apart(&mut students);
        let everyone = students.iter().chain(self.classmates.values().flatten());
        let copies = SecretFinder::new(named, everyone, self.wanted);

        // A file that is named by itself may need one beside it, and the message should say so.
        let mut folders: Vec<PathBuf> = students
            .iter()
            .filter(|it| matches!(it.ownership, Ownership::Loose(_)))
            .map(|it| it.parts[0].location.with_file_name(""))
            .collect();
        folders.sort();
        folders.dedup();
        let beside = folders.iter().flat_map(|it| HandedInFile::beside(it));
        let neighbours =
            Arc::new(Neighbours::new(beside.filter(|it| !self.wanted.gives_the_model_away(it))));
        for student in &mut students {
            if let Ownership::Loose(own) = &mut student.ownership {
                *own = Some(Arc::clone(&neighbours));
            }
        }
        Class { students, ignored: self.ignored, copies }
    }
}

/// With `--run class/*`, every student's file may be a loose `homework.py`. They then go by their paths.
fn tell_namesakes_apart(students: &mut [Student]) {
    let namesakes = students.iter().map(|it| it.identity.name.clone()).counts();
    for student in students.iter_mut().filter(|it| matches!(it.ownership, Ownership::Loose(_))) {
        if namesakes[&student.identity.name] > 1 {
            student.identity.name = student.shown.to_string_lossy().into();
        }
    }
}

/// One of a student's named files or folders. It keeps its place below the folder of any other, so
/// `main.py lib/rods.py` stay as they are, and `a/main.py b/rods.py` come to lie side by side.
fn part_among(path: &Path, named: &[PathBuf]) -> anyhow::Result<HandedInFile> {
    let real = path
        .canonicalize()
        .with_context(|| format!("cannot read '{}'; check the name", path.display()))?;
    let others: Vec<PathBuf> = named.iter().filter_map(|it| it.canonicalize().ok()).collect();
    let folders = others.iter().filter_map(|it| it.parent());
    let names = folders.filter_map(|folder| real.strip_prefix(folder).ok());
    let name = names.max_by_key(|it| it.iter().count()).unwrap_or(Path::new(""));
    Ok(HandedInFile { name: name.into(), ..HandedInFile::at(path) })
}
