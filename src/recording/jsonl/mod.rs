//! A recording as a file of JSON Lines.

mod line;
mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
