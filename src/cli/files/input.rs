//! Reading a file or a pipe, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{anyhow, ensure};

fn unreadable(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::IsADirectory => anyhow!("it is a folder; name a file"),
        _ => anyhow!("cannot read it: {error}; check the name and the permissions"),
    }
}

/// A file, or standard input for `-`.
pub(in crate::cli) fn read_named(
    path: &Path,
    most_bytes: u64,
    advice: &str,
) -> anyhow::Result<Vec<u8>> {
    if path == Path::new("-") {
        read(io::stdin(), 0, most_bytes, advice)
    } else {
        read_file(path, most_bytes, advice)
    }
}

pub(in crate::cli) fn read_file(
    path: &Path,
    most_bytes: u64,
    advice: &str,
) -> anyhow::Result<Vec<u8>> {
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    read(file, size, most_bytes, advice)
}

/// Stops one byte past the limit, so that endless input ends too. `advice` is for that case.
fn read(
    source: impl Read,
    known_size: u64,
    most_bytes: u64,
    advice: &str,
) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if known_size <= most_bytes {
        source.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    let size = known_size.max(bytes.len() as u64);
    ensure!(size <= most_bytes, "it is over the limit of {} MiB; {advice}", most_bytes >> 20);
    Ok(bytes)
}

/// Whether standard input is a terminal, a pipe or a file, and not an empty device.
pub(in crate::cli) fn is_connected() -> bool {
    #[cfg(unix)]
    if let Ok(found) = std::fs::metadata("/dev/stdin") {
        use std::io::IsTerminal;
        use std::os::unix::fs::FileTypeExt;
        return io::stdin().is_terminal() || !found.file_type().is_char_device();
    }
    true
}
