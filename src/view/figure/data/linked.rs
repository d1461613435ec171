//! A list or a tree, as boxes and arrows.

use super::marks::{
    BoundedDrawing, CHANGED_FONT, POINTER_LENGTH, POINTER_SPACING, PartSizes, paint_of, text_rect,
};
use crate::model::picture::{Emphasis, Link, Linked, LinkedNode, Tone};
use crate::text::Label;
use crate::view::figure::drawing::{Anchor, Point, Rect};
use crate::view::figure::font::{EM, Font, LINE_HEIGHT};
use crate::view::figure::measure::widest;
use crate::view::palette::Paint;

const LEAST_SIDE: f64 = 2.25 * EM;
const LIST_SPACING: Point = (2.1 * EM, 3.4 * EM);
const TREE_SPACING: Point = (1.3 * EM, 1.3 * EM);
/// Two arrows between the same nodes stand this far to each side.
const SIDESTEP: f64 = 5.0;
const CURVE_SEGMENTS: u8 = 14;

pub(super) fn measure(linked: &Linked, sizes: &mut PartSizes) {
    let least_width = if linked.is_list { 1.3 * LEAST_SIDE } else { LEAST_SIDE };
    for LinkedNode { lines, .. } in &linked.nodes {
        sizes.width = sizes.width.max(widest(lines, Font::STRONG) + 0.6 * EM).max(least_width);
        sizes.height =
            sizes.height.max(lines.len() as f64 * LINE_HEIGHT + 0.5 * EM).max(LEAST_SIDE);
    }
}

/// The origin is the middle of the first place.
pub(super) fn draw(linked: &Linked, sizes: &PartSizes) -> BoundedDrawing {
    let spacing = if linked.is_list { LIST_SPACING } else { TREE_SPACING };
    let pitch = (sizes.width + spacing.0, sizes.height + spacing.1);
    let rect_of = |LinkedNode { place, .. }: &LinkedNode| {
        Rect::around(
            (place.across * pitch.0, place.level as f64 * pitch.1),
            sizes.width,
            sizes.height,
        )
    };
    let is_round = !linked.is_list && sizes.height == LEAST_SIDE;
    let radius = if is_round { LEAST_SIDE / 2.0 } else { 6.0 };
    let rects = linked.nodes.iter().map(rect_of).collect();
    let mut picture = LinkedPicture {
        linked,
        rects,
        radius,
        taken: Vec::new(),
        drawn: BoundedDrawing::default(),
    };
    linked.links.iter().for_each(|link| picture.draw_link(link));
    (0..linked.nodes.len()).for_each(|node| picture.draw_node(node));
    (0..linked.nodes.len()).for_each(|node| picture.draw_pointers(node));
    picture.drawn
}

struct LinkedPicture<'a> {
    linked: &'a Linked,
    rects: Vec<Rect>,
    radius: f64,
    /// What a pointer's name should keep clear of.
    taken: Vec<Rect>,
    drawn: BoundedDrawing,
}

impl LinkedPicture<'_> {
    fn draw_node(&mut self, index: usize) {
        let (node, rect) = (&self.linked.nodes[index], self.rects[index]);
        self.drawn.rounded_box(rect, self.radius, paint_of(node.emphasis, Tone::Normal));
        if node.emphasis == Emphasis::Running {
            self.drawn.rounded_box(rect, self.radius, Paint::RUNNING_OUTLINE);
            self.drawn.focus.get_or_insert(rect);
        }
        if node.is_changed {
            self.drawn.rounded_box(rect.inset(2.5), self.radius - 2.5, Paint::CHANGED_OUTLINE);
            self.drawn.focus = Some(rect);
        }
        let font = if node.is_changed { CHANGED_FONT } else { Font::BODY };
        let (x, middle) = rect.at(0.5, 0.5);
        let first = middle - (node.lines.len() as f64 - 1.0) * LINE_HEIGHT / 2.0;
        for (row, line) in node.lines.iter().enumerate() {
            self.drawn.text((x, first + row as f64 * LINE_HEIGHT), Anchor::Middle, font, line);
        }
        self.taken.push(rect);
    }

    fn draw_link(&mut self, link: &Link) {
        let route = self.route(link);
        let [from, to] = [link.from, link.to].map(|node| self.linked.nodes[node].emphasis);
        let (line, head) = match link.is_changed {
            true => (Paint::CHANGED_LINK, Paint::CHANGED),
            false if from != Emphasis::None && to != Emphasis::None => {
                (Paint::LIVE_LINK, Paint::FILLED)
            }
            false => (Paint::LINK, Paint::MARK),
        };
        for pair in route.windows(2) {
            let on_the_way = (0..=4).map(|part| between(pair[0], pair[1], f64::from(part) / 4.0));
            self.taken.extend(on_the_way.map(|point| Rect::around(point, 6.0, 6.0)));
            self.drawn.include(Rect::around(pair[0], 2.0, 2.0));
        }
        let half_width = if link.is_changed { 6.0 } else { 4.0 };
        self.drawn.drawing.arrow_with_head(&route, line, head, half_width);
    }

    /// Straight, unless another node is in the way.
    fn route(&self, link: &Link) -> Vec<Point> {
        let (from, to) = (self.rects[link.from], self.rects[link.to]);
        let (start, end) = (from.at(0.5, 0.5), to.at(0.5, 0.5));
        if link.from == link.to {
            let above = |across: f64| (from.at(across, 0.0).0, from.y - 0.9 * EM);
            return vec![from.at(0.7, 0.05), above(0.8), above(0.2), from.at(0.3, 0.05)];
        }
        let length = (end.0 - start.0).hypot(end.1 - start.1);
        let side = ((end.1 - start.1) / length, (start.0 - end.0) / length);
        let aside = |(x, y): Point, distance: f64| (x + side.0 * distance, y + side.1 * distance);
        let is_blocked = self.rects.iter().filter(|&&it| it != from && it != to).any(|rect| {
            (1..32)
                .any(|part| rect.inset(3.0).contains(between(start, end, f64::from(part) / 32.0)))
        });
        if is_blocked {
            // Names stand below a list, so its curves go above it.
            let bulge =
                (from.height + 1.2 * EM + 0.1 * length) * if side.1 > 0.0 { -1.0 } else { 1.0 };
            let [near, far] = [0.15, 0.85].map(|share| aside(between(start, end, share), bulge));
            return curve([self.edge(from, start, near), near, far, self.edge(to, end, far)]);
        }
        let has_reverse =
            self.linked.links.iter().any(|it| (it.from, it.to) == (link.to, link.from));
        let [start, end] =
            [start, end].map(|it| aside(it, if has_reverse { SIDESTEP } else { 0.0 }));
        vec![self.edge(from, start, end), self.edge(to, end, start)]
    }

    /// Where the line from a point inside a node to one outside crosses its outline.
    fn edge(&self, node: Rect, mut inside: Point, mut outside: Point) -> Point {
        let core = node.inset(self.radius);
        for _ in 0..16 {
            let middle = between(inside, outside, 0.5);
            let beyond =
                |at: f64, start: f64, length: f64| (start - at).max(at - start - length).max(0.0);
            let distance =
                beyond(middle.0, core.x, core.width).hypot(beyond(middle.1, core.y, core.height));
            if distance <= self.radius + 1.0 { inside = middle } else { outside = middle }
        }
        outside
    }

    /// They stand on the first side that is free, or else where they cover least.
    fn draw_pointers(&mut self, index: usize) {
        let (names, node) = (&self.linked.nodes[index].pointers, self.rects[index]);
        if names.is_empty() {
            return;
        }
        let sides: &[Point] = match self.linked.is_list {
            true => &[(0.0, 1.0), (0.0, -1.0)],
            false => &[
                (1.0, 0.0),
                (-1.0, 0.0),
                (0.0, 1.0),
                (0.0, -1.0),
                (-0.7, 0.7),
                (0.7, 0.7),
                (0.7, -0.7),
                (-0.7, -0.7),
            ],
        };
        let covered = |side: &Point| {
            let (at, anchor) = beside(node, *side);
            let rect = text_rect(at, anchor, Font::BODY, names);
            self.taken.iter().map(|taken| taken.overlap(rect)).sum::<f64>() as u32
        };
        let side = sides.iter().copied().min_by_key(covered).unwrap_or(sides[0]);
        self.draw_names(node, side, names);
    }

    fn draw_names(&mut self, node: Rect, side: Point, names: &Label) {
        let (at, anchor) = beside(node, side);
        self.drawn.pointer(node.at(0.5 + side.0 / 2.0, 0.5 + side.1 / 2.0), side);
        self.drawn.text(at, anchor, Font::BODY, names);
        // Without a margin, the names of two neighbours would read as one list.
        let rect = text_rect(at, anchor, Font::BODY, names);
        self.taken.push(Rect { x: rect.x - EM / 2.0, width: rect.width + EM, ..rect });
    }
}

/// Where a pointer's name stands.
fn beside(node: Rect, (across, down): Point) -> (Point, Anchor) {
    let (x, y) = node.at(0.5 + across / 2.0, 0.5 + down / 2.0);
    let distance = POINTER_SPACING
        + POINTER_LENGTH
        + if across == 0.0 { LINE_HEIGHT / 2.0 } else { POINTER_SPACING };
    let anchor = match across {
        0.0 => Anchor::Middle,
        ..0.0 => Anchor::End,
        _ => Anchor::Start,
    };
    ((x + across * distance, y + down * distance), anchor)
}

fn between(start: Point, end: Point, share: f64) -> Point {
    (start.0 + (end.0 - start.0) * share, start.1 + (end.1 - start.1) * share)
}

/// A cubic Bézier curve.
fn curve([a, b, c, d]: [Point; 4]) -> Vec<Point> {
    let point = |t: f64| {
        let [e, f, g] = [between(a, b, t), between(b, c, t), between(c, d, t)];
        between(between(e, f, t), between(f, g, t), t)
    };
    (0..=CURVE_SEGMENTS).map(|part| point(f64::from(part) / f64::from(CURVE_SEGMENTS))).collect()
}
