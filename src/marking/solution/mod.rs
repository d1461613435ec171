//! Marking any exercise against the lecturer's own solution. `docs/model-solutions.md` has the rules.

mod answer;
mod compare;
mod explain;
mod expression;
mod first_wrong;
mod literals;
mod marked;
mod mistake;
mod model;
mod model_answers;
mod observed;
pub(crate) mod report;
mod scalars;
mod submission;
mod values;

pub(crate) use answer::Leniency;
pub(crate) use explain::{explanation, one_line, passes_by_test};
pub(crate) use expression::{outermost_function, tested_function};
pub(crate) use marked::{Marked, Verdict};
pub(crate) use model::{Model, WantsInput};
