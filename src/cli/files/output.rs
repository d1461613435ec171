//! Writing to standard output and to files, without ever leaving half a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{anyhow, ensure};
use tempfile::TempPath;

use super::read_files;
use crate::interrupt::{self, Delay};

pub(in crate::cli) fn stdout_takes_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub(in crate::cli) fn print(text: &str, color: bool) -> anyhow::Result<()> {
    write_stdout(color, |out| out.write_all(text.as_bytes()))
}

pub(in crate::cli) fn write_stdout(
    color: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    // anstream makes colours work on old Windows consoles. Plain text is faster without it.
    let mut out: Box<dyn Write> =
        if color { Box::new(AutoStream::always(io::stdout())) } else { plain_stdout() };
    unless_pipe_closed(write(&mut out).and_then(|()| out.flush()))
        .map_err(|error| anyhow!("cannot write the output: {error}; {}", fix_for(&error)))
}

/// Rust's own handle splits each write at its last line end, and so wakes a reader twice as often.
fn plain_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(copy));
    }
    Box::new(io::stdout())
}

/// Replaces a file in one step. A device or a named pipe is written to instead.
pub(in crate::cli) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    // On Windows, NUL and CON are devices in every folder.
    let is_stream = path.starts_with("/dev/fd")
        || std::path::absolute(path).is_ok_and(|full| full.to_string_lossy().starts_with(r"\\.\"));
    let written = if is_stream || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        File::options().append(true).open(path).and_then(|mut file| write(&mut file))
    } else {
        check_replaceable(path)?;
        Staged::new(path, write).and_then(Staged::commit)
    };
    unless_pipe_closed(written).map_err(|error| explain(path, error))
}

/// Fails if replacing this file would lose what the command was given, or a whole run for a part.
pub(in crate::cli) fn check_replaceable(path: &Path) -> anyhow::Result<()> {
    let name = path.display();
    ensure!(
        !read_files::includes(path),
        "'{name}' is read by this command or its program, and would be lost; choose another name"
    );
    ensure!(
        !(interrupt::has_happened() && path.exists()),
        "the run was interrupted, so '{name}' is left as it was"
    );
    Ok(())
}

/// A file's new content, written beside it. Dropped without `commit`, it leaves no trace.
/// It holds no open file, so any number can wait until all are ready.
pub(in crate::cli) struct Staged {
    content: TempPath,
    target: PathBuf,
    /// Last, so that it outlives the file.
    _delay: Delay,
}

impl Staged {
    pub(in crate::cli) fn new(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let target = std::path::absolute(behind_links(path)?)?;
        let delay = Delay::new()?;
        // Made as any new file is, since tempfile's own are readable by their owner alone.
        let create = |name: &Path| File::create_new(name);
        let mut file = tempfile::Builder::new()
            .prefix(".hanoi-trace-")
            .make_in(target.with_file_name(""), create)?;
        if let Ok(old) = fs::metadata(&target) {
            // A rename would get past the file's own protection.
            if old.permissions().readonly() {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            keep_owner(file.as_file(), &old);
            file.as_file().set_permissions(old.permissions())?;
        }
        write(&mut Interruptible { file: file.as_file_mut(), delay: &delay })?;
        file.as_file().sync_all()?;
        Ok(Self { content: file.into_temp_path(), target, _delay: delay })
    }

    pub(in crate::cli) fn commit(self) -> io::Result<()> {
        Ok(self.content.persist(self.target)?)
    }
}

/// Fails once a signal is waiting, so that the signal need not wait long.
struct Interruptible<'a> {
    file: &'a mut File,
    delay: &'a Delay,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.delay.has_a_signal() {
            Err(io::Error::other("interrupted"))
        } else {
            self.file.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Only some users may give a file away, so failing to is no error.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

/// The file that a symbolic link names, whether or not it exists yet: that is the one to replace.
pub(in crate::cli) fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Err(error), Ok(target)) if error.kind() == ErrorKind::NotFound => {
            behind_links(&path.with_file_name(target))
        }
        (Err(error), _) if error.kind() == ErrorKind::NotFound => Ok(path.to_path_buf()),
        (resolved, _) => resolved,
    }
}

/// A reader that stops reading, as `head` does, is no error.
fn unless_pipe_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub(in crate::cli) fn explain(path: &Path, error: io::Error) -> anyhow::Error {
    anyhow!("cannot write '{}': {error}; {}", path.display(), fix_for(&error))
}

fn fix_for(error: &io::Error) -> &'static str {
    // Windows replaces no file that is open, as a PDF is in its viewer: access denied, or in use.
    let may_be_open = cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32));
    match error.kind() {
        _ if may_be_open => "close any program that has it open, or write somewhere else",
        ErrorKind::NotFound => "its folder does not exist, so create that first",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space, or write somewhere else"
        }
        ErrorKind::IsADirectory => "name a file, not a folder",
        ErrorKind::PermissionDenied => "change the permissions, or write somewhere else",
        _ => "write somewhere else",
    }
}
