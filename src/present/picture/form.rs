//! Which picture suits a container: a row, bars, a grid, records or a map.

use super::indices::Indices;
use super::step_context::StepContext;
use crate::analysis::structure::grid::row_in;
use crate::analysis::structure::strings::characters;
use crate::recording::data::{Datum, Object, ObjectShape};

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
}

pub(super) fn form_of(context: &StepContext, object: &Object, indices: &Indices) -> Form {
    let (moment, cells) = (context.now, &object.cells);
    if object.shape == ObjectShape::Entries {
        let is_wide =
            |cell: &Datum| context.written(cell, MOST_CELL_COLUMNS).columns() > MOST_COLUMNS_ACROSS;
        let has_rows = object.entries().any(|(_, value)| row_in(moment, value).is_some());
        return if has_rows || cells.iter().any(is_wide) { Form::MapDown } else { Form::MapAcross };
    }
    let all = |holds: &dyn Fn(&Datum) -> bool| !cells.is_empty() && cells.iter().all(holds);
    let is_number =
        |cell: &Datum| cell.text().is_some_and(|it| is_digits(it) || it.parse::<f64>().is_ok());
    let is_record = |cell: &Datum| {
        moment.target(cell).is_some_and(|it| {
            it.fields().count() > 1
                && Some(&it.shape) == moment.target(&cells[0]).map(|it| &it.shape)
        }) && context.nodes.held_by(cell).is_none()
    };
    let is_a_row = |cell: &Datum| {
        row_in(moment, cell).is_some()
            || indices.dimensions > 1 && moment.target(cell).is_some_and(Object::is_tuple)
    };
    if object.is_set() {
        Form::Row
    } else if cells.iter().any(is_a_row)
        || indices.dimensions > 1 && all(&|it| it.text().and_then(characters).is_some())
    {
        Form::Grid
    } else if all(&is_record) {
        Form::Records
    } else if object.length > MOST_CELLS_IN_A_ROW
        && all(&is_number)
        && (indices.has_range() || !is_a_table_of_results(cells))
    {
        Form::Bars
    } else {
        Form::Row
    }
}

/// Bars say nothing of a row that is mostly one value, as a memo with room to spare is.
fn is_a_table_of_results(cells: &[Datum]) -> bool {
    2 * cells.iter().filter(|&cell| Some(cell) == cells.last()).count() > cells.len()
}

/// Most cells hold no more than this, and then need no wording.
pub(super) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
