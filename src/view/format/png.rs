//! A [`Figure`] as a PNG file.

use super::{Draws, FormatSpec, Printout, calls};
use crate::error::Error;
use crate::model::Style;
use crate::view::figure::Figure;
use crate::view::figure::render::Renderer;

pub(super) const FORMAT: FormatSpec = FormatSpec {
    name: "png",
    extensions: &["png"],
    call_limit: Some(calls("a PNG figure", 2047)),
    is_binary: true,
    draws: Draws::Figures(print),
};

fn print(figure: Figure, style: &Style) -> Result<Printout, Error> {
    let (description, pictures) = (figure.description.clone(), Renderer::new(vec![figure])?);
    let pixels = pictures.pixels(style.width)?;
    Ok(Printout::of_pictures(description, pictures, move |it, out| it.write_png(0, pixels, out)))
}
