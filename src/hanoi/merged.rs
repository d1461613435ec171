//! The merged call graph: one node for each distinct call, with how often it is made.

use super::wording::HanoiWording;
use super::{Frame, Hanoi, View};
use crate::model::diagram::{Diagram, DiagramNode, Edge, Key};
use crate::model::{Face, Subject};
use crate::puzzle::Puzzle;
use crate::text::{count, grouped, label};

/// Works level by level. A level has at most three distinct calls, so 64 disks take no time.
pub(super) fn diagram(hanoi: &Hanoi) -> Diagram {
    let Hanoi { puzzle, view, style, .. } = hanoi;
    let wording = HanoiWording::for_nodes(puzzle, style);
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    let mut level: Vec<(Frame, u128)> = vec![(Frame::root(puzzle), 1)];
    while !level.is_empty() {
        let next = next_level(&level, puzzle, view);
        let start_of_next = nodes.len() + level.len();
        for (frame, times) in level {
            let folded = view.folds(frame);
            for (callee, dashed) in callees(frame, view).zip([false, true]) {
                let place = next.iter().position(|&(other, _)| is_same_call(other, callee));
                edges.extend(place.map(|place| Edge {
                    from: nodes.len(),
                    to: start_of_next + place,
                    dashed,
                }));
            }
            let mut lines = vec![wording.call(frame)];
            lines.extend(style.compact.then(|| wording.route(frame)));
            lines.push(label!["×", grouped(times)]);
            lines.extend(
                (folded && !style.compact).then(|| label![count(frame.calls(), "call"), " each"]),
            );
            let face = Face { lines, folded, ..Face::default() };
            nodes.push(DiagramNode { level: frame.depth() as usize - 1, face });
        }
        level = next;
    }

    let calls = count(puzzle.totals().calls(), "call");
    let mut legend =
        vec![(Key::SolidEdge, "first call".into()), (Key::DashedEdge, "second call".into())];
    let title = if nodes.iter().any(|node| node.face.folded) {
        legend.push((Key::Folded, "folded".into()));
        format!("{calls}, equal ones merged")
    } else {
        format!("{calls}, {} of them different", nodes.len())
    };
    Diagram {
        title,
        description: hanoi.captions().describe_merged(),
        remarks: Vec::new(),
        depths: (1..=nodes[nodes.len() - 1].level as u32 + 1).map(Some).collect(),
        legend,
        direction: style.direction,
        arrowheads: true,
        work: None,
        nodes,
        edges,
    }
}

/// The distinct calls that a level makes, with their counts.
fn next_level(level: &[(Frame, u128)], puzzle: &Puzzle, view: &View) -> Vec<(Frame, u128)> {
    let mut next: Vec<(Frame, u128)> = Vec::new();
    for &(caller, times) in level {
        for callee in callees(caller, view) {
            match next.iter_mut().find(|(other, _)| is_same_call(*other, callee)) {
                Some((_, total)) => *total += times,
                None => next.push((callee, times)),
            }
        }
    }
    // In this order of spare rods, mirrored on every other level, no edge goes past a neighbour.
    let order = [puzzle.to(), puzzle.aux(), puzzle.from()];
    next.sort_by_key(|(call, _)| {
        let place = order.iter().position(|&rod| rod == call.aux()).unwrap_or(0);
        if call.depth() % 2 == 0 { place } else { 2 - place }
    });
    next
}

fn callees(frame: Frame, view: &View) -> impl Iterator<Item = Frame> {
    let is_open = !frame.is_base_case() && !view.folds(frame);
    is_open.then(|| [frame.first_call(), frame.second_call()]).into_iter().flatten()
}

fn is_same_call(one: Frame, other: Frame) -> bool {
    (one.from(), one.to()) == (other.from(), other.to())
}
