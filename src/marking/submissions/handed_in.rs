//! The files that one student handed in, with archives unpacked and clutter left out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::archive::{Allowance, is_archive, unpack};
use crate::program::{Language, Workshop};

/// An archive, and one inside it.
const MOST_NESTING: usize = 2;
const CLUTTER: [&str; 7] = [
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "node_modules",
    "site-packages",
    "Thumbs.db",
    "desktop.ini",
];
/// A student may keep their own work in a folder of such a name.
const BUILD_FOLDERS: [&str; 8] = ["bin", "build", "dist", "env", "obj", "out", "target", "venv"];

#[derive(Clone)]
pub(super) struct HandedInFile {
    /// Its path among the student's files.
    pub(super) name: PathBuf,
    /// Where it can be read.
    pub(super) location: PathBuf,
    /// The path that the marker knows.
    pub(super) shown: PathBuf,
}

impl HandedInFile {
    /// One that stands for itself.
    pub(super) fn at(path: &Path) -> Self {
        let name = path.file_name().map_or(path, Path::new).into();
        Self { name, location: path.into(), shown: path.into() }
    }

    pub(super) fn file_name(&self) -> String {
        self.name.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub(super) fn language(&self) -> Option<Language> {
        Language::of_file(&self.name)
    }

    /// What a folder holds, in the order of the names.
    pub(super) fn entries(&self) -> anyhow::Result<Vec<Self>> {
        let listing = fs::read_dir(&self.location).and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name())).collect::<Result<Vec<_>, _>>()
        });
        let mut names =
            listing.with_context(|| format!("cannot look through '{}'", self.shown.display()))?;
        names.sort();
        let entry = |name: &std::ffi::OsString| Self {
            name: self.name.join(name),
            location: self.location.join(name),
            shown: self.shown.join(name),
        };
        Ok(names.iter().map(entry).filter(|entry| !entry.is_clutter()).collect())
    }

    /// A folder that holds what this archive does.
    pub(super) fn unpacked(
        &self,
        workshop: &Workshop,
        allowance: &mut Allowance,
    ) -> anyhow::Result<Self> {
        let location = workshop.new_folder()?.keep();
        unpack(&self.location, &location, allowance)?;
        Ok(Self { location, ..self.clone() })
    }

    fn is_clutter(&self) -> bool {
        let name = self.file_name();
        let is_environment =
            ["pyvenv.cfg", "conda-meta"].iter().any(|it| self.location.join(it).exists());
        name.starts_with('.')
            || name.starts_with("cmake-build-")
            || CLUTTER.contains(&&*name)
            || is_environment
    }

    fn is_in_a_build_folder(&self) -> bool {
        self.name
            .with_file_name("")
            .iter()
            .any(|folder| BUILD_FOLDERS.iter().any(|it| folder == *it))
    }
}

/// Each part is a file, a folder or an archive. An error says why the student's work is unreadable.
pub(super) fn collect(
    parts: &[HandedInFile],
    workshop: &Workshop,
) -> anyhow::Result<Vec<HandedInFile>> {
    let mut collector = Collector {
        workshop,
        files: Vec::new(),
        copied: Allowance::default(),
        unpacked: Allowance::default(),
    };
    for part in parts {
        collector.add(part.clone(), &part.location, 0)?;
    }
    let mut files = collector.files;
    if files.iter().any(|file| file.language().is_some() && !file.is_in_a_build_folder()) {
        files.retain(|file| !file.is_in_a_build_folder());
    }
    Ok(files)
}

struct Collector<'a> {
    workshop: &'a Workshop,
    files: Vec<HandedInFile>,
    copied: Allowance,
    unpacked: Allowance,
}

impl Collector<'_> {
    /// `root` is the folder that no link may leave.
    fn add(&mut self, first: HandedInFile, root: &Path, nesting: usize) -> anyhow::Result<()> {
        let mut pending = vec![first];
        while let Some(entry) = pending.pop() {
            let (location, name) =
                (&entry.location, entry.shown.file_name().unwrap_or_default().display());
            let is_link = location != root && location.is_symlink();
            if is_link && !leads_into(location, root) {
                bail!(
                    "'{name}' is a link that leads outside the submission; ask for the file itself"
                );
            } else if location.is_dir() && !is_link {
                pending.extend(entry.entries()?.into_iter().rev());
            } else if location.is_file() && is_archive(&entry.name) {
                ensure!(
                    nesting < MOST_NESTING,
                    "'{name}' lies inside two other archives; unpack it yourself"
                );
                let folder = entry.unpacked(self.workshop, &mut self.unpacked);
                let folder = folder.with_context(|| format!("'{name}' is not unpacked"))?;
                self.add(folder.clone(), &folder.location, nesting + 1)?;
            } else if location.is_file() {
                self.copied.take_file(fs::metadata(location)?.len())?;
                self.files.push(entry);
            }
        }
        Ok(())
    }
}

/// One that leads nowhere would lead outside on another machine.
fn leads_into(link: &Path, folder: &Path) -> bool {
    let real = |path: &Path| fs::canonicalize(path).ok();
    real(link).zip(real(folder)).is_some_and(|(target, folder)| target.starts_with(folder))
}
