//! An output that has passed every check.

use std::io::{self, Write};

use super::{Draws, Format};
use crate::error::{Error, invalid};
use crate::model::Style;
use crate::model::diagram::Diagram;
#[cfg(feature = "cli")]
use crate::text::buffered;
#[cfg(feature = "cli")]
use crate::view::figure::render::Renderer;
use crate::view::figure::{Figure, Sheet, graph, tex};

type Writer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

/// An output that has passed every check, so that only the writing can still fail.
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

    #[cfg(feature = "cli")]
    pub(crate) fn of_csv(description: String, table: crate::model::table::Table) -> Self {
        Self::new(description, move |out| crate::view::text::csv::write(&table, out))
    }

    pub(crate) fn of_latex(description: String, source: String) -> Self {
        Self {
            hints: tex::engine_hint(&source).into_iter().collect(),
            ..Self::of_text(description, source)
        }
    }

    pub(crate) fn of_diagram(
        mut diagram: Diagram,
        format: Format,
        style: &Style,
    ) -> Result<Self, Error> {
        diagram.title = style.title_or(diagram.title);
        let is_legible = graph::is_readable(&diagram);
        let printout = match format.draws() {
            Draws::Diagrams(print) => print(diagram, style)?,
            _ => Self::of_sheet(graph::sheet(&diagram), format, style)?,
        };
        Ok(printout.legible_if(is_legible))
    }

    pub(crate) fn of_sheet(sheet: Sheet, format: Format, style: &Style) -> Result<Self, Error> {
        Self::of_figure(sheet.finish(style), format, style)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn of_pictures(
        description: String,
        pictures: Renderer,
        write: impl FnOnce(&Renderer, &mut dyn Write) -> io::Result<()> + 'static,
    ) -> Self {
        let hints = pictures.hint().into_iter().collect();
        let writer = move |out: &mut dyn Write| {
            let mut out = buffered(out);
            write(&pictures, &mut out).and_then(|()| out.flush())
        };
        Self { hints, ..Self::new(description, writer) }
    }

    pub(crate) fn of_figure(figure: Figure, format: Format, style: &Style) -> Result<Self, Error> {
        let Draws::Figures(print) = format.draws() else {
            return Err(invalid!(
                "this figure cannot be written as {format}; choose another format"
            ));
        };
        print(figure, style)
    }

    pub(crate) fn legible_if(self, is_legible: bool) -> Self {
        Self { is_legible, ..self }
    }

    pub(crate) fn with_hints(mut self, hints: impl IntoIterator<Item = String>) -> Self {
        self.hints.extend(hints);
        self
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
