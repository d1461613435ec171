//! The source files that a recording holds.

mod listing;
pub(crate) mod syntax;
