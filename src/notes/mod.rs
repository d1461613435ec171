//! Course notes: where their marked blocks are, and how output is set in each language.

mod blocks;
mod document;
mod formatted;
mod host;
mod markdown;
mod notebook;
mod quoted;

pub(crate) use blocks::{Block, Fault, Setting};
pub(crate) use document::Document;
pub(crate) use host::{Host, in_one_line, indented};
