//! A [`Drawing`] as SVG. Every look is an attribute of its own element, since office programs and
//! PDF libraries misread style sheets. The classes are for the player, and for users' own scripts.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::Figure;
use super::drawing::{Anchor, DASHES, Drawing, Font, Point, Rect, Shape, rounded};
use super::measure::text_width;
use crate::render::palette::{ACCENT_COLORS, Paint, SLATE};
use crate::run::Theme;
use crate::text::Label;

/// librsvg cannot make a picture of more than 32,767 pixels a side, so larger ones start zoomed out.
const LARGEST_SIDE: f64 = 16_000.0;
/// Text is measured for the first.
const FONTS: &str = "'DejaVu Sans', 'Helvetica Neue', Helvetica, Arial, sans-serif";
/// Several viewers misplace a centred text that has coloured parts, so it starts where it would in
/// the first font. Browsers, which alone can `translate` it back, centre it in any font.
const CENTRING: &str =
    "<style>@supports (translate: 0) { .hanoi-trace .middle { text-anchor: middle } }</style>";

pub(crate) fn document(figure: &Figure) -> impl Display {
    Writer { theme: figure.theme, trusts_viewer: false }.document(figure)
}

pub(crate) fn document_for_a_true_viewer(figure: &Figure) -> impl Display {
    Writer { theme: figure.theme, trusts_viewer: true }.document(figure)
}

/// The inside of an `svg` element for a browser.
pub(crate) fn elements(shapes: &[Shape]) -> impl Display {
    fmt::from_fn(|svg| Writer { theme: Theme::Light, trusts_viewer: true }.shapes(shapes, svg))
}

pub(crate) fn view_box(drawing: &Drawing) -> String {
    format!(
        r#"viewBox="0 0 {} {}" xml:space="preserve""#,
        drawing.width.ceil(),
        drawing.height.ceil()
    )
}

#[derive(Clone, Copy)]
struct Writer {
    theme: Theme,
    /// Whether the viewer can centre a text that has several colours.
    trusts_viewer: bool,
}

fn px(length: f64) -> impl Display {
    rounded(length, 1)
}

impl Writer {
    fn document(self, figure: &Figure) -> impl Display {
        let drawing = &figure.drawing;
        let zoom = (LARGEST_SIDE / drawing.width.max(drawing.height)).min(1.0);
        let [width, height] =
            [drawing.width, drawing.height].map(|side| (side.ceil() * zoom).ceil());
        let paper = Rect::new(0.0, 0.0, drawing.width.ceil(), drawing.height.ceil());
        fmt::from_fn(move |svg| {
            write!(
                svg,
                r#"<svg xmlns="http://www.w3.org/2000/svg" class="hanoi-trace" role="img""#
            )?;
            writeln!(svg, r#" width="{width}" height="{height}" {}>"#, view_box(drawing))?;
            if !figure.title.is_empty() {
                writeln!(svg, "<title>{}</title>", escape(&figure.title))?;
            }
            writeln!(svg, "<desc>{}</desc>", escape(&figure.description))?;
            writeln!(svg, "{CENTRING}\n<g font-family=\"{FONTS}\">")?;
            self.shapes(&[Shape::Box { rect: paper, radius: 0.0, paint: Paint::PAPER }], svg)?;
            self.shapes(&drawing.shapes, svg)?;
            writeln!(svg, "</g>\n</svg>")
        })
    }

    fn shapes(self, shapes: &[Shape], svg: &mut fmt::Formatter) -> fmt::Result {
        shapes.iter().try_for_each(|shape| match shape {
            Shape::Box { rect, radius, paint } => {
                let [x, y, width, height, radius] =
                    [rect.x, rect.y, rect.width, rect.height, *radius].map(px);
                self.open("rect", paint, svg)?;
                writeln!(
                    svg,
                    r#" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#
                )
            }
            Shape::Path { points, paint } => {
                self.open("path", paint, svg)?;
                for (index, &(x, y)) in points.iter().enumerate() {
                    write!(
                        svg,
                        "{}{} {}",
                        if index == 0 { r#" d="M"# } else { "L" },
                        px(x),
                        px(y)
                    )?;
                }
                writeln!(svg, r#""/>"#)
            }
            Shape::Text { baseline, anchor, font, label } => {
                self.text(*baseline, *anchor, *font, label, svg)
            }
            Shape::Group { class, offset: (x, y), scale, shapes } => {
                match class {
                    Some(class) => writeln!(svg, r#"<g class="{class}">"#)?,
                    None => {
                        let (x, y, scale) = (px(*x), px(*y), rounded(*scale, 5));
                        writeln!(svg, r#"<g transform="translate({x} {y}) scale({scale})">"#)?
                    }
                }
                self.shapes(shapes, svg)?;
                writeln!(svg, "</g>")
            }
        })
    }

    fn open(self, tag: &str, paint: &Paint, svg: &mut fmt::Formatter) -> fmt::Result {
        write!(svg, r#"<{tag} class="{}""#, paint.name)?;
        match paint.fill {
            Some(color) => write!(svg, r#" fill="{}""#, color.in_theme(self.theme))?,
            None => svg.write_str(r#" fill="none""#)?,
        }
        if let Some((color, width)) = paint.stroke {
            write!(
                svg,
                r#" stroke="{}" stroke-width="{}""#,
                color.in_theme(self.theme),
                rounded(width, 2)
            )?;
        }
        if paint.dashed {
            write!(svg, r#" stroke-dasharray="{} {}""#, DASHES[0], DASHES[1])?;
        }
        Ok(())
    }

    fn text(
        self,
        (x, y): Point,
        anchor: Anchor,
        font: Font,
        label: &Label,
        svg: &mut fmt::Formatter,
    ) -> fmt::Result {
        let class = ["start", "middle", "end"][anchor as usize];
        let (tone, weight) =
            (if font.color == SLATE { " muted" } else { "" }, if font.bold { " bold" } else { "" });
        let (size, fill) = (px(font.size), font.color.in_theme(self.theme));
        write!(svg, r#"<text class="{class}{tone}{weight}" font-size="{size}" fill="{fill}""#)?;
        if font.bold {
            svg.write_str(r#" font-weight="bold""#)?;
        }
        let has_spans =
            self.theme != Theme::Print && label.spans().any(|(_, accent)| accent.is_some());
        if anchor == Anchor::Start {
            write!(svg, r#" x="{}""#, px(x))?;
        } else if anchor == Anchor::Middle && has_spans && !self.trusts_viewer {
            let half = text_width(label, font) / 2.0;
            write!(svg, r#" style="translate: {}px" x="{}""#, px(half), px(x - half))?;
        } else {
            write!(svg, r#" text-anchor="{class}" x="{}""#, px(x))?;
        }
        write!(svg, r#" y="{}">"#, px(y))?;
        for (text, accent) in label.spans() {
            match accent.filter(|_| has_spans).map(|accent| accent as usize) {
                Some(accent) => {
                    let fill = ACCENT_COLORS[accent].in_theme(self.theme);
                    write!(
                        svg,
                        r#"<tspan class="r{accent}" fill="{fill}">{}</tspan>"#,
                        escape(text)
                    )?
                }
                None => svg.write_str(&escape(text))?,
            }
        }
        writeln!(svg, "</text>")
    }
}

/// Text as it must stand in SVG or HTML, between tags or in a quoted attribute.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(['&', '<', '>', '"']) {
        return text.into();
    }
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .into()
}
