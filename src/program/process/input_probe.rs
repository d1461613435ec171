//! Finding out whether a program asks for more input than it is given.
//!
//! No system says that a program has met the end of its input. So we let it take its input from a
//! pipe, put one more line there afterwards, and see whether it takes that too.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Stdio;
use std::time::Duration;

/// Some libraries read again at once if more is there already, so the extra line waits this long.
const PAUSE: Duration = Duration::from_millis(100);

pub(in crate::program) struct InputProbe {
    reader: PipeReader,
    /// It is closed after the extra line.
    writer: Option<PipeWriter>,
    /// By the program's own clock.
    input_taken_at: Option<Duration>,
}

impl InputProbe {
    /// With what to give the program as its standard input.
    pub(in crate::program) fn new(input: &str) -> io::Result<(Self, Stdio)> {
        let (reader, mut writer) = io::pipe()?;
        writer.write_all(input.as_bytes())?;
        let for_program = reader.try_clone()?.into();
        Ok((Self { reader, writer: Some(writer), input_taken_at: None }, for_program))
    }

    /// Says whether the extra line is known to be taken.
    pub(super) fn advance(&mut self, time_used: Duration) -> io::Result<bool> {
        let is_empty = self.waiting().map(|bytes| bytes == 0);
        if self.writer.is_none() {
            return Ok(is_empty == Some(true));
        }
        // Where a pipe cannot be looked into, a program has surely started after so long.
        if is_empty.unwrap_or(time_used > 20 * PAUSE)
            && time_used > *self.input_taken_at.get_or_insert(time_used) + PAUSE
            && let Some(mut writer) = self.writer.take()
        {
            writer.write_all(b"\n")?;
        }
        Ok(false)
    }

    /// For a program that has ended.
    pub(super) fn was_extra_line_taken(mut self) -> io::Result<bool> {
        Ok(self.writer.is_none() && self.reader.read(&mut [0])? == 0)
    }

    #[cfg(unix)]
    fn waiting(&self) -> Option<u64> {
        rustix::io::ioctl_fionread(&self.reader).ok()
    }

    #[cfg(not(unix))]
    fn waiting(&self) -> Option<u64> {
        None
    }
}
