//! Any recorded recursion as a subject. `docs/recordings.md` describes the format.

mod builder;
mod call_tree;
mod json;
mod line;
mod merged;
mod narration;
mod narrow;
mod outline;
mod read;
mod recording;
mod remarks;
mod sources;
mod stepping;
mod subject;
mod wording;
mod write;

pub(crate) use read::{MOST_BYTES, read};
pub(crate) use recording::{Outcome, Recording};
pub(crate) use subject::Recorded;
