//! A program's own drawing in characters: the outlines of its shapes, with no colours and no words.

use crate::canvas::{CanvasView, ShapeKind};
use crate::text::{Accent, Label, Pen};
use crate::view::figure::canvas::CanvasLayout;
use crate::view::figure::drawing::Point;

/// A Braille character has two columns of four dots, and this has the bit of each.
const DOT_BITS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
const NO_DOTS: u32 = 0x2800;
/// From east, anticlockwise.
const TURTLES: [&str; 8] = ["→", "↗", "↑", "↖", "←", "↙", "↓", "↘"];

#[derive(Clone, Copy, Default)]
struct Cell {
    dots: u8,
    is_running: bool,
    turtle: Option<&'static str>,
}

struct Grid(Vec<Vec<Cell>>);

/// The lines are as many at every step, and at most `rows`.
pub(crate) fn lines(view: &CanvasView, pen: Pen, columns: usize, rows: usize) -> Vec<Label> {
    let room = ((2 * columns.max(2) - 1) as f64, (4 * rows.max(1) - 1) as f64);
    let layout = CanvasLayout::with_margin(&view.canvas.shapes, room, 0.0);
    let (columns, rows) = (layout.size.0 as usize / 2 + 1, layout.size.1 as usize / 4 + 1);
    let mut grid = Grid(vec![vec![Cell::default(); columns]; rows]);
    for (index, shape) in view.canvas.shapes[..view.drawn].iter().enumerate() {
        let points = shape.points.iter().map(|&point| layout.locate(point));
        let is_closed = matches!(shape.kind, ShapeKind::Fill { .. });
        let mut from =
            layout.locate(shape.points[if is_closed { shape.points.len() - 1 } else { 0 }]);
        for to in points {
            grid.add_line(std::mem::replace(&mut from, to), to, view.running.contains(&index));
        }
    }
    for turtle in &view.turtles {
        let eighths = (turtle.heading.0 / 45.0).round().rem_euclid(8.0) as usize;
        if let Some(cell) = layout.place_of(turtle).and_then(|place| grid.cell_at(place)) {
            cell.turtle = Some(pen.glyph(TURTLES[eighths], "@"));
        }
    }
    grid.0.iter().map(|row| in_characters(row, pen)).collect()
}

impl Grid {
    fn cell_at(&mut self, (x, y): Point) -> Option<&mut Cell> {
        self.0.get_mut(y as usize / 4)?.get_mut(x as usize / 2)
    }

    fn add_line(&mut self, from: Point, to: Point, is_running: bool) {
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
        for share in (0..=steps as usize).map(|step| step as f64 / steps) {
            let (x, y) = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            if let Some(cell) = self.cell_at((x, y)) {
                cell.dots |= DOT_BITS[x as usize % 2][y as usize % 4];
                cell.is_running |= is_running;
            }
        }
    }
}

fn in_characters(row: &[Cell], pen: Pen) -> Label {
    let length =
        row.iter().rposition(|it| it.dots > 0 || it.turtle.is_some()).map_or(0, |it| it + 1);
    let mut line = Label::default();
    for cell in &row[..length] {
        let braille = char::from_u32(NO_DOTS + u32::from(cell.dots)).unwrap_or(' ');
        let dots = pen.glyph(braille, if cell.is_running { '#' } else { '.' }).to_string();
        match cell.turtle {
            Some(turtle) => line.push_accented(Accent::Fresh, turtle),
            None if cell.dots == 0 => line.push(" "),
            None if cell.is_running => line.push_accented(Accent::Warm, &dots),
            None => line.push(dots.as_str()),
        }
    }
    line
}
