//! The call tree as a [`Diagram`].

use super::diagram::{Diagram, Edge, Key, Node};
use super::wording::{headline, summary};
use super::{Label, Setting, Style, Wording, label};
use crate::trace::{Call, CallTree, State};
use crate::words::{count, grouped};

pub(crate) fn tree(tree: &CallTree, style: &Style) -> Diagram {
    let wording = Wording::new(tree.puzzle(), style, node_setting(style));
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    let mut callers: Vec<usize> = Vec::new();
    for (index, call) in tree.calls().enumerate() {
        let level = call.frame().depth() as usize - 1;
        callers.truncate(level);
        edges.extend(callers.last().map(|&from| Edge { from, to: index, dashed: false }));
        callers.push(index);
        nodes.push(Node {
            lines: lines(call, &wording, style.compact),
            level,
            state: style.at.map(|at| call.frame().state_at(at)),
            folded: call.is_folded(),
        });
    }
    Diagram {
        title: headline(tree.puzzle()),
        description: describe("The call tree", tree, style),
        legend: legend(tree, style),
        direction: style.direction,
        arrowheads: false,
        nodes,
        edges,
    }
}

pub(super) fn node_setting(style: &Style) -> Setting {
    if style.compact { Setting::CompactNode } else { Setting::Node }
}

/// The move stands inside its call's node, and its number shows that the root's is not the first.
fn lines(call: &Call, wording: &Wording, compact: bool) -> Vec<Label> {
    let frame = call.frame();
    let mut lines = Vec::with_capacity(3);
    lines.push(wording.call(frame));
    if call.is_folded() {
        if compact {
            lines.push(wording.route(frame));
        }
        match frame.moves().into_inner() {
            (first, last) if first == last => lines.push(label!["#", first]),
            // Two long numbers on one line would double the width of the tree.
            (first, last @ 100_000..) => lines.extend([label!["#", first], label!["to #", last]]),
            (first, last) => lines.push(label!["#", first, "–", last]),
        }
        if !compact {
            lines.push(label![count(frame.calls(), "call")]);
        }
    } else if let Some(made) = call.own_move() {
        match (wording.lacks_number(), compact) {
            (true, true) => lines.extend([wording.movement(made), label!["#", made.number]]),
            (true, false) => lines.push(label!["#", made.number, " ", wording.movement(made)]),
            (false, _) => lines.push(wording.movement(made)),
        }
    }
    lines
}

/// Explains the looks that a picture of this tree uses.
pub(crate) fn legend(tree: &CallTree, style: &Style) -> Vec<(Key, String)> {
    let mut legend = Vec::new();
    if let Some(at) = style.at {
        legend.push((Key::State(State::Done), "done".into()));
        legend.push((Key::State(State::OnStack), format!("on the stack at move {}", grouped(at))));
        legend.push((Key::State(State::Pending), "still to come".into()));
    }
    if tree.calls().any(Call::is_folded) {
        legend.push((Key::Folded, "folded, with all its calls".into()));
    }
    legend
}

/// A picture of this tree in words. `subject` says which picture.
pub(crate) fn describe(subject: &str, tree: &CallTree, style: &Style) -> String {
    let mut description =
        format!("{subject} of the Tower of Hanoi with {}.", summary(tree.puzzle()));
    if let Some(at) = style.at {
        description += &format!(" The calls on the stack at move {} are marked.", grouped(at));
    }
    description
}
