//! Which parts of its source files a recording shows, and saves.

pub(crate) mod excerpts;
mod redaction;

pub(crate) use redaction::redacted_sources;
