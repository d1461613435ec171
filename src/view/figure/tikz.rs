//! A [`Drawing`] as plain TikZ, with every coordinate worked out beforehand.

use std::collections::BTreeSet;

use super::drawing::{Anchor, DASHES, Drawing, Point, Shape, rounded};
use super::font::EM;
use super::{Figure, tex};
use crate::error::Error;
use crate::limit::Limit;
use crate::model::Theme;
use crate::text::{Accent, Label};
use crate::view::palette::{ACCENT_COLORS, Color, Paint, Rgb};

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

/// Babel makes these characters active in some languages, and TikZ cannot read them then.
const PLAIN_PUNCTUATION: &str = r"\catcode33 12 \catcode34 12 \catcode45 12 \catcode58 12 \catcode59 12 \catcode61 12 \catcode63 12 \relax";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TikzPage {
    Painted,
    /// The document's own shows through.
    Bare,
}

/// A picture that shrinks to fit the line and the page, for a document that loads `tikz`.
pub(crate) fn fragment(figure: &Figure) -> String {
    let unit = natural_unit(&figure.drawing);
    let picture = fitted(&figure.drawing, unit, &picture(figure, unit, TikzPage::Painted));
    to_input(&figure.description, &format!("\\par\n{picture}"))
}

pub(crate) fn to_input(description: &str, body: &str) -> String {
    format!(
        "% {description}\n% Needs \\usepackage{{tikz}}.\n\\begingroup{PLAIN_PUNCTUATION}\n{body}\\endgroup\n"
    )
}

/// `picture` is of the drawing, at `unit` points to a pixel.
pub(crate) fn fitted(drawing: &Drawing, unit: f64, picture: &str) -> String {
    let [width, height] = [drawing.width, drawing.height].map(|side| (side * unit).ceil() + 1.0);
    // The factor just under 1 makes up for the rounding in TeX's division.
    let scale = format!(r"min(1, 0.998 * \linewidth / {width}, 0.8 * \textheight / {height})");
    format!(
        "\\pgfmathsetmacro\\hanoiscale{{{scale}}}%\n\\noindent\\scalebox{{\\hanoiscale}}{{%\n{picture}}}\\par\n"
    )
}

/// A whole document, as large as its picture.
pub(crate) fn document(figure: &Figure) -> String {
    let picture = picture(figure, natural_unit(&figure.drawing), TikzPage::Painted);
    format!(
        "% {}\n\\documentclass{{standalone}}\n\\usepackage{{tikz}}\n\\begin{{document}}%\n{picture}\\end{{document}}\n",
        figure.description
    )
}

fn natural_unit(drawing: &Drawing) -> f64 {
    (FONT_POINTS / EM).min(LARGEST_SIDE / drawing.width.max(drawing.height))
}

/// The `tikzpicture`, at `unit` points to a pixel. Its code has no `-`, which is still active in
/// Czech and Slovak if the picture stands in a Beamer frame or in another command's argument.
pub(crate) fn picture(
    &Figure { ref drawing, theme, .. }: &Figure,
    unit: f64,
    paper: TikzPage,
) -> String {
    let whole = Placement { offset: (0.0, 0.0), scale: unit };
    let mut body =
        TikzBody { theme, styles: Vec::new(), colors: BTreeSet::new(), source: String::new() };
    let fill = if paper == TikzPage::Painted {
        format!(", {}", body.look(Paint::PAPER, whole))
    } else {
        String::new()
    };
    let corner = whole.point((drawing.width, drawing.height));
    body.source = format!("\\path[use as bounding box{fill}] (0,0) rectangle {corner};\n");
    drawing.shapes.iter().for_each(|shape| body.add(shape, whole));

    let font = format!(r"\normalfont\sffamily\fontsize{{{FONT_POINTS}}}{{12}}\selectfont");
    let mut tikz = format!(
        "\\begin{{tikzpicture}}[x=1pt, y=\\string-1pt, inner sep=0, outer sep=0, font={font}"
    );
    for (index, options) in body.styles.iter().enumerate() {
        tikz += &format!(",\n  h{index}/.style={{{options}}}");
    }
    tikz += "]\n";
    for Rgb(color) in body.colors {
        tikz += &format!("\\definecolor{{h{color:06x}}}{{HTML}}{{{color:06X}}}\n");
    }
    tikz + &body.source + "\\end{tikzpicture}%\n"
}

/// The shapes of a picture. Each set of options becomes a style, because Beamer keeps several
/// copies of a frame's source in TeX's small memory.
struct TikzBody {
    theme: Theme,
    colors: BTreeSet<Rgb>,
    styles: Vec<String>,
    source: String,
}

impl TikzBody {
    fn add(&mut self, shape: &Shape, place: Placement) {
        match shape {
            Shape::Box { rect, radius, paint } => {
                let options = format!(
                    "{}, rounded corners={}",
                    self.look(*paint, place),
                    place.length(*radius)
                );
                let (from, to) = (place.point(rect.at(0.0, 0.0)), place.point(rect.at(1.0, 1.0)));
                self.command("path", options, &format!("{from} rectangle {to}"));
            }
            Shape::Path { points, paint } => {
                let points: Vec<String> = points.iter().map(|&point| place.point(point)).collect();
                let options = self.look(*paint, place);
                self.command("path", options, &points.join(" to "));
            }
            Shape::Text { baseline, anchor, font, label } => {
                let anchor = match anchor {
                    Anchor::Start => "base west",
                    Anchor::Middle => "base",
                    Anchor::End => "base east",
                };
                let scale = rounded(font.size * place.scale / FONT_POINTS, 4);
                let options =
                    format!("anchor={anchor}, scale={scale}, text={}", self.name(font.color));
                let text = self.text(label);
                let weight = if font.bold { r"\bfseries " } else { "" };
                let family = if font.is_monospaced { r"\ttfamily " } else { "" };
                self.command(
                    "node",
                    options,
                    &format!("at {} {{{family}{weight}{text}}}", place.point(*baseline)),
                );
            }
            Shape::Group { offset, scale, shapes, .. } => {
                let inner = Placement { offset: place.locate(*offset), scale: place.scale * scale };
                shapes.iter().for_each(|shape| self.add(shape, inner));
            }
        }
    }

    fn look(&mut self, paint: Paint, place: Placement) -> String {
        let fill = paint.fill.map(|color| format!("fill={}", self.name(color)));
        let stroke = paint.stroke.map(|(color, width)| {
            format!("draw={}, line width={}", self.name(color), place.length(width))
        });
        let [on, off] = DASHES.map(|length| place.length(length));
        let dashes = paint.dashed.then(|| format!("dash pattern=on {on} off {off}"));
        let pen = paint.is_a_pen.then(|| "line cap=round, line join=round, even odd rule".into());
        [fill, stroke, dashes, pen].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn text(&mut self, label: &Label) -> String {
        let span = |(text, accent): (&str, Option<Accent>)| match accent {
            Some(accent) => format!(
                r"\textcolor{{{}}}{{{}}}",
                self.name(ACCENT_COLORS[accent as usize]),
                tex::escape(text)
            ),
            None => tex::escape(text),
        };
        label.spans().map(span).collect()
    }

    fn name(&mut self, color: Color) -> String {
        let color = color.in_theme(self.theme);
        self.colors.insert(color);
        format!("h{:06x}", color.0)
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
    fn locate(self, (x, y): Point) -> Point {
        (self.offset.0 + x * self.scale, self.offset.1 + y * self.scale)
    }

    fn point(self, point: Point) -> String {
        let (x, y) = self.locate(point);
        format!("({},{})", rounded(x, 2), rounded(y, 2)).replace('-', r"\string-")
    }

    fn length(self, pixels: f64) -> String {
        format!("{}pt", rounded(pixels * self.scale, 3))
    }
}
