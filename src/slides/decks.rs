//! The pages as a PDF, an animation, or a file each.

use std::rc::Rc;

use super::chosen_steps::Pages;
use super::page_layout::WIDTH;
use crate::error::{Error, invalid};
use crate::limit::Limit;
use crate::text::grouped;
use crate::view::figure::render::{Pixels, Renderer};
use crate::view::{Format, Printout};

/// About a minute of drawing.
const MOST_PIXELS_IN_ALL: u64 = 1 << 31;

/// The most calls that may be drawn over all pages.
pub(crate) fn limit(format: Format) -> Limit {
    let (output, most) = match format {
        Format::Svg => ("a set of SVG pages", 1 << 16),
        // pdflatex draws a few hundred calls a second, so this many take a minute or two.
        Format::Beamer => ("a Beamer deck", 1 << 14),
        _ => ("a deck of pictures", 1 << 14),
    };
    Limit { output, most, unit: "drawn call" }
}

pub(crate) fn pdf(pages: Pages) -> Result<Printout, Error> {
    let (description, title) = (pages.description.clone(), pages.title.clone());
    let pictures = Renderer::new(pages.figures().collect())?;
    Ok(Printout::of_pictures(description, pictures, move |pictures, out| {
        pictures.write_pdf(&title, out)
    }))
}

pub(crate) fn gif(pages: Pages, hundredths: u16) -> Result<Printout, Error> {
    let (description, width) =
        (pages.description.clone(), pages.style.width.unwrap_or(WIDTH as u32));
    let pictures = Renderer::new(pages.figures().collect())?;
    let pixels = pixels(&pictures, Some(width))?;
    Ok(Printout::of_pictures(description, pictures, move |pictures, out| {
        pictures.write_gif(pixels, hundredths, out)
    }))
}

/// The pages are SVG or PNG.
pub(crate) fn files(pages: Pages, format: Format) -> Result<Vec<Printout>, Error> {
    let style = pages.style;
    if format == Format::Svg {
        return pages.figures().map(|page| Printout::of_figure(page, format, style)).collect();
    }
    let pictures = Rc::new(Renderer::new(pages.figures().collect())?);
    let pixels = pixels(&pictures, style.width)?;
    let file = |page: usize| {
        let pictures = Rc::clone(&pictures);
        Printout::new(String::new(), move |out| pictures.write_png(page, pixels, out))
    };
    let mut files: Vec<Printout> = (0..pictures.count()).map(file).collect();
    files[0].hints.extend(pictures.hint());
    Ok(files)
}

fn pixels(pictures: &Renderer, width: Option<u32>) -> Result<Pixels, Error> {
    let pixels = pictures.pixels(width)?;
    let most = MOST_PIXELS_IN_ALL / (u64::from(pixels.width) * u64::from(pixels.height));
    if pictures.count() as u64 > most {
        let (pages, most) = (grouped(pictures.count() as u64), grouped(most));
        return Err(invalid!(
            "{pages} pages are too many at this width: the limit is {most}; lower --width, or show a part"
        ));
    }
    Ok(pixels)
}
