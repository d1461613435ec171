//! The run, step by step, for a screen in a hall: one HTML page, a Beamer deck, or SVG pages.

pub(crate) mod beamer;
pub(crate) mod pages;
pub(crate) mod player;
mod recording;

pub(crate) use recording::Recording;
