//! Writing to standard output and to files, without ever leaving half a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::anyhow;
use atomic_write_file::AtomicWriteFile;

pub(super) fn stdout_takes_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub(super) fn print(text: &str, color: bool) -> anyhow::Result<()> {
    write_stdout(color, |out| out.write_all(text.as_bytes()))
}

pub(super) fn write_stdout(
    color: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let stdout = io::stdout().lock();
    // anstream makes colours work on old Windows consoles. Plain text is faster without it.
    let mut out: Box<dyn Write> =
        if color { Box::new(AutoStream::always(stdout)) } else { Box::new(stdout) };
    settle("the output", write(&mut out).and_then(|()| out.flush()))
}

/// Replaces a file in one step. A device or a named pipe is written to instead.
pub(super) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let is_special =
        fs::metadata(path).is_ok_and(|found| !found.is_file()) || path.starts_with("/dev/fd");
    let written = if is_special || path == Path::new("/dev/stdout") {
        File::options().append(true).open(path).and_then(|mut file| write(&mut file))
    } else {
        stage(path, write).and_then(AtomicWriteFile::commit)
    };
    settle(&format!("'{}'", path.display()), written)
}

/// Writes a file's new content beside it. The file itself changes only on `commit`.
pub(super) fn stage(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<AtomicWriteFile> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    // A rename would get past the file's own protection.
    if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut file = AtomicWriteFile::open(behind_links(path)?)?;
    write(&mut file)?;
    Ok(file)
}

/// The file that a symbolic link names, whether or not it exists yet: that is the one to replace.
pub(super) fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Err(error), Ok(target)) if error.kind() == ErrorKind::NotFound => {
            behind_links(&path.with_file_name(target))
        }
        (Err(error), _) if error.kind() == ErrorKind::NotFound => Ok(path.to_path_buf()),
        (resolved, _) => resolved,
    }
}

/// A reader that stops reading, as `head` does, is no error.
pub(super) fn settle(target: &str, written: io::Result<()>) -> anyhow::Result<()> {
    let Err(error) = written else { return Ok(()) };
    let fix = match error.kind() {
        ErrorKind::BrokenPipe => return Ok(()),
        ErrorKind::NotFound => "its folder does not exist, so create that first",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space, or write somewhere else"
        }
        ErrorKind::IsADirectory => "name a file, not a folder",
        ErrorKind::PermissionDenied => "change the permissions, or write somewhere else",
        _ => "write somewhere else",
    };
    Err(anyhow!("cannot write {target}: {error}; {fix}"))
}
