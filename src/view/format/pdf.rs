//! A [`Figure`] as a PDF file of one page.

use super::{Draws, FormatSpec, Printout, calls};
use crate::error::Error;
use crate::model::Style;
use crate::view::figure::Figure;
use crate::view::figure::render::Renderer;

pub(super) const FORMAT: FormatSpec = FormatSpec {
    name: "pdf",
    extensions: &["pdf"],
    call_limit: Some(calls("a PDF figure", 2047)),
    is_binary: true,
    draws: Draws::Figures(print),
};

fn print(figure: Figure, _: &Style) -> Result<Printout, Error> {
    let (description, title) = (figure.description.clone(), figure.title.clone());
    let pictures = Renderer::new(vec![figure])?;
    Ok(Printout::of_pictures(description, pictures, move |it, out| it.write_pdf(&title, out)))
}
