//! A recording as a file of JSON Lines.

mod changes;
mod data;
mod exception;
mod facts;
mod guess;
mod line;
mod read;
mod work;
mod write;

pub(crate) use data::{ObjectJson, ValueJson, VariablesJson};
pub(crate) use read::read;
pub(crate) use work::WorkJson;
pub(crate) use write::write;
