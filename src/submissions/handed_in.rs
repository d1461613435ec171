//! The files that one student handed in, with archives unpacked and clutter left out.

use std::collections::BTreeMap;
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
pub(super) const BUILD_FOLDERS: [&str; 8] =
    ["bin", "build", "dist", "env", "obj", "out", "target", "venv"];
/// What `python -m venv` makes. A student may have run it in the folder that holds their work.
const ENVIRONMENT_PARTS: [&str; 10] =
    ["Include", "Lib", "Scripts", "bin", "etc", "include", "lib", "lib64", "pyvenv.cfg", "share"];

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

    pub(super) fn is_container(&self) -> bool {
        self.location.is_dir() || is_archive(&self.name) && self.location.is_file()
    }

    /// What a folder on disk holds, if it can be read. The empty path is the working directory.
    pub(super) fn beside(folder: &Path) -> Vec<Self> {
        let location = Path::new(".").join(folder);
        Self { name: PathBuf::new(), location, shown: folder.into() }.entries().unwrap_or_default()
    }

    /// What a folder holds apart from clutter, in the order of the names.
    pub(super) fn entries(&self) -> anyhow::Result<Vec<Self>> {
        Ok(self.all_entries()?.into_iter().filter(|entry| !entry.is_clutter()).collect())
    }

    pub(super) fn all_entries(&self) -> anyhow::Result<Vec<Self>> {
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
        Ok(names.iter().map(entry).collect())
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

    pub(super) fn is_clutter(&self) -> bool {
        let name = self.file_name();
        let is_environment = self.location.join("conda-meta").exists()
            || self.is_part_of_an_environment()
            || self.location.join("pyvenv.cfg").exists() && self.holds_only_an_environment();
        name.starts_with('.')
            || name.starts_with("cmake-build-")
            || CLUTTER.contains(&&*name)
            || is_environment
    }

    fn is_part_of_an_environment(&self) -> bool {
        ENVIRONMENT_PARTS.contains(&&*self.file_name())
            && self.location.with_file_name("pyvenv.cfg").exists()
    }

    fn holds_only_an_environment(&self) -> bool {
        let may_be_work = |it: &Self| {
            (it.language().is_some() || it.is_container())
                && !it.is_part_of_an_environment()
                && !it.file_name().starts_with('.')
        };
        !self.all_entries().unwrap_or_default().iter().any(may_be_work)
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
    let mut files = with_distinct_names(collector.files)?;
    if files.iter().any(|file| file.language().is_some() && !file.is_in_a_build_folder()) {
        files.retain(|file| !file.is_in_a_build_folder());
    }
    Ok(files)
}

/// One file may have been named twice, but two files never share a place in a private copy.
fn with_distinct_names(files: Vec<HandedInFile>) -> anyhow::Result<Vec<HandedInFile>> {
    // These systems usually make no difference between capital and small letters.
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let mut taken: BTreeMap<String, PathBuf> = BTreeMap::new();
    let mut distinct = Vec::new();
    for file in files {
        let name = file.name.to_string_lossy();
        let name = if ignores_case { name.to_lowercase() } else { name.into() };
        match taken.insert(name, file.shown.clone()) {
            None => distinct.push(file),
            Some(other) => ensure!(
                other == file.shown,
                "'{}' and '{}' have the same name; mark each by itself",
                other.display(),
                file.shown.display()
            ),
        }
    }
    Ok(distinct)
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

/// The paths that the source of a compiled file would have, if it lay beside it.
pub(super) fn compiled_from(path: &Path) -> Vec<PathBuf> {
    let extensions: &[&str] = match path.extension().and_then(|it| it.to_str()) {
        Some("pyc") => &["py"],
        Some("class") => &["java"],
        Some("o" | "so") => &["c", "cpp", "cc", "cxx"],
        _ => &[],
    };
    let mut folder = path.with_file_name("");
    if folder.ends_with("__pycache__") {
        folder.pop();
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = name.split(['.', '$']).next().unwrap_or_default();
    extensions.iter().map(|extension| folder.join(format!("{name}.{extension}"))).collect()
}
