//! Course notes: where their marked blocks are, and how output is set in each language.

mod authorship;
mod blocks;
mod cells;
mod content;
mod document;
mod host;
mod hosts;
mod quoted;

pub(crate) use authorship::{OldOutput, may_be_ours};
pub(crate) use blocks::{Block, BlockError, has_any_marker, has_marker};
pub(crate) use content::Content;
pub(crate) use document::Document;
pub(crate) use host::Host;
pub(crate) use hosts::{EXTENSIONS, host_of};
