//! The source files that a recording holds.

mod listing;
