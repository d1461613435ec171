//! A [`Drawing`] as SVG. It uses only classes and attributes, which every viewer understands.

use super::Figure;
use super::drawing::{Anchor, DASHES, Drawing, EM, Rect, Shape, rounded};
use crate::limit::Limit;
use crate::render::Label;
use crate::render::palette::{INK, Paint, ROD_COLORS, SLATE};

pub(crate) const LIMIT: Limit = Limit { output: "an SVG figure", most: 8192, unit: "call" };
/// librsvg cannot make a picture of more than 32,767 pixels a side, so larger ones start zoomed out.
const LARGEST_SIDE: f64 = 16_000.0;
/// The first line of every SVG file, by which our own files can be known.
pub(crate) const SIGNATURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="hanoi-trace""#;

pub(crate) fn document(figure: &Figure) -> String {
    let drawing = &figure.drawing;
    let zoom = (LARGEST_SIDE / drawing.width.max(drawing.height)).min(1.0);
    let (width, height) = ((drawing.width * zoom).ceil(), (drawing.height * zoom).ceil());
    let mut svg = format!(
        r#"{SIGNATURE} role="img" width="{width}" height="{height}" {}>"#,
        view_box(drawing)
    );
    svg += &format!(
        "\n<title>{}</title>\n<desc>{}</desc>\n",
        escape(&figure.title),
        escape(&figure.description)
    );
    svg += &format!("<style>\n{}</style>\n", style_sheet(&drawing.paints()));
    let paper = Rect::new(0.0, 0.0, drawing.width.ceil(), drawing.height.ceil());
    write_shape(&Shape::Box { rect: paper, radius: 0.0, paint: Paint::PAPER }, &mut svg);
    svg + &elements(drawing) + "</svg>\n"
}

pub(crate) fn view_box(drawing: &Drawing) -> String {
    format!(
        r#"viewBox="0 0 {} {}" xml:space="preserve""#,
        drawing.width.ceil(),
        drawing.height.ceil()
    )
}

pub(crate) fn elements(drawing: &Drawing) -> String {
    let mut svg = String::new();
    drawing.shapes.iter().for_each(|shape| write_shape(shape, &mut svg));
    svg
}

/// Every rule starts with our class, so that a page with the SVG inline is not restyled.
pub(crate) fn style_sheet(paints: &[Paint]) -> String {
    let fonts = "'Helvetica Neue', Helvetica, Arial, 'DejaVu Sans', sans-serif";
    let mut rules = vec![
        format!("text {{ font-family: {fonts}; fill: {INK}; white-space: pre }}"),
        format!(".muted {{ fill: {SLATE} }}"),
        ".middle { text-anchor: middle }".into(),
        ".end { text-anchor: end }".into(),
        ".bold { font-weight: bold }".into(),
    ];
    rules.extend(
        ROD_COLORS.iter().enumerate().map(|(rod, color)| format!(".r{rod} {{ fill: {color} }}")),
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

fn write_shape(shape: &Shape, svg: &mut String) {
    let px = |length: f64| rounded(length, 1);
    match shape {
        Shape::Box { rect, radius, paint } => {
            let [x, y, width, height, radius] =
                [rect.x, rect.y, rect.width, rect.height, *radius].map(px);
            let class = paint.name;
            *svg += &format!(
                r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#
            );
        }
        Shape::Path { points, paint } => {
            let points: Vec<String> =
                points.iter().map(|&(x, y)| format!("{} {}", px(x), px(y))).collect();
            *svg += &format!(r#"<path class="{}" d="M{}"/>"#, paint.name, points.join("L"));
        }
        Shape::Text { baseline: (x, y), anchor, font, label } => {
            let looks = [
                (*anchor == Anchor::Middle, "middle"),
                (*anchor == Anchor::End, "end"),
                (font.color == SLATE, "muted"),
                (font.bold, "bold"),
            ];
            let classes: Vec<&str> =
                looks.into_iter().filter_map(|(applies, class)| applies.then_some(class)).collect();
            let class = if classes.is_empty() {
                String::new()
            } else {
                format!(r#" class="{}""#, classes.join(" "))
            };
            let size = if font.size == EM {
                String::new()
            } else {
                format!(r#" font-size="{}""#, px(font.size))
            };
            *svg += &format!(
                r#"<text{class} x="{}" y="{}"{size}>{}</text>"#,
                px(*x),
                px(*y),
                markup(label, "tspan")
            );
        }
        Shape::Group { class, offset: (x, y), scale, shapes } => {
            *svg += &match class {
                Some(class) => format!("<g class=\"{class}\">\n"),
                None => format!(
                    "<g transform=\"translate({} {}) scale({})\">\n",
                    px(*x),
                    px(*y),
                    rounded(*scale, 5)
                ),
            };
            shapes.iter().for_each(|shape| write_shape(shape, svg));
            *svg += "</g>";
        }
    }
    svg.push('\n');
}

/// A label as SVG or HTML, with each rod's name in an `element` of that rod's class.
pub(crate) fn markup(label: &Label, element: &str) -> String {
    let span = |(text, rod): (&str, Option<crate::puzzle::Rod>)| match rod {
        Some(rod) => {
            format!(r#"<{element} class="r{}">{}</{element}>"#, rod as usize, escape(text))
        }
        None => escape(text),
    };
    label.spans().map(span).collect()
}

/// Text as it must stand in SVG or HTML, between tags or in a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
