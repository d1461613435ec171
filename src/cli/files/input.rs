//! Reading a file or a pipe, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{anyhow, ensure};

fn unreadable(error: io::Error) -> anyhow::Error {
    anyhow!("cannot read it: {error}; check the name and the permissions")
}

pub(in crate::cli) fn read_file(
    path: &Path,
    most_bytes: u64,
    advice: &str,
) -> anyhow::Result<Vec<u8>> {
    read(File::open(path).map_err(unreadable)?, most_bytes, advice)
}

/// Stops one byte past the limit, so that endless input ends too. `advice` is for that case.
pub(in crate::cli) fn read(
    source: impl Read,
    most_bytes: u64,
    advice: &str,
) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    ensure!(
        bytes.len() as u64 <= most_bytes,
        "it is over the limit of {} MiB; {advice}",
        most_bytes >> 20
    );
    Ok(bytes)
}
