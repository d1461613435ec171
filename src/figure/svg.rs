//! A [`Drawing`] as SVG. It uses only classes and attributes, which every viewer understands.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::Figure;
use super::drawing::{Anchor, DASHES, Drawing, EM, Rect, Shape, rounded};
use crate::render::palette::{ACCENT_COLORS, INK, Paint, SLATE};
use crate::text::Label;

/// librsvg cannot make a picture of more than 32,767 pixels a side, so larger ones start zoomed out.
const LARGEST_SIDE: f64 = 16_000.0;
/// The first line of every SVG file, by which our own files can be known.
pub(crate) const SIGNATURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="hanoi-trace""#;

pub(crate) fn document(figure: &Figure) -> impl fmt::Display {
    let drawing = &figure.drawing;
    let zoom = (LARGEST_SIDE / drawing.width.max(drawing.height)).min(1.0);
    let (width, height) = ((drawing.width * zoom).ceil(), (drawing.height * zoom).ceil());
    let paper = Rect::new(0.0, 0.0, drawing.width.ceil(), drawing.height.ceil());
    let paper = Shape::Box { rect: paper, radius: 0.0, paint: Paint::PAPER };
    fmt::from_fn(move |svg| {
        writeln!(
            svg,
            r#"{SIGNATURE} role="img" width="{width}" height="{height}" {}>"#,
            view_box(drawing)
        )?;
        writeln!(
            svg,
            "<title>{}</title>\n<desc>{}</desc>",
            escape(&figure.title),
            escape(&figure.description)
        )?;
        writeln!(svg, "<style>\n{}</style>", style_sheet(&drawing.paints()))?;
        writeln!(svg, "{}{}</svg>", Element(&paper), elements(&drawing.shapes))
    })
}

pub(crate) fn view_box(drawing: &Drawing) -> String {
    format!(
        r#"viewBox="0 0 {} {}" xml:space="preserve""#,
        drawing.width.ceil(),
        drawing.height.ceil()
    )
}

pub(crate) fn elements(shapes: &[Shape]) -> impl fmt::Display {
    fmt::from_fn(move |svg| shapes.iter().try_for_each(|shape| Element(shape).fmt(svg)))
}

/// Every rule starts with our class, so that a page with the SVG inline is not restyled.
fn style_sheet(paints: &[Paint]) -> String {
    let fonts = "'Helvetica Neue', Helvetica, Arial, 'DejaVu Sans', sans-serif";
    let mut rules = vec![
        format!("text {{ font-family: {fonts}; fill: {INK}; white-space: pre }}"),
        format!(".muted {{ fill: {SLATE} }}"),
        ".middle { text-anchor: middle }".into(),
        ".end { text-anchor: end }".into(),
        ".bold { font-weight: bold }".into(),
    ];
    rules.extend(
        ACCENT_COLORS
            .iter()
            .enumerate()
            .map(|(accent, color)| format!(".r{accent} {{ fill: {color} }}")),
    );
    rules.extend(paints.iter().map(|paint| {
        let fill = paint.fill.map_or("none".into(), |color| color.to_string());
        let stroke =
            paint.stroke.map(|(color, width)| format!("; stroke: {color}; stroke-width: {width}"));
        let dashes =
            paint.dashed.then(|| format!("; stroke-dasharray: {} {}", DASHES[0], DASHES[1]));
        format!(
            ".{} {{ fill: {fill}{}{} }}",
            paint.name,
            stroke.unwrap_or_default(),
            dashes.unwrap_or_default()
        )
    }));
    format!(".hanoi-trace {{ font-size: {EM}px }}\n")
        + &rules.iter().map(|rule| format!(".hanoi-trace {rule}\n")).collect::<String>()
}

struct Element<'a>(&'a Shape);

impl fmt::Display for Element<'_> {
    fn fmt(&self, svg: &mut fmt::Formatter) -> fmt::Result {
        let px = |length: f64| rounded(length, 1);
        match self.0 {
            Shape::Box { rect, radius, paint } => {
                let [x, y, width, height, radius] =
                    [rect.x, rect.y, rect.width, rect.height, *radius].map(px);
                let class = paint.name;
                writeln!(
                    svg,
                    r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#
                )
            }
            Shape::Path { points, paint } => {
                write!(svg, r#"<path class="{}" d=""#, paint.name)?;
                for (index, &(x, y)) in points.iter().enumerate() {
                    write!(svg, "{}{} {}", if index == 0 { 'M' } else { 'L' }, px(x), px(y))?;
                }
                writeln!(svg, r#""/>"#)
            }
            Shape::Text { baseline: (x, y), anchor, font, label } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let (tone, weight) = (
                    if font.color == SLATE { " muted" } else { "" },
                    if font.bold { " bold" } else { "" },
                );
                write!(
                    svg,
                    r#"<text class="{anchor}{tone}{weight}" x="{}" y="{}""#,
                    px(*x),
                    px(*y)
                )?;
                if font.size != EM {
                    write!(svg, r#" font-size="{}""#, px(font.size))?;
                }
                writeln!(svg, ">{}</text>", markup(label))
            }
            Shape::Group { class, offset: (x, y), scale, shapes } => {
                match class {
                    Some(class) => writeln!(svg, r#"<g class="{class}">"#)?,
                    None => writeln!(
                        svg,
                        r#"<g transform="translate({} {}) scale({})">"#,
                        px(*x),
                        px(*y),
                        rounded(*scale, 5)
                    )?,
                }
                writeln!(svg, "{}</g>", elements(shapes))
            }
        }
    }
}

fn markup(label: &Label) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        label.spans().try_for_each(|(text, accent)| match accent {
            Some(accent) => {
                write!(out, r#"<tspan class="r{}">{}</tspan>"#, accent as usize, escape(text))
            }
            None => escape(text).fmt(out),
        })
    })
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
