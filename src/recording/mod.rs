//! What a program did, and the subject that shows it. `docs/recordings.md` describes the format.

pub(crate) mod data;
pub(crate) mod growth;
pub(crate) mod jsonl;
pub(crate) mod log;
pub(crate) mod model;
pub(crate) mod source;
mod statement;
pub(crate) mod subject;
