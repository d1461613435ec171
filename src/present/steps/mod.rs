//! One moment of a run in words, for the stack, the stepper and the slides.

mod brief_variables;
mod drawing;
pub(super) mod frames;
pub(super) mod lines;
pub(super) mod narration;
pub(super) mod questions;
pub(super) mod snapshot;
pub(super) mod state;
pub(super) mod statement;
pub(super) mod stepping;
mod variables;
pub(super) mod visits;
