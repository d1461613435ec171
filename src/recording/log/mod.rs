//! Reading the log that a recorder writes while a program runs. `docs/recorders.md` describes it.

mod answer;
mod capture;
mod cost;
mod digest;
mod exceptions;
mod heap;
mod marks;
mod records;
mod survey;
mod values;

pub(crate) use answer::answer_fields;
pub(crate) use capture::{RunInfo, capture};
pub(crate) use cost::{Cost, cost, costs};
pub(crate) use survey::Survey;
