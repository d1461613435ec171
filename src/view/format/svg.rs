//! A [`Figure`] as an SVG file.

use super::{Draws, FormatSpec, Printout, calls};
use crate::error::Error;
use crate::model::Style;
use crate::view::figure::{Figure, svg};

pub(super) const FORMAT: FormatSpec = FormatSpec {
    name: "svg",
    extensions: &["svg"],
    call_limit: Some(calls("an SVG figure", 8192)),
    is_binary: false,
    draws: Draws::Figures(print),
};

fn print(figure: Figure, _: &Style) -> Result<Printout, Error> {
    Ok(Printout::new(figure.description.clone(), move |out| svg::write(&figure, out)))
}
