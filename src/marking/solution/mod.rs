//! Marking any exercise against the lecturer's own solution. `docs/model-solutions.md` has the rules.

mod answer;
mod aspects;
mod compare;
mod counterpart;
mod explain;
mod expression;
mod fields;
mod first_wrong;
mod literals;
mod marked;
mod memo;
mod mistake;
mod model;
mod model_answers;
mod observed;
mod remarks;
mod report;
mod scalars;
mod submission;
mod tolerance;
mod values;

pub(crate) use aspects::Leniency;
pub(crate) use expression::{outermost_function, tested_function};
pub(crate) use model::{Model, WantsInput};
pub(crate) use report::ModelExercise;
