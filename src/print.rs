//! Chooses the writer for a format, and checks its limit before any output starts.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::error::Error;
use crate::figure::{Figure, graph, svg, tex, tikz};
use crate::limit::Limit;
use crate::puzzle::Puzzle;
use crate::render::batch::Batch;
use crate::render::diagram::Diagram;
use crate::render::wording::summary;
use crate::render::{Style, call_graph, dot, json, mermaid, text};
use crate::trace::{CallTree, View};

pub(crate) const STREAM_LIMIT: Limit = Limit { output: "one listing", most: 1 << 24, unit: "move" };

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
        if let Some(at) = style.at {
            self.puzzle().check_move(at)?;
        }
        let printout =
            trace(self.puzzle(), self.view(), format, style, || Ok(Cow::Borrowed(self)))?;
        Ok(printout.write(&mut out)?)
    }
}

type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// An output that has passed every check. Only the writing can still fail.
pub(crate) struct Printout<'a> {
    /// The output in words, as alternative text.
    pub(crate) description: String,
    /// Advice for the user that is no part of the output.
    pub(crate) hints: Vec<String>,
    writer: Writer<'a>,
}

impl<'a> Printout<'a> {
    pub(crate) fn new(
        description: String,
        writer: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'a,
    ) -> Self {
        Self { description, hints: Vec::new(), writer: Box::new(writer) }
    }

    pub(crate) fn of_text(description: String, text: String) -> Self {
        Self::new(description, move |out| out.write_all(text.as_bytes()))
    }

    pub(crate) fn of_svg(figure: Figure) -> Self {
        Self::new(figure.description.clone(), move |out| {
            let mut out = Batch::new(out);
            write!(out, "{}", svg::document(&figure))?;
            out.flush()
        })
    }

    pub(crate) fn of_tikz(figure: Figure, style: &Style) -> Result<Self, Error> {
        let source =
            if style.standalone { tikz::document(&figure) } else { tikz::fragment(&figure) };
        tikz::check_size(&figure.drawing, &source)?;
        Ok(Self::of_latex(figure.description, source))
    }

    pub(crate) fn of_latex(description: String, source: String) -> Self {
        Self {
            hints: tex::engine_hint(&source).into_iter().collect(),
            ..Self::of_text(description, source)
        }
    }

    pub(crate) fn hint_unless(mut self, all_is_well: bool, hint: &str) -> Self {
        self.hints.extend((!all_is_well).then(|| hint.into()));
        self
    }

    pub(crate) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        (self.writer)(out)
    }
}

/// The call tree in any format. `record` is called only if the format cannot stream.
pub(crate) fn trace<'a>(
    puzzle: &Puzzle,
    view: &View,
    format: Format,
    style: &Style,
    record: impl FnOnce() -> Result<Cow<'a, CallTree>, Error>,
) -> Result<Printout<'a>, Error> {
    let description = format!("The calls of the Tower of Hanoi with {}.", summary(puzzle));
    let (puzzle, view, style) = (puzzle.clone(), view.clone(), style.clone());
    Ok(match format {
        Format::Text => {
            Printout::new(description, move |out| text::write(&puzzle, &view, &style, out))
        }
        Format::Jsonl => {
            Printout::new(description, move |out| json::write_lines(&puzzle, &view, out))
        }
        Format::Json => {
            let tree = record()?;
            Printout::new(description, move |out| json::write_tree(&tree, out))
        }
        Format::Dot | Format::Mermaid | Format::Svg | Format::Tikz => {
            let calls = view.shown(&puzzle).calls;
            match format {
                Format::Mermaid => mermaid::NODE_LIMIT.check(calls)?,
                Format::Svg => svg::LIMIT.check(calls)?,
                Format::Tikz => tikz::LIMIT.check(calls)?,
                _ => {}
            }
            let smaller = if style.compact {
                "--max-depth, --moves or --merged"
            } else {
                "--compact, --max-depth, --moves or --merged"
            };
            diagram(call_graph::tree(&*record()?, &style), format, &style, smaller)?
        }
    })
}

/// A diagram in one of the four formats that draw. `smaller` names the options that shrink it.
pub(crate) fn diagram(
    diagram: Diagram,
    format: Format,
    style: &Style,
    smaller: &str,
) -> Result<Printout<'static>, Error> {
    let (description, is_readable) = (diagram.description.clone(), graph::is_readable(&diagram));
    let printout = match format {
        Format::Mermaid => Printout::of_text(description, mermaid::text(&diagram)?),
        Format::Svg => Printout::of_svg(graph::figure(&diagram)),
        Format::Tikz => Printout::of_tikz(graph::figure(&diagram), style)?,
        _ => Printout::new(description, move |out| dot::write(&diagram, out)),
    };
    Ok(printout.hint_unless(
        is_readable,
        &format!("this picture is too large to read on a page; try {smaller}"),
    ))
}
