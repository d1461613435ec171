//! A [`Diagram`] as a figure: the call tree, or the merged graph.

use super::data::miniature;
use super::drawing::{Anchor, Drawing, Point, Rect};
use super::font::{EM, Font};
use super::graph_layout::{
    AXIS, GraphLayout, PADDING, SIBLING_GAP, content_size, height_of, level_sizes, turn,
};
use super::measure::line_height;
use super::sheet::FOLD_MARK;
use super::{Sheet, edges, is_readable_on_a_slide};
use crate::model::diagram::Diagram;
use crate::model::{Direction, Face};
use crate::text::{Label, label};
use crate::view::palette::Paint;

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
    let layout = GraphLayout::new(diagram);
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
    let (mut x, middle) = rect.at(0.5, 0.5);
    if let Some(miniature) = &face.miniature {
        let ((width, _), (grid_width, grid_height)) =
            (content_size(face), miniature::size(miniature));
        miniature::draw(drawing, miniature, (x - width / 2.0, middle - grid_height / 2.0));
        x += (grid_width + PADDING) / 2.0;
    }
    let mut top = middle - height_of(face.drawn_lines()) / 2.0;
    for line in face.so_far(face.drawn_lines()) {
        drawing.text((x, top + line_height(line) / 2.0), Anchor::Middle, Font::BODY, line.clone());
        top += line_height(line);
    }
    if face.folded {
        let (side, outwards) = (turn(direction, (0.5, 1.0)), turn(direction, (0.0, 1.0)));
        let tip = rect.at(side.0, side.1);
        drawing.triangle((tip.0 + outwards.0, tip.1 + outwards.1), tip, FOLD_MARK, 1.4 * FOLD_MARK);
    }
}
