//! A recording as a file of JSON Lines.

mod changes;
mod common_keys;
mod data;
mod exception;
mod facts;
mod guess;
mod hanoi_export;
mod line;
mod read;
mod write;

pub(crate) use common_keys::{EndingJson, HeadJson, TraitsJson};
pub(crate) use data::{ObjectJson, ValueJson, VariablesJson};
pub(crate) use read::read;
pub(crate) use write::write;
