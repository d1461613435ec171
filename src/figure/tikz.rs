//! A [`Drawing`] as plain TikZ, with every coordinate worked out beforehand.

use std::collections::BTreeSet;

use super::drawing::{Anchor, DASHES, Drawing, EM, Point, Shape, rounded};
use super::{Figure, tex};
use crate::error::Error;
use crate::limit::Limit;
use crate::render::palette::{ACCENT_COLORS, Color, INK, Paint, SLATE};
use crate::text::{Accent, Label};

const TEXT_LIMIT: Limit =
    Limit { output: "the labels of a TikZ figure", most: 25_000, unit: "byte" };
const SOURCE_LIMIT: Limit = Limit { output: "a TikZ figure", most: 240_000, unit: "byte" };
/// TeX has no length above 16,383 pt.
const LARGEST_SIDE: f64 = 8_000.0;
const FONT_POINTS: f64 = 10.0;

/// Long labels use up pdflatex's memory as more nodes would: once as source, and again as type.
pub(crate) fn check_size(drawing: &Drawing, source: &str) -> Result<(), Error> {
    let bytes = |shape: &Shape| match shape {
        Shape::Text { label, .. } => label.plain().len() as u128,
        _ => 0,
    };
    TEXT_LIMIT.check(drawing.all_shapes().into_iter().map(bytes).sum())?;
    SOURCE_LIMIT.check(source.len() as u128)
}

/// A picture that shrinks to fit the line and the page, for a document that loads `tikz`.
pub(crate) fn fragment(figure: &Figure) -> String {
    let drawing = &figure.drawing;
    let unit = natural_unit(drawing);
    let (width, height) =
        ((drawing.width * unit).ceil() + 1.0, (drawing.height * unit).ceil() + 1.0);
    // The factor just under 1 makes up for the rounding in TeX's division.
    let scale = format!(r"min(1, 0.998 * \linewidth / {width}, 0.8 * \textheight / {height})");
    format!(
        "% {}\n% Needs \\usepackage{{tikz}}.\n\\par\\begingroup\n\\pgfmathsetmacro\\hanoiscale{{{scale}}}%\n\
         \\noindent\\scalebox{{\\hanoiscale}}{{%\n{}}}\\par\\endgroup\n",
        figure.description,
        picture(drawing, unit)
    )
}

/// A whole document, as large as its picture.
pub(crate) fn document(figure: &Figure) -> String {
    let picture = picture(&figure.drawing, natural_unit(&figure.drawing));
    format!(
        "% {}\n\\documentclass{{standalone}}\n\\usepackage{{tikz}}\n\\begin{{document}}%\n{picture}\\end{{document}}\n",
        figure.description
    )
}

fn natural_unit(drawing: &Drawing) -> f64 {
    (FONT_POINTS / EM).min(LARGEST_SIDE / drawing.width.max(drawing.height))
}

/// The `tikzpicture`, at `unit` points to a pixel.
pub(crate) fn picture(drawing: &Drawing, unit: f64) -> String {
    let paints = drawing.paints();
    let painted = paints
        .iter()
        .flat_map(|paint| [paint.fill, paint.stroke.map(|(color, _)| color)])
        .flatten();
    let colors: BTreeSet<Color> = painted.chain(ACCENT_COLORS).chain([INK, SLATE]).collect();

    let whole = Placement { offset: (0.0, 0.0), scale: unit };
    let corner = whole.point((drawing.width, drawing.height));
    let source = format!(
        "\\path[use as bounding box, {}] (0,0) rectangle {corner};\n",
        whole.look(Paint::PAPER)
    );
    let mut body = Body { styles: Vec::new(), source };
    drawing.shapes.iter().for_each(|shape| body.add(shape, whole));

    let font = format!(r"\normalfont\sffamily\fontsize{{{FONT_POINTS}}}{{12}}\selectfont");
    let mut tikz =
        format!("\\begin{{tikzpicture}}[x=1pt, y=-1pt, inner sep=0, outer sep=0, font={font}");
    for (index, options) in body.styles.iter().enumerate() {
        tikz += &format!(",\n  h{index}/.style={{{options}}}");
    }
    tikz += "]\n";
    for color in colors {
        tikz += &format!("\\definecolor{{{}}}{{HTML}}{{{:06X}}}\n", name(color), color.0);
    }
    tikz + &body.source + "\\end{tikzpicture}%\n"
}

/// The shapes of a picture. Each set of options becomes a style, because Beamer keeps several
/// copies of a frame's source in TeX's small memory.
struct Body {
    styles: Vec<String>,
    source: String,
}

impl Body {
    fn add(&mut self, shape: &Shape, place: Placement) {
        match shape {
            Shape::Box { rect, radius, paint } => {
                let options =
                    format!("{}, rounded corners={}", place.look(*paint), place.length(*radius));
                let (from, to) = (place.point(rect.at(0.0, 0.0)), place.point(rect.at(1.0, 1.0)));
                self.command("path", options, &format!("{from} rectangle {to}"));
            }
            Shape::Path { points, paint } => {
                let points: Vec<String> = points.iter().map(|&point| place.point(point)).collect();
                self.command("path", place.look(*paint), &points.join(" -- "));
            }
            Shape::Text { baseline, anchor, font, label } => {
                let anchor = match anchor {
                    Anchor::Start => "base west",
                    Anchor::Middle => "base",
                    Anchor::End => "base east",
                };
                let scale = rounded(font.size * place.scale / FONT_POINTS, 4);
                let options = format!("anchor={anchor}, scale={scale}, text={}", name(font.color));
                let weight = if font.bold { r"\bfseries " } else { "" };
                self.command(
                    "node",
                    options,
                    &format!("at {} {{{weight}{}}}", place.point(*baseline), text(label)),
                );
            }
            Shape::Group { offset, scale, shapes, .. } => {
                let inner = Placement { offset: place.locate(*offset), scale: place.scale * scale };
                shapes.iter().for_each(|shape| self.add(shape, inner));
            }
        }
    }

    fn command(&mut self, command: &str, options: String, rest: &str) {
        let index = self.styles.iter().position(|style| *style == options).unwrap_or_else(|| {
            self.styles.push(options);
            self.styles.len() - 1
        });
        self.source += &format!("\\{command}[h{index}] {rest};\n");
    }
}

/// Where a group of shapes lands on the page, in points.
#[derive(Clone, Copy)]
struct Placement {
    offset: Point,
    scale: f64,
}

impl Placement {
    fn look(self, paint: Paint) -> String {
        let fill = paint.fill.map(|color| format!("fill={}", name(color)));
        let stroke = paint.stroke.map(|(color, width)| {
            format!("draw={}, line width={}", name(color), self.length(width))
        });
        let [on, off] = DASHES.map(|length| self.length(length));
        let dashes = paint.dashed.then(|| format!("dash pattern=on {on} off {off}"));
        [fill, stroke, dashes].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn locate(self, (x, y): Point) -> Point {
        (self.offset.0 + x * self.scale, self.offset.1 + y * self.scale)
    }

    fn point(self, point: Point) -> String {
        let (x, y) = self.locate(point);
        format!("({},{})", rounded(x, 2), rounded(y, 2))
    }

    fn length(self, pixels: f64) -> String {
        format!("{}pt", rounded(pixels * self.scale, 3))
    }
}

fn name(color: Color) -> String {
    format!("h{:06x}", color.0)
}

fn text(label: &Label) -> String {
    let span = |(text, accent): (&str, Option<Accent>)| match accent {
        Some(accent) => {
            format!(
                r"\textcolor{{{}}}{{{}}}",
                name(ACCENT_COLORS[accent as usize]),
                tex::escape(text)
            )
        }
        None => tex::escape(text),
    };
    label.spans().map(span).collect()
}
