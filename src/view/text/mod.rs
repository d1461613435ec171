//! Runs as text: for the terminal, and for other programs to read.

pub(crate) mod canvas;
#[cfg(feature = "cli")]
pub(crate) mod csv;
pub(crate) mod data;
pub(crate) mod json;
pub(crate) mod rods;
pub(crate) mod stack;
pub(crate) mod table;
pub(crate) mod timeline;
pub(crate) mod trace;
