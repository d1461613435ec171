//! Finds the shape of a run's data: rows, grids, boards, and the nodes of lists and trees.

pub(crate) mod board;
pub(crate) mod container;
pub(crate) mod grid;
pub(crate) mod linked_groups;
pub(crate) mod node_types;
pub(crate) mod nodes;
