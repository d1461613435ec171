//! The lines between the nodes of a graph.

use super::drawing::{Drawing, Point};
use super::graph_layout::{GraphLayout, LOOP, turn};
use crate::model::diagram::Diagram;
use crate::view::palette::Paint;

pub(super) fn draw(drawing: &mut Drawing, diagram: &Diagram, layout: &GraphLayout, index: usize) {
    let edge = &diagram.edges[index];
    let paint = match edge.dashed {
        true => Paint::DASHED_EDGE,
        false if diagram.is_on_stack(edge) => Paint::LIVE_EDGE,
        false => Paint::EDGE,
    };
    let points = route(diagram, layout, index);
    if diagram.arrowheads { drawing.arrow(&points, paint) } else { drawing.path(points, paint) }
}

fn route(diagram: &Diagram, layout: &GraphLayout, index: usize) -> Vec<Point> {
    let edge = &diagram.edges[index];
    let on = |node: usize, along: f64, across: f64| {
        let (x, y) = turn(diagram.direction, (along, across));
        layout.rect(diagram, node).at(x, y)
    };
    if edge.from == edge.to {
        let (start, end) = (on(edge.from, 1.0, 0.75), on(edge.from, 1.0, 0.25));
        let (dx, dy) = turn(diagram.direction, (LOOP - 2.0, 0.0));
        return vec![start, (start.0 + dx, start.1 + dy), (end.0 + dx, end.1 + dy), end];
    }
    let goes_back = diagram.nodes[edge.to].level < diagram.nodes[edge.from].level;
    let (upper, lower) = if goes_back { (edge.to, edge.from) } else { (edge.from, edge.to) };
    let passes = layout.arrangement.passes.range((index, 0)..(index + 1, 0));
    // An end shifts the way that the edge leans, so that the arrows at one node stay apart.
    let shift = |node: usize, neighbour: f64| {
        let lean =
            (neighbour - layout.arrangement.nodes[node]) / layout.pitch[diagram.nodes[lower].level];
        0.5 + (0.2 * lean).clamp(-0.3, 0.3) + if goes_back { 0.15 } else { 0.0 }
    };
    let below_upper =
        passes.clone().next().map_or(layout.arrangement.nodes[lower], |(_, &along)| along);
    let above_lower =
        passes.clone().next_back().map_or(layout.arrangement.nodes[upper], |(_, &along)| along);

    let mut points = Vec::with_capacity(2);
    points.push(on(upper, shift(upper, below_upper), 1.0));
    for (&(_, level), &along) in passes {
        points.extend(layout.across_level(diagram.direction, level, along));
    }
    points.push(on(lower, if diagram.arrowheads { shift(lower, above_lower) } else { 0.5 }, 0.0));
    if goes_back {
        points.reverse();
    }
    points
}
