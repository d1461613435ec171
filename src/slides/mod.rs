//! The run, step by step, for a screen in a hall: one HTML page, or a page for each step.

pub(crate) mod beamer;
pub(crate) mod chosen_steps;
pub(crate) mod decks;
mod excerpts;
mod page_layout;
pub(crate) mod player;

use crate::model::Captions;

pub(crate) fn describe(captions: &Captions) -> String {
    format!("Step through {}.", captions.about)
}
