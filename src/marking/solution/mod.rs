//! Marking any exercise against the lecturer's own solution. `docs/model-solutions.md` has the rules.

mod answer;
mod aspects;
mod broken_rule;
mod case_runs;
mod code_rules;
mod compare;
mod counterpart;
mod evidence;
mod explain;
mod expression;
mod fields;
mod first_wrong;
mod homework;
mod literals;
mod marked;
mod memo;
mod mistake;
mod model;
mod model_answers;
mod observed;
mod remarks;
mod report;
mod rules;
mod scalars;
mod score;
mod submission;
mod tolerance;
mod trial;
mod values;

pub(crate) use expression::{outermost_function, tested_function};
pub(crate) use homework::HomeworkExercise;
pub(crate) use model::{Model, WantsInput};
pub(crate) use report::ModelExercise;
