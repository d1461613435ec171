//! A [`Diagram`] as a figure: the call tree, or the merged graph.

use super::data::miniature;
use super::drawing::{Anchor, Drawing, Point, Rect};
use super::font::{EM, Font};
use super::graph_layout::{
    AXIS, GraphLayout, PADDING, SIBLING_SPACING, height_of, level_sizes, size_of_words,
    thumbnail_layout, turn,
};
use super::measure::{line_height, text_width};
use super::sheet::FOLD_MARK;
use super::{Sheet, canvas, edges, is_readable_on_a_slide};
use crate::model::diagram::Diagram;
use crate::model::{Direction, Face, State, Work};
use crate::text::{Label, grouped, label};
use crate::view::palette::Paint;

pub(crate) fn sheet(diagram: &Diagram) -> Sheet {
    let work =
        diagram.work.iter().filter(|_| diagram.direction == Direction::Right).map(Work::sentence);
    Sheet {
        title: diagram.title.clone(),
        description: diagram.description.clone(),
        body: draw(diagram),
        legend: diagram.legend.clone(),
        remarks: work.chain(diagram.remarks.iter().cloned()).collect(),
    }
}

/// A quick estimate, which serves for Graphviz and Mermaid too.
pub(crate) fn is_readable(diagram: &Diagram) -> bool {
    let sizes = level_sizes(diagram);
    let mut lengths = vec![0.0; sizes.len()];
    diagram
        .nodes
        .iter()
        .for_each(|node| lengths[node.level] += sizes[node.level].0 + SIBLING_SPACING);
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

    if let Some(work) = diagram.work.as_ref().filter(|_| diagram.direction == Direction::Down) {
        draw_work(&mut drawing, work, diagram, &layout.across);
    }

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

/// A column to the right of the tree, with each depth's sum on its level, and the total below.
fn draw_work(drawing: &mut Drawing, work: &Work, diagram: &Diagram, across: &[f64]) {
    let sums = across
        .iter()
        .zip(&diagram.depths)
        .filter_map(|(&y, depth)| Some((y, label![work.worked_out_at((*depth)?)])));
    let mut rows: Vec<(f64, Label, Font)> = sums.map(|(y, sum)| (y, sum, Font::BODY)).collect();
    rows.push(((across[0] - 1.2 * EM).max(0.5 * EM), label!["work"], Font::MUTED));
    rows[0].0 = rows[0].0.max(1.7 * EM);
    if let Some(rest) = work.apart_from(&diagram.depths) {
        rows.push((drawing.height + 0.3 * EM, label!["other depths: ", grouped(rest)], Font::BODY));
        drawing.height += 1.3 * EM;
    }
    let rule = drawing.height;
    rows.push((rule + EM, label!["total ", grouped(work.total())], Font::STRONG));
    let width = rows.iter().map(|(_, words, font)| text_width(words, *font)).fold(0.0, f64::max);
    let left = drawing.width + EM;
    (drawing.width, drawing.height) = (left + width, rule + 1.7 * EM);
    drawing.path([(left, rule), (left + width, rule)], Paint::EDGE);
    for (y, words, font) in rows {
        drawing.text((left + width, y), Anchor::End, font, words);
    }
}

fn draw_node(drawing: &mut Drawing, face: &Face, rect: Rect, direction: Direction) {
    drawing.rounded_box(rect, 6.0, Paint::of(face));
    let (mut x, mut middle) = rect.at(0.5, 0.5);
    if let Some(thumbnail) = &face.thumbnail {
        let (layout, words_height) = (thumbnail_layout(thumbnail), size_of_words(face).1);
        middle = rect.y + PADDING + words_height / 2.0;
        let below_words = rect.at(0.5, 0.5).1 + (words_height + PADDING) / 2.0;
        if matches!(face.state, None | Some(State::Done)) {
            let corner = (x - layout.size.0 / 2.0, below_words - layout.size.1 / 2.0);
            drawing.place(canvas::thumbnail(thumbnail, &layout), corner, 1.0);
        }
    }
    if let Some(miniature) = &face.miniature {
        let ((width, _), (grid_width, grid_height)) =
            (size_of_words(face), miniature::size(miniature));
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
