//! Watching a running program until it ends, or has to be stopped.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::family::Family;
use crate::interrupt;
use crate::recording::log::SMALLER_CALL;
use crate::recording::model::{MOST_OUTPUT, Outcome};

/// A program that prints nothing for this long may be waiting for an answer.
const PAUSE_BEFORE_ECHO: Duration = Duration::from_millis(200);
const NAP: Duration = Duration::from_millis(10);

pub(super) enum Exit {
    Ended(ExitStatus),
    TimedOut(Duration),
    Flooded,
    Interrupted,
}

pub(super) struct Watch {
    /// The file that takes the program's standard output.
    pub(super) output: File,
    pub(super) timeout: Option<Duration>,
    /// Whether a person needs to see its prompts.
    pub(super) echoes: bool,
}

impl Watch {
    pub(super) fn until_exit(mut self, mut family: Family) -> io::Result<Exit> {
        let start = Instant::now();
        let (mut printed, mut printed_at) = (0, start);
        let exit = loop {
            let status = family.parent.try_wait()?;
            let size = self.output.metadata()?.len();
            if interrupt::has_happened() {
                break Exit::Interrupted;
            } else if let Some(status) = status {
                break Exit::Ended(status);
            } else if size > MOST_OUTPUT as u64 {
                break Exit::Flooded;
            } else if let Some(timeout) = self.timeout.filter(|&most| start.elapsed() > most) {
                break Exit::TimedOut(timeout);
            } else if size != printed {
                (printed, printed_at) = (size, Instant::now());
            } else if self.echoes && printed_at.elapsed() > PAUSE_BEFORE_ECHO {
                // A Windows console takes only whole letters of UTF-8.
                let mut fresh = Vec::new();
                self.output.read_to_end(&mut fresh)?;
                io::stderr().write_all(String::from_utf8_lossy(&fresh).as_bytes())?;
            }
            // On Unix, the program's end cuts it short.
            std::thread::park_timeout(NAP);
        };
        if self.output.stream_position()? > 0 {
            eprintln!();
        }
        Ok(exit)
    }
}

impl Exit {
    /// `failure` is the cause that the recorder gives.
    pub(super) fn verdict(&self, failure: Option<&str>) -> (Outcome, Option<String>) {
        let (outcome, reason) = match self {
            Exit::Ended(status) if status.success() => return (Outcome::Finished, None),
            Exit::Ended(status) => {
                (Outcome::Failed, failure.map_or_else(|| cause(*status), Into::into))
            }
            Exit::TimedOut(timeout) => (
                Outcome::Stopped,
                format!(
                    "it ran for more than {} s; raise --timeout, or {SMALLER_CALL}",
                    timeout.as_secs_f64()
                ),
            ),
            Exit::Flooded => (Outcome::Stopped, "it printed too much".into()),
            Exit::Interrupted => (Outcome::Stopped, "it was interrupted".into()),
        };
        (outcome, Some(reason))
    }
}

fn cause(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("it exited with status {code}"),
        None => format!("it was ended by {status}").replace("signal:", "signal"),
    }
}
