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

#[derive(Clone, Copy)]
pub(crate) enum ContainerShape {
    Row,
    /// A sequence that holds only numbers.
    Numbers,
    Grid,
    /// A sequence of objects that all have the same fields.
    Records,
    Map,
    MapOfRows,
    /// A map whose keys are pairs of small integers, which reach so many rows and columns.
    MapOfPlaces([usize; 2]),
}

const SMALL_INTEGERS: std::ops::Range<i128> = 0..32;

/// `dimensions` is the most indices that the source gives the container.
pub(in crate::analysis) fn shape_of(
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
    } else if let Some(places) = small_pairs(moment, object).filter(|it| !it.is_empty()) {
        ContainerShape::MapOfPlaces(size_around(places))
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

/// Returns the keys of a map, if all are known and each is a pair of small integers.
pub(crate) fn small_pairs(moment: DataAtEvent, map: &Object) -> Option<Vec<[usize; 2]>> {
    let small =
        |it: &Value| Some(it.as_integer().filter(|it| SMALL_INTEGERS.contains(it))? as usize);
    let pair = |key| match &moment.target(key).filter(|it| !it.is_map() && !it.is_set())?.cells[..]
    {
        [row, column] => Some([small(row)?, small(column)?]),
        _ => None,
    };
    (map.is_map() && !map.is_cut()).then(|| map.entries().map(|(key, _)| pair(key)).collect())?
}

/// Returns the rows and the columns of the smallest grid that has these places.
pub(crate) fn size_around(places: impl IntoIterator<Item = [usize; 2]>) -> [usize; 2] {
    places
        .into_iter()
        .fold([0, 0], |[rows, columns], [row, column]| [rows.max(row + 1), columns.max(column + 1)])
}
