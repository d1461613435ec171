//! A [`Drawing`] as SVG. Every look is an attribute of its own element, since office programs and
//! PDF libraries misread style sheets. The classes are for the player, and for users' own scripts.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Figure;
use super::drawing::{Anchor, DASHES, Drawing, Point, Rect, Shape, rounded};
use super::font::Font;
use super::measure::text_width;
use crate::model::Theme;
use crate::text::{Accent, Batch, Label};
use crate::view::palette::{ACCENT_COLORS, Paint, SLATE};

/// librsvg cannot make a picture of more than 32,767 pixels a side, so larger ones start zoomed out.
const LARGEST_SIDE: f64 = 16_000.0;
/// Text is measured for the first.
const FONTS: &str = "'DejaVu Sans', 'Helvetica Neue', Helvetica, Arial, sans-serif";
const CODE_FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
/// Several viewers misplace a centred text that has coloured parts, so it starts where it would in
/// the first font. Browsers, which alone can `translate` it back, centre it in any font.
const CENTRING: &str =
    "<style>@supports (translate: 0) { .hanoi-trace .middle { text-anchor: middle } }</style>";

pub(crate) fn write(figure: &Figure, out: &mut dyn Write) -> io::Result<()> {
    SvgWriter::new(figure.theme, false, out).document(figure)
}

pub(crate) fn write_for_resvg(figure: &Figure, out: &mut dyn Write) -> io::Result<()> {
    SvgWriter::new(figure.theme, true, out).document(figure)
}

/// The inside of an `svg` element, for a browser.
pub(crate) fn elements(shapes: &[Shape]) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut writer = SvgWriter::new(Theme::Light, true, &mut bytes);
    writer.shapes(shapes).and_then(|()| writer.out.flush())?;
    drop(writer);
    String::from_utf8(bytes).map_err(io::Error::other)
}

pub(crate) fn view_box(drawing: &Drawing) -> String {
    format!(
        r#"viewBox="0 0 {} {}" xml:space="preserve""#,
        drawing.width.ceil(),
        drawing.height.ceil()
    )
}

struct SvgWriter<'a> {
    theme: Theme,
    /// Whether the viewer can centre a text that has several colours.
    trusts_viewer: bool,
    out: Batch<'a>,
    /// The opening tag for text in each accent.
    accents: [String; Accent::ALL.len()],
}

impl<'a> SvgWriter<'a> {
    fn new(theme: Theme, trusts_viewer: bool, out: &'a mut dyn Write) -> Self {
        let accents = Accent::ALL.map(|it| it as usize).map(|it| {
            format!(r#"<tspan class="r{it}" fill="{}">"#, ACCENT_COLORS[it].in_theme(theme))
        });
        Self { theme, trusts_viewer, out: Batch::new(out), accents }
    }

    fn document(mut self, figure: &Figure) -> io::Result<()> {
        let (drawing, out) = (&figure.drawing, &mut self.out);
        let zoom = (LARGEST_SIDE / drawing.width.max(drawing.height)).min(1.0);
        let [width, height] =
            [drawing.width, drawing.height].map(|side| (side.ceil() * zoom).ceil());
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" class="hanoi-trace" role="img""#)?;
        writeln!(out, r#" width="{width}" height="{height}" {}>"#, view_box(drawing))?;
        if !figure.title.is_empty() {
            writeln!(out, "<title>{}</title>", escape(&figure.title))?;
        }
        writeln!(
            out,
            "<desc>{}</desc>\n{CENTRING}\n<g font-family=\"{FONTS}\">",
            escape(&figure.description)
        )?;
        let paper = Rect::new(0.0, 0.0, drawing.width.ceil(), drawing.height.ceil());
        self.shapes(&[Shape::Box { rect: paper, radius: 0.0, paint: Paint::PAPER }])?;
        self.shapes(&drawing.shapes)?;
        self.put("</g>\n</svg>\n")?;
        self.out.flush()
    }

    fn put(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }

    /// To a tenth of a pixel, after some text.
    fn length(&mut self, before: &str, length: f64) -> io::Result<()> {
        write!(self.out, "{before}{}", rounded(length, 1))
    }

    fn shapes(&mut self, shapes: &[Shape]) -> io::Result<()> {
        shapes.iter().try_for_each(|shape| match shape {
            Shape::Box { rect, radius, paint } => {
                self.open("<rect", paint)?;
                let names = [" x=\"", "\" y=\"", "\" width=\"", "\" height=\"", "\" rx=\""];
                let lengths = [rect.x, rect.y, rect.width, rect.height, *radius];
                names
                    .into_iter()
                    .zip(lengths)
                    .try_for_each(|(name, length)| self.length(name, length))?;
                self.put("\"/>\n")
            }
            Shape::Path { points, paint } => {
                self.open("<path", paint)?;
                for (index, &(x, y)) in points.iter().enumerate() {
                    self.length(if index == 0 { " d=\"M" } else { "L" }, x)?;
                    self.length(" ", y)?;
                }
                self.put("\"/>\n")
            }
            Shape::Text { baseline, anchor, font, label } => {
                self.text(*baseline, *anchor, *font, label)
            }
            Shape::Group { class, offset: (x, y), scale, shapes } => {
                match class {
                    Some(class) => {
                        ["<g class=\"", class, "\">\n"].iter().try_for_each(|it| self.put(it))?
                    }
                    None => {
                        let (x, y, scale) = (rounded(*x, 1), rounded(*y, 1), rounded(*scale, 5));
                        writeln!(self.out, r#"<g transform="translate({x} {y}) scale({scale})">"#)?
                    }
                }
                self.shapes(shapes)?;
                self.put("</g>\n")
            }
        })
    }

    fn open(&mut self, tag: &str, paint: &Paint) -> io::Result<()> {
        let fill = paint.fill.map_or("none".into(), |color| color.in_theme(self.theme).to_string());
        write!(self.out, r#"{tag} class="{}" fill="{fill}""#, paint.name)?;
        if let Some((color, width)) = paint.stroke {
            write!(self.out, r#" stroke="{}" stroke-width="{width}""#, color.in_theme(self.theme))?;
        }
        match paint.stroke {
            Some(_) if paint.is_a_pen => {
                self.put(r#" stroke-linecap="round" stroke-linejoin="round""#)?
            }
            None if paint.is_a_pen => self.put(r#" fill-rule="evenodd""#)?,
            _ => {}
        }
        if paint.dashed {
            write!(self.out, r#" stroke-dasharray="{} {}""#, DASHES[0], DASHES[1])?;
        }
        Ok(())
    }

    fn text(&mut self, (x, y): Point, anchor: Anchor, font: Font, label: &Label) -> io::Result<()> {
        let class = ["start", "middle", "end"][anchor as usize];
        let tone = if font.color == SLATE { " muted" } else { "" };
        let (bold, weight) = if font.bold { (" bold", r#" font-weight="bold""#) } else { ("", "") };
        let (size, fill) = (rounded(font.size, 1), font.color.in_theme(self.theme));
        write!(
            self.out,
            r#"<text class="{class}{tone}{bold}" font-size="{size}" fill="{fill}"{weight}"#
        )?;
        if font.is_monospaced {
            write!(self.out, r#" font-family="{CODE_FONTS}""#)?;
        }
        let has_spans =
            self.theme != Theme::Print && label.spans().any(|(_, accent)| accent.is_some());
        if anchor == Anchor::Middle && has_spans && !self.trusts_viewer {
            let half = text_width(label, font) / 2.0;
            self.length(" style=\"translate: ", half)?;
            self.length("px\" x=\"", x - half)?;
        } else {
            self.put(["", " text-anchor=\"middle\"", " text-anchor=\"end\""][anchor as usize])?;
            self.length(" x=\"", x)?;
        }
        self.length("\" y=\"", y)?;
        self.put("\">")?;
        for (text, accent) in label.spans() {
            let accent = accent.filter(|_| has_spans);
            self.out
                .write_all(accent.map_or("", |accent| &self.accents[accent as usize]).as_bytes())?;
            self.put(&escape(text))?;
            self.put(accent.map_or("", |_| "</tspan>"))?;
        }
        self.put("</text>\n")
    }
}

/// Text as it must stand in SVG or HTML, between tags or in a quoted attribute.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| matches!(byte, b'&' | b'<' | b'>' | b'"')) {
        return text.into();
    }
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .into()
}
