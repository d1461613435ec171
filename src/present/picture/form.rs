//! Chooses the picture that suits a container's shape and size.

use super::step_context::StepContext;
use crate::analysis::indices::Indices;
use crate::analysis::shape::container::ContainerShape;
use crate::value::{Object, Value};

pub(super) const MOST_CELLS_IN_A_ROW: usize = 20;
pub(super) const MOST_CELL_COLUMNS: usize = 16;
/// A map with wider keys or values goes down the page.
const MOST_COLUMNS_ACROSS: usize = 8;

/// What a container is drawn as. Its fullest state decides, so that this holds at every step.
#[derive(Clone, PartialEq)]
pub(super) enum Form {
    Row,
    Bars,
    Grid,
    /// A row for each item, and a column for each of its fields.
    Records,
    MapAcross,
    MapDown,
    /// A map whose keys are places, in so many rows and columns.
    MapAsGrid([usize; 2]),
}

pub(super) fn form_of(
    context: &StepContext,
    object: &Object,
    shape: ContainerShape,
    indices: &Indices,
) -> Form {
    let cells = &object.cells;
    let is_wide = |cell: &Value| {
        // Most cells are so short that they need not be written.
        cell.text().is_none_or(|text| text.len() > MOST_COLUMNS_ACROSS)
            && context.written(cell, MOST_CELL_COLUMNS).columns() > MOST_COLUMNS_ACROSS
    };
    let suits_bars = || {
        object.length > MOST_CELLS_IN_A_ROW && (indices.has_range() || !is_mostly_one_value(cells))
    };
    match shape {
        ContainerShape::Numbers if suits_bars() => Form::Bars,
        ContainerShape::Numbers | ContainerShape::Row => Form::Row,
        ContainerShape::Grid => Form::Grid,
        ContainerShape::Records => Form::Records,
        ContainerShape::MapOfPlaces(size) => Form::MapAsGrid(size),
        ContainerShape::Map if !cells.iter().any(is_wide) => Form::MapAcross,
        ContainerShape::Map | ContainerShape::MapOfRows => Form::MapDown,
    }
}

/// Bars say nothing of such a row, which a memo with room to spare is.
fn is_mostly_one_value(cells: &[Value]) -> bool {
    2 * cells.iter().filter(|&cell| Some(cell) == cells.last()).count() > cells.len()
}
