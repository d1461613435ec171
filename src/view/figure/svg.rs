//! A [`Drawing`] as SVG. Every look is an attribute of its own element, since office programs and
//! PDF libraries misread style sheets. The classes are for the player, and for users' own scripts.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Figure;
use super::drawing::{Anchor, DASHES, Drawing, Point, Rect, Shape, rounded};
use super::font::Font;
use super::measure::text_width;
use crate::model::Theme;
use crate::text::{Accent, Buffered, Label, buffered};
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
    out: Buffered<'a>,
    /// The opening tag for text in each accent.
    accents: [String; Accent::ALL.len()],
    paints: Attributes<Paint>,
    fonts: Attributes<(Anchor, Font)>,
}

/// A figure has few looks and many shapes, so the attributes of a look are worded only once.
struct Attributes<Look>(Vec<(Look, String)>);

impl<Look: PartialEq> Attributes<Look> {
    /// A program may draw each of its shapes in a new colour.
    const MOST_KEPT: usize = 32;

    fn of(&mut self, look: Look, worded: impl FnOnce() -> String) -> &[u8] {
        if self.0.len() > Self::MOST_KEPT {
            self.0.clear();
        }
        let index = self.0.iter().rposition(|(kept, _)| *kept == look).unwrap_or_else(|| {
            self.0.push((look, worded()));
            self.0.len() - 1
        });
        self.0[index].1.as_bytes()
    }
}

impl<'a> SvgWriter<'a> {
    fn new(theme: Theme, trusts_viewer: bool, out: &'a mut dyn Write) -> Self {
        let accents = Accent::ALL.map(|it| it as usize).map(|it| {
            let fill = ACCENT_COLORS[it].in_theme(theme);
            format!(r#"<tspan class="r{it}" fill="{fill}">"#)
        });
        let (paints, fonts) = (Attributes(Vec::new()), Attributes(Vec::new()));
        Self { theme, trusts_viewer, out: buffered(out), accents, paints, fonts }
    }

    fn document(mut self, figure: &Figure) -> io::Result<()> {
        let (drawing, out) = (&figure.drawing, &mut self.out);
        let zoom = (LARGEST_SIDE / drawing.width.max(drawing.height)).min(1.0);
        let [width, height] = [drawing.width, drawing.height]
            .map(|side| (side.ceil() * zoom).ceil().min(LARGEST_SIDE));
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

    #[inline(always)]
    fn put(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }

    /// To a tenth of a pixel, after some text.
    #[inline(always)]
    fn length(&mut self, before: &str, length: f64) -> io::Result<()> {
        self.put(before)?;
        self.tenths((length * 10.0).round() as i64)
    }

    /// An integer is written several times faster than a float.
    fn tenths(&mut self, tenths: i64) -> io::Result<()> {
        if tenths < 0 {
            self.put("-")?;
        }
        let (whole, tenth) = (tenths.unsigned_abs() / 10, tenths.unsigned_abs() % 10);
        self.put(itoa::Buffer::new().format(whole))?;
        if tenth > 0 { self.out.write_all(&[b'.', b'0' + tenth as u8]) } else { Ok(()) }
    }

    fn shapes(&mut self, shapes: &[Shape]) -> io::Result<()> {
        shapes.iter().try_for_each(|shape| match shape {
            Shape::Box { rect, radius, paint } => {
                self.open("<rect", paint)?;
                self.length(" x=\"", rect.x)?;
                self.length("\" y=\"", rect.y)?;
                self.length("\" width=\"", rect.width)?;
                self.length("\" height=\"", rect.height)?;
                self.length("\" rx=\"", *radius)?;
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
        self.put(tag)?;
        self.out.write_all(self.paints.of(*paint, || paint_attributes(paint, self.theme)))
    }

    fn text(&mut self, (x, y): Point, anchor: Anchor, font: Font, label: &Label) -> io::Result<()> {
        self.put("<text")?;
        let attributes =
            self.fonts.of((anchor, font), || text_attributes(anchor, font, self.theme));
        self.out.write_all(attributes)?;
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
            let Some(accent) = accent.filter(|_| has_spans) else {
                self.put(&escape(text))?;
                continue;
            };
            self.out.write_all(self.accents[accent as usize].as_bytes())?;
            self.put(&escape(text))?;
            self.put("</tspan>")?;
        }
        self.put("</text>\n")
    }
}

fn paint_attributes(paint: &Paint, theme: Theme) -> String {
    let fill = paint.fill.map_or("none".into(), |color| color.in_theme(theme).to_string());
    let mut attributes = format!(r#" class="{}" fill="{fill}""#, paint.name);
    if let Some((color, width)) = paint.stroke {
        attributes += &format!(r#" stroke="{}" stroke-width="{width}""#, color.in_theme(theme));
    }
    attributes += match paint.stroke {
        Some(_) if paint.is_a_pen => r#" stroke-linecap="round" stroke-linejoin="round""#,
        None if paint.is_a_pen => r#" fill-rule="evenodd""#,
        _ => "",
    };
    if paint.dashed {
        attributes += &format!(r#" stroke-dasharray="{} {}""#, DASHES[0], DASHES[1]);
    }
    attributes
}

fn text_attributes(anchor: Anchor, font: Font, theme: Theme) -> String {
    let class = ["start", "middle", "end"][anchor as usize];
    let tone = if font.color == SLATE { " muted" } else { "" };
    let (bold, weight) = if font.bold { (" bold", r#" font-weight="bold""#) } else { ("", "") };
    let (size, fill) = (rounded(font.size, 1), font.color.in_theme(theme));
    let family =
        if font.is_monospaced { format!(r#" font-family="{CODE_FONTS}""#) } else { String::new() };
    format!(r#" class="{class}{tone}{bold}" font-size="{size}" fill="{fill}"{weight}{family}"#)
}

/// Text as it must stand in SVG or HTML, between tags or in a quoted attribute.
#[inline]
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
