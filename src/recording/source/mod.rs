//! The source files that a recording holds.

mod excerpts;
pub(super) mod handout;
mod listing;
mod redaction;
pub(crate) mod syntax;

pub(super) use listing::Listing;
pub(crate) use listing::Sources;
pub(super) use redaction::redacted_sources;
