//! Labelled nodes and edges, with nothing of Hanoi in them. DOT, Mermaid and the figures draw these.

use super::{Direction, Label};
use crate::trace::State;

pub(crate) struct Diagram {
    pub(crate) title: String,
    /// The picture in words, for those who cannot see it.
    pub(crate) description: String,
    /// What the looks of the nodes and edges mean.
    pub(crate) legend: Vec<(Key, String)>,
    pub(crate) direction: Direction,
    /// Whether the edges need arrowheads. Those of a tree read well without.
    pub(crate) arrowheads: bool,
    /// The first node is the root, and within a level they are in reading order.
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
}

pub(crate) struct Node {
    pub(crate) lines: Vec<Label>,
    /// The number of edges between the root and this node.
    pub(crate) level: usize,
    /// `None` when the picture is of no particular moment.
    pub(crate) state: Option<State>,
    pub(crate) folded: bool,
}

/// Joins a node to one on the next level. Both ends are indices into the nodes.
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) dashed: bool,
}

/// A look that a legend explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    State(State),
    Folded,
    SolidEdge,
    DashedEdge,
}

impl Diagram {
    pub(crate) fn is_on_stack(&self, edge: &Edge) -> bool {
        self.nodes[edge.to].state == Some(State::OnStack)
    }

    /// The legend in words, for formats that cannot draw one.
    pub(crate) fn legend_lines(&self) -> Vec<String> {
        let entry = |(key, meaning): &(Key, String)| {
            let look = match key {
                Key::State(State::Done) => "grey",
                Key::State(State::OnStack) => "thick border",
                Key::State(State::Pending) => "dashed border",
                Key::Folded => "double border",
                Key::SolidEdge => "solid arrow",
                Key::DashedEdge => "dashed arrow",
            };
            format!("{look}: {meaning}")
        };
        self.legend
            .chunks(2)
            .map(|pair| pair.iter().map(entry).collect::<Vec<_>>().join("; "))
            .collect()
    }
}
