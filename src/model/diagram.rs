//! Labelled nodes and edges. DOT, Mermaid and the figures draw these.

use super::picture::Emphasis;
use super::{Direction, Face, Run, State, Theme, Tint, Work};
use crate::text::Label;

pub(crate) struct Diagram {
    pub(crate) title: String,
    /// The picture in words, for those who cannot see it.
    pub(crate) description: String,
    /// What the looks of the nodes and edges mean.
    pub(crate) legend: Vec<(Key, String)>,
    /// Sentences to stand below the picture.
    pub(crate) remarks: Vec<String>,
    /// It has a column beside a drawn tree that grows down, and a sentence elsewhere.
    pub(crate) work: Option<Work>,
    pub(crate) direction: Direction,
    /// Whether the edges need arrowheads. Those of a tree read well without.
    pub(crate) arrowheads: bool,
    /// The depth that each level stands for. Empty where levels are no depths.
    pub(crate) depths: Vec<Option<u32>>,
    /// In reading order within a level. Each but a root comes after one on the level above.
    pub(crate) nodes: Vec<DiagramNode>,
    pub(crate) edges: Vec<Edge>,
}

pub(crate) struct DiagramNode {
    /// The roots are on level 0.
    pub(crate) level: usize,
    pub(crate) face: Face,
}

/// Both ends are indices into the nodes. They are on different levels, or are the same node.
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) dashed: bool,
}

/// A look that a legend explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    State(State),
    Tint(Tint),
    Emphasis(Emphasis),
    ChangedValue,
    ChangedLink,
    ReadValue,
    ChangedBar,
    ReadBar,
    Halo,
    Folded,
    SolidEdge,
    DashedEdge,
}

impl Diagram {
    pub(crate) fn call_tree(run: Run, direction: Direction) -> Self {
        let mut callers: Vec<usize> = Vec::new();
        let mut edges = Vec::with_capacity(run.calls.len());
        for (index, call) in run.calls.iter().enumerate() {
            callers.truncate(call.level as usize);
            edges.extend(callers.last().map(|&from| Edge { from, to: index, dashed: false }));
            callers.push(index);
        }
        let (description, legend, depths) =
            (run.describe("The call tree"), run.legend(), run.depths());
        let key = (!run.key.is_empty()).then(|| run.key.plain());
        let nodes = run
            .calls
            .into_iter()
            .map(|call| DiagramNode { level: call.level as usize, face: call.face });
        let mut nodes: Vec<DiagramNode> = nodes.collect();
        nodes.shrink_to_fit();
        Self {
            title: run.captions.headline(),
            description,
            legend,
            remarks: run.inputs.into_iter().chain(key).chain(run.captions.remarks).collect(),
            work: run.work,
            direction,
            arrowheads: false,
            depths,
            nodes,
            edges,
        }
    }

    pub(crate) fn has_blanks(&self) -> bool {
        self.nodes.iter().flat_map(|node| &node.face.lines).any(Label::has_blank)
    }

    pub(crate) fn is_on_stack(&self, edge: &Edge) -> bool {
        self.nodes[edge.to].face.state == Some(State::OnStack)
    }

    /// The legend in words, and the remarks, for formats that cannot draw them.
    pub(crate) fn caption_lines(&self, theme: Theme) -> Vec<String> {
        let entry = |(key, meaning): &(Key, String)| {
            let look = match key {
                Key::State(State::Done) => "grey",
                Key::State(State::OnStack) => "thick border",
                Key::State(State::Pending) => "dashed border",
                Key::Tint(_) if theme != Theme::Light => "shaded",
                Key::Tint(Tint::Raised) => "red",
                Key::Tint(Tint::Cached) => "green",
                Key::Tint(Tint::Repeated) => "yellow",
                Key::Emphasis(Emphasis::Running) => "thick border",
                Key::Emphasis(_) => "pale",
                Key::ChangedValue => "inner outline",
                Key::ChangedLink => "thick arrow",
                Key::ReadValue => "ring",
                Key::ChangedBar => "dash above",
                Key::ReadBar => "dot above",
                Key::Halo => "glow",
                Key::Folded => "double border",
                Key::SolidEdge => "solid arrow",
                Key::DashedEdge => "dashed arrow",
            };
            format!("{look}: {meaning}")
        };
        let pairs =
            self.legend.chunks(2).map(|pair| pair.iter().map(entry).collect::<Vec<_>>().join("; "));
        pairs
            .chain(self.work.iter().map(Work::sentence))
            .chain(self.remarks.iter().cloned())
            .collect()
    }
}

impl Run {
    /// Explains the looks that a picture of this run uses, but for those that its labels explain.
    pub(crate) fn legend(&self) -> Vec<(Key, String)> {
        let mut legend = Vec::new();
        if let Some(mark) = self.mark {
            legend.push((Key::State(State::Done), "done".into()));
            legend.push((Key::State(State::OnStack), format!("on the stack at {mark}")));
            legend.push((Key::State(State::Pending), "still to come".into()));
        }
        if self.calls.iter().any(|call| call.face.folded) {
            legend.push((Key::Folded, "folded, with all its calls".into()));
        }
        legend
    }
}
