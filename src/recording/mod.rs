//! What a program did. `docs/recordings.md` describes the format.

pub(crate) mod data;
pub(crate) mod jsonl;
pub(crate) mod log;
pub(crate) mod model;
pub(crate) mod source;
