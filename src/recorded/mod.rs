//! Any recorded recursion as a subject. `docs/recordings.md` describes the format.

mod blame;
mod brackets;
mod builder;
mod call_tree;
mod capture;
mod exercise;
mod growth;
mod json;
mod line;
mod log;
mod merged;
mod moves;
mod narration;
mod narrow;
mod objects;
mod outline;
mod read;
mod recording;
mod remarks;
mod sieve;
mod sources;
mod stepping;
mod stream;
mod subject;
mod survey;
mod wording;
mod write;

pub(crate) use blame::Blame;
pub(crate) use capture::{Circumstances, SMALLER_CALL, capture};
pub(crate) use growth::{Curve, Growth};
pub(crate) use moves::Played;
pub(crate) use read::{MOST_BYTES, MOST_CALLS, MOST_DEPTH, MOST_OUTPUT, read};
pub(crate) use recording::{Outcome, Recording};
pub(crate) use subject::Recorded;
pub(crate) use survey::{Cost, Survey};
