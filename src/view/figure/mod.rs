//! Finished figures. Each is laid out once, then written as SVG or as TikZ.

pub(crate) mod canvas;
pub(crate) mod data;
pub(crate) mod drawing;
mod edges;
pub(crate) mod font;
pub(crate) mod graph;
mod graph_layout;
pub(crate) mod growth;
pub(crate) mod listing;
pub(crate) mod measure;
mod node_positions;
pub(crate) mod paper;
#[cfg(feature = "cli")]
pub(crate) mod render;
pub(crate) mod rods;
mod sheet;
pub(crate) mod slots;
pub(crate) mod stack;
pub(crate) mod svg;
pub(crate) mod tex;
pub(crate) mod tikz;
pub(crate) mod timeline;

pub(crate) use sheet::{Figure, Sheet};

/// Whether ordinary text is at least 7 pt once this much is fitted to a 16:9 slide.
pub(crate) fn is_readable_on_a_slide(width: f64, height: f64) -> bool {
    const SLIDE_POINTS: (f64, f64) = (960.0, 540.0);
    font::EM * (SLIDE_POINTS.0 / width).min(SLIDE_POINTS.1 / height) >= 7.0
}
