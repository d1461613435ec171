//! Watching a running program until it ends, or has to be stopped.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::children::ChildProcesses;
use super::output::Output;
use crate::interrupt;
use crate::recording::model::{MOST_OUTPUT, Stop};

/// A program that prints nothing for this long may be waiting for an answer.
const PAUSE_BEFORE_ECHO: Duration = Duration::from_millis(200);
const NAP: Duration = Duration::from_millis(10);

pub(in crate::program) enum Exit {
    Ended(ExitStatus),
    /// We ended it.
    Stopped(Stop),
}

pub(in crate::program) struct Watch {
    pub(in crate::program) output: Output,
    pub(in crate::program) timeout: Option<Duration>,
    /// The output opened once more, if a person needs to see the program's prompts.
    pub(in crate::program) echo: Option<File>,
}

impl Watch {
    pub(in crate::program) fn until_exit(
        mut self,
        mut processes: ChildProcesses,
    ) -> io::Result<Exit> {
        let start = Instant::now();
        let (mut printed, mut printed_at) = (0, start);
        let exit = loop {
            let status = processes.parent.try_wait()?;
            let size = self.output.collect()?;
            if interrupt::has_happened() {
                break Exit::Stopped(Stop::Interrupted);
            } else if let Some(status) = status {
                break Exit::Ended(status);
            } else if size > MOST_OUTPUT as u64 {
                break Exit::Stopped(Stop::TooMuchOutput);
            } else if let Some(timeout) = self.timeout.filter(|&most| start.elapsed() > most) {
                break Exit::Stopped(Stop::TimedOut(timeout));
            } else if size != printed {
                (printed, printed_at) = (size, Instant::now());
            } else if printed_at.elapsed() > PAUSE_BEFORE_ECHO {
                self.echo_fresh_output()?;
            }
            // On Unix, the program's end cuts it short.
            std::thread::park_timeout(NAP);
        };
        drop(processes);
        self.output.collect()?;
        if self.echo.is_some_and(|mut echo| echo.stream_position().is_ok_and(|read| read > 0)) {
            eprintln!();
        }
        Ok(exit)
    }

    fn echo_fresh_output(&mut self) -> io::Result<()> {
        let Some(echo) = &mut self.echo else { return Ok(()) };
        let mut fresh = Vec::new();
        echo.read_to_end(&mut fresh)?;
        // A Windows console takes only whole letters of UTF-8.
        io::stderr().write_all(String::from_utf8_lossy(&fresh).as_bytes())
    }
}
