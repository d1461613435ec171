//! Passing our own standard input on to the model and to every submission.

use std::io::{self, IsTerminal, Read};

use anyhow::{Context, ensure};

use crate::assignment::Cases;
use crate::marking::hanoi::MOST_BYTES;
use crate::marking::solution::WantsInput;
use crate::submissions::{Runnable, Runner};

/// A pipe may never end, or may feed the shell's loop that has started us. So it is read only if the
/// model reads too.
pub(super) fn input_for(
    model: &Runnable,
    runner: &Runner,
    cases: &Cases,
) -> anyhow::Result<String> {
    let bytes = match read_without_waiting().context("cannot read standard input")? {
        Some(bytes) => bytes,
        None if !runner.asks_for_input(model, &cases.of_tests) => Vec::new(),
        None => {
            ensure!(!io::stdin().is_terminal(), WantsInput);
            read_all(io::stdin())?
        }
    };
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "the input is over the limit of {} MiB; give a smaller one",
        MOST_BYTES >> 20
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n"))
}

fn read_all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The rest of a file, which stays there for others to read, or nothing if the input has ended.
#[cfg(unix)]
fn read_without_waiting() -> io::Result<Option<Vec<u8>>> {
    use std::io::{Seek, SeekFrom};
    use std::os::fd::AsFd;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let mut input = std::fs::File::from(io::stdin().as_fd().try_clone_to_owned()?);
    if input.metadata()?.is_file() {
        let start = input.stream_position()?;
        let bytes = read_all(&mut input)?;
        input.seek(SeekFrom::Start(start))?;
        return Ok(Some(bytes));
    }
    let is_ready = poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&Timespec::default()))? > 0;
    let has_ended = is_ready && rustix::io::ioctl_fionread(&input).unwrap_or(0) == 0;
    Ok(has_ended.then(Vec::new))
}

#[cfg(not(unix))]
fn read_without_waiting() -> io::Result<Option<Vec<u8>>> {
    Ok(None)
}
