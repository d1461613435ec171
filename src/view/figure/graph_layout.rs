//! Where the nodes of a graph stand.
//!
//! The layout is worked out *along* the levels and *across* them, and turned to suit the
//! direction only at the end.

use super::canvas::CanvasLayout;
use super::data::miniature;
use super::drawing::{Point, Rect};
use super::font::{EM, Font};
use super::measure::{line_height, widest};
use super::node_positions::{Arrangement, arrange};
use super::sheet::FOLD_MARK;
use crate::canvas::Canvas;
use crate::model::diagram::Diagram;
use crate::model::{Direction, Face};
use crate::text::Label;

pub(super) const PADDING: f64 = 0.3 * EM;
pub(super) const SIBLING_SPACING: f64 = 0.35 * EM;
/// Room for depths of two digits.
pub(super) const AXIS: f64 = 1.8 * EM;
/// Room for the word "depth", or for five digits.
const AXIS_NAME: f64 = 3.2 * EM;
/// How far the arrow from a node to itself stands out.
pub(super) const LOOP: f64 = 1.25 * EM;

const THUMBNAIL_ROOM: Point = (5.5 * EM, 4.5 * EM);

/// Every pair here is `(along, across)`.
pub(super) struct GraphLayout {
    pub(super) arrangement: Arrangement,
    /// What is added to the arrangement to bring it onto the page.
    shift: f64,
    /// For each level: the least distance between its nodes, their size, and their middle.
    pub(super) pitch: Vec<f64>,
    sizes: Vec<Point>,
    pub(super) across: Vec<f64>,
    pub(super) size: Point,
}

impl GraphLayout {
    pub(super) fn new(diagram: &Diagram) -> Self {
        let sizes = level_sizes(diagram);
        let has_loops = diagram.edges.iter().any(|edge| edge.from == edge.to);
        let spacing = if has_loops { SIBLING_SPACING + 2.0 * LOOP } else { SIBLING_SPACING };
        let pitch: Vec<f64> = sizes.iter().map(|(along, _)| along + spacing).collect();
        let arrangement = arrange(diagram, &pitch);
        let across = level_positions(diagram, &sizes, &arrangement.nodes);

        let nodes = diagram.nodes.iter().zip(&arrangement.nodes);
        let extents = nodes
            .map(|(node, middle)| (middle, pitch[node.level] / 2.0))
            .chain(arrangement.passes.values().map(|middle| (middle, SIBLING_SPACING)));
        let (first, last) = extents.fold((0.0_f64, 0.0_f64), |(first, last), (middle, half)| {
            (first.min(middle - half), last.max(middle + half))
        });
        // In a narrow tree the word "depth" would reach the first root.
        let root_room = AXIS_NAME + sizes[0].0 / 2.0 - arrangement.nodes[0];
        let shift = match diagram.depths.iter().max() {
            None => -first,
            Some(Some(100..)) => AXIS_NAME + SIBLING_SPACING - first,
            Some(_) => (AXIS - first).max(root_room),
        };
        let end = across[sizes.len() - 1] + sizes[sizes.len() - 1].1 / 2.0 + FOLD_MARK + 2.0;
        Self { arrangement, shift, pitch, sizes, across, size: (last + shift, end) }
    }

    pub(super) fn rect(&self, diagram: &Diagram, node: usize) -> Rect {
        let level = diagram.nodes[node].level;
        let (width, height) = turn(diagram.direction, self.sizes[level]);
        let middle = (self.arrangement.nodes[node] + self.shift, self.across[level]);
        Rect::around(turn(diagram.direction, middle), width, height)
    }

    /// The ends of a line that passes between the nodes of a level.
    pub(super) fn across_level(
        &self,
        direction: Direction,
        level: usize,
        along: f64,
    ) -> [Point; 2] {
        [-0.5, 0.5].map(|side| {
            turn(direction, (along + self.shift, self.across[level] + side * self.sizes[level].1))
        })
    }
}

/// Swaps `(along, across)` and `(x, y)`, in either direction.
pub(super) fn turn(direction: Direction, (first, second): Point) -> Point {
    match direction {
        Direction::Down => (first, second),
        Direction::Right => (second, first),
    }
}

/// All the nodes of a level are as large as its largest.
pub(super) fn level_sizes(diagram: &Diagram) -> Vec<Point> {
    let mut sizes: Vec<Point> = Vec::new();
    for node in &diagram.nodes {
        if node.level == sizes.len() {
            sizes.push((2.0 * EM, 0.0));
        }
        let (width, height) = &mut sizes[node.level];
        let content = content_size(&node.face);
        *width = width.max(content.0 + 2.0 * PADDING);
        *height = height.max(content.1 + 2.0 * PADDING);
    }
    sizes.into_iter().map(|size| turn(diagram.direction, size)).collect()
}

pub(super) fn thumbnail_layout(canvas: &Canvas) -> CanvasLayout {
    CanvasLayout::with_margin(&canvas.shapes, THUMBNAIL_ROOM, PADDING)
}

/// A thumbnail stands below the rest.
fn content_size(face: &Face) -> Point {
    let (width, height) = size_of_words(face);
    let thumbnail = face.thumbnail.as_deref().map(|it| thumbnail_layout(it).size);
    thumbnail.map_or((width, height), |it| (width.max(it.0), height + PADDING + it.1))
}

/// A miniature stands to the left of the lines.
pub(super) fn size_of_words(face: &Face) -> Point {
    let lines = (widest(face.drawn_lines(), Font::BODY), height_of(face.drawn_lines()));
    let grid = face.miniature.as_deref().map(miniature::size);
    grid.map_or(lines, |grid| (grid.0 + PADDING + lines.0, grid.1.max(lines.1)))
}

pub(super) fn height_of(lines: &[Label]) -> f64 {
    lines.iter().map(line_height).sum()
}

/// The middle of each level. Levels whose edges run far lie further apart, to keep them steep.
fn level_positions(diagram: &Diagram, sizes: &[Point], along: &[f64]) -> Vec<f64> {
    let is_chain = diagram.nodes.len() == sizes.len();
    let least = match diagram.direction {
        Direction::Down if !diagram.arrowheads && is_chain => 0.9 * EM,
        Direction::Down if !diagram.arrowheads => (sizes[0].0 / 4.0).clamp(1.25 * EM, 2.5 * EM),
        _ => 2.5 * EM,
    };
    let mut spacings = vec![least; sizes.len()];
    for edge in &diagram.edges {
        let spacing = &mut spacings[diagram.nodes[edge.to].level];
        *spacing = spacing.max(((along[edge.to] - along[edge.from]).abs() * 0.17).min(20.0 * EM));
    }
    spacings[0] = 2.0;
    let mut end = 0.0;
    let place = |(&(_, size), spacing): (&Point, f64)| {
        end += spacing + size;
        end - size / 2.0
    };
    sizes.iter().zip(spacings).map(place).collect()
}
