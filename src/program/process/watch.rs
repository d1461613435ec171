//! Watching a running program until it ends, or has to be stopped.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::children::ChildProcesses;
use super::input_probe::InputProbe;
use super::meter::Meter;
use super::output::Output;
use crate::interrupt;
use crate::recording::model::{MOST_OUTPUT, Stop};

/// A program that prints nothing for this long may be waiting for an answer.
const PAUSE_BEFORE_ECHO: Duration = Duration::from_millis(200);
const MOST_ALLOWANCE: Duration = Duration::from_secs(120);
const NAP: Duration = Duration::from_millis(10);
/// A metered run ends after this many times its timeout on the wall, whatever it has used.
const MOST_SLOWDOWN: u32 = 100;

pub(in crate::program) enum Exit {
    Ended(ExitStatus),
    /// We ended it.
    Stopped(Stop),
    /// It took the extra line of an [`InputProbe`].
    WantedMoreInput,
}

pub(in crate::program) struct Watch {
    output: Output,
    timeout: Option<Duration>,
    pub(in crate::program) most_output: u64,
    /// The output opened once more, if a person needs to see the program's prompts.
    pub(in crate::program) echo: Option<File>,
    /// Without one, time is that on the wall.
    pub(in crate::program) meter: Option<Meter>,
    pub(in crate::program) probe: Option<InputProbe>,
    /// It holds the seconds that the recorder has spent on data, which the program is not charged with.
    pub(in crate::program) recorders_time: Option<File>,
    has_echoed: bool,
}

impl Watch {
    pub(in crate::program) fn new(output: Output, timeout: Option<Duration>) -> Self {
        let (echo, meter, probe) = Default::default();
        Self {
            output,
            timeout,
            most_output: MOST_OUTPUT as u64,
            echo,
            meter,
            probe,
            recorders_time: None,
            has_echoed: false,
        }
    }

    pub(in crate::program) fn until_exit(
        mut self,
        mut processes: ChildProcesses,
    ) -> io::Result<Exit> {
        let exit = self.wait(&mut processes)?;
        drop(processes);
        self.output.collect()?;
        if self.has_echoed {
            eprintln!();
        }
        if self.probe.map_or(Ok(false), InputProbe::was_extra_line_taken)? {
            return Ok(Exit::WantedMoreInput);
        }
        Ok(match (exit, self.meter.map_or(Ok(()), |meter| meter.check_at_end())) {
            (Exit::Ended(_), Err(passed)) => Exit::Stopped(passed),
            (exit, _) => exit,
        })
    }

    fn wait(&mut self, processes: &mut ChildProcesses) -> io::Result<Exit> {
        let start = Instant::now();
        let (mut printed, mut printed_at) = (0, start);
        loop {
            let status = processes.parent.try_wait()?;
            let size = self.output.collect()?;
            if interrupt::has_happened() {
                return Ok(Exit::Stopped(Stop::Interrupted));
            } else if let Some(status) = status {
                return Ok(Exit::Ended(status));
            } else if let Err(passed) = self.check_limits(processes.parent.id(), size, start) {
                return Ok(Exit::Stopped(passed));
            }
            let time_used = self.time_used(start);
            if self.probe.as_mut().map_or(Ok(false), |probe| probe.advance(time_used))? {
                return Ok(Exit::WantedMoreInput);
            } else if size != printed {
                (printed, printed_at) = (size, Instant::now());
            } else if printed_at.elapsed() > PAUSE_BEFORE_ECHO {
                self.echo_fresh_output()?;
            }
            // On Unix, the program's end cuts it short.
            std::thread::park_timeout(NAP);
        }
    }

    fn time_used(&self, start: Instant) -> Duration {
        self.meter.as_ref().map_or_else(|| start.elapsed(), Meter::time_used)
    }

    fn allowance(&self) -> Duration {
        let told = self.recorders_time.as_ref().and_then(|mut file| {
            file.rewind().ok()?;
            Duration::try_from_secs_f64(io::read_to_string(file).ok()?.trim().parse().ok()?).ok()
        });
        told.unwrap_or_default().min(MOST_ALLOWANCE)
    }

    fn check_limits(&mut self, group: u32, printed: u64, start: Instant) -> Result<(), Stop> {
        self.meter.as_mut().map_or(Ok(()), |meter| meter.check(group, printed))?;
        match self.timeout {
            _ if printed > self.most_output => Err(Stop::TooMuchOutput(self.most_output)),
            Some(timeout)
                if self.time_used(start) > timeout
                    && self.time_used(start) > timeout + self.allowance() =>
            {
                Err(Stop::TimedOut(timeout))
            }
            Some(timeout) if self.meter.is_some() && start.elapsed() / MOST_SLOWDOWN > timeout => {
                Err(Stop::Starved)
            }
            _ => Ok(()),
        }
    }

    fn echo_fresh_output(&mut self) -> io::Result<()> {
        let Some(echo) = &mut self.echo else { return Ok(()) };
        let mut fresh = Vec::new();
        self.has_echoed |= echo.read_to_end(&mut fresh)? > 0;
        // A Windows console takes only whole letters of UTF-8.
        io::stderr().write_all(String::from_utf8_lossy(&fresh).as_bytes())
    }
}
