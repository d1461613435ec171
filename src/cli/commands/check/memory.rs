//! Fitting the submissions that run at once into a container's memory.

use anyhow::ensure;

use crate::program::{USUAL_MEMORY, memory_for_programs};
use crate::view::Format;

/// Gradescope's usual container has 768 MB, and need not say so.
const ON_GRADESCOPE: u64 = 512 << 20;

/// Gives the limit for one submission, and lets only as many run at once as fit.
pub(super) fn share_among_submissions(asked: Option<u64>, format: Format) -> anyhow::Result<u64> {
    let usual = if format == Format::Gradescope { ON_GRADESCOPE } else { USUAL_MEMORY };
    let Some(room) = memory_for_programs() else { return Ok(asked.unwrap_or(usual)) };
    let each = asked.unwrap_or(usual.min(room));
    ensure!(
        each <= room,
        "the assignment allows {} MiB, but this container has room for only {} MiB; lower memory, or use a larger container",
        each >> 20,
        room >> 20
    );
    let fitting = usize::try_from(room / each).unwrap_or(usize::MAX);
    if fitting < std::thread::available_parallelism()?.get() {
        rayon::ThreadPoolBuilder::new().num_threads(fitting).build_global()?;
    }
    Ok(each)
}
