//! Reading the log that a recorder writes while a program runs. `docs/recorders.md` describes it.

mod answer;
mod capture;
mod cost;
mod digest;
mod exceptions;
mod fields;
mod objects;
mod records;
mod survey;
mod texts;
mod values;

pub(crate) use answer::{AnswerSections, answer_sections};
pub(crate) use capture::{RunInfo, capture};
pub(crate) use cost::{Cost, cost, costs};
pub(crate) use records::finished_cases;
pub(crate) use survey::Survey;
