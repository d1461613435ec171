//! One run of a program that has been built: what it is given, and what it leaves behind.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use super::isolation::Isolation;
use super::process::{Exit, InputProbe, Output, Watch};
use super::sandbox::Confinement;
use crate::recording::model::{MOST_BYTES, Stop};
use crate::source::Language;

/// The folder for scratch files, inside a submission's home.
pub(super) const TEMPORARY: &str = "temporary";
pub(crate) const USUAL_TIMEOUT: Duration = Duration::from_secs(10);
/// A recorder makes the log longer as it needs. Python cannot do that on macOS, where only what is
/// written takes room anyway.
const FIRST_LOG_BYTES: u64 = if cfg!(target_os = "macos") { MOST_BYTES } else { 1 << 20 };

#[derive(Clone)]
pub(crate) enum Input {
    /// Our own standard input.
    Shared,
    Given(String),
    /// As `Given`, but the run ends if the program asks for more.
    Probed(String),
}

pub(super) struct ProgramRun<'a> {
    pub(super) language: Language,
    pub(super) isolation: Isolation<'a>,
    /// For the log and the streams. The program can write none of its files but the log.
    pub(super) scratch: &'a Path,
    /// A submission's folder.
    pub(super) home: Option<&'a Path>,
    pub(super) input: &'a Input,
    pub(super) timeout: Option<Duration>,
    pub(super) most_memory: u64,
    /// With none, what it prints is dropped.
    pub(super) most_output: Option<u64>,
}

pub(super) struct RunOutput {
    pub(super) log: String,
    pub(super) output: Vec<u8>,
    pub(super) exit: Exit,
}

impl ProgramRun<'_> {
    /// All is read through files that were opened beforehand, so the program cannot swap one for a link.
    pub(super) fn of(&self, mut command: Command) -> anyhow::Result<RunOutput> {
        let [log_path, output_path] = ["log", "output"].map(|name| self.scratch.join(name));
        let (log, mut printed) = (new_file(&log_path)?, new_file(&output_path)?);
        log.set_len(FIRST_LOG_BYTES)?;
        command.env("HANOI_TRACE_LOG", &log_path).env("HANOI_TRACE_OUTPUT", &output_path);
        let own_time_path = self.scratch.join("own-time");
        command.env("HANOI_TRACE_OWN_TIME", &own_time_path);

        let home = self.home.unwrap_or(self.scratch);
        let temporary = home.join(TEMPORARY);
        let cell = Confinement {
            readable: &[self.scratch],
            writable: &[home, &log_path],
            temporary: &temporary,
            launcher_folder: self.scratch,
        };
        let mut command = self.isolation.around(command, &cell)?;
        if self.home.is_some() {
            fs::create_dir_all(&temporary)?;
            command.env("TMPDIR", &temporary).stderr(Stdio::null());
        }

        let (output, stdout) = Output::collected_in(printed.try_clone()?)?;
        command.stdout(self.most_output.map_or(Stdio::null(), |_| stdout));
        let is_attended = matches!(self.input, Input::Shared) && io::stdin().is_terminal();
        let mut watch =
            Watch::new(output, self.timeout.or((!is_attended).then_some(USUAL_TIMEOUT)));
        watch.echo = is_attended.then(|| File::open(&output_path)).transpose()?;
        watch.recorders_time = self.home.is_none().then(|| new_file(&own_time_path)).transpose()?;
        watch.most_output = self.most_output.unwrap_or(0);
        watch.probe = self.give_input(&mut command)?;
        let most_output = watch.most_output;
        let exit = self.isolation.run(command, &cell, watch, self.most_memory, self.language)?;

        let mut output = Vec::new();
        printed.rewind()?;
        printed.take(most_output + 1).read_to_end(&mut output)?;
        Ok(RunOutput { log: read_log(log)?, output, exit })
    }

    fn give_input(&self, command: &mut Command) -> io::Result<Option<InputProbe>> {
        match self.input {
            Input::Shared => Ok(None),
            Input::Given(text) => {
                let path = self.scratch.join("input");
                fs::write(&path, text)?;
                command.stdin(File::open(path)?);
                Ok(None)
            }
            Input::Probed(text) => {
                let (probe, stdin) = InputProbe::new(text)?;
                command.stdin(stdin);
                Ok(Some(probe))
            }
        }
    }
}

pub(super) fn failure_of(status: ExitStatus) -> Stop {
    match status.code() {
        Some(code) => Stop::ExitStatus(code),
        None => Stop::Signal(status.to_string().replace("signal:", "signal")),
    }
}

fn new_file(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(true).open(path)
}

/// It ends at its first zero byte.
fn read_log(log: File) -> io::Result<String> {
    let mut written = Vec::new();
    BufReader::with_capacity(1 << 16, log.take(MOST_BYTES)).read_until(0, &mut written)?;
    Ok(String::from_utf8(written)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()))
}
