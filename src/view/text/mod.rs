//! Runs as text: for the terminal, and for other programs to read.

#[cfg(feature = "cli")]
pub(crate) mod canvas;
pub(crate) mod csv;
pub(crate) mod data;
pub(crate) mod json;
pub(crate) mod rods;
pub(crate) mod stack;
pub(crate) mod table;
pub(crate) mod timeline;
pub(crate) mod trace;
