//! An output that has passed every check.

use std::io::{self, Write};

use super::Format;
use crate::error::{Error, invalid};
use crate::figure::{Figure, graph, svg, tex, tikz};
use crate::render::{dot, mermaid};
use crate::run::Style;
use crate::run::diagram::Diagram;
use crate::text::Batch;

type Writer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

/// Only the writing can still fail.
pub(crate) struct Printout {
    /// The output in words, as alternative text.
    pub(crate) description: String,
    /// Advice for the user that is no part of the output.
    pub(crate) hints: Vec<String>,
    /// Whether it can be read once it is fitted to a page.
    pub(crate) is_legible: bool,
    writer: Writer,
}

impl Printout {
    pub(crate) fn new(
        description: String,
        writer: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'static,
    ) -> Self {
        Self { description, hints: Vec::new(), is_legible: true, writer: Box::new(writer) }
    }

    pub(crate) fn of_text(description: String, text: String) -> Self {
        Self::new(description, move |out| out.write_all(text.as_bytes()))
    }

    pub(crate) fn of_latex(description: String, source: String) -> Self {
        Self {
            hints: tex::engine_hint(&source).into_iter().collect(),
            ..Self::of_text(description, source)
        }
    }

    pub(crate) fn of_diagram(
        diagram: Diagram,
        format: Format,
        style: &Style,
    ) -> Result<Self, Error> {
        let (description, is_legible) = (diagram.description.clone(), graph::is_readable(&diagram));
        let printout = match format {
            Format::Dot => Self::new(description, move |out| dot::write(&diagram, out)),
            Format::Mermaid => Self::of_text(description, mermaid::text(&diagram)?),
            other => Self::of_figure(graph::figure(&diagram), other, style)?,
        };
        Ok(printout.legible_if(is_legible))
    }

    pub(crate) fn of_figure(figure: Figure, format: Format, style: &Style) -> Result<Self, Error> {
        use Format::{Beamer, Csv, Dot, Html, Json, Jsonl, Mermaid, Svg, Text, Tikz};
        match format {
            Svg => Ok(Self::new(figure.description.clone(), move |out| {
                let mut out = Batch::new(out);
                write!(out, "{}", svg::document(&figure))?;
                out.flush()
            })),
            Tikz => {
                let source = if style.standalone {
                    tikz::document(&figure)
                } else {
                    tikz::fragment(&figure)
                };
                tikz::check_size(&figure.drawing, &source)?;
                Ok(Self::of_latex(figure.description, source))
            }
            Text | Json | Jsonl | Csv | Dot | Mermaid | Html | Beamer => {
                Err(invalid!("this figure cannot be written as {format}; choose another format"))
            }
        }
    }

    pub(crate) fn legible_if(self, is_legible: bool) -> Self {
        Self { is_legible, ..self }
    }

    pub(crate) fn hint_unless(mut self, all_is_well: bool, hint: &str) -> Self {
        self.hints.extend((!all_is_well).then(|| hint.into()));
        self
    }

    /// Adds the hint if the output is too large to read.
    pub(crate) fn if_illegible(self, hint: &str) -> Self {
        let is_legible = self.is_legible;
        self.hint_unless(is_legible, hint)
    }

    pub(crate) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        (self.writer)(out)
    }
}
