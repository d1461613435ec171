//! A program's own drawing, in the form that `drawing.js` reads.

use indexmap::IndexSet;
use serde::Serialize;

use super::shapes::{Look, PlayerShape, ShapeStyle, UNITS_PER_PIXEL, in_units};
use crate::canvas::{Canvas, CanvasView, layers};
use crate::view::figure::canvas::{CanvasLayout, HALO, TURTLE_OUTLINE};
use crate::view::figure::drawing::{Point, Shape};
use crate::view::palette::Paint;

/// About what the pane has on a projector. The script scales it from there.
const ROOM: Point = (560.0, 420.0);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayerDrawing {
    size: Point,
    units_per_pixel: f64,
    styles: IndexSet<ShapeStyle>,
    /// The background, a turtle, and then the parts of the drawing, from the lowest layer.
    shapes: Vec<PlayerShape>,
    /// For each of those parts, its shape's place in the order of drawing.
    order: Vec<usize>,
    halo: (String, f64),
    steps: Vec<DrawingStep>,
    #[serde(skip)]
    layout: CanvasLayout,
}

/// How many shapes are drawn, the range of those that stand out, and each turtle's x, y and heading.
type DrawingStep = (usize, [usize; 2], Vec<[i32; 3]>);

impl PlayerDrawing {
    pub(super) fn new(canvas: &Canvas) -> Self {
        let layout = CanvasLayout::new(canvas, ROOM);
        let mut parts = layout.background(canvas).shapes;
        parts.push(Shape::Path { points: TURTLE_OUTLINE.into(), paint: Paint::TURTLE });
        let mut order = Vec::new();
        for index in layers(&canvas.shapes) {
            let own = layout.parts_of(&canvas.shapes[index]);
            order.extend(own.iter().map(|_| index));
            parts.extend(own);
        }
        let mut styles = IndexSet::new();
        let parts = parts.iter().filter_map(|part| Look::take_apart(part, (0.0, 0.0)));
        let shapes =
            parts.map(|(look, lengths, text)| (styles.insert_full(look.style()).0, lengths, text));
        Self {
            shapes: shapes.collect(),
            styles,
            order,
            size: layout.size,
            units_per_pixel: UNITS_PER_PIXEL,
            halo: (Look::Path(Paint::halo(HALO)).style().css, HALO),
            steps: Vec::new(),
            layout,
        }
    }

    pub(super) fn add_step(&mut self, view: &CanvasView) {
        let turtles = view.turtles.iter().filter_map(|turtle| {
            let (x, y) = self.layout.place_of(turtle)?;
            Some([x, y, turtle.heading.0 % 360.0].map(in_units))
        });
        self.steps.push((view.drawn, [view.running.start, view.running.end], turtles.collect()));
    }
}
