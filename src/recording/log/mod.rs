//! Reading the log that a recorder writes while a program runs. `docs/recorders.md` describes it.

mod capture;
mod objects;
mod records;
mod survey;

pub(crate) use capture::{Circumstances, SMALLER_CALL, capture};
pub(crate) use survey::{Cost, Survey};
