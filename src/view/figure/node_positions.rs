//! Where the nodes of a [`Diagram`] go along their levels.

use std::collections::BTreeMap;

use crate::model::diagram::Diagram;

pub(super) struct Arrangement {
    /// The middle of each node.
    pub(super) nodes: Vec<f64>,
    /// For an edge and a level between its ends: where it passes the nodes of that level.
    pub(super) passes: BTreeMap<(usize, usize), f64>,
}

/// `pitch[level]` is the least distance between two nodes on a level.
pub(super) fn arrange(diagram: &Diagram, pitch: &[f64]) -> Arrangement {
    match callers(diagram) {
        Some(callers) => {
            Arrangement { nodes: tidy_trees(diagram, &callers, pitch), passes: BTreeMap::new() }
        }
        None => centred_rows(diagram, pitch),
    }
}

/// Each node's one caller on the level above, if the diagram is made of trees.
fn callers(diagram: &Diagram) -> Option<Vec<Option<usize>>> {
    let mut callers = vec![None; diagram.nodes.len()];
    for edge in &diagram.edges {
        let goes_down = diagram.nodes[edge.from].level + 1 == diagram.nodes[edge.to].level;
        if !goes_down || callers[edge.to].replace(edge.from).is_some() {
            return None;
        }
    }
    Some(callers)
}

/// The outermost nodes of some trees on each of their levels, from the top.
type Contour = Vec<(f64, f64)>;

/// Puts subtrees as close as their outlines allow, with each caller in the middle of its callees.
/// Unlike a slot for every leaf, this keeps a deep, folded tree narrow.
fn tidy_trees(diagram: &Diagram, callers: &[Option<usize>], pitch: &[f64]) -> Vec<f64> {
    let top = callers.len();
    let mut callees = vec![Vec::new(); top + 1];
    callers.iter().enumerate().for_each(|(node, caller)| callees[caller.unwrap_or(top)].push(node));
    let (mut outlines, mut positions) = (vec![Contour::new(); top], vec![0.0; top]);
    // Callees come after their caller, so going backwards takes the place of recursion.
    for (node, level) in diagram.nodes.iter().map(|node| node.level).enumerate().rev() {
        let below =
            side_by_side(&callees[node], &pitch[level + 1..], &mut outlines, &mut positions);
        outlines[node] = [(0.0, 0.0)].into_iter().chain(below).collect();
    }
    side_by_side(&callees[top], pitch, &mut outlines, &mut positions);
    // So far each is measured from its caller.
    for (node, caller) in callers.iter().enumerate() {
        positions[node] += caller.map_or(0.0, |caller| positions[caller]);
    }
    positions
}

/// Sets the offset of each tree from the middle of them all, and joins their outlines.
fn side_by_side(
    roots: &[usize],
    pitch: &[f64],
    outlines: &mut [Contour],
    offsets: &mut [f64],
) -> Contour {
    let mut together = Contour::new();
    let mut shift = 0.0;
    for &root in roots {
        let tree = std::mem::take(&mut outlines[root]);
        let clearances = together
            .iter()
            .zip(&tree)
            .zip(pitch)
            .map(|((left, right), pitch)| left.1 + pitch - right.0);
        shift = clearances.fold(0.0, f64::max);
        offsets[root] = shift;
        for (level, (first, last)) in tree.into_iter().enumerate() {
            match together.get_mut(level) {
                Some(extent) => extent.1 = last + shift,
                None => together.push((first + shift, last + shift)),
            }
        }
    }
    let middle = shift / 2.0;
    roots.iter().for_each(|&root| offsets[root] -= middle);
    together.into_iter().map(|(first, last)| (first - middle, last - middle)).collect()
}

#[derive(Clone, Copy)]
enum Occupant {
    Node(usize),
    /// An edge on its way past this level.
    Edge(usize),
}

/// Each level is a row, in which passing edges get a place near the one they had a level higher.
fn centred_rows(diagram: &Diagram, pitch: &[f64]) -> Arrangement {
    let unit = pitch.iter().copied().fold(0.0, f64::max) * 1.1;
    let width = |occupant: Occupant| if matches!(occupant, Occupant::Node(_)) { 1.0 } else { 0.25 };
    let mut placed = Arrangement { nodes: vec![0.0; diagram.nodes.len()], passes: BTreeMap::new() };
    for level in 0..pitch.len() {
        let row = row_in_order(diagram, level, &placed);
        let mut left = -row.iter().copied().map(width).sum::<f64>() / 2.0;
        for occupant in row {
            let middle = (left + width(occupant) / 2.0) * unit;
            left += width(occupant);
            match occupant {
                Occupant::Node(node) => placed.nodes[node] = middle,
                Occupant::Edge(edge) => drop(placed.passes.insert((edge, level), middle)),
            }
        }
    }
    placed
}

/// The nodes keep their order. `placed` holds the levels above.
fn row_in_order(diagram: &Diagram, level: usize, placed: &Arrangement) -> Vec<Occupant> {
    let level_of = |node: usize| diagram.nodes[node].level;
    let (mut row, mut arrivals) = (Vec::new(), BTreeMap::<usize, Vec<f64>>::new());
    for (index, edge) in diagram.edges.iter().enumerate() {
        let mut ends = [edge.from, edge.to];
        ends.sort_by_key(|&end| level_of(end));
        let [upper, lower] = ends;
        if level_of(upper) < level && level <= level_of(lower) {
            let above = *placed.passes.get(&(index, level - 1)).unwrap_or(&placed.nodes[upper]);
            if level < level_of(lower) {
                row.push((above, Occupant::Edge(index)));
            } else {
                arrivals.entry(lower).or_default().push(above);
            }
        }
    }
    let mut wanted = f64::MIN;
    let nodes = (0..diagram.nodes.len()).filter(|&node| level_of(node) == level).map(|node| {
        if let Some(places) = arrivals.get(&node) {
            wanted = wanted.max(places.iter().sum::<f64>() / places.len() as f64);
        }
        (wanted, Occupant::Node(node))
    });
    row.splice(..0, nodes);
    row.sort_by(|one, other| one.0.total_cmp(&other.0));
    row.into_iter().map(|(_, occupant)| occupant).collect()
}
