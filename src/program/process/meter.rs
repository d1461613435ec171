//! Holding a submission to its time, memory and disk space, whatever else the machine is doing.
//!
//! Its time is what it spends on a processor or asleep. Waiting for its turn costs it nothing.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::usage::{self, Usage};
use crate::recording::model::Stop;

pub(crate) const USUAL_MEMORY: u64 = 1 << 30;
pub(in crate::program) const MOST_WRITTEN: u64 = 256 << 20;
const MOST_PROCESSES: usize = 256;
/// Even an empty file takes this much, which bounds their number.
const LEAST_FILE_BYTES: u64 = 4096;
const BETWEEN_SAMPLES: Duration = Duration::from_millis(25);
/// A program that prints this much between two samples may be asleep only because the pipe is full.
const BRISK_OUTPUT: u64 = 32 << 10;

/// The folder in which a submission may write, and what that held at the start.
pub(in crate::program) struct Quota {
    folder: PathBuf,
    first_bytes: u64,
    most_memory: u64,
}

impl Quota {
    pub(in crate::program) fn of(folder: &Path, most_memory: u64) -> Self {
        Self { folder: folder.into(), first_bytes: bytes_in(folder), most_memory }
    }

    fn check(&self, usage: &Usage) -> Result<(), Stop> {
        let written = bytes_in(&self.folder).saturating_add(usage.hidden_files);
        if usage.memory > self.most_memory {
            Err(Stop::TooMuchMemory(self.most_memory))
        } else if written > self.first_bytes + MOST_WRITTEN {
            Err(Stop::TooMuchWritten(MOST_WRITTEN))
        } else if usage.processes > MOST_PROCESSES {
            Err(Stop::TooManyProcesses(MOST_PROCESSES))
        } else {
            Ok(())
        }
    }
}

pub(in crate::program) struct Meter {
    /// `None` without the sandbox.
    quota: Option<Quota>,
    sampled_at: Instant,
    printed: u64,
    processor_time: Duration,
    time_asleep: Duration,
}

impl Meter {
    pub(in crate::program) fn new(quota: Option<Quota>) -> Self {
        let (processor_time, time_asleep) = Default::default();
        Self {
            quota,
            // The first sample comes late, since it reads all of /proc and most tests end sooner.
            sampled_at: Instant::now() + BETWEEN_SAMPLES,
            printed: 0,
            processor_time,
            time_asleep,
        }
    }

    pub(super) fn time_used(&self) -> Duration {
        self.processor_time + self.time_asleep
    }

    /// Takes a sample if one is due.
    pub(super) fn check(&mut self, group: u32, printed: u64) -> Result<(), Stop> {
        let interval = self.sampled_at.elapsed();
        if interval < BETWEEN_SAMPLES {
            return Ok(());
        }
        self.sampled_at = Instant::now();
        let is_held_up = printed.saturating_sub(self.printed) > BRISK_OUTPUT;
        self.printed = printed;
        let most_memory = self.quota.as_ref().map_or(USUAL_MEMORY, |quota| quota.most_memory);
        let Some(usage) = usage::of_group(group, most_memory) else {
            // This system tells us nothing, so the clock on the wall must do.
            self.time_asleep += interval;
            return Ok(());
        };
        self.processor_time = self.processor_time.max(usage.processor_time);
        if !usage.is_busy && !is_held_up {
            // If we were kept waiting ourselves, the sample says little about the interval.
            self.time_asleep += interval.min(2 * BETWEEN_SAMPLES);
        }
        self.quota.as_ref().map_or(Ok(()), |quota| quota.check(&usage))
    }

    /// A quick program may end before any sample sees what it wrote.
    pub(super) fn check_at_end(&self) -> Result<(), Stop> {
        self.quota.as_ref().map_or(Ok(()), |quota| quota.check(&Usage::default()))
    }
}

/// A folder that is locked against us could hide any amount.
fn bytes_in(folder: &Path) -> u64 {
    let (mut bytes, mut pending) = (0, vec![folder.to_path_buf()]);
    while let Some(folder) = pending.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries.flatten(),
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                continue;
            }
            Err(_) => return u64::MAX / 2,
        };
        for (path, found) in entries.filter_map(|it| Some((it.path(), it.metadata().ok()?))) {
            bytes += found.len().max(LEAST_FILE_BYTES);
            pending.extend(found.is_dir().then_some(path));
        }
    }
    bytes
}
