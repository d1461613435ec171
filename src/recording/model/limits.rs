//! How much a recording may hold.

pub(crate) const MOST_BYTES: u64 = 256 << 20;
pub(crate) const MOST_CALLS: usize = 1 << 18;
/// This counts all versions of all objects. A recorder's share of the log cannot hold more.
pub(crate) const MOST_CELLS: usize = 1 << 26;
pub(crate) const MOST_DEPTH: u32 = 10_000;
pub(crate) const MOST_LINES: usize = 50_000;
pub(crate) const MOST_OUTPUT: usize = 16 << 20;
pub(crate) const MOST_SHAPES: usize = 100_000;
