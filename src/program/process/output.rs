//! Collecting what a process prints in a file.
//!
//! On Linux the program prints into a pipe, since opening `/dev/stdout` would empty a file. We move
//! the bytes on with `splice`, which is atomic: a recorder that adds the file's length to what waits
//! in the pipe always gets the right sum.

use std::fs::File;
use std::io::{self, PipeReader};
use std::process::Stdio;

pub(in crate::program) struct Output {
    file: File,
    pipe: Option<PipeReader>,
}

impl Output {
    /// For a process that has been given this file itself.
    pub(in crate::program) fn written_to(file: File) -> Self {
        Self { file, pipe: None }
    }

    /// With what to give the program as its standard output.
    #[cfg(target_os = "linux")]
    pub(in crate::program) fn collected_in(file: File) -> io::Result<(Self, Stdio)> {
        let (reader, writer) = io::pipe()?;
        // With the usual size it only waits for us more often.
        let _ = rustix::pipe::fcntl_setpipe_size(&reader, PIPE_BYTES);
        Ok((Self { file, pipe: Some(reader) }, writer.into()))
    }

    #[cfg(not(target_os = "linux"))]
    pub(in crate::program) fn collected_in(file: File) -> io::Result<(Self, Stdio)> {
        Ok((Self::written_to(file.try_clone()?), file.into()))
    }

    /// Brings the file up to date, and gives its length.
    pub(super) fn collect(&mut self) -> io::Result<u64> {
        if let Some(pipe) = &self.pipe {
            move_waiting_bytes(pipe, &self.file)?;
        }
        Ok(self.file.metadata()?.len())
    }
}

#[cfg(target_os = "linux")]
const PIPE_BYTES: usize = 1 << 20;

#[cfg(target_os = "linux")]
fn move_waiting_bytes(pipe: &PipeReader, file: &File) -> io::Result<()> {
    use rustix::io::Errno;
    use rustix::pipe::{SpliceFlags, splice};

    match splice(pipe, None, file, None, PIPE_BYTES, SpliceFlags::NONBLOCK) {
        Ok(_) | Err(Errno::AGAIN | Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

#[cfg(not(target_os = "linux"))]
fn move_waiting_bytes(_: &PipeReader, _: &File) -> io::Result<()> {
    Ok(())
}
