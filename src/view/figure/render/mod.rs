//! Figures as PNG, GIF and PDF, drawn from their SVG with a font that is built in.

mod fonts;
mod pdf;
mod raster;

use std::io::{self, Write};

use resvg::usvg;

use super::drawing::Shape;
use super::{Figure, svg};
use crate::error::Error;
use crate::limit::Limit;
use fonts::Fonts;
pub(crate) use raster::{MOST_WIDTH, Pixels};

/// Each letter is kept as an outline while its page is drawn.
const LETTER_LIMIT: Limit = Limit { output: "one picture", most: 100_000, unit: "letter" };

/// One figure, or the pages of a deck, with the fonts that they need.
pub(crate) struct Renderer {
    pages: Vec<Figure>,
    fonts: Fonts,
}

impl Renderer {
    /// There is at least one page, and all have the same size.
    pub(crate) fn new(pages: Vec<Figure>) -> Result<Self, Error> {
        let text_of = |page: &Figure| -> String {
            let words = |shape: &Shape| match shape {
                Shape::Text { label, .. } => label.plain(),
                _ => String::new(),
            };
            page.drawing.all_shapes().into_iter().map(words).collect()
        };
        let texts: Vec<String> = pages.iter().map(text_of).collect();
        texts.iter().try_for_each(|text| LETTER_LIMIT.check(text.chars().count() as u128))?;
        let fonts = Fonts::for_letters(texts.iter().flat_map(|text| text.chars()).collect());
        Ok(Self { pages, fonts })
    }

    pub(crate) fn hint(&self) -> Option<String> {
        self.fonts.hint()
    }

    pub(crate) fn count(&self) -> usize {
        self.pages.len()
    }

    /// `width` is the user's choice, if there is one.
    pub(crate) fn pixels(&self, width: Option<u32>) -> Result<Pixels, Error> {
        Pixels::of(&self.pages[0].drawing, width)
    }

    pub(crate) fn write_png(
        &self,
        page: usize,
        pixels: Pixels,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        raster::write_png(
            &self.tree(&self.pages[page])?,
            pixels,
            &self.pages[page].description,
            out,
        )
    }

    pub(crate) fn write_gif(
        &self,
        pixels: Pixels,
        hundredths: u16,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        raster::write_gif(self.pages.iter().map(|page| self.tree(page)), pixels, hundredths, out)
    }

    pub(crate) fn write_pdf(&self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        pdf::write(self.pages.iter().map(|page| self.tree(page)), title, out)
    }

    fn tree(&self, page: &Figure) -> io::Result<usvg::Tree> {
        let mut source = Vec::new();
        svg::write_for_resvg(page, &mut source)?;
        usvg::Tree::from_data(&source, &self.fonts.options).map_err(io::Error::other)
    }
}
