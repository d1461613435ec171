//! The run, step by step, for a screen in a hall: one HTML page, a Beamer deck, or SVG pages.

pub(crate) mod beamer;
mod page;
pub(crate) mod pages;
pub(crate) mod player;

use crate::run::Captions;

pub(crate) fn describe(captions: &Captions) -> String {
    format!("Step through {}.", captions.about)
}
