//! Pictures made of pixels.

use std::collections::HashMap;
use std::io::{self, Write};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use crate::error::{Error, invalid};
use crate::text::grouped;
use crate::view::figure::drawing::Drawing;

pub(crate) const MOST_WIDTH: u32 = 16_384;
/// At four bytes each, 256 MiB.
const MOST_PIXELS: f64 = (1 << 26) as f64;
const FULL_HD: (f64, f64) = (1920.0, 1080.0);

#[derive(Clone, Copy)]
pub(crate) struct Pixels {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Pixels {
    /// By default a picture covers a 1080p slide's width or height, and does not shrink its text
    /// unless it must.
    pub(super) fn of(drawing: &Drawing, chosen_width: Option<u32>) -> Result<Self, Error> {
        let aspect = drawing.height.ceil() / drawing.width.ceil();
        let side = f64::from(MOST_WIDTH);
        let widest = (MOST_PIXELS / aspect).sqrt().min(side).min(side / aspect).floor();
        let usual = FULL_HD.0.min(2.0 * FULL_HD.1 / aspect).max(drawing.width).min(widest);
        let width = chosen_width.map_or(usual.round(), f64::from);
        if width > widest {
            let widest = grouped(widest as u32);
            return Err(invalid!(
                "this picture can be at most {widest} pixels wide; lower --width"
            ));
        }
        Ok(Self { width: width as u32, height: ((width * aspect).round() as u32).max(1) })
    }

    fn draw(self, tree: &Tree) -> io::Result<Pixmap> {
        let mut canvas = Pixmap::new(self.width, self.height).ok_or(io::ErrorKind::InvalidData)?;
        let (across, down) =
            (self.width as f32 / tree.size().width(), self.height as f32 / tree.size().height());
        resvg::render(tree, Transform::from_scale(across, down), &mut canvas.as_mut());
        Ok(canvas)
    }
}

pub(super) fn write_png(
    tree: &Tree,
    pixels: Pixels,
    description: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let canvas = pixels.draw(tree)?;
    let mut encoder = png::Encoder::new(out, pixels.width, pixels.height);
    // The paper is opaque, so the canvas's premultiplied colours are the plain ones.
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder.add_text_chunk("Software".into(), "hanoi-trace".into())?;
    encoder.add_itxt_chunk("Description".into(), description.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.data())?;
    Ok(writer.finish()?)
}

pub(super) fn write_gif(
    pages: impl Iterator<Item = io::Result<Tree>>,
    pixels: Pixels,
    hundredths: u16,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (width, height) = (pixels.width as u16, pixels.height as u16);
    let as_io = |error| match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    };
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(as_io)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
    for tree in pages {
        let (indices, palette) = in_256_colors(pixels.draw(&tree?)?.data().as_chunks().0);
        let frame = gif::Frame::from_palette_pixels(width, height, indices, palette, None);
        encoder.write_frame(&gif::Frame { delay: hundredths, ..frame }).map_err(as_io)?;
    }
    encoder.into_inner().map(drop).map_err(as_io)
}

/// Keeps the commonest colours exactly. A general quantiser shifts flat colours a little in each
/// frame, which flickers.
fn in_256_colors(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|one, next| one == next);
    let mut counts: HashMap<[u8; 4], usize> = HashMap::new();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let mut colors: Vec<[u8; 4]> = counts.keys().copied().collect();
    colors.sort_by_key(|color| (std::cmp::Reverse(counts[color]), *color));
    let palette = &colors[..colors.len().min(256)];
    let nearest = |color: &[u8; 4]| {
        let distance = |other: &[u8; 4]| {
            (0..3).map(|it| u32::from(color[it].abs_diff(other[it])).pow(2)).sum::<u32>()
        };
        (0..=u8::MAX)
            .zip(palette)
            .min_by_key(|(_, other)| distance(other))
            .map_or(0, |(index, _)| index)
    };
    let index_of: HashMap<[u8; 4], u8> =
        colors.iter().map(|color| (*color, nearest(color))).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    runs().for_each(|run| indices.resize(indices.len() + run.len(), index_of[&run[0]]));
    (indices, palette.iter().flat_map(|color| &color[..3]).copied().collect())
}
