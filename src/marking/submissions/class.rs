//! Dividing what is named on the command line among students.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use indexmap::IndexMap;

use super::archive::{Allowance, archive_around, is_archive};
use super::handed_in::{self, HandedInFile};
use super::learning_systems::{Named, System, read_name, user_in_receipt, without_attempt_number};
use super::neighbours::{Neighbours, with_files_beside};
use super::programs::{Wanted, programs_among};
use super::{Company, HandedIn, Runnable, StudentIdentity, Submission};
use crate::program::{Program, Workshop, read_source};
use crate::text::{count, list};

const MOST_LISTED: usize = 8;

pub(crate) struct Student {
    name: String,
    /// Files, folders and archives, each under the name that the student gave it.
    parts: Vec<HandedInFile>,
    /// The first of them, as the marker knows it.
    shown: PathBuf,
    kind: Ownership,
}

enum Ownership {
    /// The parts are known to be one student's.
    Own(Option<System>),
    /// A single file, which may belong with another.
    Loose(Company),
    /// A file on the command line that is no program.
    Other,
    Unreadable(&'static str),
}

/// `report` is the file that is about to be written, which is nobody's work.
pub(crate) fn students_in(
    named: &[PathBuf],
    report: Option<&Path>,
    workshop: &Workshop,
) -> anyhow::Result<Vec<Student>> {
    let mut class = Class::default();
    for path in named {
        let file = HandedInFile::at(path);
        let is_container = path.is_dir() || path.is_file() && is_archive(path);
        if let Some(archive) = archive_around(path) {
            class.add_from_archive(path, archive, workshop)?;
        } else if is_container && read_name(&file.file_name()).is_none() {
            class
                .add_download(&file, report, workshop)
                .with_context(|| path.display().to_string())?;
        } else if is_container || Program::at(path).is_some() {
            class.add(file, Path::new(""));
        } else {
            class.add_alone(file, Ownership::Other);
        }
    }
    let is_alone = matches!(named, [only] if Program::at(only).is_some() && !only.is_dir() && archive_around(only).is_none());
    Ok(class.students(is_alone))
}

/// Each student is known by a path that no other has.
#[derive(Default)]
struct Class(IndexMap<PathBuf, Student>);

impl Class {
    fn add_download(
        &mut self,
        download: &HandedInFile,
        report: Option<&Path>,
        workshop: &Workshop,
    ) -> anyhow::Result<()> {
        let (folder, is_unpacked) = innermost(download, workshop)?;
        let is_report = |entry: &HandedInFile| {
            report.is_some_and(|it| same_file::is_same_file(it, &entry.location).unwrap_or(false))
        };
        let entries: Vec<HandedInFile> = folder
            .entries()?
            .into_iter()
            .filter(|it| !(it.location.is_file() && is_report(it)))
            .collect();
        ensure!(!entries.is_empty(), "it holds no submission; name the class's folder or zip file");
        for entry in entries {
            // The marker may have linked to a submission, but an archive comes from elsewhere.
            if is_unpacked && entry.location.is_symlink() {
                self.add_alone(
                    entry,
                    Ownership::Unreadable("it is a link; ask for the file itself"),
                );
            } else {
                self.add(entry, &folder.shown);
            }
        }
        Ok(())
    }

    /// Adds the student whose work has this path, as a report on the whole archive would give it.
    fn add_from_archive(
        &mut self,
        path: &Path,
        archive: &Path,
        workshop: &Workshop,
    ) -> anyhow::Result<()> {
        let is_named = |part: &HandedInFile| path.starts_with(&part.shown);
        let students = students_in(&[archive.into()], None, workshop)?;
        let student = students.into_iter().find(|it| it.parts.iter().any(is_named));
        let student = student.with_context(|| {
            format!(
                "{} is no student's work; copy the name from the report on all of {}",
                path.display(),
                archive.display()
            )
        })?;
        self.0.insert(student.shown.join("."), student);
        Ok(())
    }

    fn add(&mut self, entry: HandedInFile, download: &Path) {
        let Some(Named { system, owner, student, original }) = read_name(&entry.file_name()) else {
            let is_own = entry.location.is_dir() || is_archive(&entry.name);
            return self.add_alone(
                entry,
                if is_own { Ownership::Own(None) } else { Ownership::Loose(Company::Own) },
            );
        };
        let known = self.0.entry(download.join(&owner)).or_insert_with(|| Student {
            name: student,
            parts: Vec::new(),
            shown: entry.shown.clone(),
            kind: Ownership::Own(Some(system)),
        });
        if system == System::Blackboard && original.is_none() {
            let receipt = read_source(&entry.location).unwrap_or_default();
            let receipt = encoding_rs::UTF_8.decode(&receipt).0;
            if let Some(user) = user_in_receipt(&receipt).filter(|user| owner.contains(user)) {
                known.name = user.into();
            }
        } else if entry.location.is_dir() {
            known.parts.push(HandedInFile { name: PathBuf::new(), ..entry });
        } else {
            let is_plain =
                |name: &String| Path::new(name).file_name().is_some_and(|own| own == name.as_str());
            known.parts.push(HandedInFile {
                name: original.filter(is_plain).unwrap_or(entry.file_name()).into(),
                ..entry
            });
        }
    }

    fn add_alone(&mut self, entry: HandedInFile, kind: Ownership) {
        let (name, shown) = (entry.file_name(), entry.shown.clone());
        let own_name = if entry.location.is_dir() { PathBuf::new() } else { name.clone().into() };
        let student = Student {
            name,
            shown: shown.clone(),
            parts: vec![HandedInFile { name: own_name, ..entry }],
            kind,
        };
        self.0.insert(shown.join("."), student);
    }

    fn students(self, is_alone: bool) -> Vec<Student> {
        let mut students: Vec<Student> = self.0.into_values().collect();
        let loose =
            students.iter().filter(|it| matches!(it.kind, Ownership::Loose(_) | Ownership::Other));
        let neighbours = Arc::new(Neighbours::new(loose.flat_map(|it| it.parts.clone())));
        for student in &mut students {
            if let Ownership::Loose(company) = &mut student.kind {
                *company = if is_alone {
                    Company::Beside
                } else {
                    Company::Apart(Arc::clone(&neighbours))
                };
            }
        }
        students
    }
}

/// The folder that holds the submissions, and whether it comes from an archive. Zipping a folder or
/// unzipping a download often leaves one more around it.
fn innermost(download: &HandedInFile, workshop: &Workshop) -> anyhow::Result<(HandedInFile, bool)> {
    let opened = |file: &HandedInFile| {
        if file.location.is_dir() {
            Ok(file.clone())
        } else {
            file.unpacked(workshop, &mut Allowance::default())
        }
    };
    let (folder, is_unpacked) = (opened(download)?, !download.location.is_dir());
    if let [only] = &folder.entries()?[..]
        && (only.location.is_dir() || is_archive(&only.name))
        && !only.location.is_symlink()
        && read_name(&only.file_name()).is_none()
        && let Ok(inner) = opened(only)
    {
        let is_from_a_system =
            inner.entries()?.iter().all(|entry| read_name(&entry.file_name()).is_some());
        let is_its_own_folder = is_unpacked && only.name.file_name() == download.name.file_stem();
        if is_its_own_folder || is_from_a_system && !inner.entries()?.is_empty() {
            return Ok((inner, is_unpacked || !only.location.is_dir()));
        }
    }
    Ok((folder, is_unpacked))
}

impl Student {
    /// At least one, unless it is only the model.
    pub(crate) fn submissions(&self, wanted: &Wanted, workshop: &Workshop) -> Vec<Submission> {
        let row = |shown: &Path, work: HandedIn| Submission {
            student: StudentIdentity { name: self.name.clone() },
            shown: shown.to_string_lossy().into(),
            work,
        };
        match &self.kind {
            Ownership::Loose(Company::Apart(_)) if wanted.is_the_model(&self.parts[0]) => {
                Vec::new()
            }
            Ownership::Other => {
                vec![row(&self.shown, HandedIn::Other(self.parts[0].location.clone()))]
            }
            _ => match self.programs(wanted, workshop) {
                Ok(programs) => programs
                    .into_iter()
                    .map(|it| row(&it.files[it.main].shown.clone(), HandedIn::Program(it)))
                    .collect(),
                Err(cause) => vec![row(&self.shown, HandedIn::Unreadable(format!("{cause:#}")))],
            },
        }
    }

    fn programs(&self, wanted: &Wanted, workshop: &Workshop) -> anyhow::Result<Vec<Runnable>> {
        let (files, company) = match &self.kind {
            Ownership::Unreadable(cause) => anyhow::bail!(*cause),
            Ownership::Loose(company) if self.parts[0].language().is_some() => {
                read_source(&self.parts[0].location)?;
                (self.parts.clone(), company.clone())
            }
            Ownership::Own(Some(System::Canvas)) => {
                (handed_in::collect(&without_attempt_numbers(&self.parts), workshop)?, Company::Own)
            }
            _ => (handed_in::collect(&self.parts, workshop)?, Company::Own),
        };
        let starts = programs_among(&files, wanted);
        ensure!(!starts.is_empty(), nothing_to_run(&files));
        let files: Arc<[HandedInFile]> = match company {
            Company::Beside => {
                let mut all = with_files_beside(&files[0]).into_iter();
                all.next().into_iter().chain(all.filter(|it| !wanted.is_the_model(it))).collect()
            }
            _ => files.into(),
        };
        Ok(starts
            .into_iter()
            .map(|main| Runnable { files: Arc::clone(&files), main, company: company.clone() })
            .collect())
    }
}

/// A name stays as it is if another of the files has its shorter form, or mentions it.
fn without_attempt_numbers(parts: &[HandedInFile]) -> Vec<HandedInFile> {
    let mut restored = parts.to_vec();
    for index in 0..parts.len() {
        let name = parts[index].file_name();
        let Some(original) = without_attempt_number(&name) else { continue };
        let mentions = |other: &HandedInFile| {
            memchr::memmem::find(
                &read_source(&other.location).unwrap_or_default(),
                format!("{name}\"").as_bytes(),
            )
            .is_some()
        };
        if !restored.iter().any(|other| other.file_name() == original || mentions(other)) {
            restored[index].name = original.into();
        }
    }
    restored
}

fn nothing_to_run(files: &[HandedInFile]) -> String {
    let mut names: Vec<String> =
        files.iter().take(MOST_LISTED).map(|it| it.name.display().to_string()).collect();
    let more = files.len() - names.len();
    names.extend((more > 0).then(|| count(more as u64, "other file")));
    let advice = if files.iter().any(|file| file.language().is_some()) {
        "none has a main function, so name the call to make with -e".into()
    } else {
        format!("only a {} file can be run, and only a zip file is unpacked", Program::extensions())
    };
    match files {
        [] => "nothing was handed in".into(),
        _ => format!(
            "there is no program to run among what was handed in, which is {}; {advice}",
            list(names, "and")
        ),
    }
}
