//! The source files that a recording holds.

mod excerpts;
pub(crate) mod handout;
mod listing;
mod redaction;
pub(crate) mod syntax;

pub(crate) use listing::Listing;
pub(crate) use listing::Sources;
pub(crate) use redaction::redacted_sources;
