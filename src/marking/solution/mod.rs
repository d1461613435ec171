//! Marking any exercise against the lecturer's own solution. `docs/checking.md` has the rules.

mod compare;
mod explain;
mod expression;
mod first_wrong;
mod literals;
mod marked;
mod model;
mod observed;
mod outcome;
mod reference;
pub(crate) mod report;
mod submission;
mod values;

pub(crate) use explain::{explanation, one_line, passes_by_test};
pub(crate) use expression::{outermost_function, tested_function};
pub(crate) use marked::{Marked, Verdict};
pub(crate) use model::{Model, WantsInput};
