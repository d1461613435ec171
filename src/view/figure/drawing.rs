//! Positioned boxes, lines and text. Each figure is laid out once, as a [`Drawing`].
//!
//! Lengths are SVG pixels, from the top left corner.

use super::font::Font;
use super::measure::{BLANK_HEIGHT, text_width};
use crate::text::{Accent, Label, label};
use crate::view::palette::{ACCENT_COLORS, Paint};

/// The length of a dash, and of the space after it.
pub(crate) const DASHES: [f64; 2] = [5.0, 4.0];

/// An answer shrinks to fit its blank, but stays above 9 pt on paper.
const LEAST_ANSWER_SCALE: f64 = 0.87;

pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) width: f64,
    pub(crate) height: f64,
}

impl Rect {
    pub(crate) const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    /// The point at fractions of the width and the height: `at(0.5, 1.0)` is the bottom's middle.
    pub(crate) fn at(self, across: f64, down: f64) -> Point {
        (self.x + across * self.width, self.y + down * self.height)
    }

    /// Smaller by this much on every side.
    pub(crate) fn inset(self, margin: f64) -> Self {
        Self::around(self.at(0.5, 0.5), self.width - 2.0 * margin, self.height - 2.0 * margin)
    }

    /// The smallest that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (own_end, other_end) = (self.at(1.0, 1.0), other.at(1.0, 1.0));
        Self::new(x, y, own_end.0.max(other_end.0) - x, own_end.1.max(other_end.1) - y)
    }

    /// The area that both cover.
    pub(crate) fn overlap(self, other: Self) -> f64 {
        let both = self.union(other);
        (self.width + other.width - both.width).max(0.0)
            * (self.height + other.height - both.height).max(0.0)
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.x..self.x + self.width).contains(&point.0)
            && (self.y..self.y + self.height).contains(&point.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Box {
        rect: Rect,
        radius: f64,
        paint: Paint,
    },
    /// A line through the points, or a polygon if the paint has a fill.
    Path {
        points: Vec<Point>,
        paint: Paint,
    },
    Text {
        baseline: Point,
        anchor: Anchor,
        font: Font,
        label: Label,
    },
    /// Shapes that are scaled, then moved. The HTML player finds its parts by `class`.
    Group {
        class: Option<&'static str>,
        offset: Point,
        scale: f64,
        shapes: Vec<Shape>,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(crate) shapes: Vec<Shape>,
}

impl Drawing {
    pub(crate) fn new(width: f64, height: f64) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub(crate) fn size(&self) -> Point {
        (self.width, self.height)
    }

    pub(crate) fn rounded_box(&mut self, rect: Rect, radius: f64, paint: Paint) {
        let radius = radius.min(rect.width / 2.0).min(rect.height / 2.0);
        self.shapes.push(Shape::Box { rect, radius, paint });
    }

    pub(crate) fn path(&mut self, points: impl Into<Vec<Point>>, paint: Paint) {
        self.shapes.push(Shape::Path { points: points.into(), paint });
    }

    /// A triangle with its tip at `tip`, that points away from `behind`.
    pub(crate) fn triangle(&mut self, behind: Point, tip: Point, length: f64, half_width: f64) {
        self.path(triangle(behind, tip, length, half_width), Paint::MARK);
    }

    /// The line stops inside the head, so that a thick one does not blunt it.
    pub(crate) fn arrow_with_head(
        &mut self,
        points: &[Point],
        line: Paint,
        head: Paint,
        half_width: f64,
    ) {
        let [ref earlier @ .., behind, tip] = *points else { return };
        let corners @ [_, left, right] = triangle(behind, tip, 2.2 * half_width, half_width);
        let base = ((left.0 + right.0) / 2.0, (left.1 + right.1) / 2.0);
        self.path([earlier, &[behind, base]].concat(), line);
        self.path(corners, head);
    }

    /// A line through at least two points, with an arrowhead at the last.
    pub(crate) fn arrow(&mut self, points: &[Point], paint: Paint) {
        self.path(points, paint);
        if let [.., behind, tip] = *points {
            self.triangle(behind, tip, 10.0, 4.0);
        }
    }

    /// One line of text, centred on the height of `(x, y)`.
    pub(crate) fn text(&mut self, (x, y): Point, anchor: Anchor, font: Font, label: Label) {
        if label.has_blank() {
            let before = text_width(&label, font) * f64::from(anchor as u8) / 2.0;
            self.text_with_blanks((x - before, y), font, &label);
        } else if !label.is_empty() {
            self.shapes.push(Shape::Text {
                baseline: (x, y + 0.35 * font.size),
                anchor,
                font,
                label,
            });
        }
    }

    fn text_with_blanks(&mut self, (mut x, y): Point, font: Font, label: &Label) {
        for (text, accent) in label.spans() {
            let piece = Label::accented_if(accent, text);
            let width = text_width(&piece, font);
            if accent == Some(Accent::Blank) {
                let (middle, answer) = ((x + width / 2.0, y), label![Label::answer_in(text)]);
                self.rounded_box(Rect::around(middle, width, BLANK_HEIGHT), 3.0, Paint::BLANK);
                let font =
                    Font { color: ACCENT_COLORS[Accent::Blank as usize], bold: true, ..font };
                let size = font.size
                    * (0.95 * width / text_width(&answer, font)).clamp(LEAST_ANSWER_SCALE, 1.0);
                self.text(middle, Anchor::Middle, font.sized(size), answer);
            } else {
                let words = Label::accented_if(accent, text.trim());
                self.text((x + width / 2.0, y), Anchor::Middle, font, words);
            }
            x += width;
        }
    }

    /// Gathers what `draw` adds into a group with a class.
    pub(crate) fn group(&mut self, class: &'static str, draw: impl FnOnce(&mut Drawing)) {
        let start = self.shapes.len();
        draw(self);
        let shapes = self.shapes.split_off(start);
        self.shapes.push(Shape::Group {
            class: Some(class),
            offset: (0.0, 0.0),
            scale: 1.0,
            shapes,
        });
    }

    pub(crate) fn place(&mut self, part: Drawing, offset: Point, scale: f64) {
        self.shapes.push(Shape::Group { class: None, offset, scale, shapes: part.shapes });
    }

    /// Both, with their left edges in line. One that is empty takes no room.
    pub(crate) fn above(self, lower: Drawing, spacing: f64) -> Drawing {
        if self.shapes.is_empty() || lower.shapes.is_empty() {
            return if self.shapes.is_empty() { lower } else { self };
        }
        let lower_top = self.height + spacing;
        let mut both = Drawing::new(self.width.max(lower.width), lower_top + lower.height);
        both.place(self, (0.0, 0.0), 1.0);
        both.place(lower, (0.0, lower_top), 1.0);
        both
    }

    /// Both, with their top edges in line. One that is empty takes no room.
    pub(crate) fn beside(self, right: Drawing, spacing: f64) -> Drawing {
        if self.shapes.is_empty() || right.shapes.is_empty() {
            return if self.shapes.is_empty() { right } else { self };
        }
        let right_edge = self.width + spacing;
        let mut both = Drawing::new(right_edge + right.width, self.height.max(right.height));
        both.place(self, (0.0, 0.0), 1.0);
        both.place(right, (right_edge, 0.0), 1.0);
        both
    }

    pub(crate) fn scaled(self, scale: f64) -> Drawing {
        let mut scaled = Drawing::new(self.width * scale, self.height * scale);
        if !self.shapes.is_empty() {
            scaled.place(self, (0.0, 0.0), scale);
        }
        scaled
    }

    /// Every shape, at any depth of groups.
    pub(crate) fn all_shapes(&self) -> Vec<&Shape> {
        let mut found: Vec<&Shape> = self.shapes.iter().collect();
        let mut next = 0;
        while let Some(&shape) = found.get(next) {
            if let Shape::Group { shapes, .. } = shape {
                found.extend(shapes);
            }
            next += 1;
        }
        found
    }
}

fn triangle(behind: Point, tip: Point, length: f64, half_width: f64) -> [Point; 3] {
    let (dx, dy) = (tip.0 - behind.0, tip.1 - behind.1);
    let distance = (dx * dx + dy * dy).sqrt();
    let (dx, dy) = (dx / distance, dy / distance);
    let corner = |side: f64| (tip.0 - length * dx - side * dy, tip.1 - length * dy + side * dx);
    [tip, corner(half_width), corner(-half_width)]
}

/// A length with at most `decimals` digits after the point, and no zeros at its end.
pub(crate) fn rounded(length: f64, decimals: i32) -> f64 {
    let unit = 10f64.powi(decimals);
    // Adding zero turns −0 into 0.
    (length * unit).round() / unit + 0.0
}
