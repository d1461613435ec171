//! The library's way to print a [`CallTree`].

use std::io::Write;
use std::rc::Rc;

use super::{CallTree, Hanoi};
use crate::error::Error;
use crate::model::Style;
use crate::view;

/// The ways to print a [`CallTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// An indented trace.
    Text,
    /// One JSON document, nested as the calls are.
    Json,
    /// JSON Lines: one event a line.
    Jsonl,
    /// A graph for Graphviz.
    Dot,
    /// A Mermaid flowchart, which GitHub draws.
    Mermaid,
    /// A finished figure.
    Svg,
    /// The same figure for LaTeX.
    Tikz,
}

impl CallTree {
    /// Prints the tree. If it is too large for the format, nothing is written.
    ///
    /// ```
    /// use hanoi_trace::{CallTree, Format, Puzzle, Style, View};
    ///
    /// let tree = CallTree::record(&Puzzle::new(2)?, &View::all())?;
    /// let mut dot = Vec::new();
    /// tree.write(Format::Dot, &Style::new(), &mut dot)?;
    /// assert!(dot.starts_with(b"digraph"));
    /// # Ok::<(), hanoi_trace::Error>(())
    /// ```
    pub fn write(&self, format: Format, style: &Style, mut out: impl Write) -> Result<(), Error> {
        let format = match format {
            Format::Text => view::Format::Text,
            Format::Json => view::Format::Json,
            Format::Jsonl => view::Format::Jsonl,
            Format::Dot => view::Format::Dot,
            Format::Mermaid => view::Format::Mermaid,
            Format::Svg => view::Format::Svg,
            Format::Tikz => view::Format::Tikz,
        };
        let subject = Hanoi::new(self.puzzle().clone(), self.view().clone(), style.clone())?;
        Ok(view::trace(Rc::new(subject), format)?.write(&mut out)?)
    }
}
