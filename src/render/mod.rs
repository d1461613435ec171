//! Runs as text: traces, move lists, JSON, and graphs for other programs to draw.

pub(crate) mod batch;
pub(crate) mod call_graph;
pub(crate) mod diagram;
pub(crate) mod dot;
pub(crate) mod growth;
pub(crate) mod json;
mod label;
pub(crate) mod merged;
pub(crate) mod mermaid;
pub(crate) mod move_list;
pub(crate) mod narration;
pub(crate) mod palette;
pub(crate) mod pen;
pub(crate) mod rods;
pub(crate) mod stack;
mod stencil;
mod style;
pub(crate) mod template;
pub(crate) mod text;
pub(crate) mod timeline;
pub(crate) mod wording;

pub(crate) use label::{Label, label};
pub(crate) use pen::Pen;
pub use style::{Direction, Style};
pub(crate) use template::{CallField, MoveField, Template};
pub(crate) use wording::{Setting, Wording};

/// The width of terminal that text is laid out for.
pub(crate) const PAGE_COLUMNS: usize = 80;
