//! Finds the shape of a container from what it holds.
//!
//! A list of lists is a grid. So is a list of strings, but only if the source indexes it twice, as in
//! `maze[r][c]`.
//!
//! Known problem: an empty container shows nothing of its shape, so callers pass its fullest state.

use super::grid::row_in;
use super::nodes::Nodes;
use crate::recording::data::DataAtEvent;
use crate::value::{Kind, Object, Value};

pub(crate) enum ContainerShape {
    Row,
    /// A sequence that holds only numbers.
    Numbers,
    Grid,
    /// A sequence of objects that all have the same fields.
    Records,
    Map,
    MapOfRows,
}

/// `dimensions` is the most indices that the source gives the container.
pub(crate) fn shape_of(
    moment: DataAtEvent,
    nodes: &Nodes,
    object: &Object,
    dimensions: usize,
) -> ContainerShape {
    let (cells, is_a_row) = (&object.cells, |cell: &Value| row_in(moment, cell).is_some());
    let all = |holds: &dyn Fn(&Value) -> bool| !cells.is_empty() && cells.iter().all(holds);
    let is_a_tuple = |cell: &Value| moment.target(cell).is_some_and(Object::is_tuple);
    let is_indexed_as_a_grid =
        dimensions > 1 && (cells.iter().any(is_a_tuple) || all(&|it| it.characters().is_some()));
    let fields = |cell: &Value| moment.target(cell).map_or(&[][..], |it| &it.field_names);
    let is_a_record = |cell: &Value| {
        fields(cell).len() > 1 && fields(cell) == fields(&cells[0]) && nodes.held_by(cell).is_none()
    };
    if object.entries().any(|(_, value)| is_a_row(value)) {
        ContainerShape::MapOfRows
    } else if object.is_map() {
        ContainerShape::Map
    } else if object.is_set() {
        ContainerShape::Row
    } else if cells.iter().any(is_a_row) || is_indexed_as_a_grid {
        ContainerShape::Grid
    } else if all(&is_a_record) {
        ContainerShape::Records
    } else if all(&|it| matches!(it.kind(), Some(Kind::Integer | Kind::Float | Kind::Unset))) {
        ContainerShape::Numbers
    } else {
        ContainerShape::Row
    }
}
