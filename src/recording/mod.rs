//! What a program did, and the subject that shows it. `docs/recordings.md` describes the format.

pub(crate) mod data;
mod effects;
pub(crate) mod growth;
pub(crate) mod jsonl;
pub(crate) mod log;
pub(crate) mod model;
mod picture;
pub(crate) mod ranges;
pub(crate) mod source;
mod statement;
mod structure;
pub(crate) mod subject;
