//! Where the nodes of a [`Diagram`] go along their levels.

use crate::render::diagram::Diagram;

/// The middle of each node. `pitch[level]` is the least distance between two nodes on a level.
pub(super) fn positions(diagram: &Diagram, pitch: &[f64]) -> Vec<f64> {
    if is_tree(diagram) { tidy_tree(diagram, pitch) } else { centred_rows(diagram, pitch) }
}

fn is_tree(diagram: &Diagram) -> bool {
    diagram.edges.len() + 1 == diagram.nodes.len()
}

fn centred_rows(diagram: &Diagram, pitch: &[f64]) -> Vec<f64> {
    let widest = pitch.iter().copied().fold(0.0, f64::max) * 1.1;
    let rows = diagram.nodes.chunk_by(|left, right| left.level == right.level);
    rows.flat_map(|row| {
        (0..row.len()).map(move |place| (place as f64 - (row.len() - 1) as f64 / 2.0) * widest)
    })
    .collect()
}

/// The outermost nodes of a subtree on each of its levels, measured from its root.
type Outline = Vec<(f64, f64)>;

/// Puts subtrees as close as their outlines allow, with each parent in the middle of its
/// children. Unlike a slot for every leaf, this keeps a deep, folded tree narrow.
fn tidy_tree(diagram: &Diagram, pitch: &[f64]) -> Vec<f64> {
    let mut children = vec![Vec::new(); diagram.nodes.len()];
    diagram.edges.iter().for_each(|edge| children[edge.from].push(edge.to));
    let mut positions = vec![0.0; diagram.nodes.len()];
    outline(0, &children, pitch, &mut positions);
    // So far each is measured from its parent, whose own edge comes earlier.
    diagram.edges.iter().for_each(|edge| positions[edge.to] += positions[edge.from]);
    positions
}

fn outline(node: usize, children: &[Vec<usize>], pitch: &[f64], offsets: &mut [f64]) -> Outline {
    let pitch = &pitch[1..];
    let mut together = Outline::new();
    let mut shift = 0.0;
    for &child in &children[node] {
        let subtree = outline(child, children, pitch, offsets);
        let clearances = together
            .iter()
            .zip(&subtree)
            .zip(pitch)
            .map(|((left, right), pitch)| left.1 + pitch - right.0);
        shift = clearances.fold(0.0, f64::max);
        offsets[child] = shift;
        for (level, (first, last)) in subtree.into_iter().enumerate() {
            match together.get_mut(level) {
                Some(extent) => extent.1 = last + shift,
                None => together.push((first + shift, last + shift)),
            }
        }
    }
    let middle = shift / 2.0;
    children[node].iter().for_each(|&child| offsets[child] -= middle);
    [(0.0, 0.0)]
        .into_iter()
        .chain(together.into_iter().map(|(first, last)| (first - middle, last - middle)))
        .collect()
}
