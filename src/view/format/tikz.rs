//! A [`Figure`] as a LaTeX fragment, or as a whole document.

use super::{Draws, FormatSpec, Printout, calls};
use crate::error::Error;
use crate::model::Style;
use crate::view::figure::{Figure, tikz};

/// pdflatex holds a whole page in five million words of memory. In Beamer 2,047 calls overflow it,
/// and 1,023 leave no room for the rest of a real document.
pub(super) const MOST_CALLS: u128 = 511;

pub(super) const FORMAT: FormatSpec = FormatSpec {
    name: "tikz",
    extensions: &["tex"],
    call_limit: Some(calls("a TikZ figure", MOST_CALLS)),
    is_binary: false,
    draws: Draws::Figures(print),
};

fn print(figure: Figure, style: &Style) -> Result<Printout, Error> {
    let source = if style.standalone { tikz::document(&figure) } else { tikz::fragment(&figure) };
    tikz::check_size(&figure.drawing, &source)?;
    Ok(Printout::of_latex(figure.description, source))
}
