//! A [`Diagram`] as a figure: the call tree, or the merged graph.
//!
//! The layout is worked out *along* the levels and *across* them, and turned to suit the
//! direction only at the end.

use super::arrange::{Arrangement, arrange};
use super::drawing::{Anchor, Drawing, EM, Font, Point, Rect};
use super::measure::{line_height, widest};
use super::sheet::FOLD_MARK;
use super::{Sheet, edges, is_readable_on_a_slide};
use crate::model::diagram::Diagram;
use crate::model::{Direction, Face};
use crate::text::{Label, label};
use crate::view::palette::Paint;

const PADDING: f64 = 0.3 * EM;
const SIBLING_GAP: f64 = 0.35 * EM;
/// Room for depths of two digits.
const AXIS: f64 = 1.8 * EM;
/// Room for the word "depth", or for five digits.
const AXIS_NAME: f64 = 3.2 * EM;

pub(crate) fn sheet(diagram: Diagram) -> Sheet {
    let body = draw(&diagram);
    let Diagram { title, description, legend, remarks, .. } = diagram;
    Sheet { title, description, body, legend, remarks }
}

/// A quick estimate, which serves for Graphviz and Mermaid too.
pub(crate) fn is_readable(diagram: &Diagram) -> bool {
    let sizes = level_sizes(diagram);
    let mut lengths = vec![0.0; sizes.len()];
    diagram.nodes.iter().for_each(|node| lengths[node.level] += sizes[node.level].0 + SIBLING_GAP);
    let across = sizes.iter().map(|(_, across)| across + EM).sum();
    let (width, height) =
        turn(diagram.direction, (lengths.into_iter().fold(0.0, f64::max), across));
    is_readable_on_a_slide(width, height)
}

/// The nodes and edges, with the depths beside them. Each node is a group of the class `call`.
pub(crate) fn draw(diagram: &Diagram) -> Drawing {
    let layout = Layout::new(diagram);
    let (width, height) = turn(diagram.direction, layout.size);
    let mut drawing = Drawing::new(width, height);
    draw_depths(&mut drawing, diagram, &layout.across);

    let mut by_callee: Vec<usize> = (0..diagram.edges.len()).collect();
    by_callee.sort_by_key(|&edge| diagram.edges[edge].to);
    let mut waiting = by_callee.into_iter().peekable();
    for (index, node) in diagram.nodes.iter().enumerate() {
        drawing.group("call", |drawing| {
            while let Some(edge) = waiting.next_if(|&edge| diagram.edges[edge].to == index) {
                edges::draw(drawing, diagram, &layout, edge);
            }
            draw_node(drawing, &node.face, layout.rect(diagram, index), diagram.direction);
        });
    }
    drawing
}

/// Every pair here is `(along, across)`.
pub(super) struct Layout {
    pub(super) arrangement: Arrangement,
    /// What is added to the arrangement to bring it onto the page.
    shift: f64,
    /// For each level: the least distance between its nodes, their size, and their middle.
    pub(super) pitch: Vec<f64>,
    sizes: Vec<Point>,
    across: Vec<f64>,
    size: Point,
}

impl Layout {
    fn new(diagram: &Diagram) -> Self {
        let sizes = level_sizes(diagram);
        let has_loops = diagram.edges.iter().any(|edge| edge.from == edge.to);
        let gap = if has_loops { SIBLING_GAP + 2.0 * edges::LOOP } else { SIBLING_GAP };
        let pitch: Vec<f64> = sizes.iter().map(|(along, _)| along + gap).collect();
        let arrangement = arrange(diagram, &pitch);
        let across = level_positions(diagram, &sizes, &arrangement.nodes);

        let nodes = diagram.nodes.iter().zip(&arrangement.nodes);
        let extents = nodes
            .map(|(node, middle)| (middle, pitch[node.level] / 2.0))
            .chain(arrangement.passes.values().map(|middle| (middle, SIBLING_GAP)));
        let (first, last) = extents.fold((0.0_f64, 0.0_f64), |(first, last), (middle, half)| {
            (first.min(middle - half), last.max(middle + half))
        });
        // In a narrow tree the word "depth" would reach the first root.
        let root_room = AXIS_NAME + sizes[0].0 / 2.0 - arrangement.nodes[0];
        let shift = match diagram.depths.iter().max() {
            None => -first,
            Some(Some(100..)) => AXIS_NAME + SIBLING_GAP - first,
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
fn level_sizes(diagram: &Diagram) -> Vec<Point> {
    let mut sizes: Vec<Point> = Vec::new();
    for node in &diagram.nodes {
        if node.level == sizes.len() {
            sizes.push((2.0 * EM, 0.0));
        }
        let (width, height) = &mut sizes[node.level];
        *width = width.max(widest(&node.face.lines, Font::BODY) + 2.0 * PADDING);
        *height = height.max(height_of(&node.face.lines) + 2.0 * PADDING);
    }
    sizes.into_iter().map(|size| turn(diagram.direction, size)).collect()
}

fn height_of(lines: &[Label]) -> f64 {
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
    let mut gaps = vec![least; sizes.len()];
    for edge in &diagram.edges {
        let gap = &mut gaps[diagram.nodes[edge.to].level];
        *gap = gap.max(((along[edge.to] - along[edge.from]).abs() * 0.17).min(20.0 * EM));
    }
    gaps[0] = 2.0;
    let mut end = 0.0;
    let place = |(&(_, size), gap): (&Point, f64)| {
        end += gap + size;
        end - size / 2.0
    };
    sizes.iter().zip(gaps).map(place).collect()
}

fn draw_depths(drawing: &mut Drawing, diagram: &Diagram, across: &[f64]) {
    for (level, (&middle, &depth)) in across.iter().zip(&diagram.depths).enumerate() {
        let at = turn(diagram.direction, (AXIS / 2.0 - 3.0, middle));
        let mut put =
            |at: Point, anchor: Anchor, words: Label| drawing.text(at, anchor, Font::MUTED, words);
        match (level, depth, diagram.direction) {
            (_, None, _) => {}
            (0, _, Direction::Down) => {
                put((0.0, middle - 0.55 * EM), Anchor::Start, label!["depth"]);
                put((at.0, middle + 0.65 * EM), Anchor::Middle, label![1u32]);
            }
            (0, _, Direction::Right) => put((0.0, at.1), Anchor::Start, label!["depth 1"]),
            (_, Some(depth @ 100..), Direction::Down) => {
                put((0.0, middle), Anchor::Start, label![depth])
            }
            (_, Some(depth), _) => put(at, Anchor::Middle, label![depth]),
        }
    }
    drawing.width = drawing.width.max(4.0 * EM);
}

fn draw_node(drawing: &mut Drawing, face: &Face, rect: Rect, direction: Direction) {
    drawing.rounded_box(rect, 6.0, Paint::of(face));
    let (x, middle) = rect.at(0.5, 0.5);
    let mut top = middle - height_of(&face.lines) / 2.0;
    for line in face.shown_lines() {
        drawing.text((x, top + line_height(line) / 2.0), Anchor::Middle, Font::BODY, line.clone());
        top += line_height(line);
    }
    if face.folded {
        let (side, outwards) = (turn(direction, (0.5, 1.0)), turn(direction, (0.0, 1.0)));
        let tip = rect.at(side.0, side.1);
        drawing.triangle((tip.0 + outwards.0, tip.1 + outwards.1), tip, FOLD_MARK, 1.4 * FOLD_MARK);
    }
}
