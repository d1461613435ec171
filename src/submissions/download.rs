//! Finding the students in a class's folder or zip file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::class_folders::{self, Position};
use super::handed_in::HandedInFile;
use super::ignored::{Ignored, IgnoredBecause};
use super::listing::Listing;
use super::owners;
use super::programs::ProgramSearch;
use super::student::{Ownership, Student};
use crate::program::Workshop;

#[derive(Default)]
pub(super) struct Download {
    pub(super) students: Vec<Student>,
    pub(super) ignored: Vec<Ignored>,
}

impl Download {
    pub(super) fn read(
        file: &HandedInFile,
        wanted: &ProgramSearch,
        workshop: &Workshop,
    ) -> anyhow::Result<Self> {
        let mut download = Self::default();
        let listing = Listing::of_download(file, wanted, workshop)?;
        download.add_folder(&listing, Position::Only, Path::new(""), wanted)?;
        let has_only_the_model =
            download.ignored.iter().any(|it| it.because == IgnoredBecause::Model);
        ensure!(
            !download.students.is_empty() || has_only_the_model,
            "it holds no submission; name the class's folder or zip file"
        );
        download.students.sort_by(|one, other| one.shown.cmp(&other.shown));
        Ok(download)
    }

    /// Whether this archive holds several students' work.
    pub(super) fn is_a_class(archive: &Path, wanted: &ProgramSearch, workshop: &Workshop) -> bool {
        Listing::of_download(&HandedInFile::at(archive), wanted, workshop)
            .is_ok_and(|it| class_folders::wraps_students(&it, Position::Only, wanted))
    }

    /// `prefix` goes before the names of the students whom no learning system has named.
    fn add_folder(
        &mut self,
        folder: &Listing,
        position: Position,
        prefix: &Path,
        wanted: &ProgramSearch,
    ) -> anyhow::Result<()> {
        self.ignored.extend(folder.left_out.iter().map(|(file, why)| Ignored::new(file, *why)));
        let (links, entries): (Vec<&Listing>, Vec<&Listing>) =
            folder.entries.iter().partition(|it| it.is_untrusted_link);
        for link in links {
            let cause = "it is a link; ask for the file itself";
            self.add_entry(link, Ownership::Unreadable(cause), prefix);
        }

        let wraps = |entry: &Listing| {
            class_folders::wraps_students(entry, position.of_entry(entry, folder), wanted)
        };
        let named = entries.iter().filter(|it| it.system().is_none() || !wraps(it));
        let files: Vec<HandedInFile> = named.map(|it| it.file.clone()).collect();
        let (students, owned): (_, HashSet<PathBuf>) = owners::students_among(&files)?;
        let mut has_strays = !students.is_empty();
        self.students.extend(students);

        let (containers, files): (Vec<&Listing>, Vec<&Listing>) = entries
            .into_iter()
            .filter(|it| !owned.contains(&it.file.shown))
            .partition(|it| it.file.is_container());
        let has_several = containers.iter().filter(|it| it.has_source).nth(1).is_some();
        for entry in containers {
            if wraps(entry) {
                // Such a folder may also be one student's, so its name is not dropped.
                let prefix =
                    if has_several { prefix.join(entry.file.file_name()) } else { prefix.into() };
                has_strays |= !has_several;
                self.add_folder(entry, position.of_entry(entry, folder), &prefix, wanted)?;
            } else {
                self.add_entry(entry, Ownership::Own, prefix);
            }
        }
        for entry in files {
            if has_strays && !entry.has_source {
                self.ignored.push(Ignored::new(&entry.file, IgnoredBecause::Stray));
            } else {
                self.add_entry(entry, Ownership::Loose(None), prefix);
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, entry: &Listing, ownership: Ownership, prefix: &Path) {
        let mut student = Student::of_entry(entry.file.clone(), ownership);
        student.identity.name = prefix.join(&student.identity.name).to_string_lossy().into();
        self.students.push(student);
    }
}
