//! A program's own drawing, fitted into a room.

use super::drawing::{Anchor, Drawing, Point, Rect, Shape, rounded};
use super::font::Font;
use super::measure::text_width;
use crate::canvas::{
    Alignment, Canvas, CanvasShape, CanvasView, Coordinates, Length, ShapeKind, Turtle, layers,
};
use crate::text::label;
use crate::view::palette::{Color, Paint};

const WHITE: u32 = 0xffffff;
const BEHIND_HOLES: u32 = 0x8c959f;
/// Room for a halo, and for a turtle at the edge.
const MARGIN: f64 = 18.0;
/// How much wider than its shape a halo is.
pub(crate) const HALO: f64 = 8.0;
const THINNEST_LINE: f64 = 1.0;
/// A line of the default width stays thin, however much a small drawing is enlarged.
const HAIRLINE: f64 = 1.0;
const THICKEST_HAIRLINE: f64 = 3.0;
/// A lone dot or word would otherwise be enlarged until it filled the room.
const MOST_SHARE_FOR_A_PEN: f64 = 0.25;
const LINE_SPACING: f64 = 1.2;
/// An arrowhead whose tip is at the origin, and which points along the x axis.
pub(crate) const TURTLE_OUTLINE: [Point; 5] =
    [(0.0, 0.0), (-18.0, 9.0), (-13.0, 0.0), (-18.0, -9.0), (0.0, 0.0)];

pub(crate) struct CanvasLayout {
    pub(crate) size: Point,
    scale: f64,
    /// The middle of all shapes, in their own coordinates.
    middle: Point,
}

impl CanvasLayout {
    pub(crate) fn new(canvas: &Canvas, room: Point) -> Self {
        Self::with_margin(&canvas.shapes, room, MARGIN)
    }

    /// It is as large as the room allows, and keeps the proportions of the shapes.
    pub(crate) fn with_margin(shapes: &[CanvasShape], (width, height): Point, margin: f64) -> Self {
        let (width, height) = (width - 2.0 * margin, height - 2.0 * margin);
        let extent = shapes.iter().map(extent_of).reduce(Rect::union).unwrap_or_default();
        let thickest = shapes.iter().map(thickness_of).fold(0.0, f64::max);
        let scale = (width / extent.width)
            .min(height / extent.height)
            .min(MOST_SHARE_FOR_A_PEN * width.max(height) / thickest);
        let scale = if scale.is_finite() { scale } else { 1.0 };
        let size = (extent.width * scale + 2.0 * margin, extent.height * scale + 2.0 * margin);
        Self { size, scale, middle: extent.at(0.5, 0.5) }
    }

    pub(crate) fn locate(&self, [Length(x), Length(y)]: Coordinates) -> Point {
        (
            self.size.0 / 2.0 + (x - self.middle.0) * self.scale,
            self.size.1 / 2.0 - (y - self.middle.1) * self.scale,
        )
    }

    /// A turtle that has left the drawing is out of sight, as it is when it leaves a window.
    pub(crate) fn place_of(&self, turtle: &Turtle) -> Option<Point> {
        let whole = Rect::new(0.0, 0.0, self.size.0, self.size.1);
        Some(self.locate(turtle.at)).filter(|&place| whole.inset(-0.5).contains(place))
    }

    pub(crate) fn draw(&self, view: &CanvasView) -> Drawing {
        let mut drawing = self.background(view.canvas);
        let (shapes, mut has_halos) = (&view.canvas.shapes[..view.drawn], false);
        for index in layers(shapes) {
            if view.running.contains(&index) && !std::mem::replace(&mut has_halos, true) {
                let running = shapes[view.running.clone()].iter().flat_map(|it| self.parts_of(it));
                running.for_each(|part| add(&mut drawing, halo_of(&part)));
            }
            self.parts_of(&shapes[index]).into_iter().for_each(|part| add(&mut drawing, part));
        }
        for turtle in view.turtles.iter().rev() {
            let Some((x, y)) = self.place_of(turtle) else { continue };
            let (sine, cosine) = turtle.heading.0.to_radians().sin_cos();
            let corner = |(ahead, left): Point| {
                (x + ahead * cosine - left * sine, y - ahead * sine - left * cosine)
            };
            drawing.path(TURTLE_OUTLINE.map(corner), Paint::TURTLE);
        }
        drawing
    }

    pub(crate) fn background(&self, canvas: &Canvas) -> Drawing {
        let (mut drawing, (width, height)) = (Drawing::new(self.size.0, self.size.1), self.size);
        let paint = Paint::canvas(color_behind(canvas));
        drawing.rounded_box(Rect::new(0.0, 0.0, width, height), 4.0, paint);
        drawing
    }

    /// A text has a part for each of its lines, and any other shape has one.
    pub(crate) fn parts_of(&self, shape: &CanvasShape) -> Vec<Shape> {
        let points: Vec<Point> = shape.points.iter().map(|&point| self.locate(point)).collect();
        let (color, (x, y)) = (shape.color.0, points[0]);
        let thickness = match shape.kind {
            ShapeKind::Line { width: Length(width @ ..=HAIRLINE) } => {
                (width * self.scale).min(THICKEST_HAIRLINE)
            }
            _ => thickness_of(shape) * self.scale,
        };
        let thickness = rounded(thickness, 2).max(THINNEST_LINE);
        match &shape.kind {
            ShapeKind::Line { .. } if points.iter().any(|&point| point != (x, y)) => {
                vec![Shape::Path { points, paint: Paint::pen(color, thickness) }]
            }
            ShapeKind::Line { .. } | ShapeKind::Dot { .. } => {
                let rect = Rect::around((x, y), thickness, thickness);
                vec![Shape::Box { rect, radius: thickness / 2.0, paint: Paint::pen_fill(color) }]
            }
            ShapeKind::Fill { .. } => {
                vec![Shape::Path {
                    points: [points, vec![(x, y)]].concat(),
                    paint: Paint::pen_fill(color),
                }]
            }
            ShapeKind::Text { text, align, .. } => {
                let font = Font { color: Color::fixed(color), ..Font::BODY.sized(thickness) };
                // Tk aligns a text of several lines as a block, in which each line starts at the left.
                let (x, anchor) = match text.lines().count() {
                    1 => (x, anchor_for(*align)),
                    _ => (self.locate([Length(extent_of(shape).x), Length(0.0)]).0, Anchor::Start),
                };
                let part = |(row, line): (usize, &str)| Shape::Text {
                    baseline: (x, y - (0.25 + row as f64 * LINE_SPACING) * thickness),
                    anchor,
                    font,
                    label: label![line],
                };
                text.lines().rev().enumerate().map(part).collect()
            }
        }
    }
}

/// All of a canvas, with no turtle and nothing that stands out.
pub(super) fn thumbnail(canvas: &Canvas, layout: &CanvasLayout) -> Drawing {
    let drawn = canvas.shapes.len();
    let mut drawing =
        layout.draw(&CanvasView { canvas, drawn, running: 0..0, turtles: Vec::new() });
    // A call may only cut holes into what others have drawn.
    let is_unseen = canvas.shapes.iter().all(|it| it.color.0 == color_behind(canvas));
    if let Some(Shape::Box { paint, .. }) = drawing.shapes.first_mut().filter(|_| is_unseen) {
        *paint = Paint::canvas(BEHIND_HOLES);
    }
    drawing
}

fn color_behind(canvas: &Canvas) -> u32 {
    canvas.background.map_or(WHITE, |color| color.0)
}

/// A line that carries on from the last one joins it, which keeps a curve's file small.
fn add(drawing: &mut Drawing, part: Shape) {
    if let (Some(Shape::Path { points: earlier, paint: last }), Shape::Path { points, paint }) =
        (drawing.shapes.last_mut(), &part)
        && last == paint
        && paint.fill.is_none()
        && earlier.last() == points.first()
    {
        return earlier.extend(&points[1..]);
    }
    drawing.shapes.push(part);
}

fn halo_of(part: &Shape) -> Shape {
    match part {
        Shape::Path { points, paint } => {
            let width = paint.stroke.map_or(0.0, |(_, width)| width);
            Shape::Path { points: points.clone(), paint: Paint::halo(rounded(width + HALO, 2)) }
        }
        &Shape::Box { rect, radius, .. } => Shape::Box { rect, radius, paint: Paint::halo(HALO) },
        Shape::Text { baseline: (x, y), anchor, font, label } => {
            let (width, y) = (text_width(label, *font), y - 0.3 * font.size);
            let left = x - width * f64::from(*anchor as u8) / 2.0;
            Shape::Path {
                points: vec![(left, y), (left + width, y)],
                paint: Paint::halo(font.size),
            }
        }
        Shape::Group { .. } => part.clone(),
    }
}

fn anchor_for(alignment: Alignment) -> Anchor {
    match alignment {
        Alignment::Left => Anchor::Start,
        Alignment::Center => Anchor::Middle,
        Alignment::Right => Anchor::End,
    }
}

/// Returns the width of a line, the diameter of a dot, or the size of a text. A hairline takes no room.
fn thickness_of(shape: &CanvasShape) -> f64 {
    match shape.kind {
        ShapeKind::Fill { .. } | ShapeKind::Line { width: Length(..=HAIRLINE) } => 0.0,
        ShapeKind::Line { width: it }
        | ShapeKind::Dot { diameter: it }
        | ShapeKind::Text { size: it, .. } => it.0.max(0.0),
    }
}

/// It is in the shape's own coordinates, so its `y` is the bottom.
fn extent_of(shape: &CanvasShape) -> Rect {
    let thickness = thickness_of(shape);
    let around = |&[Length(x), Length(y)]: &Coordinates| match &shape.kind {
        ShapeKind::Text { text, align, .. } => {
            let widths =
                text.lines().map(|line| text_width(&label![line], Font::BODY.sized(thickness)));
            let width = widths.fold(0.0, f64::max);
            let left = x - width * f64::from(anchor_for(*align) as u8) / 2.0;
            Rect::new(left, y, width, text.lines().count() as f64 * LINE_SPACING * thickness)
        }
        _ => Rect::around((x, y), thickness, thickness),
    };
    shape.points.iter().map(around).reduce(Rect::union).unwrap_or_default()
}
