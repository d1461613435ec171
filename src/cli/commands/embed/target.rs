//! What a marker may read, and where its `-o` may write.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail, ensure};

use crate::cli::files::output::{behind_links, check_replaceable};
use crate::notes::Content;

pub(super) struct Targets {
    working_directory: PathBuf,
    notes: BTreeSet<PathBuf>,
    /// The files that the blocks included before this run.
    included: BTreeSet<PathBuf>,
    /// Each file so far, with the marker that writes it and its content.
    claimed: BTreeMap<PathBuf, (String, Vec<u8>)>,
}

impl Targets {
    /// `notes` are the real paths of the files being refreshed.
    pub(super) fn new(notes: BTreeSet<PathBuf>) -> io::Result<Self> {
        let (included, claimed) = Default::default();
        Ok(Self { working_directory: fs::canonicalize(".")?, notes, included, claimed })
    }

    pub(super) fn note_included(&mut self, path: &Path) {
        self.included.extend(std::path::absolute(path).and_then(|path| real_path(&path)));
    }

    pub(super) fn is_included(&self, real: &Path) -> bool {
        self.included.contains(real)
    }

    pub(super) fn check_readable(&self, path: &Path) -> anyhow::Result<()> {
        let name = path.display();
        let real = fs::canonicalize(path).ok().filter(|real| real.is_file());
        let real = real.with_context(|| {
            format!("there is no file '{name}'; give its path from the notes' folder")
        })?;
        self.check_inside(&real, path)
    }

    fn check_inside(&self, real: &Path, name: &Path) -> anyhow::Result<()> {
        ensure!(
            real.starts_with(&self.working_directory),
            "'{}' leads outside the working directory; choose a path inside it, or run from a folder above both",
            name.display()
        );
        Ok(())
    }

    /// Fails if a marker reads what a marker writes. Only then are all of both known.
    pub(super) fn check_none_is_read(&self) -> anyhow::Result<()> {
        for (real, (place, _)) in &self.claimed {
            let name = real.strip_prefix(&self.working_directory).unwrap_or(real);
            check_replaceable(name).with_context(|| place.clone())?;
        }
        Ok(())
    }

    /// The file's real path, or `None` if an earlier marker already writes the same there.
    pub(super) fn claim(
        &mut self,
        path: &Path,
        rendered: &Content,
        place: &str,
    ) -> anyhow::Result<Option<PathBuf>> {
        let (name, format) = (path.display(), rendered.format);
        let real = real_path(&std::path::absolute(path)?)
            .with_context(|| format!("cannot follow the path '{name}'"))?;
        self.check_inside(&real, path)?;
        ensure!(!self.notes.contains(&real), "'{name}' is one of the notes; choose another name");
        let extension = format.extensions()[0];
        ensure!(
            format.suits(path) && format.suits(&real),
            "'{name}' is to hold {format}, so it must be a .{extension} file"
        );
        ensure!(
            real.is_file() || !real.exists(),
            "'{name}' is not a plain file; choose another name"
        );

        let rival = self
            .claimed
            .iter()
            .find(|(other, _)| other.starts_with(&real) || real.starts_with(other));
        match rival {
            Some((other, (_, bytes))) if *other == real && *bytes == rendered.bytes => Ok(None),
            Some((_, (first, _))) => {
                bail!("{first} writes something else to '{name}'; give one of them another name")
            }
            None => {
                self.claimed.insert(real.clone(), (place.into(), rendered.bytes.clone()));
                Ok(Some(real))
            }
        }
    }
}

/// Like `canonicalize`, for a file whose folders may not exist yet.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = behind_links(path)?;
    match (path.parent(), path.file_name()) {
        _ if path.exists() => Ok(path),
        (Some(folder), Some(name)) => Ok(real_path(folder)?.join(name)),
        _ => Err(io::Error::other("'..' follows a folder that does not exist; shorten the path")),
    }
}
