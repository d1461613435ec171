//! Course notes: where their marked blocks are, and how output is set in each language.

mod blocks;
mod host;
mod quoted;

pub(crate) use blocks::{Block, Fault, blocks};
pub(crate) use host::{Host, indented};
