//! A [`Diagram`] as a figure: the call tree, or the merged graph.
//!
//! The layout is worked out *along* the levels and *across* them, and turned to suit the
//! direction only at the end.

use super::drawing::{Anchor, Drawing, EM, Font, LINE_HEIGHT, Point, Rect};
use super::measure::widest;
use super::sheet::FOLD_MARK;
use super::{Figure, arrange, is_readable_on_a_slide};
use crate::render::diagram::{Diagram, Edge, Node};
use crate::render::palette::Paint;
use crate::render::{Direction, label};

const PADDING: f64 = 0.3 * EM;
const SIBLING_GAP: f64 = 0.35 * EM;
/// Room for the depth numbers.
const AXIS: f64 = 1.8 * EM;
/// Room for the word "depth".
const AXIS_NAME: f64 = 3.2 * EM;

pub(crate) fn figure(diagram: &Diagram) -> Figure {
    Figure::new(diagram.title.clone(), diagram.description.clone(), draw(diagram), &diagram.legend)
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
    let direction = diagram.direction;
    let sizes = level_sizes(diagram);
    let pitch: Vec<f64> = sizes.iter().map(|(along, _)| along + SIBLING_GAP).collect();
    let along = arrange::positions(diagram, &pitch);
    let across = level_positions(diagram, &sizes, &along);

    let extents =
        diagram.nodes.iter().zip(&along).map(|(node, middle)| (middle, pitch[node.level] / 2.0));
    let (first, last) = extents.fold((0.0_f64, 0.0_f64), |(first, last), (middle, half)| {
        (first.min(middle - half), last.max(middle + half))
    });
    // In a narrow tree the word "depth" would reach the root.
    let shift = (AXIS - first).max(AXIS_NAME + sizes[0].0 / 2.0);
    let end = across[sizes.len() - 1] + sizes[sizes.len() - 1].1 / 2.0 + FOLD_MARK + 2.0;
    let (width, height) = turn(direction, (last + shift, end));
    let mut drawing = Drawing::new(width, height);
    draw_depths(&mut drawing, direction, &across);

    let frame_of = |index: usize| {
        let level = diagram.nodes[index].level;
        let (width, height) = turn(direction, sizes[level]);
        Rect::around(turn(direction, (along[index] + shift, across[level])), width, height)
    };
    let mut arriving: Vec<Vec<&Edge>> = vec![Vec::new(); diagram.nodes.len()];
    diagram.edges.iter().for_each(|edge| arriving[edge.to].push(edge));
    for (index, node) in diagram.nodes.iter().enumerate() {
        drawing.group("call", |drawing| {
            for edge in &arriving[index] {
                let lean = (along[edge.to] - along[edge.from]) / pitch[node.level];
                draw_edge(drawing, diagram, edge, frame_of(edge.from), frame_of(index), lean);
            }
            draw_node(drawing, node, frame_of(index), direction);
        });
    }
    drawing
}

/// Swaps `(along, across)` and `(x, y)`, in either direction.
fn turn(direction: Direction, (first, second): Point) -> Point {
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
        *width = width.max(widest(&node.lines, Font::BODY) + 2.0 * PADDING);
        *height = height.max(node.lines.len() as f64 * LINE_HEIGHT + 2.0 * PADDING);
    }
    sizes.into_iter().map(|size| turn(diagram.direction, size)).collect()
}

/// The middle of each level. Levels whose edges run far lie further apart, to keep them steep.
fn level_positions(diagram: &Diagram, sizes: &[Point], along: &[f64]) -> Vec<f64> {
    let least = match diagram.direction {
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

fn draw_depths(drawing: &mut Drawing, direction: Direction, across: &[f64]) {
    for (level, &middle) in across.iter().enumerate() {
        let at = turn(direction, (AXIS / 2.0 - 3.0, middle));
        match (level, direction) {
            (0, Direction::Down) => {
                drawing.text(
                    (0.0, middle - 0.55 * EM),
                    Anchor::Start,
                    Font::MUTED,
                    label!["depth"],
                );
                drawing.text((at.0, middle + 0.65 * EM), Anchor::Middle, Font::MUTED, label![1]);
            }
            (0, Direction::Right) => {
                drawing.text((0.0, at.1), Anchor::Start, Font::MUTED, label!["depth 1"])
            }
            _ => drawing.text(at, Anchor::Middle, Font::MUTED, label![level + 1]),
        }
    }
    drawing.width = drawing.width.max(4.0 * EM);
}

/// `lean` is how many places to the side the edge goes. Its ends shift that way, so that the
/// arrows at one node stay apart.
fn draw_edge(
    drawing: &mut Drawing,
    diagram: &Diagram,
    edge: &Edge,
    caller: Rect,
    callee: Rect,
    lean: f64,
) {
    let shift = (0.2 * lean).clamp(-0.3, 0.3);
    let on = |rect: Rect, along: f64, across: f64| {
        let (x, y) = turn(diagram.direction, (along, across));
        rect.at(x, y)
    };
    let paint = match edge.dashed {
        true => Paint::DASHED_EDGE,
        false if diagram.is_on_stack(edge) => Paint::LIVE_EDGE,
        false => Paint::EDGE,
    };
    if diagram.arrowheads {
        drawing.arrow(&[on(caller, 0.5 + shift, 1.0), on(callee, 0.5 - shift, 0.0)], paint);
    } else {
        drawing.path([on(caller, 0.5 + shift, 1.0), on(callee, 0.5, 0.0)], paint);
    }
}

fn draw_node(drawing: &mut Drawing, node: &Node, rect: Rect, direction: Direction) {
    drawing.rounded_box(rect, 6.0, Paint::of(node.state));
    let (x, middle) = rect.at(0.5, 0.5);
    let top = middle - (node.lines.len() - 1) as f64 * LINE_HEIGHT / 2.0;
    for (row, line) in node.lines.iter().enumerate() {
        drawing.text((x, top + row as f64 * LINE_HEIGHT), Anchor::Middle, Font::BODY, line.clone());
    }
    if node.folded {
        let (side, outwards) = (turn(direction, (0.5, 1.0)), turn(direction, (0.0, 1.0)));
        let tip = rect.at(side.0, side.1);
        drawing.triangle((tip.0 + outwards.0, tip.1 + outwards.1), tip, FOLD_MARK, 1.4 * FOLD_MARK);
    }
}
