//! A fresh copy of a submission's files, in which every source is in UTF-8.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::Context;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use regex::bytes::Regex;
use tempfile::TempDir;

use super::Runnable;
use super::handed_in::HandedInFile;
use crate::program::{Language, Program, WorkingDirectory, Workshop, decoded_source, read_source};
use crate::source::{Construct, Node, SourceFile};

pub(super) struct PrivateCopy {
    home: TempDir,
    files: Arc<[HandedInFile]>,
    pub(super) program: Program,
    /// Where the course's helpers lie in it.
    pub(super) helpers: Vec<PathBuf>,
}

impl PrivateCopy {
    pub(super) fn of(runnable: &Runnable, workshop: &Workshop) -> anyhow::Result<Self> {
        let home = workshop.new_folder()?;
        let root = root_in(home.path());
        copy_all(&runnable.files, &root)?;
        let path = root.join(&runnable.files[runnable.main].name);
        let mut program = Program::at(&path).context("it is no program")?;
        let folder = path.with_file_name("");
        program.runs_in = Some(WorkingDirectory { folder, path: program.file_name().into() });
        let helpers = runnable.files.iter().rev().take(runnable.helper_count).rev();
        let helpers: Vec<PathBuf> = helpers.map(|it| root.join(&it.name)).collect();
        put_in_package_of(runnable, &helpers)?;
        Ok(Self { home, files: Arc::clone(&runnable.files), program, helpers })
    }

    /// Undoes all that a run has done to the files.
    pub(super) fn refresh(&self) -> anyhow::Result<()> {
        // Moving the folder away works even if the run has locked a part of it.
        let used = tempfile::tempdir_in(self.home().with_file_name(""))?;
        fs::rename(self.home(), used.path().join("home"))?;
        copy_all(&self.files, &root_in(self.home()))
    }

    pub(super) fn home(&self) -> &Path {
        self.home.path()
    }

    /// The copy's place differs in each run, and a row must not.
    pub(super) fn without_place(&self, message: &str) -> String {
        let mut places =
            vec![self.program.path.with_file_name(""), root_in(self.home()), self.home().into()];
        places.splice(
            ..0,
            places.iter().filter_map(|it| fs::canonicalize(it).ok()).collect::<Vec<_>>(),
        );
        let prefixes = places.iter().map(|place| place.join("").display().to_string());
        prefixes.fold(message.into(), |message: String, prefix| message.replace(&prefix, ""))
    }
}

/// A class in a package cannot see a helper that is in none. Only the build reads these files.
fn put_in_package_of(runnable: &Runnable, helpers: &[PathBuf]) -> io::Result<()> {
    let mut in_java =
        helpers.iter().filter(|it| Language::of_file(it) == Some(Language::Java)).peekable();
    let Some(package) = in_java.peek().and_then(|_| package_of(runnable.main_source())) else {
        return Ok(());
    };
    for path in in_java {
        let helper = SourceFile::new(path.to_string_lossy(), fs::read_to_string(path)?);
        if package_of(&helper).is_none() {
            // Its lines keep their numbers.
            fs::write(path, format!("{} {}", package.replace('\n', " "), helper.text))?;
        }
    }
    Ok(())
}

fn package_of(source: &SourceFile) -> Option<&str> {
    source.nodes().find(|it| it.is(Construct::Package)).map(Node::text)
}

fn root_in(home: &Path) -> PathBuf {
    home.join("files")
}

fn copy_all(files: &[HandedInFile], root: &Path) -> anyhow::Result<()> {
    files.iter().try_for_each(|file| {
        copy(file, &root.join(&file.name))
            .with_context(|| format!("cannot copy {}", file.name.display()))
    })
}

/// The copy may be written, whatever the original's permissions are.
fn copy(file: &HandedInFile, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.with_file_name(""))?;
    match source_to_decode(file) {
        Some(bytes) => fs::write(to, encoding_of(&bytes).decode(&bytes).0.as_bytes()),
        None => io::copy(&mut File::open(&file.location)?, &mut File::create(to)?).map(drop),
    }
}

pub(super) fn has_guessed_encoding(file: &HandedInFile) -> bool {
    source_to_decode(file).is_some_and(|bytes| encoding_of(&bytes) == WINDOWS_1252)
}

/// A Python file that names its encoding is left for Python to decode.
fn source_to_decode(file: &HandedInFile) -> Option<Vec<u8>> {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\A(.*\n)?[ \t]*#.*coding[:=]").expect("the pattern is valid")
    });
    let bytes =
        Language::of_file_or_header(&file.name).and_then(|_| read_source(&file.location).ok())?;
    let is_declared = file.language() == Some(Language::Python) && DECLARATION.is_match(&bytes);
    (!is_declared).then_some(bytes)
}

/// The text as a run of the copy sees it, with plain line ends.
pub(super) fn text_of(file: &HandedInFile) -> Option<String> {
    let bytes = read_source(&file.location).ok()?;
    Some(decoded_source(&bytes, encoding_of(&bytes)))
}

fn encoding_of(source: &[u8]) -> &'static Encoding {
    let unmarked = if str::from_utf8(source).is_ok() { UTF_8 } else { WINDOWS_1252 };
    Encoding::for_bom(source).map_or(unmarked, |(marked, _)| marked)
}
